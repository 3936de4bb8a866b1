import pytest

from tests.game import Game, snapshot

pytestmark = pytest.mark.django_db


def rest(game, *resting, **data):
    data = {name.rstrip("_") + (str(game.ids["Korg"]) if name.endswith("_") else ""): v for name, v in data.items()}
    return game.client().post(game.url("rest"), {f"rests{game.ids[name]}": "on" for name in resting} | data)


def test_someone_left_out_of_a_rest_only_waits(game):
    game.hit(["Korg", "Nayair"], 1, bypass=True).hit("Nayair", 1, type="subdual")
    rest(game, "Korg", days=3)
    game.expect("Korg", hp=6).expect("Nayair", hp=2)
    game.campaign.lock()
    assert game.campaign.day == 4


def test_until_everyone_is_healed_lasts_as_long_as_the_slowest_needs(game):
    game.hit("Korg", 10, 2).hit("Nayair", 1)
    rest(game, "Korg", "Nayair", healed="on")
    assert "rests for 8 days" in game.expect("Korg", hp=6, wounds=0).log()
    assert "anything that rest can mend" in rest(game, "Korg", healed="on").text


def test_the_preview_gives_the_range_of_the_dice_and_writes_nothing():
    game = Game(genre="high-fantasy").hit("Korg", 10, 1)
    before = snapshot(game.campaign)
    assert "HP 0 → 1 to 6, Wounds 1 → 0" in rest(game, "Korg", days=2, preview=1).text
    assert "HP 0 → 5<" in rest(game, "Korg", days=2, preview=1, focus_="hp", rolls_="2, 3").text
    assert snapshot(game.campaign) == before


def test_a_bad_die_is_refused_beside_its_owner():
    game = Game(genre="high-fantasy").hit("Korg", 10)
    for typed in ("7", "two"):
        assert list(rest(game, "Korg", days=1, rolls_=typed).context["form"].errors) == [f"rolls{game.ids['Korg']}"]


def test_rest_is_refused_while_anyone_is_dying_and_offers_to_let_a_round_pass(game):
    text = rest(game.hit("Korg", 10, 6), "Nayair", days=1).text
    assert "while Korg is dying" in text and "Let a round pass" in text


def test_nights_are_forgotten_once_nothing_is_missing():
    game = Game(genre="horror").hit("Nayair", 1).do("rest", days=6).do("heal", "Nayair", amount=1)
    game.hit("Nayair", 1).do("rest", days=6).expect("Nayair", hp=2).do("rest", days=1).expect("Nayair", hp=3)
