"""Brings each .po up to date with the source, and compiles it: python -m resources.translations.update"""

import io
import sys
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from engine.words import CATALOGUES, LANGUAGES

ROOT = CATALOGUES.parents[1]
TRANSLATED = [code for code in LANGUAGES if code != "en"]

# Babel's own header has dates, which would change the files at every run.
_HEADERS = ("Language", "Plural-Forms", "MIME-Version", "Content-Type", "Content-Transfer-Encoding")


class Source(NamedTuple):
    text: str | tuple[str, ...]  # A plural has its two forms.
    context: str | None


class Undated(Catalog):
    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        return [(name, value) for name, value in super().mime_headers if name in _HEADERS]


def source_files() -> list[Path]:
    return [
        ROOT / "main.py",
        *sorted(path for top in ("engine", "gui") for path in ROOT.glob(f"{top}/**/*.py")),
    ]


def extracted() -> list[Source]:
    """Every message in the source. They are sorted, so that moving code changes no catalogue."""
    found = {
        Source(text, context)
        for path in source_files()
        for _line, text, _comments, context in extract_from_file("python", path)
    }
    return sorted(
        found, key=lambda one: ((one.text,) if isinstance(one.text, str) else one.text, one.context or "")
    )


def read(code: str) -> Catalog:
    path = CATALOGUES / f"{code}.po"
    return read_po(io.BytesIO(path.read_bytes() if path.exists() else b""), code, abort_invalid=True)


def updated(code: str, sources: list[Source]) -> Catalog:
    """What the source no longer says is dropped."""
    old, new = read(code), Undated(code, header_comment="", fuzzy=False)
    for text, context in sources:
        kept = old.get(text, context)
        if kept is None or kept.id != text:
            kept = Message(text, "" if isinstance(text, str) else ("",) * new.num_plurals, context=context)
        kept.flags &= {"fuzzy"}
        new[text] = kept
    return new


def is_translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(forms) and not message.fuzzy


def as_po(catalogue: Catalog) -> bytes:
    text = io.BytesIO()
    write_po(text, catalogue, width=0, no_location=True)
    return text.getvalue().strip() + b"\n"


def as_mo(catalogue: Catalog) -> bytes:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def write(code: str, catalogue: Catalog) -> None:
    (CATALOGUES / f"{code}.po").write_bytes(as_po(catalogue))
    (CATALOGUES / f"{code}.mo").write_bytes(as_mo(catalogue))


def main() -> int:
    sources, status = extracted(), 0
    for code in TRANSLATED:
        catalogue = updated(code, sources)
        write(code, catalogue)
        missing = sum(not is_translated(message) for message in catalogue if message.id)
        print(f"{code}.po: {missing} of {len(catalogue)} messages left to translate")
        status |= missing > 0
    return status


if __name__ == "__main__":
    sys.exit(main())
