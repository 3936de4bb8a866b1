from dataclasses import dataclass

from engine.fields import Values
from engine.sheet.sheet import Role, Sheet


@dataclass(frozen=True, kw_only=True)
class PlainSheet(Sheet):
    # The rounds' ends that they have left, while they are dying.
    countdown: int | None = None
    hp_nights: int = 0


def create(values: Values) -> PlainSheet:
    return PlainSheet(**{**values, "role": Role(values["role"])}, hp=values["max_hp"])
