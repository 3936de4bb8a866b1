"""`scarbook replay`."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.db import transaction

from campaign.links import standing_link
from campaign.models.seats import MOST_SEATS
from campaign.story import passages
from scarbook.folder import last_address
from scarbook.scenes.checking import Malformed
from scarbook.scenes.format import Scene, read_scene
from scarbook.scenes.stage import Stage, failures


def replay(files: Sequence[Path], *, as_json: bool, keep: bool) -> int:
    """Every file is read before any is played, so that a malformed one leaves nothing half kept."""
    scenes = []
    for file in files:
        try:
            scenes.append((file, read_scene(file)))
        except Malformed as error:
            print(f"{file}: {error}", file=sys.stderr)
    if len(scenes) < len(files):
        return 2
    with transaction.atomic():
        return max([_play(file, scene, as_json, keep) for file, scene in scenes])


def _play(file: Path, scene: Scene, as_json: bool, keep: bool) -> int:
    stage = Stage(scene)
    for name in scene.settings.keys() - stage.campaign.settings.keys():
        print(f"{file}: note: {scene.ruleset.id} has no setting “{name}”, so it does nothing.", file=sys.stderr)
    lines, states, failed = [scene.title], [], False
    for number, step in enumerate(scene.steps, 1):
        refusal = stage.play(step)
        states.append({"refused": bool(refusal), **stage.state()})
        if not as_json:
            told = [f"Refused: {refusal}"] if refusal else _told(stage, step.do)
            lines += [f"{'' if index else number:>4}  {line}" for index, line in enumerate(told)]
        for failure in failures(step, refusal, states[-1]):
            print(f"{file}: step {number} ({step.do}): {failure}", file=sys.stderr)
            failed = True
    links = {"links": _links(stage)} if keep else {}
    if as_json:
        print(json.dumps({"title": scene.title, "steps": states, **links}))
    else:
        print(*lines, *(_links_in_words(links["links"]) if links else ()), "", sep="\n")
    return int(failed)


def _told(stage: Stage, do: str) -> list[str]:
    campaign = stage.campaign
    entry = campaign.entries.filter(depth=campaign.depth + (do == "undo"))
    sentences = [sentence for passage in passages(stage.gm, entry) for sentence in passage.sentences]
    if do in ("undo", "redo"):
        return [f"{do.capitalize()}: {sentences[0].text}"]
    return [f"{each.text} ({each.working.rstrip('.')})" if each.working else each.text for each in sentences]


def _links(stage: Stage) -> dict[str, Any]:
    names = {pk: name for name, pk in stage.ids.items()}
    heroes = [each for each in stage.campaign.characters.all() if each.is_hero]
    players = {names[hero.pk]: hero.seat().invite() for hero in heroes[: MOST_SEATS - 1]}
    return {"gm": stage.gm.invite(hosts=True), "players": players, "screen": standing_link(stage.campaign, "screen")}


def _links_in_words(links: dict[str, Any]) -> list[str]:
    seats = [("The GM", links["gm"]), *((f"{name}'s player", link) for name, link in links["players"].items())]
    seats.append(("The shared screen", links["screen"]))
    return ["", "Kept. With Scarbook running, open:", *(f"  {who}: {last_address()}{link}" for who, link in seats)]
