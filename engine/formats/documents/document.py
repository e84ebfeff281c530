"""A document as text. Reading one runs nothing and opens no other file."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from engine.formats.documents.fields import Fields, damaged, table_text
from engine.formats.documents.moves import followed
from engine.formats.documents.records import Record, problem_of
from engine.problems.examples import EXAMPLES
from engine.problems.lines import LineError
from engine.problems.own.loading import is_program
from engine.problems.problem import Problem
from engine.search.spec import Spec
from engine.words import InputError, _, listed

VERSION = 1
SUFFIX = ".searchscope"
PYTHON = "python"
MOST_MOVES = 1_000_000
_VERSION = re.compile(r"(?m)^[ \t]*searchscope[ \t]*=[ \t]*([0-9]{1,9})\b")
_SIDES = {"max": True, "min": False, "neither": None}

Gestures = tuple[tuple[str, ...], ...]


class Seat(NamedTuple):
    """How the engine plays a game."""

    plays_max: bool | None
    depth: int | None
    evaluation: str


class Setting(NamedTuple):
    """All of a document that needs no problem to be understood."""

    lanes: tuple[Spec, ...]
    step: int = 0
    limit: int | None = None
    search_anyway: bool = False
    pseudocode: bool = False
    ghosts: bool = False
    seat: Seat | None = None
    undone: int = 0  # How many of the last moves have been taken back.
    seconds: int = 0


def refuse_to_run(files: Sequence[str]) -> NoReturn:
    message = _("This document would run {files}. Only the window opens it, after asking you.")
    raise InputError(message.format(files=listed(files)))


class Document(NamedTuple):
    setting: Setting
    problem: Record | None  # None for the example itself.
    example: str = ""  # It gives the title, in the reader's language.
    title: str = ""
    moves: Gestures = ()
    searched_after: tuple[str, ...] | None = None  # The moves to the lanes' start, if not to the board.

    @property
    def problem_file(self) -> str | None:
        return self.problem["file"] if self.problem and self.problem.get("kind") == PYTHON else None

    @property
    def programs(self) -> list[str]:
        """The files that would run as programs."""
        named = [self.problem_file or "", *(spec.program or "" for spec in self.setting.lanes)]
        return list(dict.fromkeys(filter(is_program, named)))

    def with_usual_lanes(self) -> "Document":
        return self._replace(setting=self.setting._replace(lanes=()))

    @property
    def moves_to_lanes(self) -> tuple[str, ...]:
        made = self.moves[: len(self.moves) - self.setting.undone]
        played = tuple(move for gesture in made for move in gesture)
        return played if self.searched_after is None else self.searched_after

    def built_problem(self) -> Problem:
        if self.problem_file:
            refuse_to_run([self.problem_file])
        return problem_of(self.problem) if self.problem else EXAMPLES[self.example].build()

    def searched_problem(self) -> Problem:
        problem = self.built_problem()
        states = [state for _action, state in followed(problem, self.moves_to_lanes)]
        return problem.starting_at(states[-1]) if states else problem


def is_document(text: str) -> bool:
    return bool(_VERSION.search(text, 0, 2000))


def has_document_name(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def document_text(document: Document) -> str:
    """The problem comes last, so that a file that is cut short cannot pass for a whole one."""
    return head_text(document) + problem_text(document)


def problem_text(document: Document) -> str:
    return "\n[problem]\n" + table_text(document.problem) if document.problem else ""


def head_text(document: Document) -> str:
    setting, seat = document.setting, document.setting.seat
    unless_empty = {
        "example": document.example,
        "title": document.title,
        "lanes": list(map(str, setting.lanes)),
        "step": setting.step,
        "search_anyway": setting.search_anyway,
        "pseudocode": setting.pseudocode,
        "ghosts": setting.ghosts,
        "moves": [gesture[0] if len(gesture) == 1 else gesture for gesture in document.moves],
        "undone": setting.undone,
        "seconds": setting.seconds,
    }
    head = {"searchscope": VERSION} | {key: value for key, value in unless_empty.items() if value}
    parts = [table_text(head | {"limit": setting.limit, "searched_after": document.searched_after})]
    if seat:
        side = next(name for name, plays_max in _SIDES.items() if plays_max is seat.plays_max)
        parts.append("[engine]\n" + table_text({"plays": side, "depth": seat.depth, "h": seat.evaluation}))
    return "\n".join(parts)


def read_document(text: str, may_be_brief: bool = False) -> Document:
    """In a brief one, an example's name may stand for its problem."""
    fields = Fields(_table(text))
    fields.take("searchscope", int)
    moves = _gestures(fields.optional("moves", list) or [])
    setting = Setting(
        tuple(map(Spec.read, fields.texts("lanes") or ())),
        fields.optional("step", int) or 0,
        fields.optional("limit", int),
        search_anyway=bool(fields.optional("search_anyway", bool)),
        pseudocode=bool(fields.optional("pseudocode", bool)),
        ghosts=bool(fields.optional("ghosts", bool)),
        seat=_seat(fields.optional("engine", dict)),
        undone=fields.optional("undone", int) or 0,
        seconds=fields.optional("seconds", int) or 0,
    )
    example, title = fields.optional("example", str) or "", fields.optional("title", str) or ""
    is_brief = may_be_brief and example in EXAMPLES
    problem = fields.optional("problem", dict) if is_brief else fields.take("problem", dict)
    searched_after = fields.texts("searched_after")
    fields.finish()
    if setting.undone > len(moves):
        raise damaged("undone")
    if problem is not None and Fields(problem).take("kind", str) == PYTHON:
        _check_program(Fields(problem))
    example = example if example in EXAMPLES else ""
    return Document(
        setting, problem, example, title, moves, None if searched_after is None else tuple(searched_after)
    )


def _table(text: str) -> dict[str, Any]:
    if not (version := _VERSION.search(text, 0, 2000)) or int(version[1]) < 1:
        raise InputError(_("This is not a Searchscope document, or its beginning is lost."))
    if int(version[1]) > VERSION:
        message = _("A newer Searchscope wrote this, in format {theirs}; this one reads up to {ours}.")
        raise InputError(message.format(theirs=version[1], ours=VERSION))
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at line (\d+)", str(error))
        if not place:
            raise InputError(_("The document is damaged or cut short.")) from None
        raise LineError(_("The document is damaged here."), int(place[1])) from None


def _gestures(items: list[Any]) -> Gestures:
    gestures = tuple(tuple(item) if isinstance(item, list) else (item,) for item in items)
    if not all(gesture and all(isinstance(move, str) for move in gesture) for gesture in gestures):
        raise damaged("moves")
    if sum(map(len, gestures)) > MOST_MOVES:
        raise InputError(_("A document may hold at most {most:,} moves.").format(most=MOST_MOVES))
    return gestures


def _seat(table: dict[str, Any] | None) -> Seat | None:
    if table is None:
        return None
    fields = Fields(table)
    if (side := fields.take("plays", str)) not in _SIDES:
        raise damaged("plays")
    seat = Seat(_SIDES[side], fields.optional("depth", int) or None, fields.take("h", str))
    fields.finish()
    return seat


def _check_program(fields: Fields) -> None:
    fields.take("kind", str)
    fields.optional("start", str)
    if not is_program(fields.take("file", str)):
        raise damaged("file")
    fields.finish()
