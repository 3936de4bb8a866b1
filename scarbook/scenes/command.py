"""`scarbook replay`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.db import transaction

from campaign.links import standing_link
from campaign.models.seats import MOST_SEATS
from characters.cards.log import entry_texts
from scarbook.database.folder import last_address
from scarbook.scenes.casting import read_creatures
from scarbook.scenes.checking import Malformed
from scarbook.scenes.format import Scene, read_scene
from scarbook.scenes.keeping import keep_adventure
from scarbook.scenes.player import ScenePlayer, failures


def replay(files: Sequence[Path], *, as_json: bool, keep: bool, book: Path | None = None) -> int:
    """Every file is read before any is played, so that a malformed one leaves nothing half kept."""
    scenes = []
    for file in files:
        try:
            scenes.append((file, read_scene(file)))
        except Malformed as error:
            print(f"{file}: {error}", file=sys.stderr)
    if len(scenes) < len(files):
        return 2
    played = []
    try:
        with transaction.atomic():
            for file, scene in scenes:
                played.append(_play(file, scene, as_json, keep, book))
    except Malformed as error:
        print(f"{file}: {error}", file=sys.stderr)
        return 2
    # Only now do the links lead anywhere.
    for report, _ in played:
        print(report)
    return int(any(failed for _, failed in played))


def _play(file: Path, scene: Scene, as_json: bool, keep: bool, book: Path | None) -> tuple[str, bool]:
    """Returns what to print, and whether an expectation failed."""
    player = ScenePlayer(scene)
    for name in scene.ignored_settings:
        print(f"{file}: note: {scene.ruleset.id} has no setting “{name}”, so it does nothing.", file=sys.stderr)
    lines, states, failed = [scene.title], [], False
    for number, step in enumerate(scene.steps, 1):
        refusal = player.play(step)
        states.append({"refused": bool(refusal), **player.state()})
        if not as_json:
            step_lines = [f"Refused: {refusal}"] if refusal else _log_lines(player, step.do)
            lines += [f"{'' if index else number:>4}  {line}" for index, line in enumerate(step_lines)]
        for failure in failures(step, refusal, states[-1]):
            print(f"{file}: step {number} ({step.do}): {failure}", file=sys.stderr)
            failed = True
    if keep and scene.adventure:
        keep_adventure(scene, player.gm, read_creatures(book, scene.ruleset) if book else None)
    links = {"links": _links(player)} if keep else {}
    if as_json:
        return json.dumps({"title": scene.title, "steps": states, **links}), failed
    return "\n".join([*lines, *(_links_in_words(links["links"]) if links else ()), ""]), failed


def _log_lines(player: ScenePlayer, do: str) -> list[str]:
    campaign = player.campaign
    entries = campaign.entries.filter(depth=campaign.depth + 1 if do == "undo" else campaign.depth)
    sentences = [sentence for entry in entry_texts(player.gm, entries) for sentence in entry.sentences]
    if do in ("undo", "redo"):
        return [f"{do.capitalize()}: {sentences[0].text}"]
    return [f"{each.text} ({each.working.rstrip('.')})" if each.working else each.text for each in sentences]


def _links(player: ScenePlayer) -> dict[str, Any]:
    names = {pk: name for name, pk in player.ids.items()}
    heroes = [each for each in player.campaign.characters.all() if each.is_hero]
    players = {names[hero.pk]: hero.get_or_create_seat().invite() for hero in heroes[: MOST_SEATS - 1]}
    return {"gm": player.gm.invite(hosts=True), "players": players, "screen": standing_link(player.campaign, "screen")}


def _links_in_words(links: dict[str, Any]) -> list[str]:
    seats = [("The GM", links["gm"]), *((f"{name}'s player", link) for name, link in links["players"].items())]
    seats.append(("The shared screen", links["screen"]))
    return ["", "Kept. With Scarbook running, open:", *(f"  {who}: {last_address()}{link}" for who, link in seats)]
