"""An encounter as Markdown, for a group chat or a wiki."""

import re

from campaign.viewers import Viewer
from characters.cards.log import entry_texts
from combat.models import Encounter
from combat.summary.fight_log import read_fight_log
from combat.summary.summary import FightSummary
from engine.text.words import signed


def as_markdown(viewer: Viewer, encounter: Encounter) -> str:
    log = read_fight_log(viewer, encounter)
    summary = FightSummary(viewer, encounter, log)
    lines = [f"# {as_text(encounter.name)}", "", *(f"- **{label}:** {as_text(text)}" for label, text in summary.facts)]
    for curve in summary.curves:
        lines.append(
            f"- **{as_text(curve.name)}'s HP through the fight:** {', '.join(signed(each.hp) for each in curve.points)}"
        )
        if curve.armor:
            lines.append(f"- **{as_text(curve.name)}'s AP:** {', '.join(str(each.ap) for each in curve.armor)}")
    for entry in entry_texts(viewer, log.entries):
        for sentence in entry.sentences if encounter.round else ():
            if sentence.tone == "round":
                lines += ["", f"## {sentence.text}", ""]
            elif sentence.tone == "note":
                lines += ["", without_html(sentence.text), ""]
            elif sentence.working:
                lines.append(f"- {as_text(sentence.text)} _{as_text(sentence.working)}_")
            else:
                lines.append(f"- {as_text(sentence.text)}")
    return "\n".join(lines) + "\n"


def without_html(markdown: str) -> str:
    """Scarbook shows HTML in a note as text, but a wiki might not. What is escaped already stays as it is."""
    return re.sub(r"\\.|<", lambda found: r"\<" if found[0] == "<" else found[0], markdown)


def as_text(text: str) -> str:
    """So that a name stays text in Markdown."""
    text = re.sub(r"[\\`*_\[\]<>#|~&@]", r"\\\g<0>", text)
    # At the start of a line, these would begin a list.
    return re.sub(r"^(\d+(?=[.)])|(?=[-+]))", r"\1\\", text)
