"""Reads game trees that are written as nested lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.problems.games.game import numeral
from engine.problems.keyboards import plain
from engine.problems.lines import LineError, line_at, lines_of, on_line
from engine.words import InputError, _, quoted

MAX_DEPTH = 500
MAX_NODES = 1_000_000
MAX_TREES = 10_000
_DIGITS = 15  # A float tells apart all numbers of this length.
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(r"""[\[\](){}]|[^\[\](){}\s,;|"']+""")
_NUMBER = re.compile(r"[+-]?(\d++\.?\d*+|\.\d++)(e[+-]?\d{1,3})?", re.IGNORECASE)
_OPENING = re.compile(r"""[\s,;"']*[\[({]""")
_BEGINNING = re.compile(r"""[\s,;"']*[\[({][\s,;"'\[({\])}]*+(?:$|[-+.]*\d)""")
_MOST_TITLE_LINES = 5


@dataclass
class Outline:
    """A tree's nodes in the order of its text, and that text in its one spelling."""

    depths: list[int] = field(default_factory=list)
    values: list[float] = field(default_factory=list)  # 0 for a node with children.
    pieces: list[str] = field(default_factory=list)


def body_of(text: str) -> Iterator[tuple[int, str]]:
    """The numbered lines, without comments or titles."""
    titles, has_begun = 0, False
    for line in lines_of(text):
        content = line.text.partition("//")[0]
        has_begun = has_begun or bool(_OPENING.match(content) and not re.match(r"\W*[^\W\d]", content))
        if has_begun or titles >= _MOST_TITLE_LINES or not re.search(r"[^\W\d]", content):
            yield line.number, content
        else:
            titles += 1


def looks_nested(text: str) -> bool:
    """Whether brackets open it, and then a number."""
    return bool(_BEGINNING.match(" ".join(content for _number, content in body_of(text[:20_000])) + " "))


def read_value(word: str) -> float:
    if word.isascii() and word.isdecimal() and len(word) <= _DIGITS:
        if len(word) == 3 and word[0] == "0":
            message = _("{text} looks like the end of a larger number; write thousands without a comma.")
            raise InputError(message.format(text=quoted(word)))
        return float(word)
    match = _NUMBER.fullmatch(typed := plain(word))
    if not match:
        raise InputError(_("{text} is not a number.").format(text=quoted(word)))
    value, digits = float(typed), len(match[1].replace(".", "").strip("0"))
    if digits > _DIGITS or (digits and not 10.0**-_DIGITS <= abs(value) < 10.0**_DIGITS):
        message = _("{text} has too many digits; a leaf's value may have {most}.")
        raise InputError(message.format(text=quoted(word), most=_DIGITS))
    return value


def _check_size(nodes: int, trees: int) -> None:
    if nodes > MAX_NODES or trees > MAX_TREES:
        message = _("There may be at most {nodes:,} nodes, in at most {trees:,} trees.")
        raise InputError(message.format(nodes=MAX_NODES, trees=MAX_TREES))


def read_outlines(text: str) -> list[Outline]:
    """Each tree begins on a line of its own."""
    text = plain(text)
    _check_size(text.count(",") // 2, 1)  # Far too much is refused without reading any.
    if re.search(r"\d *; *[-+]?\d", text) and (mixed := re.search(r"\d[, ] *[-+]?[\d.]++ *; *[-+]?\d", text)):
        message = _(
            "Semicolons are mixed with other separators; give each node brackets, and decimals a point."
        )
        raise LineError(message, line_at(text, mixed.start()))
    reader, last = _Reader(), 1
    for number, content in body_of(text):
        if content:
            with on_line(last := number):
                reader.read_line(content)
    with on_line(last):
        return reader.finished()


class _Reader:
    def __init__(self) -> None:
        self._outlines: list[Outline] = []
        self._closers: list[str] = []
        self._nodes = 0

    def read_line(self, content: str) -> None:
        has_ended = False
        for match in _TOKEN.finditer(content):
            token = match[0]
            if token in "])}":
                self._close(token)
                has_ended = not self._closers
            elif has_ended and token == ".":
                continue
            elif has_ended or not (self._closers or token in _CLOSERS):
                message = _("{text} stands outside the tree; one pair of brackets must hold all of it.")
                raise InputError(message.format(text=quoted(token)))
            else:
                self._add(token)

    def _add(self, token: str) -> None:
        closers = self._closers
        if not closers:
            self._outlines.append(Outline())
        self._nodes += 1
        _check_size(self._nodes, len(self._outlines))
        outline = self._outlines[-1]
        comma = "," if closers and outline.pieces[-1][-1] != "[" else ""
        outline.depths.append(len(closers))
        if token in _CLOSERS:
            closers.append(_CLOSERS[token])
            if len(closers) > MAX_DEPTH:
                raise InputError(_("The tree is nested more than {most} deep.").format(most=MAX_DEPTH))
            outline.values.append(0.0)
            outline.pieces.append(comma + "[")
        else:
            outline.values.append(value := read_value(token))
            outline.pieces.append(comma + numeral(value))

    def _close(self, token: str) -> None:
        if not self._closers or self._closers.pop() != token:
            raise InputError(_("The bracket {text} matches no opening one.").format(text=quoted(token)))
        pieces = self._outlines[-1].pieces
        if pieces[-1][-1] == "[":
            raise InputError(_("A pair of brackets is empty; a node needs a value or children."))
        pieces[-1] += "]"

    def finished(self) -> list[Outline]:
        if self._closers:
            raise InputError(_("The tree ends before all its brackets are closed."))
        if not self._outlines:
            raise InputError(_("Write a tree as nested lists, as in [[3,12,8],[2,4,6]]."))
        return self._outlines
