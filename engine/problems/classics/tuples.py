"""States that are written as tuples, such as (2, 0)."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from engine.problems.keyboards import plain
from engine.words import InputError, _, check_length, quoted

_LONGEST = 2000


def tuple_text(items: Iterable[object]) -> str:
    return f"({', '.join(map(str, items))})"


def tidied(text: str) -> str:
    check_length(text, _LONGEST)
    return plain(text).strip().removesuffix(".")


def items_of(text: str) -> list[str]:
    """Whatever the brackets, quotes and separators."""
    return re.findall(r"""[^\s,;|/()\[\]{}<>'"]+""", tidied(text))


def whole_number(item: str, allowed: range) -> int:
    if not (item.isdecimal() and int(item) in allowed):
        message = _("{text} is not a whole number from {least:,} to {most:,}.")
        raise InputError(message.format(text=quoted(item), least=allowed[0], most=allowed[-1]))
    return int(item)


@contextmanager
def in_field(label: str) -> Iterator[None]:
    """Names the field in any complaint about it."""
    try:
        yield
    except InputError as error:
        raise InputError(_("{field}: {message}").format(field=label, message=error)) from None
