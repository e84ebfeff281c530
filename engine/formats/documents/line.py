"""A document as one line, made of characters that mail and chat programs leave alone."""

import base64
import re
import zlib

from engine.formats.documents.document import Document, document_text, read_document
from engine.words import InputError, _

PREFIX = "searchscope:"
LONGEST_LINE = 100_000
_LARGEST_TEXT = 2**24
_SYMBOLS = b"-."
_BREAKS = r"\s>\u00ad\u200b\u2060"  # Mail wraps a line and quotes it; web pages slip in unseen breaks.
_LINE = re.compile(rf"(?i:searchscope)[:\uff1a][{_BREAKS}]*(eN[-.A-Za-z0-9{_BREAKS}]*)")


def is_line(text: str) -> bool:
    return bool(_LINE.search(text, 0, LONGEST_LINE))


def line_of(document: Document) -> str:
    _refuse_programs(document)
    text = document_text(document).encode(errors="replace")
    line = PREFIX + base64.b64encode(zlib.compress(text, 9), _SYMBOLS).decode().rstrip("=")
    if len(line) > LONGEST_LINE or len(text) > _LARGEST_TEXT:
        raise InputError(_("This problem is too large for a line. Save it, and send the file."))
    return line


def read_line(text: str) -> Document:
    """Words may stand before and after it: the stream knows its own end."""
    found = _LINE.search(text, 0, 3 * LONGEST_LINE)
    assert found
    digits = re.sub(f"[{_BREAKS}]", "", found[1])
    stream = zlib.decompressobj()
    try:
        packed = base64.b64decode(digits + "A" * (-len(digits) % 4), _SYMBOLS)
        content = stream.decompress(packed, _LARGEST_TEXT).decode()
    except (zlib.error, ValueError):
        content = ""
    if not (content and stream.eof):
        raise InputError(_("The line is cut short or changed; copy all of it again."))
    document = read_document(content, may_be_brief=True)
    _refuse_programs(document)
    return document


def _refuse_programs(document: Document) -> None:
    if document.programs:
        raise InputError(_("A line cannot carry a program. Save a document, and send the .py file with it."))
