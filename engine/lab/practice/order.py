"""Reads an order of states as people write it."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.lab.practice.spelling import Speller, can_be_typed
from engine.problems.problem import Problem, Puzzle
from engine.progress import Progress, report
from engine.words import InputError, _

MAX_STEPS = 100_000
_LINES = (r"\n\s*\n", r"\n", "[;\uff1b]")
_ARROWS = r"-+>|=+>|[→⇒⟶➔>]"
_COMMAS = r",\s", "[,、\uff0c]"
_SPACES = r"\s+"
_DASHES = r"[-–—|]"
_SEPARATORS = (*_LINES, _ARROWS, r"\t", *_COMMAS, _SPACES, _DASHES)
_IN_TREES = (
    *_SEPARATORS[:-2],
    r"\s+(?=[A-Za-z])",
    *_SEPARATORS[-2:],
)  # A name may have its subtree after it.
_ANY_GAP = rf"(?:{_ARROWS}|{_COMMAS[1]}|{_LINES[2]}|\s|(?<=\s){_DASHES}(?=\s)|(?<=\w){_DASHES})+"
_EXTRA_WORDS = 3  # Around a state, as in: step 2. A (13.4)
_MOST_GUESSES = 200_000
_WRAPPINGS = ("[]", "()", "{}", '""', "''", "“”", "\u2018\u2019", "«»", "「」")
_COMMENT = re.compile(r"(?m)^[ \t]*#.*$")
_LAST_TUPLE = re.compile(r"\([^(),]*,[^()]*\)$")
_TRIMMINGS = (
    re.compile(r"(?i)^(?:(?:step\s*)?[0-9]+[.):]|[-*•])\s+"),  # A list's number or bullet.
    re.compile(r"^[^\W\d][^:\n]*:\s*"),  # A title.
    re.compile(r"(?<=\w) ?\([^()]*\)$|\.$"),  # Working, as in A(13.4), or a full stop.
)


class _Part(NamedTuple):
    text: str
    state: str | None


def read_order(problem: Problem, texts: Sequence[str]) -> list[str]:
    """Each state as it is printed, or a node's name such as S3. A text may hold many, or a part of one."""
    if sum(map(len, texts)) > 100 * MAX_STEPS:
        raise _too_long()
    texts = [_COMMENT.sub("", text.replace("\r", "")) for text in texts]
    order = _Reader(problem).states(texts) if can_be_typed(problem) else _as_written(texts)
    if len(order) > MAX_STEPS:
        raise _too_long()
    if not order:
        raise InputError(_("The order names no state."))
    return order


def _too_long() -> InputError:
    return InputError(_("An order may have at most {most:,} steps.").format(most=MAX_STEPS))


def _as_written(texts: Sequence[str]) -> list[str]:
    if not all(text.count("(") + text.count("[") == text.count(")") + text.count("]") for text in texts):
        texts = [" ".join(texts)]  # A shell has parted a state at its spaces.
    separator = "|".join((*_LINES, _ARROWS, *_COMMAS, r"(?<=[)\]])\s+"))
    return [part.strip() for text in texts for part in _pieces(text, separator) if part.strip()]


def _understood(parts: list[_Part]) -> float:
    """How many letters are read before the first part that is no state; infinity if there is none."""
    letters = 0
    for text, state in parts:
        if state is None:
            return letters
        letters += sum(map(str.isalnum, text))
    return math.inf


class _Reader:
    def __init__(self, problem: Problem) -> None:
        self._speller = Speller(problem)
        self._separators = _IN_TREES if problem.kind == "gametree" else _SEPARATORS
        self._guesses = 0

    def states(self, texts: Sequence[str]) -> list[str]:
        parts = [part for text in texts for part in self._split(text, 0)]
        if (
            len(texts) > 1 and _understood(parts) < math.inf
        ):  # A shell may have parted states at their spaces.
            parts = max(parts, self._split(" ".join(texts), 0), key=_understood)
        if strange := next((text for text, state in parts if state is None), None):
            raise self._speller.refusal(strange)
        return [state for _text, state in parts if state is not None]

    def _whole(self, written: str) -> list[_Part] | None:
        """One state, or nothing but a title or a number."""
        for text in self._trimmed(written):
            if not text:
                return []
            if state := self._speller.state(text):
                return [_Part(text, state)]
        return None

    def _trimmed(self, text: str) -> Iterator[str]:
        """As it is, and then with less and less of what may surround a state."""
        yield (text := text.strip())
        last = _LAST_TUPLE.search(text)
        ends_in_state = last and self._speller.state(last[0])  # It would pass for working.
        for trimming in _TRIMMINGS[:-1] if ends_in_state else _TRIMMINGS:
            yield (text := trimming.sub("", text).strip())
        if _is_wrapped(text):
            yield text[1:-1].strip()

    def _split(self, written: str, level: int) -> list[_Part]:
        """By the coarsest separators that leave states."""
        report(Progress(_("Reading the order…")))
        if (whole := self._whole(written)) is not None:
            return whole
        *_fuller, text = self._trimmed(written)
        if self._speller.problem.kind == "tictactoe" and not _is_wrapped(written.strip()):
            text = written.strip()  # A last dot is a square.
        for place in range(level, len(self._separators)):
            if len(pieces := _pieces(text, self._separators[place])) > 1:
                parts = [part for piece in pieces for part in self._split(piece, place + 1)]
                if (
                    self._separators[place] == _SPACES
                    and self._speller.graph
                    and self._speller.most_words > 1
                ):
                    parts = max(self._regrouped(text), parts, key=_understood)  # New York, even beside York.
                elif _understood(parts) < math.inf:
                    parts = max(parts, self._regrouped(text), key=_understood)
                return parts if not parts or any(state for _text, state in parts) else [_Part(text, None)]
        if self._speller.graph and all(map(self._speller.state, text)):  # As in SADG.
            return [_Part(letter, self._speller.state(letter)) for letter in text]
        return [_Part(text, None)]

    def _regrouped(self, text: str) -> list[_Part]:
        """For states that hold the very separators that part them. Words are joined into the longest states
        that leave the rest readable; failing that, as far as any reading gets."""
        words = [span for span in _spans(text, _ANY_GAP) if span[0] < span[1]]
        came: dict[int, tuple[int, list[_Part]]] = {0: (0, [])}  # To each word: from which, and over what.
        trail = [(0, self._sizes(0))]
        while trail and len(words) not in came and self._guesses < _MOST_GUESSES:
            first, sizes = trail[-1]
            if not (size := next(sizes, 0)):
                trail.pop()
            elif (end := first + size) <= len(words) and end not in came:
                self._guesses += 1
                report(Progress(_("Reading the order…"), first / len(words)))
                if (parts := self._whole(text[words[first][0] : words[end - 1][1]])) is not None:
                    came[end] = first, parts
                    trail.append((end, self._sizes(size)))
        end = max(came)
        backward = [
            _Part(text[start : stop if self._speller.graph else None], None)
            for start, stop in words[end : end + 1]
        ]
        while end:
            end, parts = came[end]
            backward += parts
        return backward[::-1]

    def _sizes(self, last: int) -> Iterator[int]:
        """In words. A board has one reading, which is likely to be as long as the last board's."""
        likely = [last] * (last > 0 and isinstance(self._speller.problem, Puzzle))
        return itertools.chain(likely, range(self._speller.most_words + _EXTRA_WORDS, 0, -1))


def _pieces(text: str, separator: str) -> list[str]:
    return [text[start:end] for start, end in _spans(text, separator)]


def _spans(text: str, separator: str) -> list[tuple[int, int]]:
    """A separator counts only outside the brackets of its line."""
    masked, depth = [], 0
    for part in re.split(r"([()\[\]\n])", text):
        depth = 0 if part == "\n" else max(depth + (part in ("(", "[")) - (part in (")", "]")), 0)
        masked.append("_" * len(part) if depth else part)
    gaps = itertools.islice(re.finditer(separator, "".join(masked)), 4 * MAX_STEPS)
    ends = [0, *(end for gap in gaps for end in gap.span()), len(text)]
    if len(ends) > 8 * MAX_STEPS:
        raise _too_long()
    return list(zip(ends[::2], ends[1::2], strict=True))


def _is_wrapped(text: str) -> bool:
    """In one pair of brackets or quotes, as against a list of states that each have their own."""
    return len(text) > 1 and text[0] + text[-1] in _WRAPPINGS and text[0] not in text[1:-1]
