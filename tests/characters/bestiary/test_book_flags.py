"""What the preview and the commands say of a book, and who reads what it brings."""

from pathlib import Path

import pytest

from scarbook.commands.importing import import_into
from tests.characters.bestiary.test_bestiary import fifth, imported, names
from tests.rulesets.bestiary.stat_blocks import OLD_LAYOUT

pytestmark = pytest.mark.django_db

EXPORT = (Path(__file__).parents[2] / "statblocks" / "improved-initiative-npc.json").read_text()
BOOK = f"{OLD_LAYOUT}\n## Eft\nHealth 3, bite (1d4)\n"
FLAGS = ("Dice that are only in its notes: 1d4.", "“Health 3, bite (1d4)”, near Mire Drake: This looks like a creature")


def test_a_persistent_npc_goes_to_the_bestiary_and_not_to_the_party():
    game = fifth()
    imported(game, EXPORT)
    assert names(game) == ["The Mayor"]
    assert sorted(game.campaign.characters.values_list("name", flat=True)) == ["Ada", "Tove"]


def test_the_preview_names_what_was_not_read():
    game = fifth()
    shown = game.client().post(game.url("import-book"), {"text": BOOK})
    assert all(flag in shown.text for flag in FLAGS)


def test_the_command_names_what_was_not_read(capsys):
    import_into(fifth().campaign, BOOK.encode(), None, bestiary=True)
    said = capsys.readouterr().err
    assert all(flag in said for flag in FLAGS)
