"""Searches the log. The database narrows it down, and what is left is checked against what this viewer reads."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Entry, Member, Mention
from campaign.search_words import as_typed, keywords
from characters.cards.log import EntryText, LogReader
from characters.models import Character
from engine.sheet.sheet import Role
from web.markdown import plain_text


def search_terms(typed: str) -> list[str]:
    """Returns the words, and each phrase in quotes as one. A quote that is not closed runs to the end."""
    parts = as_typed(typed).split('"')
    words = [word for part in parts[::2] for word in part.split()]
    phrases = [part.strip() for part in parts[1::2]]
    return list(dict.fromkeys(filter(None, words + phrases)))


class LogSearch:
    def __init__(self, viewer: Member, typed: str) -> None:
        self._reader = LogReader(viewer)
        self._terms = search_terms(typed)
        self._names = _names_today(viewer) if self._terms else {}

    def narrow(self, entries: QuerySet[Entry]) -> QuerySet[Entry]:
        names = {who: as_typed(name) for who, name in self._names.items()}
        for word in {word for term in self._terms for word in term.split()}:
            found = Q(words__contains=word)
            if named := [who for who, name in names.items() if word in name]:
                found |= Q(Exists(Mention.objects.filter(entry=OuterRef("pk"), who__in=named)))
            entries = entries.filter(found)
        return entries

    def read(self, entry: Entry) -> EntryText | None:
        """Returns the entry as the viewer reads it, if that matches."""
        shown = self._reader.entry_text(entry)
        if not shown or not self._terms:
            return shown
        return shown if self._matches([shown.words, *self._other_words(entry)]) else None

    def read_evening(self, title: str, recap: str) -> list[str] | None:
        """If its title and its edited recap match, returns the paragraphs of the recap that have any of the words."""
        if not self._terms or not self._matches([title, recap, plain_text(recap)]):
            return None
        paragraphs = plain_text(recap).splitlines()
        return [each for each in paragraphs if any(term in as_typed(each) for term in self._terms)]

    def _matches(self, texts: Iterable[str]) -> bool:
        # On separate lines, so that no phrase runs from one into the next.
        text = "\n".join(map(as_typed, texts))
        return all(term in text for term in self._terms)

    def _other_words(self, entry: Entry) -> list[str]:
        """Returns what else the viewer might call the events that they can read, and those in them."""
        words = []
        for event in filter(self._reader.knows_of, entry.events):
            renamed = event | {"name": self._names[event["who"]]} if event.get("who") in self._names else event
            if line := self._reader.event_text(renamed, entry.undone):
                words += [line.text, keywords(event), self._names.get(event.get("with", 0), "")]
                if line.tone == "note":
                    words.append(plain_text(line.text))
        return words


def _names_today(viewer: Member) -> dict[int, str]:
    """The log keeps the names that people had at the time. Players know what the party is called now, and no more."""
    cast = Character.with_retired.filter(campaign=viewer.campaign, home=None)
    return dict((cast if viewer.is_gm else cast.filter(role=Role.HERO, hidden=False)).values_list("pk", "name"))
