"""A game that is given as its tree. A state is a node's number, level by level, and MAX moves at the root."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from engine.problems.games.game import NO_EVALUATION, Game, numeral
from engine.problems.games.nesting import MAX_DEPTH, MAX_NODES, Outline, read_outlines
from engine.problems.games.table import Column, Table
from engine.problems.keyboards import plain
from engine.problems.problem import CHANCE, Heuristic, State
from engine.words import N_, InputError, _, quoted, shortened

_LONGEST_TEXT = 200  # Of a node below the root, whose name says which it is.
_MOST_DRAWN = 20  # The values of random leaves run up to here.


@dataclass(frozen=True)
class Nodes:
    """Trees are equal if their texts are."""

    text: str
    table: Table = field(compare=False, repr=False)
    parents: Column = field(compare=False, repr=False)
    begins: Column = field(compare=False, repr=False)  # Where each node's own text does.

    @classmethod
    def of(cls, outline: Outline) -> Self:
        text, depths = "".join(outline.pieces), np.array(outline.depths)
        lengths = np.fromiter(map(len, outline.pieces), np.int64, len(depths))
        begins = lengths.cumsum() - lengths
        begins += np.frombuffer(text.encode(), np.uint8)[begins] == ord(",")
        order = depths.argsort(kind="stable")
        keys = depths[order] * len(depths) + order  # A parent is the last node before, one level up.
        parents = keys.searchsorted(keys - len(depths)) - 1
        first = np.append(0, np.bincount(parents[1:], minlength=len(depths)).cumsum())
        level_starts = np.append(0, np.bincount(depths).cumsum())
        table = Table(level_starts, first, np.arange(1, len(depths)), np.array(outline.values)[order])
        return cls(text, table, parents, begins[order])

    def span(self, node: int) -> slice:
        last, brackets = node, 0
        while self.table.counts[last]:
            last, brackets = int(self.table.first[last + 1]), brackets + 1
        end = self.begins[last] + len(numeral(self.table.results[last])) + brackets
        return slice(int(self.begins[node]), int(end))


def node_name(node: int) -> str:
    """A to Z, then AA, AB and so on."""
    name, rest = "", node + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        name = chr(ord("A") + letter) + name
    return name


@dataclass(frozen=True)
class GameTree(Game):
    """An action is the node that it leads to."""

    kind: ClassVar[str] = "gametree"
    can_shuffle: ClassVar[bool] = True
    is_won_or_lost: ClassVar[bool] = False

    start: int
    nodes: Nodes

    @classmethod
    def read_all(cls, text: str) -> list[Self]:
        return [cls(0, Nodes.of(outline)) for outline in read_outlines(text)]

    @classmethod
    def read(cls, text: str) -> Self:
        first, *others = cls.read_all(text)
        if others:
            raise InputError(_("This is more than one tree; one pair of brackets must hold all of it."))
        return first

    @classmethod
    def at_random(cls, branching: int, depth: int, chance: random.Random) -> Self:
        if depth > MAX_DEPTH or sum(branching**level for level in range(depth + 1)) > MAX_NODES:
            raise InputError(_("A tree may have at most {most:,} nodes.").format(most=MAX_NODES))
        parts = [str(chance.randint(0, _MOST_DRAWN)) for _leaf in range(branching**depth)]
        for _level in range(depth):
            parts = [f"[{','.join(parts[at : at + branching])}]" for at in range(0, len(parts), branching)]
        return cls.read(parts[0])

    @property
    def title(self) -> str:
        return _("Game tree")

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return NO_EVALUATION, Heuristic("mean", N_("mean of the leaves"))

    @property
    def table(self) -> Table:
        return self.nodes.table

    @property
    def states(self) -> Sequence[State]:
        return range(len(self.nodes.parents))

    @cached_property
    def leaves(self) -> Column:
        return np.flatnonzero(self.table.counts == 0)

    def number(self, state: int) -> int:
        return state

    def moves(self, state: int) -> dict[int, State]:
        return {child: child for child in self.table.children(state).tolist()}

    def is_goal(self, state: int) -> bool:
        return not self.table.counts[state]

    def path(self, node: int) -> list[int]:
        """From the root to this node."""
        path = [node]
        while path[-1]:
            path.append(int(self.nodes.parents[path[-1]]))
        return path[::-1]

    def max_moves(self, state: int) -> bool:
        return self.table.level(state) % 2 == 0

    def evaluate(self) -> Column:
        """The mean of the leaves below, to two decimals."""
        sums = np.column_stack((self.table.results, self.table.counts == 0))
        starts = self.table.level_starts
        for low, high in zip(starts[-2:0:-1], starts[:1:-1], strict=True):
            np.add.at(sums, self.nodes.parents[low:high], sums[low:high].copy())
        return np.asarray((sums[:, 0] / sums[:, 1]).round(2))

    def text(self, state: int) -> str:
        if state == 0:
            return self.nodes.text
        return f"{node_name(state)} {self._abridged(state, _LONGEST_TEXT)}"

    def brief(self, state: int) -> str:
        return self._abridged(state, 12)

    def _abridged(self, state: int, most: int) -> str:
        span = self.nodes.span(state)
        return shortened(self.nodes.text[span.start : min(span.stop, span.start + most + 1)], most)

    def action_text(self, action: int) -> str:
        return node_name(action)

    def hint(self, state: int, action: int) -> str:
        return _("Move to {name}.").format(name=node_name(action))

    def refusal(self, state: int, action: int) -> str:
        if self.is_goal(state):
            return _("The game is over.")
        return _("Choose a child of {name}.").format(name=node_name(state))

    def forecast(self, value: float) -> str:
        return _("Best play gives {value}.").format(value=self.value_text(value))

    def with_start(self, text: str) -> Self:
        """A node's name, or another tree."""
        if not (name := re.match(r"\s*([A-Z]{1,5})(?:\s*$| [-\d\[])", plain(text).upper())):
            return self.read(text)
        node = sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(name[1][::-1])) - 1
        if node not in self.states:
            raise InputError(_("The tree has no node {name}.").format(name=quoted(name[1])))
        return self.starting_at(node)

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        """The same shape with other leaves."""
        return self.read(
            re.sub(r"[^\[\],]+", lambda _leaf: str(chance.randint(0, _MOST_DRAWN)), self.nodes.text)
        )

    def reordered(self, best_first: bool) -> Self:
        table = self.table
        targets = table.sorted_targets(table.true_values, best_first).tolist()
        first, values = table.first.tolist(), table.results.tolist()
        pieces, waiting = [], [0]
        while waiting:
            if (node := waiting.pop()) < 0:
                pieces.append("]")
            elif children := targets[first[node] : first[node + 1]]:
                pieces.append("[")
                waiting += [-1, *children[::-1]]
            else:
                pieces.append(numeral(values[node]))
        return self.read(" ".join(pieces))

    def with_value(self, leaf: int, value: float) -> Self:
        return self._spliced(leaf, numeral(value))

    def with_child(self, node: int) -> Self:
        """A leaf hands its value down to its first child. Any later child is a leaf of 0."""
        own = self.nodes.text[self.nodes.span(node)]
        return self._spliced(node, f"[{own}]" if self.is_goal(node) else f"{own[:-1]},0]")

    def without(self, node: int) -> Self:
        """A parent that loses its only child becomes a leaf of the same value."""
        parent = int(self.nodes.parents[node])
        if node == 0 or self.table.counts[0] == node == 1:
            raise InputError(_("The tree needs its root and one move."))
        return (
            self._spliced(node, "")
            if self.table.counts[parent] > 1
            else self.with_value(parent, self.true_value(node))
        )

    def _spliced(self, node: int, text: str) -> Self:
        span = self.nodes.span(node)
        return self.read(self.nodes.text[: span.start] + text + self.nodes.text[span.stop :])
