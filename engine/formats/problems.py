"""Reads a PROBLEM: a file, else an example's name, else typed text."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.formats import movingai
from engine.formats.documents.document import has_document_name, is_document, read_document
from engine.formats.documents.line import is_line, read_line
from engine.formats.games import asks_for_tree, read_tree_or
from engine.formats.graphs.dot import is_dot, read_dot
from engine.formats.graphs.edge_list import is_likely_edges, is_surely_edges, read_edge_list
from engine.formats.graphs.markup import is_markup, read_markup
from engine.formats.pddl import is_pddl, read_pddl
from engine.formats.productions import is_productions, read_productions
from engine.formats.reductions import is_reductions, read_reductions
from engine.formats.tsplib import is_tsplib, read_tsplib
from engine.problems.blocks.text import read_arrangements, towers_text
from engine.problems.blocks.world import BlocksWorld
from engine.problems.examples import EXAMPLES
from engine.problems.games.tree import GameTree
from engine.problems.lines import LineError, lines_of
from engine.problems.own.guest import Guest
from engine.problems.own.loading import is_program
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem, Puzzle
from engine.problems.tiles.cells import is_cell
from engine.problems.tiles.puzzle import TilePuzzle
from engine.problems.tiles.text import read_boards
from engine.words import InputError, _, closest, in_file, quoted

MAX_BYTES = 64 * 2**20
_LONGEST_STATE = 10_000
_T = TypeVar("_T")
_TILES = re.compile(r"[0-9]|[a-z][0-9]{8}")
_NAMED_GOAL = re.compile(r"(?im)^[ \t]*goal[ \t]*[:=][ \t]*([a-z][a-z _-]+)(?=\r?$)")
_NODE_LIKE = re.compile(r"[0-9]{1,3}|[0-9]{5}|[^\W\d_]+[0-9]{0,3}")
_FILE_LIKE = re.compile(r"[^{<>]*\.[A-Za-z]\w{0,9}")


class Named(NamedTuple):
    name: str
    problem: Problem


def read_problems(
    source: str, start: str | None = None, goal: str | None = None, searches: Sequence[str] = ()
) -> list[Named]:
    problems = _problems_in(source, bool(start and _NODE_LIKE.fullmatch(start)), asks_for_tree(searches))
    if start is not None or goal is not None:
        problems = [problem.with_texts(start, goal) for problem in problems]
    return [Named(source, problem) for problem in problems]


def example_named(source: str) -> str | None:
    name = source.strip().lower()
    return name if name in EXAMPLES and not os.path.isfile(source) else None  # noqa: PTH113


def _problems_in(source: str, names_a_node: bool, wants_tree: bool | None) -> list[Problem]:
    if name := example_named(source):
        return [EXAMPLES[name].build()]
    if os.path.exists(source):  # noqa: PTH110  Path.exists raises on typed text too long for a file's name.
        return read_file(Path(source), names_a_node, wants_tree)
    if is_line(source):
        return [read_line(source).searched_problem()]
    if _FILE_LIKE.fullmatch(source):
        raise InputError(_("There is no file {name}.").format(name=source))
    if re.fullmatch(r"[^\W\d][\w-]{2,}", source.strip()) and not is_cell(source.strip().casefold()):
        if guess := closest(source, EXAMPLES):
            message = _("There is no file or example called {name}; did you mean {guess}?")
        else:
            message = _("There is no file or example called {name}; “searchscope list” shows the examples.")
        raise InputError(message.format(name=quoted(source), guess=guess))
    return read_text(source, names_a_node, wants_tree)


def read_file(path: Path, names_a_node: bool = False, wants_tree: bool | None = None) -> list[Problem]:
    """A .py file is run as a program. No other is."""
    if is_program(path.name):
        return [MirroredProblem.read(Guest(path))]

    def read(text: str) -> list[Problem]:
        if has_document_name(path) or is_document(text):
            return [read_document(text).searched_problem()]
        if movingai.is_scenario(text):
            return list(movingai.read_scenario(text, path, partial(read_with, movingai.read_terrain)))
        return read_text(text, names_a_node, wants_tree)

    return read_with(read, path)


def read_with(reader: Callable[[str], _T], path: Path) -> _T:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise InputError(_("The file is larger than {size} MB.").format(size=MAX_BYTES >> 20))
        return reader(data.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(
            _("{file} cannot be read: {reason}.").format(file=path, reason=error.strerror)
        ) from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _located(LineError(_("This is not UTF-8 text; save it as UTF-8."), line), path) from None
    except InputError as error:
        raise _located(error, path) from None


def _located(error: InputError, path: Path) -> InputError:
    return InputError(in_file(path, error.line if isinstance(error, LineError) else None, error))


def read_text(text: str, names_a_node: bool = False, wants_tree: bool | None = None) -> list[Problem]:
    return read_tree_or(partial(_read_other, text, names_a_node), text, wants_tree)


def _read_other(text: str, names_a_node: bool) -> list[Problem]:
    """Graphs, boards or towers. `names_a_node` says that the start asked for can be no board or towers."""
    if is_pddl(text):
        return list(read_pddl(text))
    if movingai.is_map(text):
        return [movingai.read_map(text)]
    if movingai.is_scenario(text):
        raise InputError(_("Open the scenarios as a file, so that their map can be found."))
    if is_tsplib(text):
        return [read_tsplib(text)]
    if is_markup(text):
        return list(read_markup(text))
    if is_dot(text):
        return list(read_dot(text))
    if is_reductions(text):
        return [read_reductions(text)]
    if is_productions(text):
        return list(read_productions(text))
    if names_a_node or is_surely_edges(text) or is_likely_edges(text):
        return list(read_edge_list(text))
    if _holds_tiles(text[:20_000]):
        named_goal = _NAMED_GOAL.search(text)
        boards = read_boards(_NAMED_GOAL.sub("", text))
        return _paired(
            boards, lambda board: TilePuzzle.of(board, named_goal[1] if named_goal else "blank-last")
        )
    return _paired(read_arrangements(text), BlocksWorld.of, towers_text)


def read_pasted(text: str, present: Problem) -> list[Problem]:
    """A start alone keeps the goal in force, if it has the same pieces."""
    if len(text) > MAX_BYTES:
        raise InputError(_("The text is longer than {size} MB.").format(size=MAX_BYTES >> 20))
    own = _as_own_state(text.strip(), present)
    if own and own.has_pieces_of(present) and own.text(own.start) == text.strip():  # Just as Copy writes it.
        return [own]
    try:
        problems = read_text(text, wants_tree=isinstance(present, GameTree) or None)
    except InputError:
        if own:
            return [own]
        raise
    if not isinstance(present, Puzzle) or is_pddl(text) or any(line.starts_goal for line in lines_of(text)):
        return problems
    return [present.starting_at(one.start) if one.has_pieces_of(present) else one for one in problems]


def _as_own_state(text: str, present: Problem) -> Problem | None:
    with suppress(InputError):
        return present.with_texts(text, None) if len(text) < _LONGEST_STATE else None
    return None


def _holds_tiles(text: str) -> bool:
    """Blocks have names. Tiles have a line that is mostly numbers, whatever their title says."""
    lines = [words for line in lines_of(text) if (words := re.findall(r"[^\W_]+", line.text.casefold()))]
    return not lines or any(
        2 * sum(bool(_TILES.match(word)) for word in words) > len(words) for words in lines
    )


def _paired(
    entries: Sequence[tuple[Any, bool]],
    build: Callable[[Any], Puzzle],
    spell: Callable[[Any], str] | None = None,
) -> list[Problem]:
    spell = spell or (lambda found: (goal := build(found)).text(goal.start))
    starts = [build(found) for found, is_goal in entries if not is_goal]
    goals = [spell(found) for found, is_goal in entries if is_goal]
    if not goals:
        return list(starts)
    if not starts or len(goals) not in (1, len(starts)):
        raise InputError(_("Give one goal for all the starts, or one for each."))
    goals *= len(starts) // len(goals)
    return [start.with_texts(None, goal) for start, goal in zip(starts, goals, strict=True)]
