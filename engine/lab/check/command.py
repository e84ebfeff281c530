"""The answers of `searchscope check`."""

import json
from collections.abc import Callable, Iterator, Sequence

from engine.formats.problems import Named
from engine.lab.check.checker import Checker
from engine.lab.check.wording import as_json, as_text
from engine.session.hosting import loading_within


def answers(
    problems: Sequence[Named],
    heuristic: str,
    against: str | None,
    limit: int | None,
    in_json: bool,
    show_progress: Callable[[str], None],
) -> Iterator[str]:
    """One for each problem. Those that differ only in a start that does not matter share their work."""
    checker, found = None, None
    for name, problem in problems:
        if not (checker and found and checker.serves(problem)):
            checker = Checker(problem, limit)
            with loading_within(None, show_progress):
                found = checker.check(heuristic, against)
            show_progress("")
        asked = {"problem": name, "kind": problem.kind, "goal": problem.goal_text, "heuristic": heuristic}
        asked |= {} if against is None else {"against": against}
        yield json.dumps(asked | as_json(found)) if in_json else as_text(problem.title, found)
