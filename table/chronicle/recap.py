"""An evening's recap, in Markdown. It is read as the shared screen reads, so it holds only what the table knows."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from campaign.models import Evening
from campaign.secrecy import involves_gms_character
from campaign.viewers import Onlooker
from characters.cards.log import LogReader
from combat.access import known_encounters
from combat.summary.falls import ATTACKS, FALLEN, Transition, cause_of, change_of, rescuer
from combat.summary.markdown import as_text, without_html
from engine.fight.aftermath import Aftermath
from engine.limits import LONGEST_RECAP
from engine.outcome import Event
from engine.sheet.sheet import Status
from engine.text.words import counted, group_name, listed_briefly
from table.chronicle.sides import Sides

# An action every six seconds for five hours. It keeps the cost of a page within bounds.
MOST_ENTRIES = 3000
# This leaves the GM room to add to it.
MOST_CHARACTERS = LONGEST_RECAP - 10_000


def recap_of(evening: Evening) -> str:
    return evening.recap or recap_from_the_log(evening)


def recap_from_the_log(evening: Evening) -> str:
    standing = evening.entries().filter(undone=False, superseded=False).order_by("pk")
    entries = list(standing.values_list("chapter_id", "events")[: MOST_ENTRIES + 1])
    writer = RecapWriter(evening, {chapter_id for chapter_id, _ in entries})
    for chapter_id, events in entries[:MOST_ENTRIES]:
        writer.add(chapter_id, events)
    text = writer.markdown()
    if len(entries) > MOST_ENTRIES or len(text) > MOST_CHARACTERS:
        text = f"{_shortened(text)}\n\nThe evening went on, and the chronicle has the rest."
    return text.strip()


def _shortened(text: str) -> str:
    """Cuts after a sentence or a line."""
    if len(text) <= MOST_CHARACTERS:
        return text
    end = max(text.rfind(mark, 0, MOST_CHARACTERS) for mark in (". ", "\n"))
    return text[: end + 1].rstrip()


def for_copying(evening: Evening) -> str:
    return f"# {as_text(str(evening))}\n\n{without_html(recap_of(evening))}\n"


@dataclass
class _Sentence:
    """What happened to one character, or to several: their names, and the words around them."""

    names: list[str]
    before: str = ""
    # What follows one name, and several.
    after: str = ""
    after_several: str = ""
    when: str = ""

    def leave_out(self, name: str) -> None:
        """A sentence about one character goes even if they have been renamed since."""
        if len(self.names) == 1:
            self.names.clear()
        elif name in self.names:
            self.names.remove(name)

    def __str__(self) -> str:
        after = self.after if len(self.names) == 1 else self.after_several
        return " ".join(filter(None, [self.before, listed_briefly(self.names), after, self.when])) + "."


@dataclass
class _Paragraph:
    """A fight, or what happened between two."""

    fight: str = ""
    # The round under way, and how many count: the last does once someone has had a turn in it.
    round: int = 0
    rounds: int = 0
    over: bool = False
    # Those whose turn it is, as far as the table knows: their names, by id.
    acting: dict[int, str] = field(default_factory=dict)
    the_party_acts: bool = False
    sentences: list[_Sentence] = field(default_factory=list)

    def __str__(self) -> str:
        text = as_text(" ".join(str(each) for each in self.sentences if each.names))
        if not self.fight:
            return text
        how = "a fight" if self.over else "an unfinished fight"
        length = f" of {counted(self.rounds, 'round')}" if self.rounds else ""
        return f"**{as_text(self.fight)}**, {how}{length}. {text}".strip()


class RecapWriter:
    """Is given an evening's entries in order."""

    def __init__(self, evening: Evening, chapter_ids: set[int]) -> None:
        table = Onlooker(evening.campaign)
        self._sides = Sides(evening)
        self._reader = LogReader(table)
        self._fights = dict(known_encounters(table).filter(chapter__in=chapter_ids).values_list("chapter", "name"))
        # Paragraphs, and the GM's notes.
        self._parts: list[_Paragraph | str] = []
        self._paragraphs: dict[int, _Paragraph] = {}
        # By character: the rolls that they owe, each with the hit that called for it.
        self._owed: defaultdict[int, Aftermath] = defaultdict(lambda: Aftermath(self._reader.ruleset))
        # What the GM may yet take back: a death by its character's id, and a scar by its place too.
        self._told: dict[tuple[int, str], _Sentence] = {}
        # And a fall, with its chapter, until they are saved or get up.
        self._falls: defaultdict[int, list[tuple[int, _Sentence]]] = defaultdict(list)

    def markdown(self) -> str:
        return "\n\n".join(filter(None, map(str, self._parts)))

    def add(self, chapter_id: int, events: list[Event]) -> None:
        events = list(self._reader.to_tell(chapter_id, events))
        by_character: defaultdict[int, list[Event]] = defaultdict(list)
        for index, event in enumerate(events):
            self._sides.follow(event)
            if event["kind"] == "turn":
                self._pass_turn(chapter_id, event, shared=index > 0 and events[index - 1]["kind"] == "turn")
            elif event["kind"] == "status" and self._reader.knows_of(event):
                self._tell_status(chapter_id, event, cause_of(self._reader, event, by_character[event["who"]]))
            elif self._reader.knows_of(event):
                self._tell(chapter_id, event)
            if "who" in event:
                by_character[event["who"]].append(event)
        for who, own in by_character.items():
            self._owed[who].follow(own, of_the_fight=True)

    def _pass_turn(self, chapter_id: int, turn: Event, *, shared: bool) -> None:
        paragraph = self._paragraph(chapter_id)
        if not shared:
            paragraph.acting.clear()
        paragraph.rounds = paragraph.round
        if self._reader.knows_of(turn):
            paragraph.acting[turn["who"]] = turn["name"]
            paragraph.the_party_acts = self._sides.of_the_party(turn)

    def _tell(self, chapter_id: int, event: Event) -> None:
        match event:
            case {"kind": "note", "text": text}:
                if chapter_id in self._fights and chapter_id not in self._paragraphs:
                    # It was added to a fight of another evening.
                    self._parts.append(f"Of **{as_text(self._fights[chapter_id])}**:")
                self._parts.append(text)
                if chapter_id not in self._fights:
                    # What happens next comes after the note. A fight stays in one piece.
                    self._paragraphs.pop(chapter_id, None)
            case {"kind": "encounter", "state": state} if chapter_id in self._fights:
                self._paragraph(chapter_id).over = state == "ended"
            case {"kind": "round", "round": number}:
                paragraph = self._paragraph(chapter_id)
                paragraph.round, paragraph.rounds = number, number - 1
                paragraph.acting.clear()
            case {"kind": "scar" | "level_up"} if line := self._reader.event_text(event):
                sentence = self._say(chapter_id, _Sentence([line.text.removesuffix(".")]))
                if "place" in event:
                    self._told[event["who"], event["place"]] = sentence
            case {"kind": "scar_removed", "who": who, "place": place} if (who, place) in self._told:
                self._told.pop((who, place)).names.clear()

    def _tell_status(self, chapter_id: int, event: Event, cause: Event) -> None:
        who, name, status, was = event["who"], event["name"], event["status"], event["was"]
        match change_of(event, cause):
            case Transition.FALL:
                self._falls[who] = [(chapter_id, self._tell_fall(chapter_id, event, cause, "fells", "falls", "fall"))]
            case Transition.RELAPSE:
                sentence = _Sentence([name], after="is dying again" if was == Status.STABLE else "is dying")
                self._falls[who].append((chapter_id, self._say(chapter_id, sentence)))
            case Transition.NO_FALL:
                for fell_in, sentence in self._falls[who]:
                    # Whoever is woken after the fight did lie senseless in it.
                    if was == Status.DYING or fell_in == chapter_id:
                        sentence.leave_out(name)
            case Transition.RESCUE:
                thanks = rescuer(self._reader, cause)
                self._say(chapter_id, _Sentence([name], after=f"is saved by {thanks}" if thanks else "pulls through"))
            case Transition.DEATH:
                self._told[who, ""] = self._tell_fall(chapter_id, event, cause, "kills", "dies", "die")
            case Transition.NO_DEATH if death := self._told.pop((who, ""), None):
                death.leave_out(name)
            case Transition.RAISING:
                self._told.pop((who, ""), None)
                self._say(chapter_id, _Sentence([name], after="returns from the dead"))
        if status not in FALLEN or was == Status.DYING:
            self._falls.pop(who, None)

    def _tell_fall(
        self, chapter_id: int, event: Event, cause: Event, fells: str, falls: str, several_fall: str
    ) -> _Sentence:
        sentence = _Sentence([event["name"]], after=falls, after_several=several_fall)
        paragraph = self._paragraph(chapter_id)
        acting, by_the_other_side = paragraph.acting, paragraph.the_party_acts != self._sides.of_the_party(event)
        if source := self._known_source(self._hit_to_blame(event, cause)):
            sentence = _Sentence([event["name"]], before=f"{source} {fells}")
        elif cause.get("kind") == "hit" and acting and by_the_other_side:
            # A typed hit does not say who dealt it, and to name an ally's turn would seem to blame them.
            whose = group_name(list(acting.values()))
            sentence.when = f"on {whose}'s turn" if len(acting) == 1 else f"on the turn of the {whose}"
        return self._say(chapter_id, sentence, join=involves_gms_character(event))

    def _hit_to_blame(self, event: Event, cause: Event) -> Event:
        """A roll can fell someone long after the hit that called for it. Time and the GM's word are nobody's doing."""
        if cause.get("kind") == "hit":
            return cause
        if cause.get("kind") in ATTACKS:
            return cause | {"source": cause["attacker"], "dealer": cause["with"]}
        return self._owed[event["who"]].hit_behind(cause) if cause and event["was"] not in FALLEN else {}

    def _known_source(self, hit: Event) -> str:
        """Of a hit on one of the GM's characters, the table knows the source only if it saw the attack."""
        known = self._reader.as_known(hit)
        if not self._reader.knows_of(hit) or (involves_gms_character(hit) and "dealer" not in known):
            return ""
        source: str = known.get("source", "")
        return source[:1].upper() + source[1:]

    def _say(self, chapter_id: int, sentence: _Sentence, *, join: bool = False) -> _Sentence:
        """With `join`, six goblins who fall one after another do so in one sentence."""
        sentences = self._paragraph(chapter_id).sentences
        if join and sentences and replace(sentence, names=sentences[-1].names) == sentences[-1]:
            sentences[-1].names += sentence.names
        else:
            sentences.append(sentence)
        return sentences[-1]

    def _paragraph(self, chapter_id: int) -> _Paragraph:
        if chapter_id not in self._paragraphs:
            self._paragraphs[chapter_id] = _Paragraph(self._fights.get(chapter_id, ""))
            self._parts.append(self._paragraphs[chapter_id])
        return self._paragraphs[chapter_id]
