from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db import transaction


# Sessions are signed with the name of this class, so another name would sign everyone out.
class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        """Lets a full disk be told as one. Django's own takes any failure to save for a sign-out in another tab."""
        if must_create or self.session_key is None:
            super().save(must_create)
            return
        row = self.create_model_instance(dict(self.items()))
        stored = self.model.objects.filter(pk=row.pk)
        with transaction.atomic():
            if not stored.update(session_data=row.session_data, expire_date=row.expire_date):
                raise UpdateError
