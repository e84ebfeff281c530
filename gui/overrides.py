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

_SPARE_REFERENCES = 100
_guards: set[Callable[..., Any]] = set()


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
    """A method may come from a mixin, which is no QObject and so is met only here."""
    from_qt = [base for base in kind.__mro__ if base.__module__.startswith("PySide6.")]
    mixins = [base for base in kind.__mro__ if not issubclass(base, QObject)]
    for owner in {kind, *mixins}.difference(from_qt):
        for name, method in list(vars(owner).items()):
            is_open = isinstance(method, FunctionType) and method not in _guards and not name.startswith("__")
            if is_open and any(name in vars(base) for base in from_qt):
                setattr(owner, name, _guarded(method, must_answer=not name.endswith("Event")))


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

    _guards.add(guarded)
    for _spare in range(_SPARE_REFERENCES):
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(guarded))
    return guarded
