"""Adds to each note's words what its Markdown reads as, so that a search finds “undead” in “**un**dead”."""

from typing import Any

from django.db import migrations
from markdown_it import MarkdownIt
from markdown_it.token import Token

from campaign.migrations._search_words import as_typed


def plain_text(text: str) -> str:
    """A table's marks stay in, since they split no word, and filling in its cells could take all the memory."""
    blocks = MarkdownIt("commonmark", {"html": False}).disable("image").parse(text)
    return " ".join(map(words_of, blocks))


def words_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(words_of, token.children)) if token.children else token.content


def index(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaign", "Entry").objects
    for pk in list(entries.filter(events__0__kind="note").values_list("pk", flat=True)):
        words, events = entries.values_list("words", "events").get(pk=pk)
        if (plain := as_typed(plain_text(events[0]["text"]))) not in words:
            entries.filter(pk=pk).update(words=f"{words} {plain}")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_divide_and_index_old_logs")]

    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
