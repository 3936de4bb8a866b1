"""Choosing from the bestiary: finding a creature, reading it, and adding it to an encounter."""

import pytest

from campaign.models import Campaign, Member
from tests.characters.bestiary.test_bestiary import fifth, imported, names
from tests.characters.bestiary.test_reading_again import TEXT, stored_earlier
from tests.game import Game
from tests.rulesets.bestiary.stat_blocks import OLD_LAYOUT

pytestmark = pytest.mark.django_db

PRIEST = """## Éxorcist
*Medium humanoid, lawful good*

**Armor Class** 10
**Hit Points** 2d8
**Challenge** 1/4

She concentrates on hunting the _undead_."""


def found(game, **query):
    return [creature.name for creature, _ in game.client().get(game.url("bestiary", **query)).context["creatures"]]


def add(game, name, **data):
    return game.client().post(game.url("add-to-encounter", game.campaign.bestiary.get(name=name).pk), data)


@pytest.mark.postgres
def test_searching_by_name_kind_text_and_challenge():
    game = fifth()
    imported(game, f"{PRIEST}\n\n{OLD_LAYOUT}")
    stored_earlier(game, "Old King")
    assert found(game, q="UNDEAD") == ["Old King", "Éxorcist"]
    assert found(game, kind="undead") == found(game, q="king grave wind") == ["Old King"]
    assert found(game, kind="humanoid") == found(game, q="éxor") == ["Éxorcist"]
    assert found(game, q="rates") == found(game, q="(*") == found(game, kind="x") == []
    assert found(game, lowest="0.5") == found(game, lowest="5", highest="0.5") == ["Mire Drake", "Old King"]
    assert found(game, highest="0.5", q="undead") == ["Éxorcist"]


def test_the_stat_block_has_its_routine_what_is_left_out_and_its_text():
    game = fifth()
    king = stored_earlier(game, "King", left_out=["<Swallow>"])
    page = game.client().get(game.url("creature-stat-block", king.pk)).text
    assert all(each in page for each in ("Axe × 2", "&lt;Swallow&gt;", "<em>Large undead", "Read its text again"))


def test_a_new_encounter_has_the_party_and_is_one_undo():
    game = fifth()
    imported(game, PRIEST)
    sent = add(game, "Éxorcist", count=2, to="new")
    encounter = game.campaign.encounters.get()
    assert (sent.url, encounter.state) == (encounter.get_absolute_url(), "prepared")
    cast = {each.character.name: each.character for each in encounter.order()}
    assert cast.keys() == {"Ada", "Éxorcist 1", "Éxorcist 2"} and "undead" in cast["Éxorcist 1"].secrets
    game.campaign.refresh_from_db()
    game.do("undo")
    assert not game.campaign.encounters.exists()


def test_adding_to_a_running_fight_and_what_is_refused():
    game, other = fifth(), fifth().do("start", initiative={"Ada": 1})
    imported(game, PRIEST)
    game.campaign.refresh_from_db()
    fight = game.do("start", initiative={"Ada": 1}).fight
    back = game.url("bestiary")
    assert add(game, "Éxorcist", count=1, to=fight.pk, hidden="on", stay=1, back=back).url == back
    assert fight.chapter.creatures.get().hidden
    for data in ({"count": 0, "to": "new"}, {"count": 200, "to": "new"}, {"count": 1, "to": other.fight.pk}):
        assert add(game, "Éxorcist", **data).status_code == 422
    assert game.campaign.encounters.count() == 1


def test_a_bestiary_is_copied_only_from_the_gms_campaigns_of_the_same_game():
    game, source, strangers, cairn = fifth("5e-2024"), fifth(), fifth(), Game("cairn", Ada={"max_hp": 3})
    for each in (source, strangers):
        imported(each, f"{PRIEST}\n\n## King\n\n{TEXT}")
    cairn.client().post(cairn.url("add-starters"))
    Member.objects.filter(pk__in=[source.gm.pk, cairn.gm.pk]).update(user=game.gm.user)
    strangers.campaign.add_seat("A player", game.gm.user)
    client = game.client()
    assert "Copy another campaign" in client.get(game.url("bestiary")).text
    for each, status in ((strangers, 422), (cairn, 422), (source, 302), (source, 422)):
        assert client.post(game.url("copy-bestiary"), {"from": each.campaign.pk}).status_code == status
    assert names(game) == names(source) and "Copy another campaign" not in client.get(game.url("bestiary")).text

    form = {"name": "Sequel", "ruleset": "5e-2014", "cairn-bestiary": cairn.campaign.pk}
    box = next(
        name
        for name in client.get("/campaigns/new/").context["form"].fields
        if name.startswith("5e") and "bestiary" in name
    )
    assert client.post("/campaigns/new/", form | {box: strangers.campaign.pk}).status_code == 422
    assert client.post("/campaigns/new/", form | {box: source.campaign.pk}).status_code == 302
    columns = ("name", "values", "hp_dice", "secrets", "read_by")
    copies = Campaign.objects.get(name="Sequel").bestiary.values_list(*columns)
    assert list(copies) == list(source.campaign.bestiary.values_list(*columns))
