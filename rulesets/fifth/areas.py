"""How many creatures an area usually catches, since there is no map."""

from math import ceil

# So many feet of its length, side or radius catch one creature.
_FEET_FOR_EACH = {"cone": 10, "cube": 5, "square": 5, "line": 30, "sphere": 5, "cylinder": 5, "emanation": 5}
SHAPES = tuple(_FEET_FOR_EACH)
_MOST_CAUGHT = 12


def targets_in(shape: str, feet: int) -> int:
    """`feet` is a cone's or a line's length, a cube's or a square's side, or else the radius."""
    return min(max(ceil(feet / _FEET_FOR_EACH[shape]), 1), _MOST_CAUGHT)
