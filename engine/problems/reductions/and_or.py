"""An AND/OR graph that is given in full. A person plays by choosing connectors."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from engine.problems.graphs.graph import Graph
from engine.problems.graphs.route import GIVEN, RouteProblem, node_in, nodes_in
from engine.problems.keyboards import plain
from engine.problems.plain import Move, PlainProblem
from engine.problems.problem import ZERO, Heuristic, Parameter
from engine.problems.reductions.network import Network, finishing_order
from engine.problems.reductions.reduction import CEILING, EXACT, WHOLE, Choices, Connector, Reduction, Walk
from engine.words import N_, InputError, _, ngettext, shortened

Agenda = tuple[tuple[int, int], ...]  # The subproblems in hand, each with how many times it is needed.

MAX_PARTS = 100_000
_LONGEST_WALK = 500
_MOST_REPEATED = 3
_MOST_GOALS_NAMED = 30
_TIMES = re.compile(r"(.+?)(?<!\s)\s*+[×*]\s*+([0-9]{1,9})")


@dataclass(frozen=True)
class AndOrGraph(Reduction, PlainProblem):
    kind: ClassVar[str] = "andor"

    start: Agenda
    network: Network

    @classmethod
    def of(cls, graph: Graph, start: str | None, primitives: Iterable[str]) -> Self:
        """By default the start is the first node that no other needs, and the leaves are primitive."""
        if not graph.nodes:
            raise InputError(_("The graph has no nodes."))
        sources, targets = map(set, graph.ends.T.tolist())
        written = [graph.numbers[name] for name in graph.nodes]
        top = next((node for node in written if node in sources and node not in targets), written[0])
        solved = {node_in(graph, name) for name in primitives} or set(written) - sources
        agenda = ((top, 1),) if start is None else _read_agenda(graph, start)
        return cls(agenda, Network(graph, frozenset(solved), agenda[0][0]))

    @classmethod
    def drawn(cls, drawing: RouteProblem) -> Self:
        return cls(((drawing.start, 1),), Network(drawing.graph, drawing.goals, drawing.start))

    @property
    def drawing(self) -> RouteProblem:
        """As the graph editor holds it: its goals are the primitive problems."""
        network = self.network
        return RouteProblem(
            network.top if self.root == WHOLE else self.root, network.primitives, network.graph
        )

    @property
    def title(self) -> str:
        count = len(self.network.graph.nodes)
        message = ngettext("AND/OR, {count:,} node", "AND/OR, {count:,} nodes", count)
        return message.format(count=count)

    @cached_property
    def heuristics(self) -> tuple[Heuristic, ...]:
        network = self.network
        if not any(network.h):
            return ZERO, EXACT
        return ZERO, Heuristic(GIVEN, N_("the given h"), network.is_admissible, network.is_consistent), EXACT

    @property
    def usual_heuristic(self) -> Heuristic:
        return self.heuristics[-2]

    @property
    def scale(self) -> int:
        return self.network.graph.scale

    @property
    def unit_costs(self) -> bool:
        return False

    @property
    def primitive_names(self) -> list[str]:
        return list(map(self.node_name, sorted(self.network.primitives)))

    @property
    def goal_text(self) -> str:
        names = self.primitive_names
        return ", ".join([*names[:_MOST_GOALS_NAMED], *["…"] * (len(names) > _MOST_GOALS_NAMED)])

    @property
    def brief_goal(self) -> str:
        return _("Only primitive problems: {names}").format(names=self.goal_text)

    @property
    def root(self) -> int:
        return self.start[0][0] if len(self.start) == 1 == self.start[0][1] else WHOLE

    @cached_property
    def _parts(self) -> Connector:
        """Taking the start apart is free."""
        if sum(count for _node, count in self.start) > MAX_PARTS:
            raise InputError(_("The start has more than {most:,} parts.").format(most=MAX_PARTS))
        return Connector(WHOLE, tuple(node for node, count in self.start for _time in range(count)), 0)

    def connectors(self, node: int) -> Sequence[Connector]:
        return [self._parts] if node == WHOLE else self.network.below[node]

    def primitive_cost(self, node: int) -> int | None:
        return 0 if node in self.network.primitives else None

    def node_name(self, node: int) -> str:
        return (
            f"({shortened(self.text(self.start), 60)})" if node == WHOLE else self.network.graph.names[node]
        )

    def node_named(self, text: str) -> int | None:
        return self.network.graph.find(text)

    def height(self, node: int) -> int:
        return len(self.network.heights) if node == WHOLE else self.network.heights[node]

    def is_on_cycle(self, node: int) -> bool:
        return node in self.network.on_cycles

    def node_estimator(self, heuristic: str) -> Callable[[int], int]:
        h = self.network.h if heuristic == GIVEN else [0] * len(self.network.h)
        if heuristic == EXACT.name:
            cheapest = self.network.cheapest
            beyond = 1 + sum(cheapest[node][0] * count for node, count in self.start if node in cheapest)
            h = [cheapest[node][0] if node in cheapest else beyond for node in range(len(h))]
        return lambda node: sum(h[part] * count for part, count in self.start) if node == WHOLE else h[node]

    def node_places(self, nodes: Sequence[int]) -> Sequence[tuple[float, float]] | None:
        places = self.network.graph.given_places
        return None if places is None or WHOLE in nodes else list(map(tuple, places[list(nodes)].tolist()))

    def prepare_views(self) -> None:
        assert self.heuristics and None not in (self.network.on_cycles, self.network.numbers)

    def moves(self, state: Agenda) -> Iterator[Move]:
        for node, _count in state:
            for connector in self.network.below[node]:
                yield self.network.numbers[connector], *_reduced(state, connector)

    def result(self, state: Agenda, action: int) -> tuple[Agenda, int] | None:
        connector = self.network.connectors[action]
        is_open = connector.source in dict(state) and connector.source not in self.network.primitives
        return _reduced(state, connector) if is_open else None

    def reaches_goal(self, state: Agenda) -> bool:
        return all(node in self.network.primitives for node, _count in state)

    is_goal = reaches_goal

    def best_moves(self) -> tuple[int, Sequence[int]] | None:
        cheapest = self.network.cheapest
        if not all(node in cheapest for node, _count in self.start):
            return None
        best = {node: connector for node, (_cost, connector) in cheapest.items() if connector}
        order = finishing_order(
            (node for node, _count in reversed(self.start)),
            lambda node: best[node].ends[::-1] if node in best else (),
        )
        cost = min(sum(cheapest[node][0] * count for node, count in self.start), CEILING)
        return cost, [self.network.numbers[best[node]] for node in order if node in best][::-1]

    def walk_down(self, path: Sequence[Connector], node: int) -> Walk:
        start = self.start if len(path) <= _LONGEST_WALK else ((path[-_LONGEST_WALK].source, 1),)
        path = path[-_LONGEST_WALK:]
        return _walk(start, path, [*(one.source for one in path if one.source != WHOLE), node])

    def walk_through(self, solution: Choices) -> Walk:
        path = list(solution.values())[:_LONGEST_WALK]
        return _walk(self.start, path, [self.root, *(one.source for one in path if one.source != WHOLE)])

    def solution_texts(self, solution: Choices) -> list[str]:
        return [self.connector_text(one) for one in solution.values() if one.source != WHOLE]

    def text(self, state: Agenda) -> str:
        names = self.network.graph.names
        return ", ".join(
            ", ".join([names[node]] * count) if count <= _MOST_REPEATED else f"{names[node]} ×{count}"
            for node, count in state
        )

    def action_text(self, action: int) -> str:
        return self.connector_text(self.network.connectors[action])

    def hint(self, state: Agenda, action: int) -> str:
        connector = self.network.connectors[action]
        return _("Reduce {node} to {ends}.").format(
            node=self.node_name(connector.source), ends=shortened(self.ends_text(connector), 60)
        )

    def refusal(self, state: Agenda, action: int) -> str:
        return self.why_not_reduce(state, self.network.connectors[action].source)

    def why_not_reduce(self, state: Agenda, node: int) -> str:
        if node in self.network.primitives:
            message = _("{node} is primitive, so it needs no reducing.")
        elif node not in dict(state):
            message = _("{node} is not one of the subproblems that are left.")
        elif self.network.below[node]:
            message = _("{node} has several connectors; click the one that you want.")
        else:
            message = _("{node} has no connector, so it cannot be solved.")
        return message.format(node=self.node_name(node))

    def parameters(self) -> list[Parameter]:
        return [Parameter("start", _("Start"), self.text(self.start))]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        return self.with_texts(texts["start"], None)

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        graph = self.network.graph
        return replace(
            self,
            start=self.start if start is None else _read_agenda(graph, start),
            network=self.network if goal is None else replace(self.network, primitives=nodes_in(graph, goal)),
        )


def _reduced(state: Agenda, connector: Connector) -> tuple[Agenda, int]:
    """Every copy of the subproblem is reduced alike, and paid for."""
    after, times = Counter[int](), 0
    for node, count in state:
        if node == connector.source:
            times = count
            for end in connector.ends:
                after[end] += count
        else:
            after[node] += count
    return tuple(after.items()), connector.cost * times


def _walk(start: Agenda, path: Sequence[Connector], nodes: Sequence[int]) -> Walk:
    states = [start]
    for connector in path:
        if connector.source != WHOLE:
            states.append(_reduced(states[-1], connector)[0])
    return Walk(len(states) - 1, lambda move: (states[move], nodes[move]))


def _read_agenda(graph: Graph, text: str) -> Agenda:
    """One name, or several with any usual separators; single letters may be run together."""
    if (node := graph.find(text)) is not None:
        return ((node, 1),)
    bare = plain(text).strip().strip("()[]{}")
    parts = re.split("[,;]" if re.search("[,;×*]", bare) else r"\s", bare)
    counts = Counter[int]()
    for part in [part.strip() for part in parts if part.strip()] or [text]:
        if graph.find(part) is not None:
            counts[node_in(graph, part)] += 1
        elif (times := _TIMES.fullmatch(part)) and int(times[2]):
            counts[node_in(graph, times[1])] += int(times[2])
        else:
            is_run = part and all(letter in graph.numbers for letter in part)
            counts.update(node_in(graph, name) for name in (part if is_run else [part]))
    if counts.total() > MAX_PARTS:
        raise InputError(_("The start has more than {most:,} parts.").format(most=MAX_PARTS))
    return tuple(counts.items())
