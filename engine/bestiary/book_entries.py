"""Cuts a book into one entry for each creature, and notices the creatures that a reader passed over."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.bestiary.bestiary import StatBlock, require_few_enough
from engine.bestiary.book_dice import dice_in
from engine.bestiary.book_text import BookLine
from engine.limits import LONGEST_NOTES

# Given the lines above a creature's numbers, those from there on, and its whole text as it was written.
EntryReader = Callable[[Sequence[BookLine], Sequence[BookLine], str], StatBlock]

_NAME_WITHIN = 10
# The numbers that a creature has once, in any game.
_STATS = (
    r"(?P<hp>(?:hp|hit points?|hits|health)\b[ :=(-]{0,3}\d"
    r"|\d{1,4} ?(?:hp|hit points)(?= ?(?:$|[,;()/\d]|.{0,40}\(\d?d\d)))"
    r"|(?P<ac>(?:ac|armou?r class)[ :=(-]{0,3}\d)|(?P<hd>(?:hd|hit dice)[ :=]{0,3}\d)"
)
_BEFORE_STATS = re.compile(r"|[^\W\d][^.:(]{0,40}(?:[:,] | [-—] | \()")


def read_entries(
    lines: Sequence[BookLine], anchors: Mapping[int, int], read: EntryReader, scores: str = ""
) -> Iterator[StatBlock]:
    """`anchors` has, by the line at which each creature starts, the line at which its numbers do.

    `scores` is a pattern for the start of the game's own scores.
    """
    stat = re.compile(rf"(?i)\b(?:{_STATS}|(?P<scores>{scores}))" if scores else rf"(?i)\b(?:{_STATS})")
    require_few_enough(len(anchors))
    starts = list(anchors)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        opening = lines[:start] if start == starts[0] else []
        # A lone creature keeps what came before it.
        keeps_opening = len(starts) == 1 and len(_written(lines)) <= LONGEST_NOTES
        written = _written(lines if keeps_opening else lines[start:end])
        block = read(lines[start : anchors[start]], first_pages(lines[anchors[start] : end]), written)
        missed = [*_creatures_in(opening, stat), *_creatures_in(lines[anchors[start] : end], stat)[1:]]
        if not keeps_opening and any(dice_in(line.text) for line in opening):
            block = replace(block, doubts=(*block.doubts, "The text before it has dice, and was left out."))
        yield replace(block, missed=tuple(missed))


def _written(lines: Sequence[BookLine]) -> str:
    return "\n".join(line.raw for line in lines).strip()


def first_pages(lines: Sequence[BookLine]) -> Sequence[BookLine]:
    """A creature with more text than notes can hold is refused, so reading the rest would only take time."""
    length = 0
    for index, line in enumerate(lines):
        length += len(line.text)
        if length > LONGEST_NOTES:
            return lines[: index + 1]
    return lines


def _creatures_in(lines: Sequence[BookLine], stat: re.Pattern[str]) -> list[str]:
    """Returns the first line of each set of numbers. A stat that comes again starts another set."""
    firsts: list[str] = []
    seen: set[str | None] = set()
    for index, line in enumerate(lines):
        found = list(stat.finditer(line.text[:100]))
        stats = {each.lastgroup for each in found}
        if not found and "hd" in seen:
            # Hit Dice stand for HP, unless those follow at once.
            seen.add("hp")
        if not found or (found[0].start() and len(stats) == 1 and not re.search(r"d\d", line.text)):
            continue
        # A wrapped sentence can start a line with the "AC 10; HP 5" of a web.
        before = "" if line.starts_paragraph or not index else lines[index - 1].text
        is_in_brackets = before.rfind("(") > before.rfind(")")
        if _BEFORE_STATS.fullmatch(line.text, 0, found[0].start()) and not is_in_brackets:
            if not firsts or stats & seen:
                firsts.append(line.text)
                seen.clear()
            seen |= stats
    return firsts


def name_above(lines: Sequence[BookLine], anchor: int, floor: int, *, described: bool = False) -> int:
    """Returns the line that names the creature whose block goes on at `anchor`, or `anchor` if there is none.

    `floor` is the first line that it can be. If `described`, a line of description usually comes between the two.
    """
    candidates: list[int] = []
    for index in range(anchor - 1, max(floor, anchor - _NAME_WITHIN) - 1, -1):
        line = lines[index]
        if line.is_aside:
            continue
        if line.is_heading:
            return next((each for each in candidates if _outranks(lines[each], line, lines[each + 1])), index)
        if line.could_be_name:
            candidates.append(index)
        elif candidates:
            break
    names = [each for each in candidates if not lines[each].is_description] or candidates
    if described and len(names) > 1 and names[0] == anchor - 1:
        nearest = lines[names[0]]
        return names[0] if nearest.starts_paragraph and nearest.is_title else names[1]
    if names:
        return names[0]
    return next((each for each in range(anchor - 1, max(floor, anchor - 2) - 1, -1) if lines[each].is_odd_name), anchor)


def _outranks(line: BookLine, heading: BookLine, next_line: BookLine) -> bool:
    """Whether the line is the name, and the heading above it that of a chapter."""
    if line.is_description or line.is_italic:
        return False
    is_top_level = not heading.raw.lstrip("> ").startswith("##")
    if line.is_bold:
        return is_top_level or line.starts_paragraph
    if re.search(r"(?i)[^su]s$|^chapter|^part |bestiary|homebrew", heading.text) and is_top_level:
        return True
    # Whoever marks up a block marks its name too.
    is_marked_up = next_line.is_bold or next_line.is_italic or next_line.is_bullet
    hugs_the_block = not next_line.starts_paragraph or (is_top_level and line.is_title)
    return line.starts_paragraph and hugs_the_block and not is_marked_up


def name_of(text: str) -> str:
    name = text.strip("# ").removesuffix(":")
    return name.title().replace("'S ", "'s ") if name.isupper() else name
