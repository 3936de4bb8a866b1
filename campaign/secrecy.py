"""What an event records of who may read it. Its keys are a released format, so they keep their old names."""

from engine.outcome import Event


def was_secret(event: Event) -> bool:
    """Whether the players could not know of it when it happened. Revealing someone later reveals no past."""
    return bool(event.get("secret"))


def involves_gms_character(event: Event) -> bool:
    """If so, players read only its line's `for_players`, which has none of that character's numbers."""
    return bool(event.get("veiled"))


def marked(event: Event, *, secret: bool, gms_character: bool = False) -> Event:
    """A mark that it has already is never taken off."""
    marks = {"veiled": gms_character, "secret": secret}
    return event | {key: True for key, applies in marks.items() if applies}
