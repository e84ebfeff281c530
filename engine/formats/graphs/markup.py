"""Graphs in XML: GraphML, and the files of AIspace's search applet."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from engine.formats.graphs.draft import Draft
from engine.problems.graphs.graph import as_number
from engine.problems.graphs.route import RouteProblem
from engine.problems.lines import LineError
from engine.words import InputError, _, quoted


def is_markup(text: str) -> bool:
    return bool(re.match(r"\s*<[?!\w]", text))


def read_markup(text: str) -> list[RouteProblem]:
    if "<!ENTITY" in text:
        raise InputError(_("XML that defines its own entities is not read."))
    content = text.lstrip()
    try:
        root = ElementTree.fromstring(content)
    except ElementTree.ParseError as error:
        message = _("The XML is damaged: {reason}.").format(reason=expat.ErrorString(error.code))
        raise LineError(message, error.position[0] + text.count("\n", 0, len(text) - len(content))) from None
    if _tag(root) == "graphml":
        drafts = [_graphml(graph, root) for graph in root if _tag(graph) == "graph"]
    else:
        drafts = [_aispace(root)] if _tag(root) in ("search", "graph") else []
    if not drafts:
        raise InputError(_("This XML holds neither a GraphML graph nor an AIspace search graph."))
    return [draft.problem() for draft in drafts]


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2].lower()


def _all(parent: Element, tag: str) -> Iterator[Element]:
    return (element for element in parent.iter() if _tag(element) == tag)


def _graphml(graph: Element, root: Element) -> Draft:
    keys = [key for key in root if _tag(key) == "key"]
    meanings = {key.get("id"): (key.get("attr.name") or key.get("id", "")).lower() for key in keys}
    defaults = {
        kind: {
            meanings[key.get("id")]: one.text or ""
            for key in keys
            for one in _all(key, "default")
            if key.get("for", "all") in (kind, "all")
        }
        for kind in ("graph", "node", "edge")
    }

    def data(element: Element) -> dict[str, str]:
        own = {
            meanings.get(one.get("key"), one.get("key", "")): (one.text or "").strip()
            for one in element
            if _tag(one) == "data"
        }
        return {**defaults[_tag(element)], **own}

    draft, about = Draft(), data(graph)
    draft.start, draft.goal_text = about.get("start"), about.get("goal")
    for node in _all(graph, "node"):
        attributes = data(node)
        draft.add_node(node.get("id", ""), {"label": attributes.get("name", ""), **attributes})
    usually_directed = str(graph.get("edgedefault", "directed").lower() != "undirected")
    for edge in _all(graph, "edge"):
        two_way = edge.get("directed", usually_directed).lower() in ("false", "0")
        draft.add_edge(edge.get("source", ""), edge.get("target", ""), two_way, data(edge))
    return draft


def _aispace(root: Element) -> Draft:
    """Its edges are one-way and name their nodes by INDEX, and its y points down."""

    def fields(element: Element) -> dict[str, str]:
        return {_tag(field): (field.text or "").strip() for field in element}

    draft, names = Draft(), {}
    for place, node in enumerate(map(fields, _all(root, "node"))):
        index = node.get("index", str(place))
        name = node.get("name") or index
        names[index] = name = f"{name} ({index})" if name in draft.nodes else name
        kind, y = node.get("type", "").lower(), as_number(node.get("ypos", ""))
        attributes = {
            "h": node.get("heuristicvalue", ""),
            "x": node.get("xpos", ""),
            "y": "" if y is None else str(-y),
        }
        draft.add_node(name, {**attributes, "start": str(kind == "start"), "goal": str(kind == "goal")})
    for edge in map(fields, _all(root, "edge")):
        ends = [edge.get(end, "") for end in ("startindex", "endindex")]
        if unknown := [end for end in ends if end not in names]:
            raise InputError(
                _("An edge names the node index {index}, which no node has.").format(index=quoted(unknown[0]))
            )
        draft.add_edge(names[ends[0]], names[ends[1]], False, {"cost": edge.get("cost", "")})
    return draft
