"""Which state of a problem a text names, if any."""

import re
from contextlib import suppress
from functools import cached_property

from engine.problems.games.game import numeral
from engine.problems.games.grundy import Grundy
from engine.problems.games.tree import GameTree, node_name
from engine.problems.graphs.graph import Graph
from engine.problems.graphs.route import RouteProblem, node_in
from engine.problems.problem import Problem, Puzzle
from engine.problems.reductions.and_or import AndOrGraph
from engine.problems.reductions.reduction import WHOLE, Reduction
from engine.problems.tours.salesman import Salesman
from engine.words import InputError, _, quoted

NODE_NAME = re.compile(r"[Ss][0-9]{1,9}")
_LONGEST_STATE = 2000
_SHORT_NAMES = {"rimnicu vilcea": "Rimnicu"}  # Students copy the textbook's name, which the example shortens.


def loosely(text: str) -> str:
    """Without the case, spaces and punctuation in which two spellings of a state may differ."""
    return " ".join(re.findall(r"-?[\w.]+", text.casefold())) or text


def squeezed(text: str) -> str:
    return "".join(text.split()).casefold()


def can_be_typed(problem: Problem) -> bool:
    """Where not, a state is known only by its printed text."""
    return problem.kind != "python" and type(problem).with_texts is not Problem.with_texts


def subproblem_named(problem: Reduction, text: str) -> int | None:
    if text == problem.node_name(problem.root):
        return problem.root
    with suppress(InputError):
        if (node := problem.node_named(text)) not in (None, WHOLE):
            return node
    return problem.root if squeezed(text) == squeezed(problem.node_name(problem.root)) else None


class Speller:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._known: dict[str, str | None] = {}

    @property
    def graph(self) -> Graph | None:
        """Where states are a graph's names."""
        if isinstance(self.problem, AndOrGraph):
            return self.problem.network.graph
        return self.problem.graph if isinstance(self.problem, RouteProblem) else None

    @cached_property
    def example(self) -> str:
        problem = self.problem
        if isinstance(problem, Reduction):
            return problem.node_name(problem.root)
        return node_name(problem.start) if isinstance(problem, GameTree) else problem.text(problem.start)

    @cached_property
    def most_words(self) -> int:
        """In any spelling of any state."""
        problem = self.problem
        if graph := self.graph:
            return max(_words(text) for name, node in graph.nodes.items() for text in (name, node.label))
        if isinstance(problem, Salesman):
            return sum(map(_words, problem.cities.names)) + _words(self.example)
        if isinstance(problem, Puzzle):
            return 2 * len(problem.start)
        if isinstance(problem, Grundy):
            return sum(problem.start)
        return 9 if problem.kind == "tictactoe" else _words(self.example)

    def refusal(self, text: str) -> InputError:
        try:
            if graph := self.graph:
                node_in(graph, text)  # Its refusal offers the nearest name.
        except InputError as error:
            return error
        message = _("{text} is not a state of this problem; write each like {example}.")
        return InputError(message.format(text=quoted(text), example=quoted(self.example)))

    def state(self, text: str) -> str | None:
        """As it is printed, or a node's name such as S3."""
        if len(text) > max(_LONGEST_STATE, 4 * len(self.example)) and not isinstance(self.problem, Salesman):
            return None
        if text not in self._known:
            self._known[text] = self._read(text)
        return self._known[text]

    def _read(self, text: str) -> str | None:
        problem = self.problem
        if isinstance(problem, RouteProblem):
            node = problem.graph.find(text)
            if node is None and (plain := _SHORT_NAMES.get(text.casefold(), re.sub(" +", " ", text))) != text:
                node = problem.graph.find(plain)
            return None if node is None else problem.text(node)
        if "\n" in text and not (isinstance(problem, Puzzle) or problem.kind == "tictactoe"):
            return None  # Only a board takes several lines.
        if isinstance(problem, Reduction):
            node = subproblem_named(problem, text)
            name = None if node is None else problem.node_name(node)
            return name if name and (self.graph or _words(name) == _words(text)) else None
        if problem.kind == "rewrite" and _words(text) > 1 == _words(self.example):
            return None  # Its own reader would run several strings together.
        if isinstance(problem, GameTree):
            return self._in_tree(problem, text)
        with suppress(InputError):
            if self._belongs(other := problem.with_texts(text, None)):
                return other.text(other.start)
        return text.upper() if NODE_NAME.fullmatch(text) else None

    def _belongs(self, other: Problem) -> bool:
        problem = self.problem
        if isinstance(problem, Salesman) and isinstance(other, Salesman):
            return other.start[0] == problem.start[0]
        if isinstance(problem, Grundy) and isinstance(other, Grundy):
            return sum(other.start) == sum(problem.start)
        if isinstance(problem, Puzzle) and isinstance(other, Puzzle):
            return len(other.start) == len(problem.start) and other.has_pieces_of(problem)
        return True

    def _in_tree(self, tree: GameTree, text: str) -> str | None:
        """A name, which its subtree may follow; or a subtree or a leaf's value, which several may share."""
        if re.match(r"[A-Za-z]", text):
            with suppress(InputError):
                node = tree.with_start(text).start
                if squeezed(text) in map(squeezed, (node_name(node), tree.text(node))):
                    return node_name(node)
            return None
        if text.startswith("["):
            return text if squeezed(text).rstrip("…") in tree.nodes.text else None
        with suppress(ValueError):
            if (value := float(text.replace("−", "-"))) in self._leaf_values:
                return numeral(value)
        return None

    @cached_property
    def _leaf_values(self) -> set[float]:
        assert isinstance(self.problem, GameTree)
        return set(self.problem.table.results[self.problem.leaves].tolist())


def _words(text: str) -> int:
    return len(re.findall(r"[^\s,;|>–—-]+", text))
