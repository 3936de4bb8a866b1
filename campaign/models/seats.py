import hashlib
import secrets
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from rulesets.fields import LONGEST_NAME

if TYPE_CHECKING:
    from characters.models import Character

INVITATION_DAYS = 14


class Member(models.Model):
    """A seat at the table. It has no user until someone redeems an invitation to it."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=LONGEST_NAME)
    is_gm = models.BooleanField(default=False)

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    def controls(self, character: "Character") -> bool:
        return self.is_gm or self.plays(character)

    def plays(self, character: "Character") -> bool:
        return self.pk is not None and character.player_id == self.pk and character.in_the_party

    def invite(self) -> str:
        """A link to this seat, which replaces any earlier one."""
        token = secrets.token_urlsafe(24)
        expires = timezone.now() + timedelta(days=INVITATION_DAYS)
        Invitation.objects.update_or_create(seat=self, defaults={"digest": digest(token), "expires": expires})
        return reverse("invitation", args=[token])


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Invitation(models.Model):
    """Gives a seat, never an account. Only a digest of its token is stored."""

    seat = models.OneToOneField(Member, models.CASCADE)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for {self.seat}"

    @classmethod
    def find(cls, token: str) -> "Invitation | None":
        return cls.objects.filter(digest=digest(token), expires__gt=timezone.now()).first()

    def redeem(self, user: User, name: str) -> Member:
        """Seat the user, in place of whoever sat there. One who has a seat already takes this one's heroes too."""
        seat = self.seat
        with seat.campaign.changing():
            self.delete()
            if own := seat.campaign.members.filter(user=user).exclude(pk=seat.pk).first():
                seat.characters.update(player=own)
                own.is_gm |= seat.is_gm
                seat.delete()
                seat = own
            seat.user, seat.name = user, name or seat.name
            seat.save()
            if seat.is_gm:
                User.objects.filter(pk=user.pk).update(is_staff=True)
        return seat
