"""What a PDF would do, on its way from the file to the preview and on to being stored."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import IO, Any

from django.core import signing

from campaign.models import Campaign
from characters.models import Character
from characters.pdfs.reading import read_fields
from engine.counters.lines import write_line
from engine.fields import Field
from engine.pdf_heroes import ReadHero, renew, weapons_lacking
from engine.refusal import Refusal
from engine.sheet.sheet import Sheet
from engine.text.describing_sheets import gains_in_words
from engine.text.words import folded

_SHOWN_APART = ("name", "role", "attacks", "counters")


@dataclass(frozen=True)
class HeroPreview:
    campaign: Campaign
    read: ReadHero
    # Whom it would bring up to date. With nobody, it makes a new hero.
    hero: Character | None = None
    # For one that has come back to be stored: its `lasting_changes` as they were shown.
    shown: list[str] | None = None

    @classmethod
    def of_file(
        cls, file: IO[bytes], campaign: Campaign, find_hero: Callable[[str], Character | None] = lambda name: None
    ) -> "HeroPreview":
        """Refuses now what could not be stored later."""
        fields, rules = read_fields(file, campaign.ruleset), campaign.ruleset.roster
        assert rules.read_pdf
        read = rules.read_pdf(fields)
        hero = find_hero(read.values["name"])
        if hero and rules.read_newer_pdf:
            read = rules.read_newer_pdf(fields, hero.sheet)
        preview = cls(campaign, read, hero)
        preview.changes()
        return preview

    @property
    def name(self) -> str:
        return str(self.read.values["name"])

    @property
    def sheet(self) -> Sheet:
        sheet: Sheet = self.campaign.ruleset.new_sheet(self.read.values)
        return sheet

    @property
    def is_for_another(self) -> bool:
        return bool(self.hero and folded(self.hero.name) != folded(self.name))

    def numbers(self) -> list[tuple[str, str]]:
        return [(field.label, text) for field, text in self._values() if not field.is_compound]

    def lists(self) -> list[tuple[str, str]]:
        return [(field.label, text) for field, text in self._values() if field.is_compound]

    def attacks(self) -> list[str]:
        field = self.campaign.ruleset.character_fields_by_name["attacks"]
        return [field.as_text([each]) for each in self.sheet.attacks]

    def counters(self) -> list[str]:
        return [write_line(each) for each in self.sheet.counters]

    def changes(self) -> list[str]:
        return gains_in_words(self._moved())

    def lasting_changes(self) -> list[str]:
        """Leaves out their current HP and the like, which any hit would make different."""
        ruleset = self.campaign.ruleset
        in_play = {each.name for each in ruleset.roster.fields}
        labels = {each.label for each in ruleset.sheets.correction_fields if each.name in in_play}
        return gains_in_words([each for each in self._moved() if each[0] not in labels])

    def require_up_to_date(self) -> None:
        if self.shown != self.lasting_changes():
            raise Refusal(f"{self.hero}'s sheet has changed since that preview. Look again at what changes.")

    def _moved(self) -> list[Any]:
        if not self.hero:
            return []
        campaign = self.campaign
        outcome = renew(campaign.ruleset, self.hero.sheet, campaign.rule_context, self.read, keep_weapons=False)
        return list(outcome.events[0]["changes"])

    def weapons_lacking(self) -> list[str]:
        if not self.hero:
            return []
        kept = self.campaign.ruleset.roster.leave_old_class(self.hero.sheet, self.sheet, self.read.classes)
        return [each.name for each in weapons_lacking(kept, self.sheet)]

    def _values(self) -> list[tuple[Field, str]]:
        fields = self.campaign.ruleset.sheets.character_fields
        shown = (each for each in fields if each.name in self.read.values and each.name not in _SHOWN_APART)
        return [(each, text) for each in shown if (text := each.as_text(each.clean(self.read.values[each.name])))]


def signed(previews: Sequence[HeroPreview], campaign: Campaign) -> str:
    """The page carries what was read, and not the file, which is large and has the player's own name."""
    parts = [[asdict(each.read), each.hero and each.hero.pk, each.lasting_changes()] for each in previews]
    return signing.dumps(parts, salt=_salt(campaign), compress=True)


def from_signed(text: str, campaign: Campaign) -> list[HeroPreview]:
    try:
        parts: list[Any] = signing.loads(text, salt=_salt(campaign))
        return [
            HeroPreview(campaign, ReadHero(**read), pk and campaign.characters.get(pk=pk), shown)
            for read, pk, shown in parts
        ]
    except (signing.BadSignature, Character.DoesNotExist):
        raise Refusal("That preview is out of date. Choose the PDF again.") from None


def _salt(campaign: Campaign) -> str:
    return f"pdf previews {campaign.pk} {campaign.ruleset.id}"
