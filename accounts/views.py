from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare

from accounts.forms import AccountForm, ChangePasswordForm, ForgottenPasswordForm, SignInForm
from accounts.links import owner_token
from accounts.models import PASSWORDS, User


@login_not_required
@transaction.atomic
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, owner_token()):
        if request.user.is_superuser:
            return redirect("home")
        # The form may have been sent twice, and the first have made the account.
        if user := _user_who_sent(request):
            login(request, user)
            return redirect("home")
        return render(request, "accounts/spent.html", status=404)
    form = AccountForm(request.POST or None, instance=User(is_superuser=True, is_staff=True))
    if form.is_valid():
        login(request, form.save(), PASSWORDS)
        return redirect("home")
    return render(request, "accounts/welcome.html", {"form": form})


def _user_who_sent(request: HttpRequest) -> User | None:
    sent = {"username": request.POST.get("username"), "password": request.POST.get("password1")}
    form = SignInForm(request, sent)
    return form.get_user() if form.is_valid() else None


def account(request: HttpRequest) -> HttpResponse:
    # A copy, so that a refused name does not show in the page's header.
    user = User.objects.get(pk=request.user.pk or 0)
    data = request.POST or None
    form = AccountForm(data, instance=user) if user.is_guest else ChangePasswordForm(user, data)
    if form.is_valid():
        request.user = form.save()
        update_session_auth_hash(request, request.user)
        _say_password_is_saved(request)
        return redirect("home")
    return render(request, "accounts/account.html", {"form": form})


class SetPassword(PasswordResetConfirmView):
    """Where the link that `scarbook link` prints leads."""

    template_name = "accounts/set_password.html"
    form_class = ForgottenPasswordForm
    post_reset_login = True
    post_reset_login_backend = PASSWORDS
    success_url = reverse_lazy("home")

    # Django comes to these two only with a link that is valid, so a stranger learns nothing of the account.
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._refusal() or super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._refusal() or super().post(request, *args, **kwargs)

    def _refusal(self) -> HttpResponse | None:
        if self.user and not self.user.is_active:
            return render(self.request, "accounts/shut_out.html", status=403)
        return None

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        _say_password_is_saved(self.request)
        return response


def _say_password_is_saved(request: HttpRequest) -> None:
    messages.success(request, f"Your new password is saved. On other devices, sign in with it as {request.user}.")
