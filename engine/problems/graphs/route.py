"""Finding a route through a graph, from one node to any of several."""

import dataclasses
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar, Self

import numpy as np

from engine.native.kernels import Array
from engine.problems.graphs.graph import Graph, distances
from engine.problems.graphs.placing import places
from engine.problems.graphs.rules import GraphRules
from engine.problems.keyboards import plain
from engine.problems.problem import ZERO, Heuristic, Problem
from engine.words import N_, InputError, _, closest, ngettext, quoted

GIVEN, STRAIGHT_LINE = "given", "straight-line"
_MOST_GOALS_FOR_LINES = 50


@dataclass(frozen=True)
class RouteProblem(Problem):
    kind: ClassVar[str] = "graph"
    counts_moves: ClassVar[bool] = False
    names_states: ClassVar[bool] = True

    start: int
    goals: frozenset[int]
    graph: Graph
    h_goals: frozenset[int] = frozenset()  # The goals that the nodes' h was written for, if that is known.
    guessed: frozenset[str] = frozenset()  # "start" and "goal", where the source named none.

    @classmethod
    def of(cls, graph: Graph, start: str | None, goals: Iterable[str]) -> Self:
        """Without a start or goal, nodes called S and G serve; else the first and last are a guess."""
        if not graph.nodes:
            raise InputError(_("The graph has no nodes."))
        declared = frozenset(node_in(graph, name) for name in goals)
        first = _conventional(graph, "S", "start") if start is None else {node_in(graph, start)}
        last = declared or _conventional(graph, "G", "goal")
        written = [graph.numbers[name] for name in graph.nodes]
        guessed = frozenset(part for part, found in (("start", first), ("goal", last)) if not found)
        return cls(min(first, default=written[0]), frozenset(last or written[-1:]), graph, declared, guessed)

    @property
    def title(self) -> str:
        count = len(self.graph.nodes)
        return ngettext("A graph of {count:,} node", "A graph of {count:,} nodes", count).format(count=count)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return _heuristics(self.graph, self.goals, self.h_goals in (frozenset(), self.goals))

    def exposed(self, state: int) -> str:
        return self.text(state)

    @property
    def exposed_goal(self) -> str | tuple[str, ...]:
        names = tuple(map(self.text, sorted(self.goals)))
        return names[0] if len(names) == 1 else names

    @property
    def usual_heuristic(self) -> Heuristic:
        """The h as written. If that was for another goal, the straight line stands in for it."""
        return self.heuristics[-1] if self.graph.h.any() else ZERO

    def estimates(self, heuristic: str) -> Array:
        if heuristic == STRAIGHT_LINE:
            return _straight_lines(self.graph, self.goals)
        return self.graph.h if heuristic == GIVEN else np.zeros_like(self.graph.h)

    @property
    def orders(self) -> dict[str, str]:
        return {
            "name": _("by name"),
            "reverse": _("by name, backwards"),
            "given": _("as the edges were given"),
        }

    @property
    def sorts_by_name(self) -> bool:
        return True

    @property
    def scale(self) -> int:
        return self.graph.scale

    @property
    def cost_ceiling(self) -> int:
        return int(self.graph.ceiling * self.scale) + len(self.graph.nodes)  # Each cost may have rounded up.

    @cached_property
    def _cost_range(self) -> tuple[int, int]:
        costs = self.graph.moves[2]
        return (int(costs.min()), int(costs.max())) if len(costs) else (self.scale, self.scale)

    @property
    def unit_costs(self) -> bool:
        return self._cost_range == (self.scale, self.scale)

    @property
    def equal_costs(self) -> bool:
        return self._cost_range[0] == self._cost_range[1]

    @property
    def has_free_moves(self) -> bool:
        return self._cost_range[0] == 0

    @property
    def goal_states(self) -> Sequence[int]:
        return sorted(self.goals)

    @cached_property
    def branching(self) -> int:
        return max(2, *(int(np.bincount(ends, minlength=1).max()) for ends in self.graph.moves[:2]))

    @property
    def ample_depth(self) -> int:
        return len(self.graph.nodes)

    @property
    def goal_text(self) -> str:
        return ", ".join(map(self.text, self.goal_states))

    @property
    def places(self) -> Array:
        return places(self.graph, self.graph.numbers[next(iter(self.graph.nodes))])

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> GraphRules:
        goals = np.zeros(len(self.graph.nodes), np.bool_)
        goals[list(self.goals)] = True
        forward, backward = (self.graph.arcs(order or "name", way) for way in (False, True))
        return GraphRules(forward, backward, self.estimates(heuristic), goals)

    def pack(self, state: int) -> Array:
        return np.array([state], np.int64)

    def unpack(self, words: Array) -> int:
        return int(words[0])

    def text(self, state: int) -> str:
        return self.graph.names[state]

    def action_text(self, action: int) -> str:
        return self.text(action)

    def hint(self, state: int, action: int) -> str:
        return _("Go to {node}.").format(node=self.text(action))

    def route(self, actions: Sequence[int]) -> str:
        return _("The route is {nodes}.").format(nodes=_(", ").join(map(self.text, (self.start, *actions))))

    def refusal(self, state: int, action: int) -> str:
        if self.result(action, state):
            message = _("The edge between {here} and {there} only goes the other way.")
        else:
            message = _("No edge leads from {here} to {there}.")
        return message.format(here=self.text(state), there=self.text(action))

    def unstated(self) -> str | None:
        if not self.guessed:
            return None
        options = " ".join(f"--{part} NODE" for part in ("start", "goal") if part in self.guessed)
        return _("The graph does not say where to search; add {options}.").format(options=options)

    def prepare_views(self) -> None:
        self.rules(self.heuristics[-1].name)
        assert len(self.places)

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        given = {part for part, text in (("start", start), ("goal", goal)) if text is not None}
        return dataclasses.replace(
            self,
            start=self.start if start is None else node_in(self.graph, start),
            goals=self.goals if goal is None else nodes_in(self.graph, goal),
            guessed=self.guessed - given,
        )


def node_in(graph: Graph, text: str) -> int:
    if (number := graph.find(text)) is not None:
        return number
    lowered = {name.lower(): name for name in graph.names[:5000]}
    if guess := closest(text, lowered):
        message = _("The graph has no node {name}; did you mean {guess}?")
        raise InputError(message.format(name=quoted(text), guess=quoted(lowered[guess])))
    raise InputError(_("The graph has no node {name}.").format(name=quoted(text)))


def nodes_in(graph: Graph, text: str) -> frozenset[int]:
    if (number := graph.find(text)) is not None:
        return frozenset([number])
    bare = re.sub(r"^[{\[(](.*)[)\]}]$", r"\1", plain(text).strip())
    parts = re.split("[,;/]", bare) if re.search("[,;/]", bare) else bare.split()
    return frozenset(node_in(graph, part) for part in [part for part in parts if part.strip()] or [text])


def _conventional(graph: Graph, *names: str) -> set[int]:
    found = (graph.find(name) for name in names)
    return set([number for number in found if number is not None][-1:])


@lru_cache(maxsize=8)
def _heuristics(graph: Graph, goals: frozenset[int], h_applies: bool) -> tuple[Heuristic, ...]:
    """A graph's own h is checked against it, so whether it is admissible is known."""
    heuristics = [ZERO]
    if graph.given_places is not None and len(goals) <= _MOST_GOALS_FOR_LINES:
        heuristics.append(Heuristic(STRAIGHT_LINE, N_("straight-line distance")))
    if h_applies and graph.h.any():
        sources, targets, costs = graph.moves
        consistent = not graph.h[list(goals)].any() and bool(
            (graph.h[sources] <= costs + graph.h[targets]).all()
        )
        admissible = consistent or bool((graph.h <= distances(graph.arcs(backward=True), goals)).all())
        heuristics.append(Heuristic(GIVEN, N_("the given h"), admissible, consistent))
    return tuple(heuristics)


def _straight_lines(graph: Graph, goals: frozenset[int]) -> Array:
    """Distances on the map, at the lowest cost per length of any edge. That makes them consistent."""
    assert graph.given_places is not None
    points, (sources, targets, costs) = graph.given_places, graph.moves
    lengths = np.hypot(*(points[sources] - points[targets]).T)
    rate = (costs[lengths > 0] / lengths[lengths > 0]).min() if lengths.any() else 0.0
    nearest = np.min([np.hypot(*(points - points[goal]).T) for goal in goals], axis=0)
    lines: Array = np.minimum(nearest * rate * (1 - 1e-9), float(graph.ceiling * graph.scale)).astype(
        np.int64
    )
    return lines
