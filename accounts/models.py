from django.contrib.auth.models import AbstractUser

PASSWORDS = "django.contrib.auth.backends.ModelBackend"


class User(AbstractUser):
    """The superuser owns the server, staff may run campaigns, and a guest has a seat but no password."""

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()
