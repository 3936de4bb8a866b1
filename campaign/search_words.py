"""The form in which the log and a search are compared. A change here needs a migration of the stored words."""

import unicodedata

from engine.outcome import Event

# What a keyboard has, for the marks and letters that Unicode does not take apart.
_TYPED = str.maketrans(
    dict.fromkeys("‘’‚ʼ´`′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("−‐‑–—", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "×": "x"}
)


def as_typed(text: str) -> str:
    """Returns the text without capitals, accents or typographic marks."""
    text = text.casefold().translate(_TYPED)
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(each for each in letters if not unicodedata.combining(each)).casefold().translate(_TYPED)
    return " ".join(text.split())


def keywords(event: Event) -> str:
    """Returns what people call an event, where its line has other words: a hit's says “takes”."""
    match event:
        case {"kind": "hit"}:
            return "damage hit"
        case {"kind": "healed"}:
            return "healed healing heals"
        case {"kind": "status", "status": "dying"}:
            return "dying"
        case {"kind": "status", "status": "dead"}:
            return "death died dies killed"
    return ""
