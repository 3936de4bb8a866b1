"""Turns what people write into HTML."""

from functools import lru_cache

from django.utils.html import linebreaks
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token


class _TooLarge(Exception):
    """A short text can make a huge page: a table fills in its missing cells, and a reference repeats its address."""


class _Blocks(list[Token]):
    """Stops the parser while it is still making a table."""

    def __init__(self, text: str) -> None:
        self.most = 600 + 2 * len(text)

    def append(self, token: Token) -> None:
        if len(self) >= self.most:
            raise _TooLarge
        super().append(token)


def _limit_blocks(state: StateCore) -> None:
    state.tokens = _Blocks(state.src)


# No HTML, and no images: those would call on other hosts.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
_MARKDOWN.core.ruler.before("block", "limit_blocks", _limit_blocks)


def markdown(text: str) -> SafeString:
    """Text that would grow out of all proportion is shown as it was typed."""
    try:
        return SafeString(_render(text, most=4_000 + 12 * len(text)))
    except _TooLarge:
        return SafeString(linebreaks(text, autoescape=True))


@lru_cache(maxsize=512)
def plain_text(text: str) -> str:
    """Returns what the page reads as, without the marks: a line for each paragraph, heading, item or cell."""
    try:
        blocks = _MARKDOWN.parse(text)
    except _TooLarge:
        return text
    return "\n".join(filter(None, map(_words_of, blocks)))


def _words_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_words_of, token.children)) if token.children else token.content


def _render(text: str, most: int) -> str:
    blocks = _MARKDOWN.parse(text)
    attributes = (value for block in blocks for token in block.children or () for value in token.attrs.values())
    if sum(len(str(value)) for value in attributes) > most:
        raise _TooLarge
    html: str = _MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {})
    if len(html) > most:
        raise _TooLarge
    return html
