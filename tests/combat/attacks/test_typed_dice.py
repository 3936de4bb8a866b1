"""“Roll for me” rolls only what was left empty."""

from tests.game import Game


def test_a_typed_die_counts_in_an_owed_roll_and_in_an_attack(db):
    game = Game("5e-2024", Ash={"max_hp": 9, "attacks": ["Bow +0, 1d8"]}, Bo={"max_hp": 5})
    gm = game.do("start", initiative={"Ash": 2, "Bo": 1}).client()
    attack = {"by": game.ids["Ash"], "with": "Bow", "who": game.ids["Bo"], "app": 1}
    assert "cannot show 21" in gm.post(game.url("attack"), attack | {"roll": 21}).text
    game.hit("Bo", 5).do("next").act(gm, "roll", "Bo", roll=20, app=1)
    game.expect("Bo", hp=1)
    assert "Rolled by the app" not in game.log()
