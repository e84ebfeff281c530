"""XML as elements that know their lines, within limits. Tags lose their prefixes and their letter case."""

import itertools
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from engine.problems.lines import LineError
from engine.words import _

MAX_NESTING = 100
MAX_ELEMENTS = 5_000_000
_MOST_DECLARED = 100  # Expat goes through the declared attributes at every element.


class Located(Element):
    __slots__ = ("line",)
    line: int


def line_of(element: Element) -> int:
    assert isinstance(element, Located)
    return element.line


def read_elements(text: str, first_line: int) -> Element:
    parser, builder = expat.ParserCreate(), TreeBuilder(Located)
    depth, declared = 0, itertools.count(1)

    def refuse(message: str) -> NoReturn:
        raise LineError(message, first_line + parser.CurrentLineNumber - 1)

    def begin(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > MAX_NESTING:
            refuse(_("The XML is nested more than {most} deep.").format(most=MAX_NESTING))
        element = builder.start(_bare(tag), {key.lower(): value for key, value in attributes.items()})
        assert isinstance(element, Located)
        element.line = first_line + parser.CurrentLineNumber - 1

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_bare(tag))

    def declare_attribute(*_declaration: object) -> None:
        if next(declared) > _MOST_DECLARED:
            refuse(_("The XML declares more than {most} attributes.").format(most=_MOST_DECLARED))

    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        refuse(_("The XML has more than {most:,} elements.").format(most=MAX_ELEMENTS))
    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = begin, end
    parser.CharacterDataHandler = builder.data
    parser.AttlistDeclHandler = declare_attribute
    parser.EntityDeclHandler = lambda *_entity: refuse(_("XML that defines its own entities is not read."))
    try:
        parser.Parse(text.encode(errors="replace").decode(), True)  # Pasted text may hold half a character.
    except expat.ExpatError as error:
        refuse(_("The XML is damaged: {reason}.").format(reason=expat.ErrorString(error.code)))
    return builder.close()


def _bare(tag: str) -> str:
    return tag.rpartition(":")[2].lower()
