"""What a PDF would do, on its way from the file to the preview and on to being stored."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import IO, Any

from django.core import signing

from campaign.models import Campaign
from characters.models import Character
from characters.pdfs.reading import read_hero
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

    @classmethod
    def of_file(
        cls, file: IO[bytes], campaign: Campaign, find_hero: Callable[[str], Character | None] = lambda name: None
    ) -> "HeroPreview":
        """Refuses now what could not be stored later."""
        read = read_hero(file, campaign.ruleset)
        preview = cls(campaign, read, find_hero(read.values["name"]))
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
        if not self.hero:
            return []
        campaign = self.campaign
        outcome = renew(campaign.ruleset, self.hero.sheet, campaign.rule_context, self.read, keep_weapons=False)
        return gains_in_words(outcome.events[0]["changes"])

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
    parts = [[asdict(each.read), each.hero and each.hero.pk] for each in previews]
    return signing.dumps(parts, salt=_salt(campaign), compress=True)


def from_signed(text: str, campaign: Campaign) -> list[HeroPreview]:
    try:
        parts: list[Any] = signing.loads(text, salt=_salt(campaign))
        return [HeroPreview(campaign, ReadHero(**read), pk and campaign.characters.get(pk=pk)) for read, pk in parts]
    except (signing.BadSignature, Character.DoesNotExist):
        raise Refusal("That preview is out of date. Choose the PDF again.") from None


def _salt(campaign: Campaign) -> str:
    return f"pdfs {campaign.pk} {campaign.ruleset.id}"
