"""What the fields of a player's own PDF mean: D&D Beyond's export, and the official fillable sheet of 2014."""

from engine.pdf_heroes import FormFields, ReadHero
from rulesets.fifth.editions import Edition
from rulesets.fifth.sheet import FifthSheet


def read_pdf(fields: FormFields, edition: Edition, stored: FifthSheet | None = None) -> ReadHero:
    # Loaded on first use: most servers never need it, and the forecast's worker never does.
    from rulesets.fifth.pdf.hero import read_hero

    return read_hero(fields, edition, stored)
