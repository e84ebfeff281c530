"""Runs a user's file, and says where in it something went wrong. Only a guest process does either."""

import functools
import importlib.util
import inspect
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from engine.problems.own import stand_in
from engine.problems.own.textbook import Source, TextbookProblem, whole_h
from engine.problems.problem import Problem, State
from engine.words import InputError, _, in_file, shortened

_folders: set[Path] = set()
_files: set[Path] = set()


class ProgramError(InputError):
    """A user's Python has failed. The message names the file."""


def is_program(name: str) -> bool:
    return name.lower().endswith(".py")


@functools.cache
def _run(path: Path) -> types.ModuleType:
    """It may import the files beside it. It is not __main__, so a demonstration at its end stays out."""
    folder = path.absolute().parent
    _folders.add(folder)
    _files.add(path.absolute())
    sys.path.append(str(folder))  # Last, so that a file called random.py cannot break our own imports.
    sys.dont_write_bytecode = True
    for name in ("search", "search4e"):
        if name not in sys.modules and importlib.util.find_spec(name) is None:
            sys.modules[name] = stand_in
    module = types.ModuleType(f"own_file_{len(sys.modules)}")
    module.__file__ = str(path.absolute())
    sys.modules[module.__name__] = module
    try:
        exec(compile(path.read_bytes(), module.__file__, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        raise located(error, path) from None
    return module


@functools.cache
def problem_in(path: Path) -> TextbookProblem:
    found = getattr(_run(path), "problem", None)
    if found is None:
        raise InputError(_("It must define problem, as in “problem = MyProblem()”."))
    if isinstance(found, type):
        raise InputError(_("Its problem is a class; write “problem = {name}()”.").format(name=found.__name__))
    source = Source(found)
    return TextbookProblem(found.initial, source, path.name)


def heuristic_in(path: Path, problem: Problem, scale: int, most: int) -> Callable[[State], int]:
    """The file's h, in whole numbers of 1/scale."""
    h: Any = getattr(_run(path), "h", None)
    exposed, goal = problem.exposed, problem.exposed_goal
    try:
        inspect.signature(h).bind(None, None)
    except (TypeError, ValueError):
        raise _at(path, None, _("It must define a function h(state, goal).")) from None

    def estimate(state: State) -> int:
        value = h(exposed(state), goal)
        if type(value) is int and 0 <= value * scale <= most:
            return value * scale
        try:
            return whole_h(value, scale, most, lambda: problem.text(state))
        except InputError as error:
            raise _at(
                path, h.__code__.co_firstlineno if inspect.isfunction(h) else None, str(error)
            ) from None

    return estimate


def own_files() -> set[Path]:
    """Those that have run, or failed to: the user's file, and what it has imported from beside it."""
    named = (
        vars(module).get("__file__") for module in list(sys.modules.values()) if inspect.ismodule(module)
    )
    folders = tuple(map(str, _folders))
    near = (Path(name) for name in named if isinstance(name, str) and name.startswith(folders))
    return _files | {file for file in near if file.parent in _folders}


def located(error: BaseException, path: Path) -> ProgramError:
    """At the user's innermost line, or else in `path`."""
    if isinstance(error, ProgramError):
        return error
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    own = [(Path(name), line) for name, line in places if Path(name).parent in _folders]
    _files.update(file for file, _line in own)
    file, line = own[-1] if own else (path, None)
    return _at(path if file == path.absolute() else file, line, _cause(error, bool(own)))


def _cause(error: BaseException, is_in_own_line: bool) -> str:
    if isinstance(error, InputError):
        return str(error)
    said = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    cause = shortened(f"{type(error).__name__}: {said}" if said else type(error).__name__, 300)
    if isinstance(error, TypeError) and "unhashable" in said:
        return _("{cause}. A state must be hashable: use tuples rather than lists.").format(cause=cause)
    if isinstance(error, TypeError) and "not iterable" in said and not is_in_own_line:
        return _("{cause}. The method actions must return a list.").format(cause=cause)
    return cause


def _at(file: Path, line: int | None, message: str) -> ProgramError:
    return ProgramError(in_file(file, line or None, message))
