"""morph.js by itself, on a blank page with no server."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

MODULE = Path(__file__).parents[3] / "static/scarbook/js/live/morph.js"


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.add_script_tag(type="module", content=MODULE.read_text() + "window.morph = morph;")
        page.wait_for_function("() => window.morph")
        yield page


def show(page, html):
    """Puts this in the page, and marks each element so that it can be told from a new one."""
    page.evaluate(
        """html => {
          document.body.innerHTML = `<main>${html}</main>`;
          for (const element of document.querySelectorAll("main *")) element.original = true;
        }""",
        html,
    )


def morph(page, html):
    """Returns what the page holds afterwards."""
    return page.evaluate(
        """html => {
          const live = document.querySelector("main");
          morph(live, new DOMParser().parseFromString(`<main>${html}</main>`, "text/html").querySelector("main"));
          return live.innerHTML;
        }""",
        html,
    )


def originals(page, selector):
    return page.locator(selector).evaluate_all("all => all.filter(each => each.original).map(each => each.id)")


def rows(ids):
    return "\n".join(f'<p id="{each}"><input name="{each}"></p>' for each in ids)


@pytest.mark.parametrize("order", ["abcd", "dcba", "bcda", "dabc", "bd", "xaybz", "cxa", ""])
def test_rows_keep_their_nodes_as_they_move_come_and_go(page, order):
    show(page, rows("abcd"))
    assert morph(page, rows(order)) == rows(order)
    assert originals(page, "p") == [each for each in order if each in "abcd"]


@pytest.mark.parametrize("order", ["cab", "bac", "ac"])
def test_the_focus_the_typing_and_the_caret_stay(page, order):
    show(page, rows("abc"))
    page.locator("[name=c]").press_sequentially("13")
    page.keyboard.press("ArrowLeft")
    morph(page, rows(order))
    page.keyboard.type("2")
    expect(page.locator("[name=c]")).to_have_value("123")


def test_only_a_box_that_was_not_typed_in_takes_a_new_value(page):
    boxes = '<input name="a" value="{0}"><input name="b" value="{0}"><textarea>{0}</textarea>'
    show(page, boxes.format("old"))
    page.fill("[name=a]", "typed")
    page.fill("textarea", "typed")
    morph(page, boxes.format("new"))
    values = page.locator("input, textarea").evaluate_all("boxes => boxes.map(box => box.value)")
    assert values == ["typed", "new", "typed"]


def test_a_chosen_option_stays_when_another_is_added_before_it(page):
    show(page, "<select><option>Korg</option><option>Tam</option></select>")
    page.select_option("select", "Tam")
    morph(page, "<select><option>Korg</option><option>Nayair</option><option>Tam</option></select>")
    expect(page.locator("select")).to_have_value("Tam")


def test_an_open_fold_stays_open(page):
    show(page, "<details><summary>More</summary>old</details>")
    page.click("summary")
    fold = morph(page, "<details><summary>More</summary>new</details>")
    assert fold == '<details open=""><summary>More</summary>new</details>'


def test_what_is_marked_data_keep_is_left_alone(page):
    kept = '<span class="live" data-keep="">Live</span>'
    show(page, f"{kept}old")
    assert morph(page, "<span data-keep>Connecting</span>new") == f"{kept}new"


def test_what_a_script_added_stays_until_its_parent_goes(page):
    added = '<b data-added="">Refused</b>'
    show(page, f"<p><i>old</i>{added}</p>")
    assert morph(page, "<p><i>new</i></p>") == f"<p><i>new</i>{added}</p>"
    assert morph(page, "") == ""


def test_attributes_are_added_changed_and_removed(page):
    show(page, '<p id="a" class="acting" data-hp="4"></p>')
    fresh = '<p id="a" data-hp="3" hidden=""></p>'
    assert morph(page, fresh) == fresh
    assert originals(page, "p") == ["a"]


def test_the_attributes_that_scripts_set_stay(page):
    box = '<input aria-invalid="true" inputmode="text">'
    show(page, box)
    assert morph(page, '<input inputmode="numeric">') == box


def test_a_link_that_htmx_listens_to_is_not_reused_for_a_plain_one(page):
    show(page, '<a id="a" hx-get="/edit/">Edit</a>')
    morph(page, '<a id="a" href="/sheet/">Sheet</a>')
    assert originals(page, "a") == []
