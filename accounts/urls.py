from django.contrib.auth import views as auth
from django.urls import path

from accounts import views
from accounts.forms import SignInForm
from accounts.links import ownerless

sign_in = auth.LoginView.as_view(
    template_name="accounts/sign_in.html", form_class=SignInForm, extra_context={"ownerless": ownerless}
)

urlpatterns = [
    path("welcome/<token>/", views.welcome, name="welcome"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/<uidb64>/<token>/", views.SetPassword.as_view(), name="set-password"),
    path("account/", views.account, name="account"),
]
