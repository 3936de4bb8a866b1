import pytest

from tests.casts import GUARD, KORG
from tests.game import Game, snapshot

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("amount", ["lots", "-3", "1.5", "10000", "9" * 5000, "\0"])
def test_a_bad_amount_is_refused_beside_its_field_and_kept(game, amount):
    before = snapshot(game.campaign)
    response = game.act(game.client(), "damage", "Korg", amount=amount)
    assert response.status_code == 422
    assert list(response.context["form"].errors) == ["amount"]
    assert f'value="{amount}"' in response.text
    assert snapshot(game.campaign) == before


@pytest.mark.parametrize(("name", "message"), [(" ", "Name is needed"), (" kORG ", "called kORG already")])
def test_a_blank_or_duplicate_name_is_refused(game, name, message):
    response = game.client().post(game.url("new-character"), {"name": name, **GUARD})
    assert message in response.context["form"].errors["name"][0]


def test_a_character_needs_only_a_name_and_three_attributes(game):
    game.client().post(game.url("new-character"), {"name": "Tam", "mighty": 3, "deft": 0, "smart": 4})
    sheet = game.campaign.characters.get(name="Tam").sheet
    assert (sheet.role, sheet.hp, sheet.fate) == ("hero", 4, 3)


def test_a_name_is_text_everywhere():
    name = "<b>O'Neil</b> 龍"
    game = Game(**{name: KORG}).do("start", initiative={name: 1}).hit(name, 10, 6)
    client = game.client()
    pages = [game.url("campaign"), game.url("chronicle"), game.url("rest"), game.fight.get_absolute_url()]
    for page in [*pages, game.url("sheet", name), game.url("correct", name), game.url("new-encounter")]:
        text = client.get(page).text
        assert "&lt;b&gt;O&#x27;Neil&lt;/b&gt; 龍" in text and "<b>O" not in text


def test_the_same_form_sent_twice_is_one_action_and_other_values_are_another(game):
    client = game.client()
    for amount in (1, 1, 2):
        assert game.act(client, "damage", "Oumen", amount=amount, token="t").status_code == 302
    game.expect("Oumen", hp=17)


def test_a_refusal_links_to_its_rule(game):
    response = game.act(game.hit("Korg", 10, 6).client(), "heal", "Korg", amount=1)
    assert f"{game.url('rules')}#healing" in response.text


def test_a_stale_page_cannot_answer_the_next_roll_owed():
    game = Game("osr-track").hit("Korg", 10, 1, 1)
    client = game.client("Korg")
    game.act(client, "roll", "Korg", roll=11, owed=0)
    assert "answered already" in game.act(client, "roll", "Korg", roll=2, owed=0).text
    game.expect("Korg", owed=["wound_check"])


def test_a_correction_sets_only_what_the_gm_changed(game):
    client = game.client()
    form = client.get(game.url("correct", "Korg")).context["form"]
    shown = {field.name: field.value() for field in form if field.value() not in (None, False)}
    game.hit("Korg", 6)
    client.post(game.url("correct", "Korg"), shown | {f"initial-{name}": v for name, v in shown.items()} | {"fate": 1})
    game.expect("Korg", hp=4, ap=0, fate=1)


def test_the_sheet_says_what_follows_from_attribute_damage():
    game = Game(Sela=KORG | {"armor_mighty": 5})
    game.do("drain", "Sela", attribute="mighty", amount=1).do("drain", "Sela", attribute="smart", amount=2)
    text = game.client("Sela").get(game.url("sheet", "Sela")).text
    assert "no spells, and no skill bonus or tactics" in text and "Armor too heavy" in text


def test_a_player_learns_of_an_illusion_only_when_their_own_character_disbelieves_it(game):
    game.hit(["Korg", "Nayair"], 9, 9, type="illusory", illusion="Phantom")

    def knows(name):
        pages = [game.url("campaign"), game.url("chronicle"), game.url("sheet", "Korg"), game.url("sheet", "Nayair")]
        pages.append(game.url("act", do="damage", who=game.ids[name]))
        text = "".join(game.client(name).get(page).text for page in pages).lower()
        return "phantom" in text or "illus" in text

    assert (knows("Korg"), knows("Nayair")) == (False, False)
    game.do("disbelieve", "Korg", illusion="Phantom")
    assert (knows("Korg"), knows("Nayair")) == (True, False)
    game.do("undo")
    assert not knows("Korg")


def test_a_retired_character_leaves_the_party_and_can_come_back(game):
    client = game.client()
    game.do("start", initiative={"Korg": 1})
    assert "take them out" in client.post(game.url("retire", "Korg")).text
    game.do("end")
    client.post(game.url("retire", "Korg"))
    assert 'data-character="Korg"' not in client.get(game.url("campaign")).text
    assert "Korg is back" in client.post(game.url("bring-back", "Korg"), follow=True).text


def test_an_id_too_large_for_the_database_is_not_found(game):
    for address in (f"/campaigns/{10**20}/", game.url("sheet", 10**20), game.url("console", 10**20)):
        assert game.client().get(address).status_code == 404


@pytest.mark.parametrize(("amount", "hp"), [("7+3", 10), ("3+2d6", 8), ("12/2", 14), ("(2d6+3)x2/3", 12), ("3-7", 20)])
def test_an_amount_is_a_sum(game, loaded, amount, hp):
    loaded(4, 5)
    game.act(game.client(), "damage", "Oumen", amount=amount)
    game.expect("Oumen", hp=hp)


def test_dice_that_could_pass_the_limit_are_refused_before_they_are_rolled(game):
    assert "could come to more than 9,999" in game.act(game.client(), "damage", "Oumen", amount="100d100").text


@pytest.mark.parametrize(
    ("shown", "typed", "hp"),
    [(30, "+2", 32), (30, "-9", 21), (30, "30-9", 21), (30, "=-9", -9), (30, "12", 12), (-4, "-9", -9), (-4, "+6", 2)],
)
def test_a_leading_sign_in_a_box_that_shows_hp_is_a_change(shown, typed, hp):
    game = Game("atomic").correct("Jax", hp=shown)
    client, data = game.client(), {"initial-hp": shown, "hp": typed}
    if typed not in ("12", "=-9") and (shown, typed) != (-4, "-9"):
        assert f'class="becomes">{hp}<' in client.post(game.url("edit", "Jax"), data | {"preview": 1}).text
    client.post(game.url("edit", "Jax"), data)
    game.expect("Jax", hp=hp)


def test_a_change_keeps_a_hit_that_landed_while_it_was_typed(game):
    game.hit("Oumen", 5).client().post(game.url("edit", "Oumen"), {"initial-hp": 20, "hp": "+5"})
    game.expect("Oumen", hp=20).hit("Oumen", 5)
    game.client().post(game.url("edit", "Oumen"), {"initial-hp": 20, "hp": "-2"})
    game.expect("Oumen", hp=13)


def test_a_new_characters_hp_can_be_dice_which_give_at_least_1(game, loaded):
    loaded(2)
    game.client().post(game.url("new-character"), {"name": "Bat", "role": "npc", "max_hp": "1d4-3"})
    assert game.campaign.characters.get(name="Bat").hp == 1
