"""The first pass over typed text, shared by the kinds: comments, labels and line numbers."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.keyboards import plain
from engine.words import InputError, _

MAX_LINE = 20_000
MAX_PROBLEMS = 200_000
PADDING = ' \t,;"'  # What a spreadsheet leaves around a line.
START = r"(?:the )?(?:start|initial)|初始|起始|起[点點]|[开開]始"
GOAL = r"(?:the )?(?:goal|target|final|end)|目[标標]|[终終][点點]"
STATE = r"(?: (?:state|board|position|node|configuration|layout)|[状狀][态態]|[节節][点點])?"

_LABEL = re.compile(r'[\s,;"\'{]*+([^\W\d][\w ()\'-]{0,40}?)(?<! )["\']?\s*+[:=]')
_HEADING = re.compile(
    rf"(?i)[\s#*_=\[(<-]*+((?:{START}|{GOAL}){STATE})(?>(?:[\s\])>.:]|[*_=-]{{2,}}+)*)"
)  # Such as “## Goal”.
_NEXT_END = re.compile(rf"""(?i)[\s,;](?=["']?(?:{START}|{GOAL}){STATE}["']? ?[:=])""")
_COMMENT = re.compile(r"#|```|(?<!\S)//(?= *[^\W\d])")
_START, _GOAL = (re.compile(f"(?:{end}){STATE}(?: [0-9]+)?") for end in (START, GOAL))
_END = re.compile(rf'(?i)[\s,;"]*+((?:{START}|{GOAL}){STATE})[ "]*+(?:[\t,;]|$)')
LIST_MARK = r"^\s*+(?:\(?[0-9]{1,6}[.):]|[•·])\s++"
_LINE = re.compile(r"(?m)^.*")
_NO_CONTENT = re.compile(r'\s*+```|"?sep=."?[\s,;]*+$')
_PIECE = re.compile(r".{1,1000}")


class LineError(InputError):
    """Bad input on a known line."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class on_line:
    """Gives its line to any complaint from within. A class, because readers enter it for every line."""

    def __init__(self, number: int) -> None:
        self._number = number

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, InputError):
            raise LineError(str(error), self._number) from None


class Line(NamedTuple):
    number: int
    text: str
    label: str  # What stood before a colon, or a heading such as "Goal" on a line or in a cell of its own.

    @property
    def starts_start(self) -> bool:
        return bool(_START.fullmatch(self.label))

    @property
    def starts_goal(self) -> bool:
        return bool(_GOAL.fullmatch(self.label))


def line_at(text: str, place: int) -> int:
    return 1 + text.count("\n", 0, place) + text.count("\r", 0, place) - text.count("\r\n", 0, place)


def check_problem_count(count: int) -> None:
    if count > MAX_PROBLEMS:
        raise InputError(_("A file may hold at most {most:,} problems.").format(most=MAX_PROBLEMS))


def numbered(text: str, bounded: bool = False, kept: str = "") -> Iterator[tuple[int, str]]:
    """Each line in plain characters. A code fence and a spreadsheet's “sep=;” count as empty."""
    for number, found in enumerate(_LINE.finditer(plain(text, kept)), 1):
        line = found[0]
        if bounded and len(line) > MAX_LINE:
            raise LineError(_("This line is longer than {most:,} letters.").format(most=MAX_LINE), number)
        yield number, "" if _NO_CONTENT.match(line) else line


def filled_lines(
    text: str, comment: re.Pattern[str], bounded: bool = False, kept: str = ""
) -> Iterator[tuple[int, str]]:
    """Without comments, empty lines and a spreadsheet's padding."""
    for number, line in numbered(text, bounded, kept):
        if content := line and comment.sub("", line.strip(PADDING)).strip(PADDING):
            yield number, content


def lines_of(text: str, bounded: bool = False) -> Iterator[Line]:
    for number, raw in numbered(text, bounded):
        if heading := raw and _HEADING.fullmatch(raw):
            yield Line(number, "", heading[1].casefold())
            continue
        content = _COMMENT.split(raw, 1)[0]
        if not content.isascii():  # In pieces, because ordering a run of accents takes quadratic time.
            content = _PIECE.sub(lambda piece: unicodedata.normalize("NFKC", piece[0]), content)
        if label := _LABEL.match(content) or _END.match(content):
            first, *others = _NEXT_END.split(content[label.end() :])  # As in “Start: B A, Goal: A B”.
            yield Line(number, first.strip(), label[1].casefold())
            for part in others:
                name, rest = re.split("[:=]", part, maxsplit=1)
                yield Line(number, rest.strip(), name.strip(" \"'").casefold())
        else:
            yield Line(number, content, "")
