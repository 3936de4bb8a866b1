"""A browser's contexts, each of which is like a device of its own."""

from collections import defaultdict
from contextlib import contextmanager

# Playwright acts on whatever it can see, and could get there before the page's scripts do.
UNSEEN_UNTIL_LOADED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""


class Contexts:
    """Lends each to one test after another, so that its cache keeps the static files."""

    def __init__(self, browser):
        self.browser = browser
        # By their options.
        self.idle = defaultdict(list)
        self.errors = []

    @contextmanager
    def borrowed(self, **options):
        idle = self.idle[repr(sorted(options.items()))]
        context = idle.pop() if idle else self._new(options)
        yield context
        for page in context.pages:
            page.close()
        context.clear_cookies()
        context.set_offline(False)
        idle.append(context)

    def _new(self, options):
        context, errors = self.browser.new_context(**options), self.errors
        if options.get("java_script_enabled", True):
            context.add_init_script(UNSEEN_UNTIL_LOADED)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: _is_a_fault(line) and errors.append((line.text, line.location["url"])))
        return context


def _is_a_fault(line):
    """The console tells of a missing file too, which spares Playwright reporting every response."""
    if "responded with a status of" in line.text:
        return "/static/" in line.location["url"]
    return "Refused to apply style" in line.text or "Content Security Policy" in line.text
