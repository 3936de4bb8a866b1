"""A roster's columns of classes and spells, and a hero's way out to a roster and back."""

import pytest

from characters.models import CampaignRoster
from rulesets import RULESETS
from tests.characters.roster.test_roster import errors, import_into, read
from tests.game import Game
from tests.pdfs import beyond

CELLS = 'Name,HP,Level,Class,Spells\nIlka,20,5,Wizard,"Web, Fireball"'


def fifth(ruleset="5e-2024"):
    return Game(ruleset, None, None, Pell={"max_hp": 9})


@pytest.mark.parametrize(
    ("ticked", "class_name", "spells", "facts"),
    [
        ([], "", (), "Class: Wizard\nSpells: Web, Fireball"),
        (["spells"], "", ("Web", "Fireball"), "Class: Wizard"),
        (["class", "spells"], "wizard", ("Web", "Fireball"), ""),
    ],
)
def test_class_and_spells_stay_facts_unless_they_are_ticked(db, ticked, class_name, spells, facts):
    game = fifth()
    shown, store = import_into(game, cells=CELLS)
    assert [(column.name, on) for column, on in shown.context["to_tick"]] == [("class", False), ("spells", False)]
    store(played=ticked)
    ilka = game.campaign.characters.get(name="Ilka")
    assert (ilka.sheet.class_name, ilka.sheet.spells, ilka.secret_facts, ilka.max_hp) == (class_name, spells, facts, 20)
    assert bool(ilka.sheet.counters) == bool(class_name)


def test_a_roster_with_no_hp_is_shown_with_its_classes_ticked(db):
    game = fifth()
    shown, store = import_into(game, cells="Name,Class,Level\nIlka,monk,5")
    assert "Flurry of Blows" in str(shown.context["rows"]) and shown.context["to_tick"][0][1]
    store(played=["class"])
    assert game.campaign.characters.get(name="Ilka").sheet.class_name == "monk"


def test_a_ticked_cell_that_cannot_be_played_is_named():
    faults = errors("Name,Class,Spells\nIlka,Pirate,Lots", ruleset="5e-2024", ticked=["class", "spells"])
    assert "column Class: “Pirate” is no class" in faults and "column Spells" in faults and "HP" not in faults


@pytest.mark.parametrize("ruleset", ["5e-2014", "5e-2024"])
def test_an_exported_roster_gives_back_casters_whole(db, ruleset):
    game, other = fifth(ruleset), Game(ruleset, None, None, Other={"max_hp": 9})
    from_a_pdf = (
        RULESETS[ruleset].roster.read_pdf(beyond("Paladin 6 / Warlock 3", [("Maul, +1", "+7", "2d6+4")])).values
    )
    for values in ({"name": "Ilka", "class": "cleric", "level": 9}, from_a_pdf):
        CampaignRoster(game.campaign).add_one(values, by=game.gm).count("Level 1 slots", -1, by=game.gm)
    import_into(other, cells=game.client().get(game.url("roster")).getvalue().decode("utf-8-sig"))[1]()
    for name in ("Ilka", "Asta"):
        sent, back = (each.campaign.characters.get(name=name) for each in (game, other))
        assert (back.details, back.facts, back.secret_facts) == (sent.details, "", "") and back.sheet.spells


def test_a_comma_between_thousands_is_read_where_it_can_mean_nothing_else():
    rows = read('Name,HP,XP\nTitan,"1,500","155,250"\nGiant,"1,200/1,500",', "5e-2024")
    assert [(each["hp"], each["max_hp"], each["xp"]) for each in rows] == [(1500, 1500, 155_250), (1200, 1500, None)]
    for cell in ("1,000", "1.500", "1,50", "0,500"):
        assert "column HP" in errors(f'Name,HP\nTitan,"{cell}"', ruleset="5e-2024")
