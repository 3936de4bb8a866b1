"""The browser tests' own watch for faults."""

import pytest


@pytest.mark.parametrize("file", ["base.css", "page.js", "dom.js"])
def test_a_missing_static_file_is_noticed(server, contexts, new_page, file):
    page = new_page()
    page.route(f"**/{file}", lambda route: route.continue_(url=f"{server.address}/static/missing/{file}"))
    page.goto(f"{server.address}/sign-in/")
    page.close()
    assert file in str(contexts.errors)
    contexts.errors.clear()
