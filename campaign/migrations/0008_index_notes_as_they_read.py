"""Adds to each note's words what its Markdown reads as, so that a search finds “undead” in “**un**dead”."""

from typing import Any

from django.db import migrations

from campaign.search_words import as_typed
from web.markdown import plain_text


def index(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("campaign", "Entry").objects
    for pk in list(entries.filter(events__0__kind="note").values_list("pk", flat=True)):
        words, events = entries.values_list("words", "events").get(pk=pk)
        if (plain := as_typed(plain_text(events[0]["text"]))) not in words:
            entries.filter(pk=pk).update(words=f"{words} {plain}")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0007_divide_and_index_old_logs")]

    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
