from typing import Any

from django import forms
from django.contrib.auth import forms as auth

from accounts.models import User, user_named


def _reword(form: forms.BaseForm, password: str, again: str) -> None:
    """Gives every form that sets a password the same words."""
    form.label_suffix = ""
    form.fields[password].help_text = "At least 8 characters."
    form.fields[again].label = f"{form.fields[password].label}, again"
    form.fields[again].help_text = ""


class UsernameForm(forms.ModelForm[User]):
    """Refuses a name that signing in would take for someone else's."""

    class Meta:
        model = User
        fields = ("username",)
        field_classes = {"username": auth.UsernameField}
        help_texts = {"username": "Letters, digits and @ . + - _, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if user_named(username) not in (None, self.instance):
            raise forms.ValidationError("Someone already has this username.")
        return username


class AccountForm(UsernameForm, auth.BaseUserCreationForm[User]):
    """A username and password, for a new owner or for a guest who wants to sign in elsewhere."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["username"] = ""
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        _reword(self, "password1", "password2")


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match. Capitals matter only in the password.",
    }

    def clean_username(self) -> str:
        """The lock-out counts by this name, so every spelling must come to the same, with an account or without."""
        typed: str = self.cleaned_data["username"]
        user = user_named(typed)
        return user.username if user else typed.casefold()


class ChangePasswordForm(auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, "new_password1", "new_password2")


class ForgottenPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _reword(self, "new_password1", "new_password2")


class AnothersPasswordForm(auth.AdminPasswordChangeForm):  # type: ignore[type-arg]
    """The owner sets it. Scarbook has no other way to sign in, so it cannot be turned off."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.pop("usable_password", None)
        _reword(self, "password1", "password2")
