"""The one-time links that the command line prints."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


def ownerless() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def owner_token() -> str:
    """Empty once the server has an owner, which is what makes the link work only once."""
    return salted_hmac("scarbook.owner", "", algorithm="sha256").hexdigest()[:32] if ownerless() else ""


def owner_link() -> str:
    token = owner_token()
    return token and reverse("welcome", args=[token])


def password_link(user: User) -> str:
    user_id = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("set-password", args=[user_id, default_token_generator.make_token(user)])
