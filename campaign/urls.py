from django.urls import path

from campaign.views import campaigns, undo

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("campaigns/<int:campaign_id>/rules/", campaigns.rules, name="rules"),
    path("campaigns/<int:campaign_id>/undo/", undo.undo, name="undo"),
    path("campaigns/<int:campaign_id>/redo/", undo.redo, name="redo"),
]
