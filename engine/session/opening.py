"""What the window starts with."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.formats.problems import example_named, read_problems
from engine.problems.examples import EXAMPLES, FIRST_EXAMPLE, usual_searches
from engine.problems.problem import Problem
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.race import MAX_LANES
from engine.words import InputError, _


class Opening(NamedTuple):
    problems: list[Problem]  # A file may hold many; the window shows the first and offers the rest.
    title: str
    specs: list[Spec]
    own_specs: bool
    limit: int | None


def read_opening(
    source: str | None = None,
    start: str | None = None,
    goal: str | None = None,
    searches: Sequence[str] = (),
    limit: int | None = None,
) -> Opening:
    source = FIRST_EXAMPLE if source is None else source
    problems = [named.problem for named in read_problems(source, start, goal, searches)]
    example = EXAMPLES.get(example_named(source) or "")
    if len(searches) > MAX_LANES:
        raise InputError(_("At most {most} searches can be shown side by side.").format(most=MAX_LANES))
    specs = [
        Spec.read(text) for text in searches or (example.searches if example else usual_searches(problems[0]))
    ]
    problems[0].prepare_views()
    for spec in specs:
        Plan(spec, problems[0])
    title = _(example.title) if example and start is None and goal is None else ""
    return Opening(problems, title, specs, bool(searches), limit)
