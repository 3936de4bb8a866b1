from axe_playwright_python.base import AXE_SCRIPT


def violations(page):
    """Returns what axe finds on the page as it is now. The script is large, so each document gets it only once."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)")
    return [(page.title(), each["id"], each["nodes"][0]["html"][:150]) for each in found]
