import pytest

from tests.game import Game

pytestmark = [pytest.mark.django_db, pytest.mark.postgres]


def read(game, player=None, **query):
    context = game.client(player).get(game.url("chronicle", lines="all", **query)).context
    return context, [entry for _, _, run in context["chapters"] for entry in run]


@pytest.mark.slow
def test_paging_reaches_every_entry_once_from_either_end(game):
    for number in range(70):
        game.hit("Korg", 0).correct("Oumen", defense=number)
    for player, count in [(None, 144), ("Korg", 73)]:
        for first, link, key in [({}, "older", "before"), ({"after": 0}, "newer", "after")]:
            context, seen = read(game, player, **first)
            while context[link]:
                context, more = read(game, player, **{key: context[link]})
                seen += more
            assert len(seen) == len({entry.id for entry in seen}) == count


def test_it_is_divided_into_chapters_and_filtered_and_searched(game):
    game.do("start", initiative={"Korg": 1}).hit("Korg", 10).hit("Nayair", 1).do("end").do("wait", hours=1)
    assert [fight and fight[0] for _, fight, _ in read(game)[0]["chapters"]] == [None, "A test", None]
    assert [each.words for each in read(game, who=game.ids["Nayair"], q="TAKES")[1]] == ["Nayair takes 1."]
    assert len(read(game, q="VULNERABLE korg")[1]) == 1
    assert read(game, q="%")[1] == []


def test_a_search_finds_only_what_its_viewer_is_told(game):
    game.hit("Korg", 1, type="illusory", illusion="Phantom").hit("Oumen", 17)
    for secret in ("phantom", "17"):
        assert (len(read(game, q=secret)[1]), len(read(game, "Korg", q=secret)[1])) == (1, 0)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("-4", ["The toll is −4 gold"]),
        ("cafe", ["Zoë’s café", "Korg's cafe"]),
        ("CAFÉ", ["Zoë’s café", "Korg's cafe"]),
        ("zoe's", ["Zoë’s café"]),
        ("korg’s cafe", ["Korg's cafe"]),
        ("red dragon", ["A red\ndragon", "The dragon is red"]),
        ('"red dragon"', ["A red\ndragon"]),
        ("“is red” the", ["The dragon is red"]),
        ('"dragon is', ["The dragon is red"]),
    ],
)
def test_a_search_finds_what_people_type(game, typed, found):
    for text in ("The toll is −4 gold", "4 more", "Zoë’s café", "Korg's cafe", "A red\ndragon", "The dragon is red"):
        game.campaign.note({"kind": "note", "text": text}, by=game.gm)
    assert [each.words for each in reversed(read(game, "Korg", q=typed)[1])] == found


def test_damage_finds_the_hits_and_a_new_name_finds_the_old_lines(game):
    game.hit("Korg", 1).hit("Nayair", 1).do("scar", "Korg", place="Face").correct("Korg", name="Bräk")
    for typed in ("Korg damage", "brak damage", '"Brak takes"'):
        assert [each.words for each in read(game, "Nayair", q=typed)[1]] == ["Korg takes 1: 1 AP."]


def test_a_search_gives_away_no_name_and_no_hit_that_players_do_not_know(game):
    game.do("start", initiative={"Korg": 2, "Oumen": 1}).hit("Oumen", 1).hit("Nayair", 1).do("end")
    game.character("Nayair").hide(True, by=game.gm)
    game.correct("Nayair", name="Traitor").correct("Oumen", name="Duke")
    for typed in ("traitor", "duke", "nayair damage"):
        assert read(game, q=typed)[1] and not read(game, "Korg", q=typed)[1]
    assert [each.words for each in read(game, "Korg", q="damage")[1]] == ["Oumen is hit."]


def test_a_note_written_while_a_chapter_is_chosen_goes_into_it(game):
    chapter = game.do("start", initiative={"Korg": 1}).fight.chapter_id
    client = game.do("end").client()
    writing = client.get(game.url("chronicle", chapter=chapter)).context["writing"]
    assert "It goes into A test." in client.get(writing).text
    client.post(writing, {"text": "It rained."})
    assert read(game, chapter=chapter)[1][0].words == "It rained."
    assert client.post(game.url("write", chapter=Game().campaign.chapter_id), {"text": "No"}).status_code == 404


def test_the_gms_notes_are_markdown_without_html_and_undo_leaves_them(game):
    client = game.hit("Korg", 1).client()
    client.post(game.url("write"), {"text": "**Rain** <script>x</script> [a](javascript:x) ![b](http://c/d.png)"})
    text = game.do("undo").expect("Korg", ap=4).client("Korg").get(game.url("chronicle")).text.split("<main>")[1]
    assert "<strong>Rain</strong> &lt;script&gt;" in text
    assert "<img" not in text and 'href="javascript' not in text
    note = read(game, q="rain")[1][0].id
    client.post(game.url("rewrite", note), {"text": "Snow", "secret": "on"})
    assert (len(read(game, q="snow")[1]), len(read(game, "Korg", q="snow")[1])) == (1, 0)
    client.post(game.url("rewrite", note), {"text": ""})
    assert read(game, q="snow")[1] == []


def test_the_memorial_tells_how_each_hero_died(game):
    game.do("start", initiative={"Korg": 1}).hit(["Korg", "Oumen"], 30, 6).do("roll", "Korg", roll=6).do("next").do(
        "next"
    )
    game.do("round").do("round").expect("Oumen", status="dead")
    game.client("Korg").post(game.url("epitaph", "Korg"), {"epitaph": "He stood in front."})
    [stone] = game.client("Nayair").get(game.url("memorial")).context["dead"]
    assert (stone.when, stone.epitaph, stone.scars[0].place) == ("Day 1, in A test", "He stood in front.", "Gut")
    assert stone.how == "Korg takes 6: 6 wounds. Korg is on death's door. Korg's countdown drops to 0. Korg is dead."


def test_the_admin_charts_each_genres_lethality():
    game = Game()
    rows = game.client().get(f"/admin/campaign/campaign/{game.campaign.pk}/change/").context["lethality"]["rows"]
    words = {genre.name: [bar.words for bar in bars] for genre, bars in rows}
    assert words["Horror"] == ["72", "132", "222"]
    assert words["Superhero"] == ["2", "usually 2, at most 4", "usually 3, at most 7"]
