from axe_playwright_python.base import AXE_SCRIPT

COLOUR_RULES = ["color-contrast", "link-in-text-block"]


def violations(page, only_colours=False):
    """Returns what axe finds on the page as it is now. The script is large, so each document gets it only once."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {"resultTypes": ["violations"]} | ({"runOnly": COLOUR_RULES} if only_colours else {})
    found = page.evaluate("options => axe.run(options).then((results) => results.violations)", options)
    return [(page.title(), each["id"], each["nodes"][0]["html"][:150]) for each in found]


def violations_in_both_schemes(page):
    """Only the colours differ, so only they are checked twice."""
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        found += [(scheme, *violation) for violation in violations(page, only_colours=scheme == "light")]
    return found
