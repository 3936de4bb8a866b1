"""Collects what one action changes, and its events, for its entry in the log."""

from typing import Any, TypeVar

from django.db import models

from campaign.secrecy import was_secret
from engine.outcome import Event
from web.inserting import insert_all

Row = TypeVar("Row", bound="Retirable")


class NotRetiredManager(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(retired=False)


class Retirable(models.Model):
    """A row that play creates. Undo retires it rather than deleting it, so its prose survives."""

    retired = models.BooleanField(default=False)

    class Meta:
        abstract = True


class Recording:
    def __init__(self) -> None:
        self.events: list[Event] = []
        # Where the entry belongs, if not in the campaign's current chapter.
        self.chapter_id: int | None = None
        # The characters that this action has read, by id, so that all of its steps change the same objects.
        self.loaded: dict[int, Any] = {}
        # Of each character in its events, by id: whether they are a hero.
        self.involved: dict[int, bool] = {}
        self._rows: dict[tuple[str, int], dict[str, list[Any]]] = {}

    def add_event(self, kind: str, **facts: Any) -> None:
        self.events.append({"kind": kind, **facts})

    def create(self, row: Row) -> Row:
        row.save()
        self._fields(row)["retired"] = [True, False]
        return row

    def create_all(self, rows: list[Row]) -> list[Row]:
        """Far quicker than one at a time, and on SQLite every campaign waits meanwhile."""
        for row in insert_all(rows):
            self._fields(row)["retired"] = [True, False]
        return rows

    def change(self, row: models.Model, **values: Any) -> None:
        """Set and save these columns. The row must have been read under the campaign's lock."""
        values = {name: value for name, value in values.items() if getattr(row, name) != value}
        for name, value in values.items():
            self._fields(row).setdefault(name, [getattr(row, name), None])[1] = value
            setattr(row, name, value)
        if values:
            row.save(update_fields=list(values))

    @property
    def changes(self) -> list[list[Any]]:
        return [[label, pk, fields] for (label, pk), fields in self._rows.items()]

    @property
    def only_heroes(self) -> set[int] | None:
        """If it is all blows in the open that change nobody's status: the only heroes whose sheets it changes."""
        for event in self.events:
            if event["kind"] not in ("hit", "healed", "attack") or was_secret(event):
                return None
        for (label, pk), fields in self._rows.items():
            if label == "combat.combatant" and fields.keys() == {"made"}:
                continue
            if label != "characters.character" or pk not in self.involved or fields.keys() - {"hp", "details"}:
                return None
        return {pk for pk, is_hero in self.involved.items() if is_hero}

    def _fields(self, row: models.Model) -> dict[str, list[Any]]:
        return self._rows.setdefault((row._meta.label_lower, row.pk), {})
