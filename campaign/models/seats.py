import hashlib
import secrets
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from engine.limits import LONGEST_NAME
from engine.refusal import Refusal

if TYPE_CHECKING:
    from campaign.models.campaign import Campaign

INVITATION_DAYS = 14
MOST_CLAIMS = 10
MOST_SEATS = 100


class Member(models.Model):
    """A seat at the table. It has no user until someone redeems an invitation to it."""

    campaign = models.ForeignKey("Campaign", models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=LONGEST_NAME)
    is_gm = models.BooleanField(default=False)

    # Tells them from an `Onlooker` in a template.
    has_seat = True

    class Meta:
        ordering = ("pk",)
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def may_act(self) -> bool:
        return self.is_gm or not self.campaign.read_only

    @property
    def may_take_turns(self) -> bool:
        return self.is_gm or (self.may_act and self.campaign.players_take_turns)

    @property
    def is_founder(self) -> bool:
        """Whether this is the campaign's first GM, whose seat no other GM can take away."""
        return self.is_gm and not self.campaign.members.filter(is_gm=True, pk__lt=self.pk).exists()

    @property
    def is_invited(self) -> bool:
        """Whether a link to this seat is out, and still works."""
        return Invitation.unexpired().filter(seat=self).exists()

    def invite(self, *, hosts: bool = False) -> str:
        """Returns a link to this seat, which replaces any earlier one."""
        with self.campaign.new_version():
            if self.user_id and self.is_founder:
                raise Refusal(f"{self} started this campaign, so their seat cannot be given to anyone else.")
            Invitation.objects.filter(seat=self).delete()
            return Invitation.issue(self, hosts=hosts)

    def remove(self, *, by: "Member") -> None:
        with self.campaign.new_version(revoking=True):
            # Whoever removes must still be seated, so two GMs cannot remove each other and leave none.
            if self == by or not self.campaign.members.filter(pk=by.pk).exists():
                raise Refusal("You cannot remove yourself: a campaign always keeps a GM.")
            if self.is_founder:
                raise Refusal(f"{self} started this campaign, and cannot be removed from it.")
            Claim.objects.filter(user_id=self.user_id or 0, seat__campaign=self.campaign).delete()
            self.void_links()
            self.delete()

    def void_links(self, *, leaving: bool = True) -> None:
        """No old link or claim may lead to a seat that has changed hands. A GM who leaves may know all the links."""
        Claim.objects.filter(seat=self).delete()
        seats = self.campaign.members.all() if leaving and self.is_gm and self.user_id else [self]
        Invitation.objects.filter(seat__in=seats).delete()

    def claim(self, user: User, name: str) -> None:
        """Asks the GM for this seat, as a player whose browser has forgotten it does."""
        with self.campaign.new_version():
            claims = Claim.objects.filter(seat__campaign=self.campaign)
            claims.filter(user=user).delete()
            if claims.count() >= MOST_CLAIMS:
                raise Refusal("Too many people are waiting for the GM. Try again in a moment.")
            Claim.objects.create(seat=self, user=user, name=name)


class Claim(models.Model):
    """Someone who says that a player's seat is theirs, waiting for the GM's word."""

    # A GM's seat here is never given. It means that the GM is to say which seat is theirs.
    seat = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    # The name that they typed, if any. It proves nothing.
    name = models.CharField(max_length=LONGEST_NAME)

    def __str__(self) -> str:
        return f"A request for {self.seat}'s seat" if self.names_a_seat else "A request for a seat"

    @classmethod
    def for_any_seat(cls, campaign: "Campaign", user: User, name: str) -> None:
        """For a player who cannot point to their hero, since a hidden one is on no list."""
        campaign.members.filter(is_gm=True).earliest("pk").claim(user, name)

    @property
    def names_a_seat(self) -> bool:
        return not self.seat.is_gm

    @property
    def possible_seats(self) -> models.QuerySet[Member]:
        return Member.objects.filter(campaign_id=self.seat.campaign_id, is_gm=False)

    @property
    def code(self) -> str:
        """Shown to them and to the GM, who can ask at the table whose screen has it."""
        number = int(salted_hmac("scarbook.claim", str(self.pk), algorithm="sha256").hexdigest(), 16)
        return f"{number % 10_000:04}"


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Invitation(models.Model):
    """Gives a seat, never an account. Only a digest of its token is stored."""

    seat = models.OneToOneField(Member, models.CASCADE, null=True)
    # Also gives the right to start campaigns. Only the server's owner makes such invitations.
    hosts = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for {self.seat}"

    @classmethod
    def issue(cls, seat: Member | None, *, hosts: bool) -> str:
        token = secrets.token_urlsafe(24)
        expires = timezone.now() + timedelta(days=INVITATION_DAYS)
        cls.objects.create(seat=seat, hosts=hosts, digest=digest(token), expires=expires)
        return reverse("invitation", args=[token])

    @classmethod
    def unexpired(cls) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(expires__gt=timezone.now())

    @classmethod
    def find(cls, token: str) -> "Invitation | None":
        return cls.unexpired().filter(digest=digest(token)).first()

    def use_up(self, user: User) -> None:
        if not Invitation.objects.filter(pk=self.pk).delete()[0]:
            raise Refusal("Someone has just used this link.")
        if self.hosts:
            User.objects.filter(pk=user.pk).update(is_staff=True)
