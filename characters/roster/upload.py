"""A roster or a book that came through the browser, on its way from the form to the preview and on to being stored."""

from base64 import b64decode, b64encode
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.core import signing

from campaign.models import Campaign
from characters.roster.decoding import LEGACY
from characters.roster.errors import BadRoster
from characters.roster.reading import Roster, read_roster

LARGEST_UPLOAD = 5_000_000
TOO_LARGE = (
    f"A roster can have at most {LARGEST_UPLOAD // 10**6} MB here. "
    "For a larger one, run “scarbook import FILE --campaign NAME” on the server's computer."
)


@dataclass(frozen=True)
class Upload:
    """The preview carries the file itself, not what was read from it: a workbook can unpack to ten times its size."""

    data: bytes
    encoding: str | None
    bestiary: bool

    def read_roster(self, campaign: Campaign, taken: Iterable[str] = (), ticked: Collection[str] = ()) -> Roster:
        return read_roster(
            self.data,
            campaign.ruleset,
            encoding=self.encoding,
            bestiary=self.bestiary,
            taken=taken,
            settings=campaign.settings,
            ticked=ticked,
        )

    def about_encoding(self) -> dict[str, Any]:
        """For the preview, which names an encoding that was guessed and offers the others."""
        if self.encoding not in LEGACY:
            return {}
        others = [each for each in LEGACY.items() if each[0] != self.encoding]
        return {"encoding": LEGACY[self.encoding], "other_encodings": others}

    def signed(self, campaign: Campaign) -> str:
        parts = [b64encode(self.data).decode(), self.encoding, self.bestiary]
        return signing.dumps(parts, salt=_salt(campaign), compress=True)

    @classmethod
    def from_signed(cls, signed: str, campaign: Campaign) -> "Upload":
        try:
            data, encoding, bestiary = signing.loads(signed, salt=_salt(campaign))
        except signing.BadSignature:
            raise BadRoster("That preview is out of date. Import the file again.") from None
        return cls(b64decode(data), encoding, bestiary)


def _salt(campaign: Campaign) -> str:
    return f"upload {campaign.pk} {campaign.ruleset.game}"
