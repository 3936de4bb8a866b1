"""Leaves out of an answer the pieces of a page that the browser holds already.

A view renders its whole page, as its viewer may see it. That text is then cut before each row, log entry, form and
section, and each piece is named by its hash. The browser says which names it holds, and puts the text together again.
So the server keeps nothing between requests, and can only ever send less than the whole page.
"""

import json
import re
from base64 import urlsafe_b64encode
from hashlib import blake2b
from itertools import pairwise

from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers

HEADER = "Scarbook-Pieces"
NAME_LENGTH = 8

# A long list of options is cut at every fifth id.
_STARTS_A_PIECE = re.compile(
    r'<(?:li id=|/ol|form|section|details id=|header|div id=|div class="markdown|option value="[0-9]*[05]")'
)
# These differ in every rendering, and one that was sent before is still good.
_TOKEN = re.compile(r'token" value="[^"]*')

# The name and text of a new piece, or the first and the count of a run of those that are held.
Step = list[str] | list[int]


def steps_to(page: str, held: str, secret: str) -> list[Step]:
    """`held` is names, one after another. With another `secret`, which forms' tokens depend on, no name is the same."""
    names = [held[start : start + NAME_LENGTH] for start in range(0, len(held), NAME_LENGTH)]
    places = {name: place for place, name in enumerate(names)}
    steps: list[Step] = []
    run: list[int] = []
    for piece in _pieces(page):
        name = _name(secret + _TOKEN.sub("", piece))
        if name not in places:
            steps.append([name, piece])
            run = []
        elif run and sum(run) < len(names) and names[sum(run)] == name:
            run[1] += 1
        else:
            run = [places[name], 1]
            steps.append(run)
    return steps


def send_in_pieces(request: HttpRequest, response: HttpResponse) -> None:
    patch_vary_headers(response, [HEADER])
    if HEADER in request.headers and response.status_code == 200:
        steps = steps_to(response.text, request.headers[HEADER], request.META.get("CSRF_COOKIE", ""))
        response.content = json.dumps(steps, ensure_ascii=False, separators=(",", ":"))
        response["Content-Type"] = "application/json"


def _pieces(page: str) -> list[str]:
    cuts = [0]
    for found in _STARTS_A_PIECE.finditer(page):
        # Space goes with what follows it, so that a long note is the same piece when it becomes the last in the log.
        cuts.append(cuts[-1] + len(page[cuts[-1] : found.start()].rstrip()))
    cuts.append(len(page))
    return [page[start:end] for start, end in pairwise(cuts)]


def _name(text: str) -> str:
    return urlsafe_b64encode(blake2b(text.encode(), digest_size=6).digest()).decode()
