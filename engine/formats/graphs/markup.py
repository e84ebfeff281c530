"""Graphs in XML: GraphML, and the files of AIspace's search applet."""

import re
from xml.etree.ElementTree import Element

from engine.formats.graphs.draft import KEYS, Draft, check_edge_count
from engine.formats.graphs.elements import line_of, read_elements
from engine.problems.graphs.graph import as_number
from engine.problems.graphs.route import RouteProblem
from engine.problems.lines import check_problem_count, line_at, on_line
from engine.words import InputError, _, quoted

_OPENING = re.compile(
    r"(?i)\A[\s\ufeff]*+(?=<[?!\w])|(?<=[\r\n])[ \t]*+(?=<(\?xml|graphml|search|!doctype)\b)"
)
_HEAD = 2000


def is_markup(text: str) -> bool:
    return bool(_OPENING.match(text) or _OPENING.search(text, 0, _HEAD))


def read_markup(text: str) -> list[RouteProblem]:
    """A title or a code fence may stand around it."""
    check_edge_count(text.count("<edge ") + text.count("<EDGE>"))
    opening = _OPENING.search(text)
    begin = opening.end() if opening else 0
    root = read_elements(text[begin:].rstrip().rstrip("`\x1a"), line_at(text, begin))
    if root.tag in ("search", "graph"):
        return [_aispace(root).problem()]
    if root.tag != "graphml" or not (graphs := root.findall("graph")):
        raise InputError(_("This XML holds neither a GraphML graph nor an AIspace search graph."))
    check_problem_count(len(graphs))
    keys = _Keys(root)
    return [_graphml(graph, keys).problem() for graph in graphs]


def _text(element: Element) -> str:
    return (element.text or "").strip()


class _Keys:
    """What GraphML's data mean, and their defaults."""

    def __init__(self, root: Element) -> None:
        self._meanings: dict[str, str] = {}
        self._defaults: dict[str, dict[str, str]] = {"graph": {}, "node": {}, "edge": {}}
        for key in root.findall("key"):
            name = key.get("id", "")
            meaning = self._meanings[name] = (key.get("attr.name") or name).lower()
            for kind, defaults in self._defaults.items():
                if key.get("for", "all").lower() in (kind, "all") and meaning in (*KEYS, "name"):
                    defaults.update((meaning, _text(one)) for one in key.findall("default"))

    def data(self, element: Element) -> dict[str, str]:
        """Some programs write a weight as an attribute of the edge."""
        named = ((one.get("key", ""), _text(one)) for one in element.findall("data"))
        own = {self._meanings.get(key, key.lower()): value for key, value in named}
        return {**self._defaults[element.tag], **element.attrib, **own}


def _graphml(graph: Element, keys: _Keys) -> Draft:
    draft = Draft()
    for end, name in keys.data(graph).items():
        if end in ("start", "goal"):
            draft.name_end(end, name, line_of(graph))
    for node in graph.iter("node"):
        with on_line(line_of(node)):
            attributes = keys.data(node)
            draft.add_node(node.get("id", ""), {"label": attributes.get("name", ""), **attributes})
    usually_directed = str(graph.get("edgedefault", "directed").lower() != "undirected")
    for edge in graph.iter("edge"):
        with on_line(line_of(edge)):
            two_way = edge.get("directed", usually_directed).lower() in ("false", "0")
            draft.add_edge(edge.get("source", ""), edge.get("target", ""), two_way, keys.data(edge))
    return draft


def _aispace(root: Element) -> Draft:
    """Its edges are one-way and name their nodes by INDEX, and its y points down."""
    draft, names = Draft(), dict[str, str]()
    for place, element in enumerate(root.iter("node")):
        node = {field.tag: _text(field) for field in element}
        index = node.get("index", str(place))
        name = node.get("name") or index
        kind, y = node.get("type", "").lower(), as_number(node.get("ypos", ""))
        attributes = {
            "h": node.get("heuristicvalue", ""),
            "x": node.get("xpos", ""),
            "y": "" if y is None else str(-y),
        }
        with on_line(line_of(element)):
            if index in names:
                raise InputError(_("Two nodes have the index {index}.").format(index=quoted(index)))
            names[index] = name = f"{name} ({index})" if name in draft.nodes else name
            draft.add_node(name, {**attributes, "start": str(kind == "start"), "goal": str(kind == "goal")})
    for element in root.iter("edge"):
        edge = {field.tag: _text(field) for field in element}
        ends = [edge.get(end, "") for end in ("startindex", "endindex")]
        with on_line(line_of(element)):
            if unknown := [end for end in ends if end not in names]:
                message = _("An edge names the node index {index}, which no node has.")
                raise InputError(message.format(index=quoted(unknown[0])))
            draft.add_edge(names[ends[0]], names[ends[1]], False, {"cost": edge.get("cost", "")})
    return draft
