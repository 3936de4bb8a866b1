"""Who may attack whom from which page, and what each viewer learns of it."""

import re

import pytest

from campaign.models import Campaign
from combat.summary.summary import summarize
from tests.game import Game, without_tokens

pytestmark = pytest.mark.django_db

BOW = {"max_hp": 9, "attacks": ["Bow +2, 1d8 piercing", "Balm, heals 3"]}
DRAKE = {"role": "villain", "max_hp": 50, "defense": 617, "resist": ["piercing"]}
SECRET = re.compile(r"Secret\w+|\b(?:613|617|619)\b|resisted|recharge|dropped \d")


@pytest.fixture
def game():
    drake = DRAKE | {"attacks": ["SecretBite +613, 2", "SecretBreath, DEX 619, 1, area, recharge 6"]}
    viper = {"role": "npc", "max_hp": 5, "hidden": True, "attacks": ["SecretFang, 9"]}
    game = Game("5e-2024", {"scars": True}, Ash=BOW, Bo=BOW, Drake=drake, SecretViper=viper)
    return game.do("start", initiative={"Ash": 4, "Bo": 3, "Drake": 2, "SecretViper": 1})


def attack(game, client, by, name, who, page="attack", **said):
    return client.post(game.url(page), {"by": game.ids[by], "with": name, "who": game.ids[who], **said})


def test_a_player_attacks_on_their_own_turn_with_their_own_hero(game):
    ash, bo = game.client("Ash"), game.client("Bo")
    assert attack(game, bo, "Ash", "Bow", "Drake").status_code == 403
    assert attack(game, ash, "Drake", "SecretBite", "Bo").status_code == 404
    assert "not Bo&#x27;s turn" in attack(game, bo, "Bo", "Bow", "Drake").text
    assert attack(game, ash, "Ash", "Bow", "Drake", roll=20, total=8).status_code == 302
    game.expect("Drake", hp=46)
    assert "Ash critically hits Drake, with a roll of 20 and 8 damage rolled." in ash.get(game.url("sheet", "Ash")).text
    game.do("undo").expect("Drake", hp=50)


def test_the_setting_turns_a_players_attacks_off(game):
    Campaign.objects.update(players_take_turns=False)
    ash = game.client("Ash")
    assert attack(game, ash, "Ash", "Bow", "Drake").status_code == 403
    assert game.url("attack") not in ash.get(game.url("sheet", "Ash")).text


def test_outside_a_fight_a_player_can_heal_a_friend_and_harm_nobody(game):
    ash = game.do("end").hit("Bo", 5).client("Ash")
    assert attack(game, ash, "Ash", "Bow", "Bo").status_code == 422
    assert attack(game, ash, "Ash", "Balm", "Drake").status_code == 422
    attack(game, ash, "Ash", "Balm", "Bo")
    game.expect("Bo", hp=7)


def test_a_hidden_target_is_refused_like_one_who_does_not_exist(game):
    ash = game.client("Ash")
    game.ids["Nobody"] = 10**6
    hidden, unknown = (attack(game, ash, "Ash", "Bow", who) for who in ("SecretViper", "Nobody"))
    assert hidden.status_code == 422 and without_tokens(hidden) == without_tokens(unknown)


def test_no_refusal_tells_a_player_whether_they_would_hit(game):
    ash = game.client("Ash")
    hits, misses = (attack(game, ash, "Ash", "Bow", "Drake", roll=roll, total="d8") for roll in (20, 2))
    assert hits.context["form"].errors == misses.context["form"].errors != {}
    assert attack(game, ash, "Ash", "Bow", "Drake", roll=20, rolls="99").status_code == 302


def test_players_learn_nothing_of_an_enemys_numbers_or_attacks(game):
    gm, ash = game.client(), game.client("Ash")
    attack(game, gm, "Drake", "SecretBite", "Ash", roll=5)
    attack(game, gm, "Drake", "SecretBreath", "Bo")
    attack(game, gm, "SecretViper", "SecretFang", "Bo")
    attack(game, ash, "Ash", "Bow", "Drake", roll=20)
    game.do("roll", "Bo", roll=1).do("next").do("next")
    pages = [game.fight.get_absolute_url(), game.url("chronicle"), game.url("memorial"), game.url("sheet", "Bo")]
    pages += [game.url("markdown", game.fight.pk), game.url("attack", by=game.ids["Ash"], **{"with": "Bow"})]
    preview = attack(game, ash, "Ash", "Bow", "Drake", preview=1)
    for answer in (preview, *map(ash.get, pages)):
        assert (answer.status_code, SECRET.findall(without_tokens(answer))) == (200, [])
    assert {"SecretBite", "613", "617", "619", "resisted", "recharge"} <= set(SECRET.findall(gm.get(pages[0]).text))
    assert "dropped 0%" in attack(game, gm, "Ash", "Bow", "Drake", page="attack-odds", preview=1).text
    assert attack(game, ash, "Ash", "Bow", "Drake", page="attack-odds", preview=1).status_code == 403


def test_a_source_that_was_hidden_stays_something_after_a_reveal(game):
    gm, fight = game.client(), game.fight
    attack(game, gm, "Drake", "SecretBite", "Bo", roll=5)
    attack(game, gm, "SecretViper", "SecretFang", "Bo")
    game.hit("Ash", 1, source="dart trap").do("roll", "Bo", roll=1).character("SecretViper").hide(False, by=game.gm)
    game.hit("Bo", 9).do("end")
    fight.refresh_from_db()
    dealt = [dict(summarize(viewer, fight).facts)["Damage dealt"] for viewer in (game.gm, game.seat("Ash"))]
    assert dealt == ["SecretViper: 7; Drake: 2; dart trap: 1", "something: 7; Drake: 2; dart trap: 1"]
    assert "from SecretViper" in gm.get(game.url("memorial")).text
    memorial = game.client("Ash").get(game.url("memorial")).text
    assert "from something" in memorial and "Secret" not in memorial


def test_a_player_writes_their_own_attacks_and_nobody_elses(game):
    ash = game.client("Ash")
    assert "Bow +2, 1d8 piercing\nBalm, heals 3" in ash.get(game.url("act", do="attacks", who=game.ids["Ash"])).text
    game.act(ash, "attacks", "Ash", attacks="Sling +1, d4\r\n")
    assert [each.name for each in game.sheet("Ash").attacks] == ["Sling"]
    assert game.act(ash, "attacks", "Bo", attacks="").status_code == 403


def test_a_fight_of_names_and_hp_has_no_stat_block():
    game = Game().do("start", initiative={"Korg": 1, "Oumen": 2})
    assert "stat-block" not in game.client().get(game.fight.get_absolute_url()).text
    game.character("Oumen").save_text(secrets="**Flees** <b>")
    assert "<strong>Flees</strong> &lt;b&gt;" in game.client().get(game.fight.get_absolute_url()).text


def test_healing_is_previewed_for_the_gm_and_on_a_hero_for_their_player(game):
    gm, ash = game.client(), game.client("Ash")
    game.hit(["Bo", "Drake"], 5).correct("Drake", ally=True)
    assert "+3 HP: up to 48" in attack(game, gm, "Ash", "Balm", "Drake", page="attack-odds", preview=1).text
    assert "Bo: +3 HP: up to 7" in attack(game, ash, "Ash", "Balm", "Bo", preview=1).text
    assert attack(game, ash, "Ash", "Balm", "Drake", preview=1).context["odds"] == []
    game.expect("Bo", hp=4)


def test_healing_oneself_is_previewed_as_its_form_opens():
    game = Game("5e-2024", Ash={"max_hp": 20, "attacks": ["Rally, self, heals 1d4"]}).hit("Ash", 9)
    form = game.client("Ash").get(game.url("attack", by=game.ids["Ash"], **{"with": "Rally"}))
    assert "Ash: +1 HP: up to 12 … +4 HP: up to 15" in form.text


def test_the_targets_are_those_of_this_fight_once_each_in_its_order(game):
    game.do("end").do("start", initiative={"Drake": 4, "Bo": 3, "SecretViper": 2, "Ash": 1}).do("leave", "SecretViper")
    form = game.client().get(game.url("attack", by=game.ids["Drake"], **{"with": "SecretBite"})).context["form"]
    assert [name for _, name in form.fields["who"].choices] == ["Bo", "Ash", "Drake"]
