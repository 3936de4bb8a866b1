import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction
from django.db.models import F
from django.urls import reverse

from accounts.models import User
from campaign.models import undoing
from campaign.models.evening import Evening
from campaign.models.genre import Genre, validate_scar_table
from campaign.models.recording import Recording
from campaign.models.seats import MOST_SEATS, Claim, Member
from engine.context import Context
from engine.dice import dice
from engine.limits import LONGEST_NAME, LONGEST_NOTES
from engine.outcome import Event
from engine.refusal import Refusal
from engine.ruleset import Ruleset
from engine.sheet.scars import read_scar_table
from rulesets import DEFAULT_RULESET, RULESETS
from web.live import stream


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
        default=DEFAULT_RULESET.campaigns.scar_table,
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
    players_take_turns = models.BooleanField(
        "players take their turns from their phones",
        default=True,
        help_text="On their turn they can attack, heal a friend and end the turn. They type their own initiative.",
    )
    retired = models.BooleanField(default=False)
    # The table's standing links are made from these and the secret key. Counting one up replaces its link.
    join_serial = models.IntegerField(default=0)
    screen_serial = models.IntegerField(default=0)
    salt = models.CharField(max_length=32, default=new_salt)
    # Goes up whenever someone loses access, which ends every open stream.
    epoch = models.IntegerField(default=0)
    # When the table last played, which tells whether the next entry begins an evening.
    played_at = models.DateTimeField(null=True, editable=False)
    # The evening whose recap is on the shared screen.
    previously = models.ForeignKey(Evening, models.SET_NULL, null=True, editable=False, related_name="+")
    # Play state: only `record`, `undo` and `redo` write these.
    hour = models.IntegerField(default=0)
    chapter = models.ForeignKey("Chapter", models.RESTRICT, null=True, related_name="+")
    depth = models.IntegerField(default=0)
    version = models.BigIntegerField(default=0)

    # The action that is being recorded, if one is.
    recording: Recording | None = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @classmethod
    @transaction.atomic
    def create_with_gm(
        cls, name: str, ruleset_id: str, options: Mapping[str, Any], genre: str | None, gm: User | None
    ) -> Member:
        """Creates a campaign with its own copies of the game's tables, and returns its GM's seat."""
        ruleset = RULESETS[ruleset_id]
        # A game without tables gets the default game's, in case the campaign moves to one that has them.
        tables = ruleset.campaigns.genres or DEFAULT_RULESET.campaigns.genres
        scar_table = ruleset.campaigns.scar_table or DEFAULT_RULESET.campaigns.scar_table
        campaign = cls.objects.create(name=name, ruleset_id=ruleset_id, options=dict(options), scar_table=scar_table)
        for key, table in tables.items():
            copy = campaign.genres.create(name=table.name, cells=dict(table.cells))
            if key == genre or (genre not in tables and table.is_default):
                campaign.genre = copy
        campaign.chapter = campaign.chapters.create()
        campaign.save()
        with campaign.record(None, undoable=False) as log:
            log.add_event("founded")
        return campaign.members.create(user=gm, name="GM", is_gm=True)

    @property
    def ruleset(self) -> Ruleset[Any]:
        return RULESETS[self.ruleset_id]

    @property
    def settings(self) -> dict[str, Any]:
        return self.ruleset.settings_from(self.options)

    @property
    def day(self) -> int:
        return self.hour // 24 + 1

    @property
    def clock(self) -> str:
        return f"Day {self.day}, hour {self.hour % 24}" if self.hour % 24 else f"Day {self.day}"

    @property
    def fighting(self) -> bool:
        return bool(self.chapter and self.chapter.is_fight)

    @property
    def rule_context(self) -> Context:
        return Context(
            ruleset=self.ruleset_id,
            settings=self.settings,
            dice=dice.fair,
            day=self.day,
            rates=self.ruleset.campaigns.rates_of(self.genre.cells) if self.genre else {},
            scars=read_scar_table(self.scar_table),
        )

    @property
    def claims(self) -> list[Claim]:
        return list(Claim.objects.filter(seat__campaign=self).order_by("pk"))

    @property
    def stream_address(self) -> str:
        return stream.address(self.pk, self.epoch)

    @classmethod
    def versions_and_epochs(cls, campaign_ids: list[int]) -> dict[int, stream.News]:
        rows = cls.objects.filter(pk__in=campaign_ids).values_list("pk", "version", "epoch")
        return {pk: (version, epoch) for pk, version, epoch in rows}

    def lock(self) -> None:
        """Waits for other writers, then reads what they left. Call it inside a transaction."""
        self._read_locked()
        if not (self.genre and self.chapter):
            # After waiting, PostgreSQL gives the new row, but does not join it to a new genre or chapter.
            self._read_locked()

    def _read_locked(self) -> None:
        locked = Campaign.objects.select_for_update(of=["self"]).select_related("genre", "chapter")
        self.refresh_from_db(from_queryset=locked)

    def lock_if_saving(self) -> None:
        """For a view that reads values to check a form against. A request that saves runs in a transaction."""
        if transaction.get_connection().in_atomic_block:
            self.lock()

    @contextmanager
    def locked_with(self, row: models.Model) -> Iterator[None]:
        """Reads one of its rows afresh, and keeps other writers waiting."""
        with transaction.atomic():
            self.lock()
            try:
                row.refresh_from_db()
            except ObjectDoesNotExist:
                raise Refusal("Someone has just deleted this.") from None
            yield

    @contextmanager
    def new_version(self, *, revoking: bool = False, log: Recording | None = None) -> Iterator[None]:
        """Runs one transaction on the locked campaign, then tells open pages. `revoking` ends their streams."""
        with transaction.atomic():
            self.lock()
            yield
            self.version += 1
            if revoking:
                self.epoch += 1
            self.save(update_fields=["version", "epoch", "depth", "played_at", "previously"])
            stream.announce(self.pk, self.version, self.epoch, log.only_heroes if log else None)

    def retire(self, retired: bool) -> None:
        with self.new_version(revoking=True):
            self.retired = retired
            self.save(update_fields=["retired"])

    @transaction.atomic
    def destroy(self, name: str, *, by: Member) -> None:
        self.lock()
        if not by.is_founder:
            raise Refusal("Only the GM who started this campaign can delete it.")
        if not self.retired:
            raise Refusal("Only a retired campaign can be deleted.")
        if name.split() != self.name.split():
            raise Refusal(f"That is not its name. Type “{self.name}”.", field="name")
        self.delete()

    def add_seat(self, name: str, user: User | None = None, *, is_gm: bool = False) -> Member:
        with self.new_version():
            if self.members.count() >= MOST_SEATS:
                raise Refusal(f"A campaign has at most {MOST_SEATS} seats.")
            return self.members.create(name=name[:LONGEST_NAME], user=user, is_gm=is_gm)

    def withdraw_claim(self, user: User) -> None:
        with self.new_version():
            Claim.objects.filter(seat__campaign=self, user=user).delete()

    def end_streams(self) -> None:
        with self.new_version(revoking=True):
            pass

    def show_previously(self, evening: Evening | None) -> None:
        """Puts an evening's recap on the shared screen, or takes it off."""
        with self.new_version():
            self.previously = evening

    def replace_link(self, kind: str) -> None:
        """The old "join" or "screen" link stops working at once, and so do the requests for a seat that came by it."""
        with self.new_version(revoking=True):
            if kind == "join":
                Claim.objects.filter(seat__campaign=self).delete()
            Campaign.objects.filter(pk=self.pk).update(**{f"{kind}_serial": F(f"{kind}_serial") + 1})

    @contextmanager
    def record(self, by: Member | None, *, undoable: bool = True) -> Iterator[Recording]:
        """Makes one entry in the log. Calls nest into the outermost, so a turn with all that it causes is one undo."""
        if self.recording:
            yield self.recording
            return
        log = Recording()
        with self.new_version(log=log):
            self.recording = log
            try:
                yield log
            finally:
                self.recording = None
            undoing.add_entry(self, log, by, undoable=undoable)

    def note(self, note: Event, *, by: Member | None, chapter_id: int | None = None) -> None:
        with self.record(by, undoable=False) as log:
            log.chapter_id = chapter_id
            log.add_event(**note)

    def undo(self, *, by: Member | None, seen: int | None = None) -> None:
        undoing.step(self, by, seen, undone=True)

    def redo(self, *, by: Member | None, seen: int | None = None) -> None:
        undoing.step(self, by, seen, undone=False)

    def forget_undo(self) -> None:
        self.entries.update(depth=None, changes=None)
