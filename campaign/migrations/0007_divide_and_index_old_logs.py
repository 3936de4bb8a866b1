"""Divides the logs of earlier releases into evenings, and stores their words as people type them."""

from datetime import timedelta
from typing import Any

from django.db import migrations

from campaign.migrations._search_words import as_typed, keywords

BATCH = 2000

# The evening's clock as it was then, which must not follow later changes to campaign/evening_clock.py.
GAP = timedelta(hours=6)
LEAD_IN = timedelta(hours=3)
AFTERWORD = timedelta(days=2)
BOOKKEEPING = frozenset(
    {"founded", "settings", "created", "retired", "hidden", "corrected", "attacks_written", "scar_removed"}
    | {"level_up", "counter", "counter_removed", "counted", "refilled", "dice", "given_numbers", "deleted"}
)


def divide(apps: Any, schema_editor: Any) -> None:
    for campaign in apps.get_model("campaign", "Campaign").objects.all():
        entries, played_at, beginnings = campaign.entries.order_by("pk"), None, []
        for entry_id, created, events in entries.filter(undone=False).values_list("pk", "created", "events").iterator():
            kinds = [event["kind"] for event in events if not (event.get("secret") or event.get("veiled"))]
            if not kinds:
                continue
            pause = abs(created - played_at) if played_at else timedelta.max
            if pause >= GAP:
                if kinds[0] in BOOKKEEPING or (kinds[0] == "note" and pause < AFTERWORD):
                    continue
                beginnings.append((entry_id, created))
            played_at = created
        for number, (entry_id, began) in enumerate(beginnings):
            earlier = entries.filter(pk__lt=entry_id).exclude(created__range=(began - LEAD_IN, began))
            campaign.evenings.create(began=began, after_entry=earlier.last().pk if number else 0)
        campaign.played_at = played_at
        campaign.save(update_fields=["played_at"])


def index(apps: Any, schema_editor: Any) -> None:
    """Works from the words that are stored, so it needs no game to describe the events again."""
    entries = apps.get_model("campaign", "Entry").objects.order_by("pk").values_list("pk", "words", "events")
    done = 0
    while batch := list(entries.filter(pk__gt=done)[:BATCH]):
        rows = [(as_typed(" ".join([words, *map(keywords, events)])), pk) for pk, words, events in batch]
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany("UPDATE campaign_entry SET words = %s WHERE id = %s", rows)
        done = batch[-1][0]


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_evenings"),
        # That one marks what was secret in the first release's logs, which must begin no evening.
        ("combat", "0003_work_out_from_the_log"),
    ]

    operations = [migrations.RunPython(divide), migrations.RunPython(index)]
