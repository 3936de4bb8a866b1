"""Writes the parts of a creature as a stat block in Markdown, and reads that."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.bestiary.bestiary import StatBlock
from engine.bestiary.book_entries import first_pages
from engine.bestiary.book_text import lines_of
from rulesets.fifth.bestiary.text import read_block


def read_parts(
    name: object, kind: str, stats: Mapping[str, Any], sections: Mapping[str, Iterable[tuple[str, str]]], about: object
) -> StatBlock:
    """`stats` are the header's lines by their labels, and `sections` the names and texts under each heading."""
    header = (f"**{label}** {_one_line(text)}" for label, text in stats.items() if text not in ("", None))
    paragraphs = [f"*{_one_line(kind)}*" if kind.strip() else "", "  \n".join(header)]
    for heading, features in sections.items():
        if written := [f"{_name(title)}{_paragraphs(text)}" for title, text in features]:
            paragraphs += [f"### {heading}", *written]
    body = "\n\n".join(filter(None, paragraphs))
    return read_block(_one_line(name or ""), first_pages(lines_of(body)), f"{body}\n\n{about or ''}".strip())


def bonuses(pairs: Iterable[tuple[str, Any]]) -> str:
    return ", ".join(f"{name} {int(bonus):+}" for name, bonus in pairs)


def _name(title: str) -> str:
    return f"***{_one_line(title).rstrip('.')}.*** " if title else ""


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _paragraphs(text: str) -> str:
    return "\n\n".join(line for line in text.splitlines() if line.strip())
