"""A browser's contexts, each of which is like a device of its own."""

from collections import defaultdict
from contextlib import contextmanager

from tests.matrix import ALL

# Playwright acts on whatever it can see, and could get there before the page's scripts do.
UNSEEN_UNTIL_LOADED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("load", () => (document.adoptedStyleSheets = []));
}"""


class Contexts:
    """Lends each to one test after another, so that its cache keeps the static files. With --all, each is new."""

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
        if ALL:
            context.close()
            return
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
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        context.on("response", lambda got: "/static/" in got.url and got.status >= 400 and errors.append(got.url))
        return context
