from typing import Any

from django.contrib.auth.forms import UserCreationForm

from accounts.models import User


class AccountForm(UserCreationForm[User]):
    """A username and password, for a new owner or for a guest who wants to sign in elsewhere."""

    class Meta:
        model = User
        fields = ("username",)
        help_texts = {"username": "Letters, digits and @ . + - _, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.initial["username"] = ""
        self.fields["username"].widget.attrs["autocomplete"] = "username"
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].label = "Password, again"
        self.fields["password2"].help_text = ""
