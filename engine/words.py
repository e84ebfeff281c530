"""Translation, and the small pieces of wording that every message shares."""

import difflib
import functools
import gettext
import os
import re
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

import resources
from engine.system_language import best_match, preferred_tags

LANGUAGES = {"en": "English", "zh_CN": "简体中文", "zh_TW": "繁體中文"}
CATALOGUES = resources.FOLDER / "translations"

_VARIABLE = "SEARCHSCOPE_LANGUAGE"
_asked_at_launch = os.environ.get(_VARIABLE)
_chosen: str | None = None
_borrowed: ContextVar[str | None] = ContextVar("language", default=None)


@functools.cache
def system_language() -> str:
    """The system's language, unless the program was started with SEARCHSCOPE_LANGUAGE."""
    return best_match([_asked_at_launch] if _asked_at_launch else preferred_tags())


def language() -> str:
    return _borrowed.get() or _chosen or system_language()


def use_language(code: str) -> None:
    """Speak this language from now on, as will child processes. One that we lack gives English."""
    global _chosen
    _chosen = os.environ[_VARIABLE] = code if code in LANGUAGES else best_match([code])


@contextmanager
def in_english() -> Iterator[None]:
    """For writing a file that programs read. Other threads keep their language."""
    token = _borrowed.set("en")
    try:
        yield
    finally:
        _borrowed.reset(token)


@functools.cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    # gettext keeps a catalogue's header under the empty message.
    return message and _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word that English uses in two senses."""
    return _catalogue(language()).pgettext(context, message)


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


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise InputError(_("The text is longer than {most:,} characters.").format(most=most))


def columns(text: str) -> int:
    """How wide a terminal shows this text. A Chinese character takes two columns."""
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def padded(text: str, width: int, right: bool = False) -> str:
    """Text set to the left or right of so many terminal columns."""
    blanks = " " * (width - columns(text))
    return blanks + text if right else text + blanks


def wrapped(text: str, width: int) -> list[str]:
    """Lines of at most so many columns. Chinese has no spaces, and breaks anywhere but before a stop."""
    if columns(text) == len(text):
        return textwrap.wrap(text, width)
    # A filler stands for each second column: a tab where a line may end, else a null.
    filled = "".join(
        letter + ("\0" if unicodedata.category(following) in ("Po", "Pe") else "\t") * (columns(letter) - 1)
        for letter, following in zip(text, text[1:] + ".", strict=True)
    )
    lines = textwrap.wrap(filled, max(1, width - 1), expand_tabs=False, replace_whitespace=False)
    return [re.sub("[\0\t]", "", line) for line in lines]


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
