from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from accounts.models import User
from scarbook import urls


def floor(request):
    """For a signed-in user, updates one row and returns one line."""
    User.objects.filter(pk=request.user.pk).update(last_login=timezone.now())
    return HttpResponse("ok\n")


urlpatterns = [*urls.urlpatterns, path("floor/", floor)]
handler500 = urls.handler500
