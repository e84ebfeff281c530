"""Reads a PROBLEM: a file, else an example's name, else typed text."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.files import exists, is_file
from engine.formats import movingai
from engine.formats.coordinates import has_coordinates, read_tour
from engine.formats.documents.document import has_document_name, is_document, read_document
from engine.formats.documents.line import is_line, read_line
from engine.formats.games import asks_for_tree, read_tree_or
from engine.formats.graphs.dot import is_dot, read_dot
from engine.formats.graphs.edge_lines import is_likely_edges, is_surely_edges
from engine.formats.graphs.edge_list import read_edge_list
from engine.formats.graphs.markup import is_markup, read_markup
from engine.formats.pddl import is_pddl, read_pddl
from engine.formats.productions import is_productions, read_productions
from engine.formats.puzzles import read_puzzles
from engine.formats.reductions import is_reductions, read_reductions
from engine.formats.text_files import check_file, check_text, read_with
from engine.formats.tsplib import is_tsplib, read_tsplib
from engine.problems.examples import EXAMPLES
from engine.problems.games.tree import GameTree
from engine.problems.keyboards import name_key, plain
from engine.problems.lines import PADDING, lines_of
from engine.problems.own.guest import Guest
from engine.problems.own.loading import is_program
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem, Puzzle
from engine.problems.tiles.cells import is_cell
from engine.words import InputError, _, closest, quoted

_LONGEST_STATE = 10_000
_EXPECTED = {
    ".tsp": ("TSPLIB", "EDGE_WEIGHT_TYPE"),
    ".pddl": ("PDDL", "(define"),
    ".map": ("MovingAI", "type octile"),
    ".scen": ("MovingAI", "version 1"),
    **dict.fromkeys((".dot", ".gv"), ("DOT", "graph {")),
    **dict.fromkeys((".graphml", ".xml"), ("GraphML", "<graphml>")),
}
_NODE_LIKE = re.compile(r"[0-9]{1,3}|[0-9]{5}|[^\W\d_]+[0-9]{0,3}")
_FILE_LIKE = re.compile(r"[^{<>\n\r]*\.[A-Za-z]\w{0,9}")


class Named(NamedTuple):
    name: str
    problem: Problem


def read_problems(
    source: str, start: str | None = None, goal: str | None = None, searches: Sequence[str] = ()
) -> list[Named]:
    problems = _problems_in(
        source, bool(start and _NODE_LIKE.fullmatch(plain(start).strip())), asks_for_tree(searches)
    )
    if start is not None or goal is not None:
        problems = [problem.with_texts(start, goal) for problem in problems]
    return [Named(source, problem) for problem in problems]


def example_named(source: str) -> str | None:
    name = name_key(source)
    return name if name in EXAMPLES and not is_file(source) else None


def _problems_in(source: str, names_a_node: bool, wants_tree: bool | None) -> list[Problem]:
    if name := example_named(source):
        return [EXAMPLES[name].build()]
    if exists(source):
        return read_file(Path(source), names_a_node, wants_tree)
    if is_line(source):
        return [read_line(source).searched_problem()]
    if _FILE_LIKE.fullmatch(source):
        raise InputError(_("There is no file {name}.").format(name=source))
    if re.fullmatch(r"[^\W\d][\w-]{2,}", word := name_key(source)) and not is_cell(word):
        if guess := closest(word, EXAMPLES):
            message = _("There is no file or example called {name}; did you mean {guess}?")
        else:
            message = _("There is no file or example called {name}; “searchscope list” shows the examples.")
        raise InputError(message.format(name=quoted(source), guess=guess))
    return read_text(source, names_a_node, wants_tree)


def read_file(path: Path, names_a_node: bool = False, wants_tree: bool | None = None) -> list[Problem]:
    """A .py file is run as a program. No other is."""
    if is_program(path.name):
        check_file(path)
        return [MirroredProblem.read(Guest(path))]

    def read(text: str) -> list[Problem]:
        if has_document_name(path) or is_document(text):
            return [read_document(text).searched_problem()]
        if not plain(text).strip(PADDING + "\n"):
            raise InputError(_("The file is empty."))
        if movingai.is_scenario(text):
            return list(movingai.read_scenario(text, path, partial(read_with, movingai.read_terrain)))
        return _read(text, names_a_node, wants_tree, path.suffix.lower())

    return read_with(read, path)


def read_text(text: str, names_a_node: bool = False, wants_tree: bool | None = None) -> list[Problem]:
    return _read(text, names_a_node, wants_tree, "")


def _read(typed: str, names_a_node: bool, wants_tree: bool | None, suffix: str) -> list[Problem]:
    check_text(typed)
    text = plain(typed)
    return read_tree_or(partial(_read_other, typed, text, names_a_node, suffix), text, wants_tree)


def _read_other(typed: str, text: str, names_a_node: bool, suffix: str) -> list[Problem]:
    """`text` is `typed` in plain characters; XML, DOT and productions keep some as they were.

    `names_a_node` says that the start asked for can be no board or towers.
    """
    if is_markup(typed):
        return list(read_markup(typed))
    if is_pddl(text):
        return list(read_pddl(text))
    if movingai.is_map(text):
        return [movingai.read_map(text)]
    if movingai.is_scenario(text):
        raise InputError(_("Open the scenarios as a file, so that their map can be found."))
    if is_tsplib(text):
        return [read_tsplib(text)]
    if is_dot(text):
        return list(read_dot(typed))
    if is_reductions(text):
        return [read_reductions(text)]
    if is_productions(text):
        return list(read_productions(typed))
    if is_surely_edges(text):
        return list(read_edge_list(text))
    try:
        return list(read_edge_list(text)) if names_a_node or is_likely_edges(text) else read_puzzles(text)
    except InputError:
        if has_coordinates(text):
            return [read_tour(text)]
        if suffix not in _EXPECTED:
            raise
    name, sign = _EXPECTED[suffix]  # The name says what was meant, and a complaint about tiles would mislead.
    raise InputError(_("This is not a {format} file: it has no “{sign}”.").format(format=name, sign=sign))


def read_pasted(text: str, present: Problem) -> list[Problem]:
    """A start alone keeps the goal in force, if it has the same pieces."""
    check_text(text)
    own = _as_own_state(text.strip(), present)
    if own and own.has_pieces_of(present) and own.text(own.start) == text.strip():  # Just as Copy writes it.
        return [own]
    try:
        problems = read_text(text, wants_tree=isinstance(present, GameTree) or None)
    except InputError:
        if own:
            return [own]
        raise
    if (
        not isinstance(present, Puzzle)
        or is_pddl(plain(text))
        or any(line.starts_goal for line in lines_of(text))
    ):
        return problems
    return [present.starting_at(one.start) if one.has_pieces_of(present) else one for one in problems]


def _as_own_state(text: str, present: Problem) -> Problem | None:
    with suppress(InputError):
        return present.with_texts(text, None) if len(text) < _LONGEST_STATE else None
    return None
