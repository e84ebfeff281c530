"""Translation, and the small pieces of wording that every message shares."""

import difflib
import gettext
import re
from collections.abc import Iterable, Sequence

import resources

_catalogue = gettext.translation("searchscope", resources.FOLDER / "locale", fallback=True)
_ = _catalogue.gettext
ngettext = _catalogue.ngettext


class InputError(ValueError):
    """Input that cannot be used. The message is one sentence that names the cause."""


def N_(message: str) -> str:
    """Mark a message that is declared now and translated where it is shown."""
    return message


def listed(items: Sequence[str]) -> str:
    """A, B and C."""
    if len(items) < 2:
        return "".join(items)
    return _("{most} and {last}").format(most=_(", ").join(items[:-1]), last=items[-1])


def quoted(text: str) -> str:
    """A user's text, short and printable enough for a one-line message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:40])
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a slip for."""
    return next(iter(difflib.get_close_matches(word[:40].lower(), list(known), n=1)), None)


def number(value: float) -> str:
    """A cost or count, without a needless decimal point."""
    return f"{int(value):,}" if value == int(value) else f"{value:,.4f}".rstrip("0").rstrip(".")


def name_order(name: str) -> tuple[list[str | int], str]:
    """A key that sorts names as people do: b2 before b10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name


def in_file(file: object, line: int | None, message: object) -> str:
    form = _("{file}: {message}") if line is None else _("{file}, line {line}: {message}")
    return form.format(file=file, line=line, message=message)
