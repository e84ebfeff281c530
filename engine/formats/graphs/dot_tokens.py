"""The words and marks of a DOT text."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.keyboards import plain

_SPACE = r"(?>(?:\s++|//[^\n]*|#[^\n]*|/\*.*?\*/)*)"
_SHORT_SPACE = _SPACE.replace(".*?", ".{0,300}?")  # Any line may be tried as the heading.
HEADING = re.compile(
    rf'(?im)^[ \t]*+(strict\s++)?(di)?graph\b\s*+("[^"\n]*"|[\w.]++)?{_SHORT_SPACE}\{{', re.DOTALL
)
_EDGE = r"--|->|→|——|(?<=\s)[–—](?=\s)"
_WORD = r"[\d.]++[eE][-+]\d++|-?[^\x00-\x2d/:-@\[-^`{-\x7f→]+"  # Letters, digits, _, . and all beyond ASCII.
_TOKEN = re.compile(
    rf'{_SPACE}(?:(?P<edge>{_EDGE})|(?P<word>{_WORD})|"(?P<text>(?>(?:[^"\\]++|\\.)*))"|(?P<mark>.)|$)',
    re.DOTALL,
)
_KEPT = re.compile(  # Strings and comments; and brackets, which can only be part of a name.
    r'("(?>(?:[^"\\]++|\\.)*)"?|(?://|#)[^\r\n]*|/\*.*?(?:\*/|\Z)|[\uff08\uff09])', re.DOTALL
)
_ESCAPE = re.compile(r'\\(["\\])|\\\r?\n')
_KEYWORDS = frozenset(("graph", "digraph", "subgraph", "node", "edge", "strict"))
ID, END = "id", ""


class Token(NamedTuple):
    kind: str  # ID, END, a keyword or a mark.
    text: str
    at: int


def plain_dot(text: str) -> str:
    """In plain characters, but for what stands in quotes."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.isascii():
        text = "".join(part if at % 2 else plain(part) for at, part in enumerate(_KEPT.split(text)))
    return text


def tokens_in(text: str, at: int) -> Iterator[Token]:
    while (match := _TOKEN.match(text, at)) and (kind := match.lastgroup):
        value, start, at = match[kind], match.start(kind), match.end()
        if kind == "word":
            yield Token(value.lower() if value.lower() in _KEYWORDS else ID, value, start)
        elif kind == "text":
            yield Token(ID, _ESCAPE.sub(r"\1", value) if "\\" in value else value, start)
        elif kind == "edge":  # A word processor may have made one character of it.
            yield Token("->" if value in ("->", "→") else "--", value, start)
        elif value == "<":
            at = _end_of_markup(text, start)
            yield Token(ID, re.sub("<[^<>]*>", "", text[start + 1 : at - 1]), start)
        else:
            yield Token(value, value, start)
    yield from itertools.repeat(Token(END, "", len(text.rstrip())))


def _end_of_markup(text: str, start: int) -> int:
    depth = 0
    for bracket in re.compile("[<>]").finditer(text, start):
        depth += 1 if bracket[0] == "<" else -1
        if depth == 0:
            return bracket.end()
    return len(text)
