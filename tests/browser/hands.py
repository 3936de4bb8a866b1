"""What a person does on the pages, and what they see."""

from playwright.sync_api import expect

from tests.server import Visitor


def sit_down(page, server, invitation, through=None):
    """Like `take_seat`, but spares the browser the invitation's page. It can go `through` a bad network."""
    visitor, address = Visitor(server, invitation), (through or server).address
    visitor.connection.close()
    page.context.add_cookies(
        [{"name": name, "value": value, "url": address} for name, value in visitor.cookies.items()]
    )
    page.goto(address + visitor.page)
    return page


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def row(page, name):
    return page.locator(f'[data-character="{name}"]')


def see(page, name, **data):
    for key, value in data.items():
        expect(row(page, name)).to_have_attribute(f"data-{key}", str(value))


def settled(page):
    expect(page.locator(".htmx-request, .sending")).to_have_count(0)


def hit(page, name, amount, key="Enter"):
    button(page, f"Damage {name}").click()
    page.keyboard.type(str(amount))
    page.keyboard.press(key)
    settled(page)


def keys(page, *presses):
    for key in presses:
        page.keyboard.press(key)
        settled(page)


def press(scope, name):
    button(scope, name).click()
    settled(getattr(scope, "page", scope))


def fill(scope, **fields):
    for name, value in fields.items():
        field = scope.locator(f'[name="{name}"]:not([type=hidden])')
        if field.first.get_attribute("type") == "radio":
            field.and_(scope.locator(f'[value="{value}"]')).check()
        elif isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def send(page, opener, submit, **fields):
    """Open a dialog, fill it in and send it."""
    link(page, opener).click()
    dialog = page.get_by_role("dialog")
    fill(dialog, **fields)
    button(dialog, submit).click()
    expect(dialog).to_be_hidden()


def more(page, name):
    link(page, f"More for {name}").click()
    return page.get_by_role("dialog")


def open_menu(console):
    """The GM's, under the order. It stays open until the page is left."""
    console.locator("#encounter-menu:not([open]) > summary").click()
    return console


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
