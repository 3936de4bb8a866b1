"""Gives a seat to a user, with the heroes that go with it."""

from accounts.models import User
from campaign.models import Claim, Invitation, Member
from engine.refusal import Refusal


def redeem_invitation(invitation: Invitation, user: User, name: str) -> Member | None:
    """Returns the user's seat, unless the invitation was only to run games."""
    invitation.use_up(user)
    return give_seat(invitation.seat, user, name) if invitation.seat else None


def decide_claim(claim: Claim, *, approved: bool, seat_id: int | None = None) -> None:
    """`seat_id` is the GM's choice, for a claim that names no seat."""
    with claim.seat.campaign.new_version():
        still_open, _ = Claim.objects.filter(pk=claim.pk).delete()
        if still_open and approved:
            seat = claim.possible_seats.filter(pk=claim.seat_id if claim.names_a_seat else seat_id or 0).first()
            if not seat:
                raise Refusal("Choose which seat is theirs.", field="seat")
            give_seat(seat, claim.user, claim.name)


def give_seat(seat: Member, user: User, name: str) -> Member:
    """Seats the user, in place of whoever sat there. One who has a seat already keeps it, and gains these heroes."""
    campaign = seat.campaign
    with campaign.new_version(revoking=True):
        own_seat = campaign.members.filter(user=user).exclude(pk=seat.pk).first()
        Claim.objects.filter(user=user, seat__campaign=campaign).delete()
        seat.void_links()
        if own_seat:
            own_seat.void_links(leaving=False)
            seat.characters.update(player=own_seat)
            own_seat.is_gm |= seat.is_gm
            seat.delete()
            seat = own_seat
        seat.user, seat.name = user, name or seat.name
        seat.save()
    return seat
