"""Graphviz's DOT language, in and out. pydot takes minutes on a large file and does not say what is wrong."""

import itertools
from collections.abc import Iterator

from engine.formats.graphs.dot_tokens import END, HEADING, ID, Token, plain_dot, tokens_in
from engine.formats.graphs.draft import KEYS, Attributes, Draft, check_edge_count, says
from engine.problems.graphs.graph import amount_text, as_number
from engine.problems.graphs.route import RouteProblem
from engine.problems.lines import LineError, check_problem_count, line_at
from engine.problems.reductions.and_or import AndOrGraph
from engine.words import InputError, _, quoted

MAX_NESTING = 100


def is_dot(text: str) -> bool:
    return bool(HEADING.search(text[:20_000]))


def read_dot(text: str) -> list[RouteProblem | AndOrGraph]:
    text = plain_dot(text)
    check_edge_count(text.count("->") + text.count(" -- "))
    heading = HEADING.search(text)
    parser = _Parser(text, heading.start() if heading else 0)
    try:
        return list(parser.graphs())
    except LineError:
        raise
    except InputError as error:
        raise LineError(str(error), line_at(text, parser.at)) from None


class _Parser:
    def __init__(self, text: str, at: int) -> None:
        self._tokens = tokens_in(text, at)
        self._next = next(self._tokens)
        self._text = text
        self._counted = (0, 1)  # A place in the text, and its line.
        self._edges = 0  # As written, in all the graphs.
        self.at = at  # Where the last token that was used, or refused, began.

    def graphs(self) -> Iterator[RouteProblem | AndOrGraph]:
        for count in itertools.count(1):
            check_problem_count(count)
            self._strict: dict[tuple[str, ...], int] | None = {} if self._accept("strict") else None
            self._arrow = "->" if self._expect("graph", "digraph").kind == "digraph" else "--"
            self._draft = Draft()
            self._accept(ID)
            self._block({}, {}, depth=0)
            yield self._draft.any_problem()
            while self._accept(";") or self._accept("`"):
                pass
            if self._next.kind == END:
                return

    def _line(self) -> int:
        place, line = self._counted
        self._counted = self.at, line + self._text.count("\n", place, self.at)
        return self._counted[1]

    def _accept(self, *kinds: str) -> Token | None:
        if self._next.kind not in kinds:
            return None
        token, self._next = self._next, next(self._tokens)
        self.at = token.at
        return token

    def _expect(self, *kinds: str) -> Token:
        if token := self._accept(*kinds):
            return token
        self.at = self._next.at
        if self._next.kind == END:
            raise InputError(_("The graph ends too soon; a bracket may be missing."))
        raise InputError(_("DOT does not allow {token} here.").format(token=quoted(self._next.text)))

    def _word(self) -> str:
        parts = [self._expect(ID).text]
        while self._accept("+"):
            parts.append(self._expect(ID).text)
        return "".join(parts)

    def _attributes(self) -> dict[str, str]:
        found = {}
        while self._accept("["):
            while not self._accept("]"):
                key = self._word().lower()
                if as_number(key) is not None:
                    message = _("{text} stands alone in the brackets; write a cost as in [weight=3.5].")
                    raise InputError(message.format(text=quoted(key)))
                value = self._word() if self._accept("=") else "true"
                if key in KEYS:
                    found[key] = value
                self._accept(",", ";")
        return found

    def _block(self, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        """Reads statements between braces, and gives the nodes named there."""
        self._expect("{")
        if depth > MAX_NESTING:
            raise InputError(_("Subgraphs are nested more than {most} deep.").format(most=MAX_NESTING))
        named: list[str] = []
        while not self._accept("}"):
            if self._accept("node"):
                for_nodes = {**for_nodes, **self._attributes()}
            elif self._accept("edge"):
                for_edges = {**for_edges, **self._attributes()}
            elif self._accept("graph"):
                self._set(self._attributes())
            elif not self._accept(";", ","):
                named += self._statement(for_nodes, for_edges, depth)
        return list(dict.fromkeys(named))

    def _set(self, attributes: Attributes) -> None:
        self._draft.is_and_or |= says(attributes, "andor")
        start = attributes.get("start")
        if start and not start.startswith(("random", "regular", "self")):  # Graphviz's own use of the word.
            self._draft.name_end("start", start, self._line())
        if goal := attributes.get("goal") or attributes.get("goals"):
            self._draft.name_end("goal", goal, self._line())

    def _statement(self, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        is_subgraph = self._next.kind in ("subgraph", "{")
        first = None if is_subgraph else self._word()
        if first is not None and self._accept("="):
            self._set({first.lower(): self._word()})
            return []
        groups = [self._group(first, for_nodes, for_edges, depth)]
        while arrow := self._accept("--", "->"):
            if arrow.kind != self._arrow:
                raise InputError(_("A graph joins nodes with -- and a digraph with ->, but this mixes them."))
            groups.append(self._group(None, for_nodes, for_edges, depth))
        attributes = self._attributes()
        if len(groups) == 1:
            for name in groups[0]:
                self._draft.add_node(name, attributes)
        for sources, targets in itertools.pairwise(groups):
            self._edges += len(sources) * len(targets)
            check_edge_count(self._edges)
            for source, target in itertools.product(sources, targets):
                self._edge(source, target, {**for_edges, **attributes} if for_edges else attributes)
        return [name for group in groups for name in group]

    def _group(self, name: str | None, for_nodes: Attributes, for_edges: Attributes, depth: int) -> list[str]:
        if name is None and self._next.kind in ("subgraph", "{"):
            if self._accept("subgraph"):
                self._accept(ID)
            return self._block(for_nodes, for_edges, depth + 1)
        names = [self._word() if name is None else name]
        while mark := self._accept(":", ","):
            if mark.kind == ":":
                self._word()  # A port.
            elif self._next.kind == ID:
                names.append(self._word())
        for new in names:
            if new not in self._draft.nodes:
                self._draft.add_node(new, for_nodes)
        return names

    def _edge(self, source: str, target: str, attributes: Attributes) -> None:
        way = attributes.get("dir", "none" if self._arrow == "--" else "forward").lower()
        if way == "back":
            source, target = target, source
        edges = self._draft.edges
        self._draft.add_edge(source, target, way in ("none", "both"), attributes)
        if self._strict is not None:  # A repeated edge is the same edge.
            pair = (source, target) if self._arrow == "->" else tuple(sorted((source, target)))
            place = self._strict.setdefault(pair, len(edges) - 1)
            if place < len(edges) - 1:
                repeat = edges.pop()
                if attributes.keys() & {"weight", "cost", "label"}:
                    edges[place] = repeat


def dot_text(problem: RouteProblem) -> str:
    """A cost goes in `cost` and `label`, because Graphviz gives `weight` a meaning of its own."""
    graph = problem.graph
    directed = graph.is_and_or or not all(edge.two_way for edge in graph.edges)
    lines = ["digraph {" if directed else "graph {", *["  andor=true;"] * graph.is_and_or]
    for name, node in graph.nodes.items():
        number = graph.numbers[name]
        attributes = {
            "label": node.label,
            "h": amount_text(node.h) if node.h else "",
            "pos": "{:.10g},{:.10g}!".format(*node.place) if node.place else "",
            "start": "true" * (number == problem.start),
            "primitive" if graph.is_and_or else "goal": "true" * (number in problem.goals),
            "shape": "doublecircle" * (number in problem.goals),
        }
        lines.append(f"  {_quote(name)}{_attribute_list(attributes)};")
    for edge in graph.edges:
        cost = amount_text(edge.cost)
        attributes = {"cost": cost, "label": cost, "dir": "both" * (directed and edge.two_way)}
        attributes |= dict.fromkeys(("and", "sametail"), edge.connector)  # Graphviz joins their tails.
        ends = (" -> " if directed else " -- ").join(map(_quote, (edge.source, edge.target)))
        lines.append(f"  {ends}{_attribute_list(attributes)};")
    return "\n".join([*lines, "}", ""])


def _quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _attribute_list(attributes: Attributes) -> str:
    pairs = ", ".join(f"{key}={_quote(value)}" for key, value in attributes.items() if value)
    return f" [{pairs}]" if pairs else ""
