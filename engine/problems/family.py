"""The three ways of solving a problem. Each has its own searches, recordings and views."""

import enum
import functools
from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")
_F = TypeVar("_F", bound=Callable[..., Any])


class Family(enum.Enum):
    STATES = enum.auto()
    REDUCTION = enum.auto()
    GAME = enum.auto()


class by_family(Generic[_P, _R]):
    """A function that another family may replace. Its first argument is a problem, or has one."""

    def __init__(self, for_states: Callable[_P, _R]) -> None:
        self.for_states = for_states
        self._versions: dict[Family, Callable[..., _R]] = {}
        functools.update_wrapper(self, for_states)

    def register(self, family: Family) -> Callable[[_F], _F]:
        def keep(version: _F) -> _F:
            self._versions[family] = version
            return version

        return keep

    def __call__(self, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        problem: Any = getattr(args[0], "problem", args[0])
        return self._versions.get(problem.family, self.for_states)(*args, **kwargs)
