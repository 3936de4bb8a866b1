"""What chips, the log and the recap say of spells, and what they keep from the players."""

import re

import pytest

from characters.cards.builder import CardBuilder
from combat.summary.summary import summarize
from tests.casts import KORG, NAYAIR, OUMEN
from tests.game import Game, without_tokens
from tests.table.test_secret_sources import all_that_players_read, found, recap

pytestmark = pytest.mark.django_db

SECRET = re.compile(r"Secret\w+|\b(?:613|617|47)\b|[Ll]egendary|[Rr]egenerat\w+|is healed|magic resistance|slot")
HOLD = {"name": "Hold", "save": "wis", "dc": 15, "gives": "Paralyzed", "save_ends": True}
PELL = {
    "max_hp": 60,
    "attacks": [
        HOLD,
        {"name": "Daze", "save": "con", "dc": 12, "gives": "Paralyzed", "save_ends": True, "lasts": 3},
        {"name": "Bless", "on": "friends", "gives": "Blessed", "changes": {"to_hit": "1d4", "saves": "1d4"}},
        {"name": "Ward", "on": "self", "gives": "Warded", "changes": {"defense": 5}, "lasts": 2},
        {"name": "Acid", "damage": "2 acid", "ongoing": True},
        {"name": "Doom", "kills": True},
        {"name": "Blade", "bonus": 5, "damage": "3"},
        {"name": "Sneak", "when": "hit", "damage": "4"},
    ],
}
SAVE = {"save": "con", "dc": 19, "save_ends": True}
LICH = {
    "role": "villain",
    "max_hp": 90,
    "defense": 613,
    "traits": ["magic resistance"],
    "regeneration": {"hp": 1},
    "counters": ["Legendary actions 3/3, each turn", "Legendary resistance 1/1", "Level 1 slots 4/4"],
    "attacks": [
        {"name": "SecretRot", "damage": "2 necrotic", "ongoing": True, "concentration": True, "slot": 1, **SAVE},
        {"name": "SecretShield", "on": "self", "gives": "Shielded", "changes": {"defense": 47}, "slot": 1},
        {"name": "SecretClaw", "bonus": 617, "damage": "1", "when": "legendary", "spends": "Legendary actions"},
        {"name": "SecretVenom", "when": "hit", "after": "SecretClaw", "gives": "Poisoned", **SAVE},
        {"name": "SecretCurse", "gives": "Cursed", "save": "wis", "dc": 617, "save_ends": True},
    ],
}
VIPER = {
    "role": "npc",
    "max_hp": 5,
    "hidden": True,
    "attacks": [
        {"name": "SecretSpit", "damage": "1", "ongoing": True, "gives": "Blinded", "lasts": "my end"},
        {"name": "SecretGaze", "kills": True},
    ],
}


@pytest.fixture
def game():
    cast = {
        "Pell": PELL,
        "Korg": {"max_hp": 60},
        "Lich": LICH,
        "Ogre": {"role": "npc", "max_hp": 7},
        "SecretViper": VIPER,
    }
    return Game("5e-2024", **cast).do("start", initiative={name: -place for place, name in enumerate(cast)})


def use(game, by, name, who=None, **said):
    return game.do("attack", *filter(None, [who]), by=by, **{"with": name}, **said)


def card(game, viewer, name):
    return CardBuilder(viewer, []).card(game.character(name))


def chips(game, viewer, name):
    return [each.label for each in card(game, viewer, name).conditions]


def test_a_chip_says_what_it_changes_and_what_ends_it(game):
    use(game, "Pell", "Bless", "Pell")
    use(game, "Pell", "Ward")
    use(game, "Pell", "Hold", "Korg", against={"Korg": 1})
    player = game.seat("Korg")
    assert chips(game, player, "Pell") == ["Blessed +1d4", "Warded · AC +5 · 2 turns"]
    assert card(game, player, "Pell").defense == ("AC", 15)
    assert chips(game, player, "Korg") == ["Paralyzed · WIS 15 ends it"]
    pages = all_that_players_read(game)
    assert "Paralyzed · WIS 15 ends it" in pages and "Paralyzed (WIS 15 ends it)" in pages


def test_a_long_chip_is_shortened_and_the_screen_has_only_the_names_of_many(game):
    game.do("condition", "Korg", name="Raging", changes={"damage": "2", "resist": ["acid", "cold", "fire"]})
    [raging] = card(game, game.gm, "Korg").conditions
    assert (raging.label, raging.help) == ("Raging · damage +2, resists 3 types", "Resists acid, cold and fire.")
    use(game, "Pell", "Bless", "Korg")
    assert card(game, game.gm, "Korg").conditions_in_brief == "Raging, Blessed +1d4"
    use(game, "Pell", "Hold", "Korg", against={"Korg": 1})
    assert card(game, game.gm, "Korg").conditions_in_brief == "Raging, Blessed, Paralyzed"


def test_several_of_one_name_share_a_chip_and_the_gm_can_tell_them_apart(game):
    for name in ("Hold", "Daze"):
        use(game, "Pell", name, "Korg", against={"Korg": 1})
    assert chips(game, game.gm, "Korg") == ["Paralyzed · 2 causes: WIS 15 ends one; CON 12 ends one, 3 turns"]
    menu = game.client().get(game.url("menu", "Korg")).text
    assert "End Paralyzed, from Hold" in menu and "End Paralyzed, from Daze" in menu


def test_the_gms_dialog_takes_changes(game):
    game.act(game.client(), "condition", "Korg", name="Covered", changes="AC +2, saves +2")
    assert chips(game, game.gm, "Korg") == ["Covered · saves +2, AC +2"]


def test_the_gm_has_pips_for_legendary_actions(game):
    use(game, "Lich", "SecretClaw", "Korg", roll=10)
    assert card(game, game.gm, "Lich").legendary.marks == [True, True, False]


def test_players_learn_nothing_of_an_enemys_spells_or_of_a_hidden_attacker(game):
    use(game, "Pell", "Blade", "Lich", roll=20)
    use(game, "Pell", "Hold", "Lich", against={"Lich": 1})
    use(game, "Lich", "SecretShield")
    use(game, "Lich", "SecretCurse", "Ogre", against={"Ogre": 1})
    use(game, "Lich", "SecretRot", "Korg", against={"Korg": 1})
    use(game, "Lich", "SecretClaw", "Pell", roll=10, against={"Pell": 1})
    use(game, "SecretViper", "SecretSpit", "Pell")
    pell, korg = game.client("Pell"), game.client("Korg")
    seen = pell.get(game.url("sheet", "Pell")).context["own_turn"].version
    assert pell.post(game.url("end-turn", "Pell"), {"seen": seen}).status_code == 302
    game.do("next")

    def read():
        return all_that_players_read(game) + without_tokens(korg.get(game.url("sheet", "Korg")))

    now = read()
    assert SECRET.findall(now) == []
    assert "Korg takes 2 necrotic from something" in now and "to end the effect: " in now
    assert "Something · CON 19 ends it" in now and "Cursed · a save ends it" in now
    game.do("roll", "Korg", roll=20).do("next").do("next").do("next").do("end")
    assert SECRET.findall(read()) == []
    assert [found(game, "Korg", word) for word in ("secretrot", "secretspit", "regeneration")] == [[], [], []]
    assert {"SecretRot", "SecretSpit", "regeneration", "47"} <= set(SECRET.findall(game.log()))


def test_a_heros_own_effect_keeps_its_name(game):
    use(game, "Pell", "Acid", "Korg").do("next")
    assert "Korg takes 2 acid from Acid" in game.log(game.seat("Korg"))


def test_the_recap_and_the_summary_tell_of_riders_and_of_what_kills_outright(game):
    use(game, "Pell", "Blade", "Ogre", roll=15, adding=["Sneak"])
    use(game, "Pell", "Bless", "Lich")
    use(game, "Pell", "Doom", "Lich")
    use(game, "SecretViper", "SecretGaze", "Korg").do("end")
    assert "Pell kills Ogre and Lich. Korg dies." in recap(game)
    facts = dict(summarize(game.gm, game.campaign.encounters.get()).facts)
    assert (facts["Damage dealt"], facts["Died"]) == ("Pell: 7", "Ogre, Lich and Korg")


def test_to_disbelieve_an_attack_does_not_name_it():
    oumen = OUMEN | {"attacks": [{"name": "SecretPhantom", "damage": "1", "type": "illusory"}]}
    game = Game(Pell=NAYAIR, Korg=KORG, Oumen=oumen).do("start", initiative={"Pell": 3, "Korg": 2, "Oumen": 1})
    use(game, "Oumen", "SecretPhantom", "Pell").do("disbelieve", "Pell", illusion="SecretPhantom")
    log = game.log(game.seat("Pell"))
    assert "They disbelieve the attack" in log and "Secret" not in log


def test_the_recap_names_who_drained_someone():
    oumen = OUMEN | {"attacks": [{"name": "Chill", "damage": "9", "drains": "mighty"}]}
    game = Game(Pell=NAYAIR, Oumen=oumen).do("start", initiative={"Pell": 3, "Oumen": 1})
    game.do("drain", "Pell", attribute="deft", amount=5).do("drain", "Pell", attribute="smart", amount=3)
    assert "Oumen fells Pell." in recap(use(game, "Oumen", "Chill", "Pell"))
