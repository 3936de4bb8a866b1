"""Chances in words."""

from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Never 0% or 100% unless it is."""
    whole = int(chance * 100 + Fraction(1, 2))
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"
