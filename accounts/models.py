from django.contrib.auth.models import AbstractUser

PASSWORDS = "django.contrib.auth.backends.ModelBackend"


class User(AbstractUser):
    """The superuser owns the server, staff may run campaigns, and a guest has a seat but no password."""

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()


def user_named(username: str) -> User | None:
    """Takes “gina” for Gina. Among names that differ only in case, the exact one comes first, and then the oldest."""
    if user := User.objects.filter(username=username).first():
        return user
    # SQLite knows the case of English letters only.
    for pk, known in User.objects.order_by("pk").values_list("pk", "username"):
        if known.casefold() == username.casefold():
            return User.objects.get(pk=pk)
    return None
