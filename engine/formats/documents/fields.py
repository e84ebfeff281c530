"""Typed access to a TOML table, and the writing of one."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from engine.words import InputError, _, quoted

_T = TypeVar("_T")
_NEEDS_ESCAPES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]|'''")


class Fields:
    """Each key is taken once, so that what is left at the end is known to be a slip."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._left = dict(table)

    def take(self, key: str, kind: type[_T]) -> _T:
        if key not in self._left:
            raise InputError(_("The document is damaged: {key} is missing.").format(key=quoted(key)))
        value: _T = self._left.pop(key)
        if type(value) is not kind or (isinstance(value, int) and not 0 <= value < 2**63):
            raise damaged(key)
        return value

    def optional(self, key: str, kind: type[_T]) -> _T | None:
        return self.take(key, kind) if key in self._left else None

    def texts(self, key: str) -> list[str] | None:
        items = self.optional(key, list)
        if items and not all(isinstance(item, str) for item in items):
            raise damaged(key)
        return items

    def finish(self) -> None:
        for key in self._left:
            raise InputError(_("The document is damaged: {key} has no meaning here.").format(key=quoted(key)))


def damaged(key: str) -> InputError:
    return InputError(
        _("The document is damaged: {key} has a value that it cannot have.").format(key=quoted(key))
    )


def table_text(table: Mapping[str, Any]) -> str:
    """Keys whose value is None are left out."""
    return "".join(f"{key} = {_value_text(value)}\n" for key, value in table.items() if value is not None)


def _value_text(value: Any) -> str:
    if isinstance(value, str) and "\n" in value and not _NEEDS_ESCAPES.search(value):
        return f"'''\n{value}'''"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
