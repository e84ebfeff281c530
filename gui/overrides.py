"""Keeps an error in a method that Qt calls from becoming a crash.

PySide has two faults there. Before Python 3.12 it crashes on an error that nobody has caught yet, such as a
division by zero. And while an error is leaving one method, it drops a reference to the next that it calls.
"""

import ctypes
import functools
import sys
from collections.abc import Callable
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject

_QUESTIONS = ("Hint", "Count", "Data", "data", "flags", "Filter", "ForWidth", "Geometries", "ContentsBy")
_SPARE_REFERENCES = 100


@functools.cache
def protect_overrides() -> None:
    """In the classes that exist, and in all that are defined later."""
    known, waiting = set(), [QObject]
    while waiting:
        if (kind := waiting.pop()) not in known:
            known.add(kind)
            waiting += kind.__subclasses__()
            _protect(kind)
    QObject.__init_subclass__ = classmethod(_protect)  # type: ignore[assignment, method-assign]


def _protect(kind: type[QObject]) -> None:
    for name, method in list(vars(kind).items()):
        if isinstance(method, FunctionType) and any(hasattr(base, name) for base in kind.__bases__):
            if name.endswith(("Event", *_QUESTIONS)):
                setattr(kind, name, _guarded(method, must_answer=not name.endswith("Event")))
            for _spare in range(_SPARE_REFERENCES):
                ctypes.pythonapi.Py_IncRef(ctypes.py_object(vars(kind)[name]))


def _guarded(method: Callable[..., Any], must_answer: bool) -> Callable[..., Any]:
    @functools.wraps(method)
    def guarded(*arguments: Any, **options: Any) -> Any:
        try:
            return method(*arguments, **options)
        except Exception as error:
            if must_answer:
                raise  # Having been caught, it is safe to pass on.
            sys.excepthook(type(error), error, error.__traceback__)
            return None

    return guarded
