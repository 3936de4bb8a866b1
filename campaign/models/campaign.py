import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction
from django.db.models import F
from django.urls import reverse

from accounts.models import User
from campaign import live
from campaign.models import undoing
from campaign.models.genre import Genre, validate_scar_table
from campaign.models.recording import Actor, Recording
from campaign.models.seats import MOST_SEATS, Claim, Member
from rulesets import RULESETS, dice
from rulesets.common import unsettled
from rulesets.fields import LONGEST_NAME, LONGEST_NOTES
from rulesets.interface import Ruleset
from rulesets.play import Event, Rate, Refusal, Table
from rulesets.tables import DEFAULT_GENRE, GENRES, SCAR_TABLE, read_scar_table

TIED_TO_ITS_GAME = "A campaign with characters cannot move to another game: their sheets would not fit it."


def ruleset_choices() -> list[tuple[str, str]]:
    return [(ruleset.id, ruleset.label) for ruleset in RULESETS.values()]


def new_salt() -> str:
    return secrets.token_hex(16)


class EnemyHealth(models.TextChoices):
    NOTHING = "nothing"
    WORDS = "words"
    NUMBERS = "numbers"


class Campaign(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    ruleset_id = models.CharField("ruleset", max_length=40, choices=ruleset_choices)
    options = models.JSONField(default=dict)
    genre = models.ForeignKey(
        Genre,
        models.RESTRICT,
        null=True,
        related_name="+",
        help_text="Which of the lethality tables below sets how fast everyone recovers.",
    )
    scar_table = models.TextField(
        default=SCAR_TABLE,
        max_length=LONGEST_NOTES,
        validators=[validate_scar_table],
        help_text="One place on each line, after its roll (“5 Left Hand”) or rolls (“1-3 Face”). The last is the die.",
    )
    enemy_health = models.CharField(
        "players see enemies' health as",
        max_length=10,
        choices=EnemyHealth,
        default=EnemyHealth.WORDS,
        help_text="Words are “Unhurt”, “Hurt” and “Badly hurt”. An enemy's name and status always show.",
    )
    read_only = models.BooleanField(
        "players' sheets are read-only",
        default=False,
        help_text="Players can follow their sheets, but only a GM can enter damage, rolls or anything else.",
    )
    retired = models.BooleanField(default=False)
    # The table's standing links are made from these and the secret key. Counting one up replaces its link.
    join_serial = models.IntegerField(default=0)
    screen_serial = models.IntegerField(default=0)
    salt = models.CharField(max_length=32, default=new_salt)
    # Goes up whenever someone loses access, which ends every open stream.
    epoch = models.IntegerField(default=0)
    # Play state: only `record`, `undo` and `redo` write these.
    hour = models.IntegerField(default=0)
    chapter = models.ForeignKey("Chapter", models.RESTRICT, null=True, related_name="+")
    depth = models.IntegerField(default=0)
    version = models.BigIntegerField(default=0)

    _recording: Recording | None = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @classmethod
    @transaction.atomic
    def found(
        cls, name: str, ruleset: str, options: Mapping[str, Any], genre: str | None, gm: User | None, *, by: Actor
    ) -> Member:
        """A new campaign, with its own copies of the tables. Answers the GM's seat."""
        campaign = cls.objects.create(name=name, ruleset_id=ruleset, options=dict(options))
        genres = {
            key: campaign.genres.create(name=title, wounds=wounds, wound_nights=slow, hp=hp, hp_nights=quick)
            for key, (title, wounds, slow, hp, quick) in GENRES.items()
        }
        campaign.genre, campaign.chapter = genres[genre or DEFAULT_GENRE], campaign.chapters.create()
        campaign.save()
        with campaign.record(by, undoable=False) as log:
            log.tell("founded")
        return campaign.members.create(user=gm, name="GM", is_gm=True)

    @property
    def ruleset(self) -> Ruleset[Any]:
        return RULESETS[self.ruleset_id]

    @property
    def settings(self) -> dict[str, Any]:
        return {field.name: self.options.get(field.name, field.default) for field in self.ruleset.settings}

    @property
    def day(self) -> int:
        return self.hour // 24 + 1

    @property
    def clock(self) -> str:
        return f"Day {self.day}" + (f", hour {self.hour % 24}" if self.hour % 24 else "")

    @property
    def fighting(self) -> bool:
        return bool(self.chapter and self.chapter.is_fight)

    @property
    def table(self) -> Table:
        return Table(
            ruleset=self.ruleset_id,
            settings=self.settings,
            dice=dice.fair,
            day=self.day,
            wound_rate=self.genre.wound_rate if self.genre else Rate(),
            hp_rate=self.genre.hp_rate if self.genre else Rate(),
            scars=read_scar_table(self.scar_table),
        )

    def possible_rulesets(self) -> list[Ruleset[Any]]:
        """Its characters' sheets, retired ones too, tie a campaign to their game."""
        tied = self.characters(manager="everyone").exists() or self.bestiary.exists()
        return [ruleset for ruleset in RULESETS.values() if not tied or ruleset.game == self.ruleset.game]

    def check_move(self, ruleset: str) -> None:
        if RULESETS[ruleset] not in self.possible_rulesets():
            raise Refusal(TIED_TO_ITS_GAME)
        if ruleset == self.ruleset_id:
            return
        if who := unsettled(each.sheet for each in self.characters.model.objects.in_time(self)):
            raise Refusal(f"The ruleset cannot change while {who}.")

    def lock(self) -> None:
        """Wait for other writers, then read what they left. Call it inside a transaction."""
        locked = Campaign.objects.select_for_update(of=["self"]).select_related("genre", "chapter")
        self.refresh_from_db(from_queryset=locked)
        if not (self.genre and self.chapter):
            # After waiting, PostgreSQL gives the new row, but does not join it to a new genre or chapter.
            self.refresh_from_db(from_queryset=locked)

    @contextmanager
    def holding(self, row: models.Model) -> Iterator[None]:
        """Read one of its rows afresh, and keep other writers waiting."""
        with transaction.atomic():
            self.lock()
            try:
                row.refresh_from_db()
            except ObjectDoesNotExist:
                raise Refusal("Someone has just deleted this.") from None
            yield

    @contextmanager
    def changing(self, *, revoking: bool = False) -> Iterator[None]:
        """One transaction on the locked campaign, which ends in a new version."""
        with transaction.atomic():
            self.lock()
            yield
            self.version += 1
            self.epoch += revoking
            self.save(update_fields=["version", "epoch", "depth"])
            live.announce(self.pk, self.version, self.epoch)

    def retire(self, retired: bool) -> None:
        with self.changing(revoking=True):
            self.retired = retired
            self.save(update_fields=["retired"])

    @transaction.atomic
    def destroy(self, name: str) -> None:
        self.lock()
        if not self.retired:
            raise Refusal("Only a retired campaign can be deleted.")
        if name.split() != self.name.split():
            raise Refusal(f"That is not its name. Type “{self.name}”.", field="name")
        self.delete()

    def add_seat(self, name: str, user: User | None = None, *, is_gm: bool = False) -> Member:
        with self.changing():
            if self.members.count() >= MOST_SEATS:
                raise Refusal(f"A campaign has at most {MOST_SEATS} seats.")
            return self.members.create(name=name[:LONGEST_NAME], user=user, is_gm=is_gm)

    def withdraw_claim(self, user: User) -> None:
        with self.changing():
            Claim.objects.filter(seat__campaign=self, user=user).delete()

    def end_streams(self) -> None:
        with self.changing(revoking=True):
            pass

    def replace_link(self, kind: str) -> None:
        """The old "join" or "screen" link stops working at once, and so do the requests for a seat that came by it."""
        with self.changing(revoking=True):
            if kind == "join":
                Claim.objects.filter(seat__campaign=self).delete()
            Campaign.objects.filter(pk=self.pk).update(**{f"{kind}_serial": F(f"{kind}_serial") + 1})

    @contextmanager
    def record(self, by: Actor, *, undoable: bool = True) -> Iterator[Recording]:
        """One entry in the log. Calls nest into the outermost, so a turn with all that it causes is one undo."""
        if self._recording:
            yield self._recording
            return
        with self.changing():
            log = self._recording = Recording()
            try:
                yield log
            finally:
                self._recording = None
            undoing.write(self, log, by, undoable=undoable)

    def note(self, note: Event, *, by: Actor, chapter_id: int | None = None) -> None:
        with self.record(by, undoable=False) as log:
            log.chapter_id = chapter_id
            log.tell(**note)

    def undo(self, *, by: Actor, seen: int | None = None) -> None:
        undoing.step(self, by, seen, undone=True)

    def redo(self, *, by: Actor, seen: int | None = None) -> None:
        undoing.step(self, by, seen, undone=False)

    def forget_undo(self) -> None:
        self.entries.update(depth=None, changes=None)
