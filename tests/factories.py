"""Factories for any game. They go through the model methods that the pages call, so the log and undo stay true."""

import factory
from django.contrib.auth.hashers import make_password
from factory.django import DjangoModelFactory

from accounts.models import User
from campaign.models import Campaign, Member
from characters.models import CampaignRoster, Character, Creature
from combat.models import Encounter
from tests.casts import plain_character


def gm_of(campaign):
    return campaign.members.filter(is_gm=True).earliest("pk")


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        guest = factory.Trait(username=factory.Sequence(lambda number: f"guest-{number}"))
        host = factory.Trait(is_staff=True)
        owner = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.Transformer(None, transform=make_password)


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = factory.Sequence(lambda number: f"Campaign {number}")
    ruleset_id = "osr-mighty"
    options = factory.Dict({})
    genre = None
    gm = factory.SubFactory(UserFactory, host=True)

    @classmethod
    def _create(cls, model, **values):
        return model.create_with_gm(**values).campaign


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda number: f"Player {number}")
    user = factory.SubFactory(UserFactory)

    @classmethod
    def _create(cls, model, campaign, **values):
        return campaign.add_seat(**values)


class _SheetFactory(DjangoModelFactory):
    """`values` are the game's own fields, and are plain ones unless given. Other keywords are columns."""

    campaign = factory.SubFactory(CampaignFactory)
    by = factory.LazyAttribute(lambda made: gm_of(made.campaign))
    values = factory.LazyAttribute(lambda made: plain_character(made.campaign.ruleset, made.role))


class CharacterFactory(_SheetFactory):
    class Meta:
        model = Character

    name = factory.Sequence(lambda number: f"Character {number}")
    role = "hero"

    @classmethod
    def _create(cls, model, campaign, name, role, values, **others):
        return CampaignRoster(campaign).add_one({"name": name, "role": role} | values, **others)


class CreatureFactory(_SheetFactory):
    class Meta:
        model = Creature

    name = factory.Sequence(lambda number: f"Creature {number}")
    role = "npc"

    @classmethod
    def _create(cls, model, campaign, name, role, values, by, **columns):
        sheet = campaign.ruleset.new_sheet({"name": name, "role": role} | values)
        model.add_all(campaign, [(sheet, columns)], by=by)
        return campaign.bestiary.get(name=name)


class EncounterFactory(DjangoModelFactory):
    """A prepared encounter, or with `running` one whose first turn has begun. `entrants` maps ids to initiatives."""

    class Meta:
        model = Encounter

    campaign = factory.SubFactory(CampaignFactory)
    by = factory.LazyAttribute(lambda made: gm_of(made.campaign))
    name = ""
    entrants = factory.LazyAttribute(lambda made: {CharacterFactory(campaign=made.campaign).pk: 1})
    running = False

    @classmethod
    def _create(cls, model, running, **values):
        return model.begin(**values) if running else model.prepare(**values)
