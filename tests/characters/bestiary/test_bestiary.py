import json
import subprocess
import sys

import pytest

from campaign.models import Member
from characters.models import Creature
from characters.roster.errors import BadRoster
from scarbook.commands.importing import import_into
from tests.game import Game
from tests.rulesets.bestiary.stat_blocks import CAIRN, EXPORT, NEW_LAYOUT, OLD_LAYOUT

pytestmark = pytest.mark.django_db


def fifth(ruleset="5e-2014"):
    return Game(ruleset, Ada={"max_hp": 9})


def imported(game, text, **more):
    client = game.client()
    shown = client.post(game.url("import-book"), {"text": text})
    return client.post(game.url("store-book"), {"understood": shown.context["understood"], **more})


def names(game):
    return sorted(game.campaign.bestiary.values_list("name", flat=True))


def test_the_preview_flags_what_it_could_not_read_and_stores_nothing():
    game = fifth()
    shown = game.client().post(game.url("import-book"), {"text": OLD_LAYOUT})
    assert "Claw +7, 1d6+4 slashing, x2" in shown.text and "“Mud” was not read" in shown.text
    refused = game.client().post(game.url("import-book"), {"text": "Hello"})
    assert refused.status_code == 422 and "No stat block was found" in refused.text
    assert game.client().post(game.url("store-book"), {"understood": "old"}).status_code == 422
    assert names(game) == []


def test_creatures_and_heroes_are_one_undo():
    game = fifth()
    imported(game, EXPORT)
    assert "Peck" in game.campaign.bestiary.get().secrets
    assert game.campaign.characters.get(name="Wren").sheet.hp == 4
    game.campaign.refresh_from_db()
    game.do("undo")
    assert (names(game), game.campaign.characters.count()) == ([], 1)


def test_a_name_that_is_taken_is_skipped_or_numbered():
    game = fifth()
    imported(game, OLD_LAYOUT)
    assert "all of these already" in imported(game, OLD_LAYOUT).text
    imported(game, OLD_LAYOUT + NEW_LAYOUT)
    imported(game, OLD_LAYOUT, keep_both="on")
    assert names(game) == ["Lamp Warden", "Mire Drake", "Mire Drake (2)"]


def test_a_spare_weapon_is_listed_in_words():
    game = fifth()
    game.client().post(game.url("add-starters"))
    assert "Sling +3, 1d4+1 bludgeoning, ranged (spare)" in game.client().get(game.url("bestiary")).text


def test_starters_and_the_filter_by_challenge():
    game = fifth()
    client = game.client()
    client.post(game.url("add-starters"))
    assert "starter creatures" not in client.get(game.url("bestiary")).text
    for grade, found in {"0.5": ["Cinder imp"], "5": ["Quarry brute"], "0": ["Granary rat"], "x": []}.items():
        shown = client.get(game.url("bestiary", lowest=grade, highest=grade)).context["creatures"]
        assert [creature.name for creature, _ in shown] == found


@pytest.mark.slow
@pytest.mark.postgres
def test_a_full_bestiary_is_paged_and_searched(django_assert_max_num_queries):
    game = Game("cairn", Ada={"max_hp": 3})
    imported(game, "".join(f"Éel {number}\n3 HP, 5 STR, 5 DEX, 5 WIL, bite (d6)\n\n" for number in range(2000)))
    client = game.client()
    with django_assert_max_num_queries(25):
        last = client.get(game.url("bestiary", page=999))
    assert "Armor 0 · STR 5" in last.text
    assert "Page 67 of 67" in last.text and "1,995 more added" in last.text and len(last.text) < 60_000
    assert len(client.get(game.url("bestiary", q="1999 éEL")).context["creatures"]) == 1
    assert client.get(game.url("creature-names", q="4 éel 1999")).json() == {"suggestions": ["4 Éel 1999"]}
    assert "at most 2,000" in imported(game, CAIRN).text
    game.campaign.refresh_from_db()
    game.do("start", initiative={"Ada": 1})
    assert client.get(game.url("console", game.fight.pk)).text.count('<option value="Éel') == 20
    assert Creature.find(game.campaign, "éel 7").name == "Éel 7"


def test_a_creature_is_copied_only_to_the_gms_campaigns_of_the_same_game():
    game, other, strangers, cairn = fifth(), fifth("5e-2024"), fifth(), Game("cairn", Ada={"max_hp": 3})
    Member.objects.filter(pk__in=[other.gm.pk, cairn.gm.pk]).update(user=game.gm.user)
    imported(game, OLD_LAYOUT)
    creature = game.campaign.bestiary.get()
    for target, status in ((other, 302), (other, 422), (strangers, 422), (cairn, 422)):
        sent = game.client().post(game.url("copy-creature", creature.pk), {"to": target.campaign.pk})
        assert sent.status_code == status
    copy = other.campaign.bestiary.get()
    assert (copy.values, copy.secrets) == (creature.values, creature.secrets)


def test_the_import_command_takes_stat_blocks_and_still_takes_rosters():
    game = fifth()
    for text in (OLD_LAYOUT, "Name,HP\nToad,3\n"):
        import_into(game.campaign, text.encode(), None, bestiary=True)
    with pytest.raises(BadRoster):
        import_into(game.campaign, f'Name,HP,Notes\nNewt,many,"{NEW_LAYOUT}"'.encode(), None, bestiary=True)
    assert names(game) == ["Mire Drake", "Toad"]


def test_the_command(tmp_path):
    def run(text):
        (tmp_path / "book").write_text(text, encoding="utf-16")
        command = [sys.executable, "-m", "scarbook", "bestiary", tmp_path / "book", "--ruleset", "5e-2014"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    [drake] = json.loads(run(OLD_LAYOUT).stdout)
    assert (drake["name"], drake["challenge"], drake["attacks"][1]["times"]) == ("Mire Drake", 0.5, 2)
    refused = run("Hello")
    assert (refused.returncode, refused.stdout) == (2, "") and "No stat block" in refused.stderr
