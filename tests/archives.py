"""Archives go in as they do for a user: through the page."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from accounts.models import User
from engine.refusal import Refusal
from tests.factories import UserFactory


def import_archive(data, user=None):
    """Returns the seat of the new campaign's GM, or raises the refusal that the page shows."""
    user = user or UserFactory(username=f"importer{User.objects.count()}", host=True)
    client = Client()
    client.force_login(user)
    answer = client.post(reverse("import-campaign"), {"file": SimpleUploadedFile("a.json", data)})
    if answer.status_code != 302:
        raise Refusal(answer.context["form"].errors.as_text())
    seat = user.seats.latest("pk")
    assert answer.url == seat.campaign.get_absolute_url()
    return seat
