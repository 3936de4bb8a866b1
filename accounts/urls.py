from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from accounts import views
from accounts.links import ownerless
from accounts.models import PASSWORDS

sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html", extra_context={"ownerless": ownerless})
set_password = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/set_password.html",
    post_reset_login=True,
    post_reset_login_backend=PASSWORDS,
    success_url=reverse_lazy("home"),
)

urlpatterns = [
    path("welcome/<token>/", views.welcome, name="welcome"),
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/<uidb64>/<token>/", set_password, name="set-password"),
    path("account/", views.account, name="account"),
]
