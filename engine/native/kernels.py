"""Decorators for functions that run both as plain Python and as machine code.

Importing numba takes longer than opening the window, and compiling takes seconds. So a kernel runs
as the Python that it is until it has been called once inside `compiling()`, and natively after that.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any  # One row of a record array; its fields are attributes.

_P = ParamSpec("_P")
_R = TypeVar("_R")
_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., Any])

_may_compile = ContextVar("may_compile", default=False)
unregistered_helpers: list[Callable[..., Any]] = []


def inlined(function: _F) -> _F:
    """Let kernels call this function. It stays an ordinary function for everyone else.

    On a `singledispatch` function, the class of the first argument picks the code to inline.
    """
    unregistered_helpers.append(function)
    return function


@inlined
def widened(number: Any) -> int:
    """A narrow number from an array, in 64 bits whether the code is compiled or not."""
    return int(np.int64(number))


def special_case(**facts: object) -> Callable[[_T], tuple[bool, _T]]:
    """A test for kernels: whether a NamedTuple's fields are as given, and the tuple to use if they are.

    In that tuple they are constants, so code that is inlined with it is compiled for this case alone.
    A fact is a number, a dict for a nested tuple, or an array's shape, with None for any length.
    """

    def recognise(value: _T) -> tuple[bool, _T]:
        return False, value  # Uncompiled, there is nothing to gain.

    recognise.facts = facts  # type: ignore[attr-defined]
    return inlined(recognise)


@contextmanager
def compiling() -> Iterator[None]:
    """Compile, or load from the cache, each kernel that this thread calls inside the block."""
    token = _may_compile.set(True)
    try:
        yield
    finally:
        _may_compile.reset(token)


def uncompiled() -> np.errstate:
    """Lets inlined functions run as Python with machine arithmetic: hashes wrap around on purpose."""
    return np.errstate(all="ignore")


class kernel(Generic[_P, _R]):
    """An entry to machine code. It frees the GIL and may not allocate.

    The type of its first argument must settle the types of the others.
    """

    def __init__(self, function: Callable[_P, _R]) -> None:
        self.function = function
        self.native: dict[str, Callable[..., _R]] = {}

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        variant = _variant(args[0])
        if variant not in self.native and _may_compile.get():
            from engine.native.compiler import build

            self.native[variant] = build(self.function, variant, args)
        if variant in self.native:
            return self.native[variant](*args, **kwargs)
        with uncompiled():
            return self.function(*args, **kwargs)


def _variant(first: object) -> str:
    return f"bytes{first.itemsize}" if isinstance(first, np.ndarray) else type(first).__name__


def record_type(**fields: type) -> np.dtype[Any]:
    """A row type whose fields read as attributes, compiled or not."""
    return np.dtype((np.record, list(fields.items())))
