"""Creatures that an earlier release stored, whose text is read again."""

import pytest

from characters.bestiary.rereading import Rereader, planned
from characters.models import Creature
from engine.refusal import Refusal
from scarbook.archive.writing import write_archive
from tests.characters.bestiary.test_bestiary import fifth, imported
from tests.factories import EncounterFactory

pytestmark = pytest.mark.django_db

# As it is stored for a creature that came from JSON: with no name.
TEXT = """*Large undead, chaotic evil*

**Armor Class** 15
**Hit Points** 60 (8d10 + 16)
**STR** 10 **DEX** 10 **CON** 10 **INT** 10 **WIS** 10 **CHA** 10
**Damage Immunities** poison
**Challenge** 5

***Magic Resistance.*** The barrow king has advantage on saving throws against spells and other magical effects.

### Actions

***Multiattack.*** The barrow king makes two axe attacks.

***Axe.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 10 (2d6 + 3) slashing damage.

***Kick.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* 5 (1d4 + 3) bludgeoning damage.

### Legendary Actions

The barrow king can take 3 legendary actions, choosing from the options below.

***Grave Wind (Costs 2 Actions).*** Each creature within 10 feet of it must succeed on a DC 14 Dexterity saving throw \
or take 7 (2d6) cold damage and be knocked prone."""
AXE, KICK = "Axe +6, 2d6+3 slashing, x2", "Kick +6, 1d4+3 bludgeoning, x0"
WIND = "Grave Wind, DEX 14, 2d6 cold, area, x0"
# What 0.4.0 made of it.
OLD = {"role": "npc", "max_hp": 60, "defense": 15, "level": 8, "hit_die": 10, "challenge": "5", "immune": ["poison"]}
OLD["attacks"] = [AXE, KICK, WIND]


def stored_earlier(game, *names, **edits):
    sheets = [game.campaign.ruleset.new_sheet(OLD | edits | {"name": name}) for name in names]
    Creature.add_all(game.campaign, [(sheet, {"secrets": TEXT}) for sheet in sheets], by=game.gm)
    return game.campaign.bestiary.get(name=names[0])


def read_again(game, creature, *keys):
    sent = game.client().post(game.url("read-again"), {"take": [f"{creature.pk} {key}" for key in keys]})
    assert sent.status_code == 302
    creature.refresh_from_db()
    return creature.sheet


def attacks(sheet):
    return {each.name: each for each in sheet.attacks}


def is_offered(game):
    return "Read them again" in game.client().get(game.url("bestiary")).text


def edit(game, creature, **typed):
    """Sends back the whole form, as a browser does."""
    address = game.url("creature", creature.pk)
    shown = {box.name: box.value() for box in game.client().get(address).context["form"]}
    shown = {name: value for name, value in shown.items() if value not in (None, False)}
    data = shown | {f"initial-{name}": value for name, value in shown.items()} | typed
    assert game.client().post(address, data).status_code == 302
    creature.refresh_from_db()


@pytest.mark.postgres
def test_a_whole_bestiary_becomes_what_an_import_gives_with_one_undo():
    game, fresh = fifth(), fifth()
    imported(fresh, f"## King\n\n{TEXT}")
    king = stored_earlier(game, "King", "Queen")
    before = write_archive(game.campaign)
    old_sheet = king.sheet
    assert is_offered(game) and not is_offered(fresh)
    preview = game.client().get(game.url("read-again")).text
    assert "2 creatures will change" in preview and "Undead" in preview and "your edit" not in preview
    assert write_archive(game.campaign) == before

    sheet = read_again(game, king)
    assert sheet == fresh.campaign.bestiary.get().sheet
    assert (sheet.kind, attacks(sheet)["Grave Wind"].when) == ("undead", "legendary")
    assert not is_offered(game)
    game.campaign.refresh_from_db()
    game.do("undo")
    king.refresh_from_db()
    assert king.sheet == old_sheet and is_offered(game)


def test_what_may_be_an_edit_is_kept_and_the_rest_is_gained():
    game = fifth()
    own = ["Axe +9, 2d6+3 slashing, x3", "Grave Wind, DEX 18, 2d6 cold, area, x0", "Glare +1, 1 psychic, x0"]
    king = stored_earlier(game, "King", max_hp=99, immune=[], role="villain", attacks=own)
    assert game.client().get(game.url("read-creature-again", king.pk)).text.count("Perhaps your edit") == 6
    sheet = read_again(game, king)
    made = attacks(sheet)
    assert (sheet.max_hp, sheet.immune, sheet.role, sheet.traits) == (99, (), "villain", ("magic resistance",))
    assert (made["Axe"].bonus, made["Axe"].times, "Kick" in made, "Glare" in made) == (9, 3, False, True)
    assert (made["Grave Wind"].dc, made["Grave Wind"].when) == (18, "legendary")
    assert not is_offered(game)


def test_the_gm_can_take_the_texts_value_instead():
    game = fifth()
    king = stored_earlier(game, "King", max_hp=99, defense=20, attacks=[AXE, WIND, "Glare +1, 1 psychic"])
    sheet = read_again(game, king, "max_hp", "attacks:kick", "attacks:glare", "nonsense")
    assert (sheet.max_hp, sheet.defense, list(attacks(sheet))) == (60, 20, ["Axe", "Kick", "Grave Wind"])
    assert king.edited == ["defense"]


def test_the_log_tells_an_older_readers_routine_from_the_gms():
    game = fifth()
    king = stored_earlier(game, "King", "Queen", level=2, attacks=["Axe +6, 2d6+3 slashing", KICK, WIND])
    with game.campaign.record(game.gm) as log:
        log.add_event("bestiary", creatures=["Queen"], change="changed", secret=True)
    sheets = read_again(game, king), game.campaign.bestiary.get(name="Queen").sheet
    assert [(each.level, attacks(each)["Axe"].times) for each in sheets] == [(8, 2), (2, 1)]


def test_an_edit_made_since_is_known_for_one():
    game = fifth()
    king = stored_earlier(game, "King", "Queen")
    edit(game, king, kind="fiend", attacks=f"{AXE}\n{KICK}")
    assert king.edited == ["attacks:grave wind", "kind"]
    assert "Your edit" in game.client().get(game.url("read-again")).text
    sheet = read_again(game, king)
    assert sheet.kind == "fiend" and "Grave Wind" not in attacks(sheet)


def test_it_is_not_offered_for_notes_that_are_no_stat_block_or_for_edits_alone():
    game = fifth()
    imported(game, f"## King\n\n{TEXT}")
    edit(game, game.campaign.bestiary.get(), max_hp="70", secrets=f"{TEXT}\n")
    game.client().post(game.url("new-creature"), {"name": "Newt", "role": "npc", "max_hp": 1, "secrets": "{ Slimy"})
    assert game.campaign.bestiary.count() == 2 and not is_offered(game)
    assert "would change nothing" in game.client().post(game.url("read-again")).text


def test_an_edit_made_while_the_texts_are_being_read_is_not_lost():
    game = fifth()
    king = stored_earlier(game, "King")
    rereader = Rereader(game.campaign)
    plan = planned(rereader.read(rereader.outdated()), ())
    edit(game, king, max_hp="70")
    with pytest.raises(Refusal, match="just changed King"):
        Creature.store_rereadings(game.campaign, plan, by=game.gm)
    assert read_again(game, king).max_hp == 70
    sheet = king.sheet
    edit(game, king, defense="16")
    assert king.sheet == sheet.but(defense=16)


def test_copies_in_encounters_stay_as_they_are():
    game = fifth()
    king = stored_earlier(game, "King")
    encounter = EncounterFactory(campaign=game.campaign, entrants={})
    encounter.cast.spawn(king.sheet, 1, {"secrets": TEXT}, by=game.gm)
    assert read_again(game, king).kind == "undead"
    assert encounter.chapter.creatures.get().sheet.kind == "humanoid"


@pytest.mark.parametrize("retyped", [False, True])
def test_saving_an_imported_creature_loses_nothing(retyped):
    game = fifth()
    imported(game, f"## King\n\n{TEXT}")
    king = game.campaign.bestiary.get()
    values = king.values
    edit(game, king, defense="16", **({"initial-attacks": "", "initial-counters": ""} if retyped else {}))
    assert (king.values, king.secrets, king.edited) == (values | {"defense": 16}, f"## King\n\n{TEXT}", ["defense"])
