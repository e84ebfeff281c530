"""`searchscope check`, once its options are parsed."""

import json
import math
import time
from argparse import Namespace
from collections.abc import Callable

from engine.formats.problems import read_problems
from engine.lab.check.checker import Checker, compile_now
from engine.lab.check.findings import Findings
from engine.lab.check.wording import as_json, as_text
from engine.problems.callbacks import collect_rarely
from engine.problems.problem import Problem
from engine.progress import Cancelled, Progress, listening
from engine.session.hosting import loading_within
from engine.terminal import progress_line
from engine.words import _

_GRACE_SECONDS = 2  # For a process to start and a user's Python to load.
_NO_VERDICT = {"admissible": None, "consistent": None, "states": 0, "complete": False, "counterexample": None}


class _TimedCheck:
    """The clock stands still for the compiler."""

    def __init__(self, problem: Problem, options: Namespace, show: Callable[[str], None]) -> None:
        seconds, self._show = options.seconds or math.inf, show
        self._end = time.monotonic() + seconds + _GRACE_SECONDS
        self.checker = Checker(problem, options.limit, self._compile, seconds)
        self.found: Findings | None
        try:
            with listening(self._hear):
                self.found = self.checker.check(options.h, options.against)
        except Cancelled:
            self.found = None
        show("")

    def _compile(self, code: str) -> None:
        began = time.monotonic()
        compile_now(code)
        self._end += time.monotonic() - began

    def _hear(self, progress: Progress | None) -> None:
        if progress and time.monotonic() > self._end:
            raise Cancelled
        self._show(progress_line(progress))


def run_command(options: Namespace, show: Callable[[str], None]) -> int:
    """The exit status. Problems that differ only in a start that does not matter share their work."""
    collect_rarely()
    with loading_within(options.seconds, show):
        problems = read_problems(options.problem, options.start, options.goal)
    check, status = None, 0
    for name, problem in problems:
        if not (check and check.checker.serves(problem)):
            check = _TimedCheck(problem, options, show)
        asked = {"problem": name, "kind": problem.kind, "goal": problem.goal_text, "heuristic": options.h}
        asked |= {} if options.against is None else {"against": options.against}
        if found := check.found:
            fields, text = as_json(found), as_text(problem.title, found)
        else:
            status, fields = 1, {**_NO_VERDICT, "status": "limit"}
            text = _("The time ran out before any verdict. Allow more, or try fewer states with --limit.")
        print(json.dumps(asked | fields) if options.json else text, flush=True)
    return status
