"""Reads an order of states as people write it."""

import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from engine.problems.games.game import Game
from engine.problems.graphs.route import RouteProblem
from engine.problems.problem import Problem, Puzzle
from engine.words import InputError, _, quoted

MAX_STEPS = 100_000
_LONGEST_STATE = 2000
_LINES = (r"\n\s*\n", r"\n", r";")
_ARROWS = r"-+>|=>|[→⇒>]"
_COMMAS = r",\s", "[,、\uff0c]"
_SEPARATORS = (*_LINES, _ARROWS, r"\t", *_COMMAS, r"\s+", r"[-–—|]")
_COMMENT = re.compile(r"(?m)^[ \t]*#.*$")
_TRIMMINGS = (
    re.compile(r"(?i)^(?:(?:step\s*)?[0-9]+[.):]|[-*•])\s+"),  # A list's number or bullet.
    re.compile(r"^[^\W\d][^:\n]*:\s*"),  # A title.
    re.compile(r"(?<=\w) ?\([^()]*\)$|\.$"),  # Working, as in A(13.4), or a full stop.
)
NODE_NAME = re.compile(r"[Ss][0-9]{1,9}")


def loosely(text: str) -> str:
    """Without the case, spaces and punctuation in which two spellings of a state may differ."""
    return " ".join(re.findall(r"-?[\w.]+", text.casefold())) or text


def can_be_typed(problem: Problem) -> bool:
    """Where not, a state is known only by its printed text."""
    is_foreign = problem.kind in ("python", "tour") or isinstance(problem, Game)
    return not is_foreign and type(problem).with_texts is not Problem.with_texts


def read_order(problem: Problem, texts: Sequence[str]) -> list[str]:
    """Each state as it is printed, or a node's name such as S3. A text may hold many."""
    if sum(map(len, texts)) > 100 * MAX_STEPS:
        raise _too_long()
    reader = _Reader(problem)
    order = [state for text in texts for state in reader.states(_COMMENT.sub("", text.replace("\r", "")))]
    if len(order) > MAX_STEPS:
        raise _too_long()
    if not order:
        raise InputError(_("The order names no state."))
    return order


def _too_long() -> InputError:
    return InputError(_("An order may have at most {most:,} steps.").format(most=MAX_STEPS))


class _Reader:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._known: dict[str, str | None] = {}

    def states(self, text: str) -> list[str]:
        if not can_be_typed(self._problem):
            separators: tuple[str, ...] = (
                _LINES if self._problem.kind == "tour" else (*_LINES, _ARROWS, *_COMMAS)
            )
            if self._problem.kind == "gametree":
                separators = (*separators, r"\s+(?=[A-Za-z])")  # A name may have its subtree after it.
            return [part.strip() for part in _pieces(text, "|".join(separators)) if part.strip()]
        parts = self._split(text, 0)
        if strange := next((part for part, state in parts if state is None), None):
            if isinstance(self._problem, RouteProblem):
                self._problem.with_texts(strange, None)  # Its refusal offers the nearest name.
            message = _("{text} is not a state of this problem; write each like {example}.")
            example = quoted(self._problem.text(self._problem.start))
            raise InputError(message.format(text=quoted(strange), example=example))
        return [state for _part, state in parts if state is not None]

    def _split(self, written: str, level: int) -> list[tuple[str, str | None]]:
        """By the coarsest separators that leave states. Each part comes with its state, if it is one."""
        for text in _trimmed(written):
            if not text:
                return []
            if state := self._state(text):
                return [(text, state)]
        for place in range(level, len(_SEPARATORS)):
            if len(pieces := _pieces(text, _SEPARATORS[place])) > 1:
                parts = [part for piece in pieces for part in self._split(piece, place + 1)]
                if _SEPARATORS[place] in _COMMAS and not all(state for _part, state in parts):
                    spaced = self._split(text, place + 1)  # The commas may be within states: 3,4 3,5.
                    parts = spaced if all(state for _part, state in spaced) else parts
                return parts if not parts or any(state for _part, state in parts) else [(text, None)]
        if isinstance(self._problem, RouteProblem) and all(map(self._state, text)):  # As in SADG.
            return [(letter, self._state(letter)) for letter in text]
        return [(text, None)]

    def _state(self, text: str) -> str | None:
        if len(text) > max(_LONGEST_STATE, 4 * len(self._example)):
            return None
        if text not in self._known:
            self._known[text] = self._read(text)
        return self._known[text]

    @cached_property
    def _example(self) -> str:
        return self._problem.text(self._problem.start)

    def _read(self, text: str) -> str | None:
        problem = self._problem
        if isinstance(problem, RouteProblem):
            node = problem.graph.find(text)
            return None if node is None else problem.text(node)
        if "\n" in text and not isinstance(problem, Puzzle):  # Only a board takes several lines.
            return None
        try:
            other = problem.with_texts(text, None)
            if not isinstance(problem, Puzzle) or other.has_pieces_of(problem):
                return other.text(other.start)
        except InputError:
            pass
        return text.upper() if NODE_NAME.fullmatch(text) else None


def _pieces(text: str, separator: str) -> list[str]:
    """A separator counts only outside the brackets of its line."""
    masked, depth = [], 0
    for part in re.split(r"([()\[\]\n])", text):
        depth = 0 if part == "\n" else max(depth + (part in ("(", "[")) - (part in (")", "]")), 0)
        masked.append("_" * len(part) if depth else part)
    gaps = itertools.islice(re.finditer(separator, "".join(masked)), 4 * MAX_STEPS)
    ends = [0, *(end for gap in gaps for end in gap.span()), len(text)]
    if len(ends) > 8 * MAX_STEPS:
        raise _too_long()
    return [text[start:end] for start, end in zip(ends[::2], ends[1::2], strict=True)]


def _trimmed(text: str) -> Iterator[str]:
    """As it is, and then with less and less of what may surround a state."""
    yield (text := text.strip())
    for trimming in _TRIMMINGS:
        yield (text := trimming.sub("", text).strip())
    if _is_wrapped(text):
        yield text[1:-1].strip()


def _is_wrapped(text: str) -> bool:
    """In one pair of brackets or quotes, as against a list of states that each have their own."""
    return (
        len(text) > 1 and text[0] + text[-1] in ("[]", "()", "{}", '""', "''") and text[0] not in text[1:-1]
    )
