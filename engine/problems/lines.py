"""The first pass over typed text, shared by the kinds: comments, labels and line numbers."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.words import InputError

_LABEL = re.compile(r"\s*([^\W\d][\w ()'-]{0,40}?)\s*[:=]")
_GOAL = re.compile(r"(the )?(goal|target|final|end)( (state|board|position))?|目標(狀態)?|目标(状态)?")
_START = re.compile(r"(the )?(start|initial)( (state|board|position))?|初始(狀態|状态)?")


class LineError(InputError):
    """Bad input on a known line."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class Line(NamedTuple):
    number: int
    text: str
    label: str  # What stood before a colon, or a heading such as "Goal" on a line of its own.

    @property
    def starts_goal(self) -> bool:
        return bool(_GOAL.fullmatch(self.label))


def lines_of(text: str) -> Iterator[Line]:
    for number, raw in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        content = raw.partition("#")[0].partition("```")[0].replace("\ufeff", "").replace("、", ",")
        heading = content.strip(' \t,;"').casefold()
        if _GOAL.fullmatch(heading) or _START.fullmatch(heading):
            yield Line(number, "", heading)
        elif label := _LABEL.match(content):
            yield Line(number, content[label.end() :].strip(), label[1].casefold())
        else:
            yield Line(number, content, "")
