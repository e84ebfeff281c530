"""What `solve` prints: JSON lines, or a table to read."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.formats import games
from engine.problems.problem import Problem
from engine.recording.recording import Recording
from engine.recording.solution import report
from engine.recording.tables import Closed, open_rows
from engine.search.report import Report
from engine.words import N_, _, columns, number, padded, shortened

Answer = dict[str, Any]

_STATUSES = {
    "solved": N_("solved"),
    "unsolvable": N_("unsolvable"),
    "not-found": N_("not found"),
    "limit": N_("hit a limit"),
}
_HEADINGS = (
    N_("result"),
    N_("cost"),
    N_("optimal"),
    N_("expanded"),
    N_("generated"),
    N_("peak OPEN"),
    N_("seconds"),
)
_WIDTH = 11
_MOST_MOVES = 200


def answer(name: str, search: str, problem: Problem, found: Report) -> Answer:
    route = found.route
    fields: Answer = {
        "problem": name,
        "kind": problem.kind,
        "start": problem.text(problem.start),
        "goal": problem.goal_text,
        "search": search,
        "status": found.ending.status,
        "cost": route.cost if route else None,
        "actions": [problem.action_text(action) for action in route.actions] if route else [],
        "states": [problem.text(state) for state in route.states] if route else [],
        "optimal": route is not None and found.optimal,
        "h0": found.h0,
        "steps": found.steps,
        "expanded": found.expanded,
        "generated": found.generated,
        "peak_open": found.peak_open,
        "seconds": round(found.seconds, 6),
        **found.extras,
    }
    if reason := problem.obstacle():
        fields["reason"] = reason
    if found.bounds:
        fields["bounds"] = found.bounds
    return fields


def recorded_answer(name: str, search: str, recording: Recording, trace_steps: int | None = None) -> Answer:
    fields = answer(name, search, recording.problem, report(recording))
    if trace_steps is not None:
        fields["trace"] = list(_trace(recording, min(trace_steps, recording.steps)))
    return fields


def _trace(recording: Recording, steps: int) -> Iterator[dict[str, Any]]:
    texts = [recording.text(row) for row in range(recording.rows_at(steps))]
    took = [texts[recording.took(step)] for step in range(1, steps + 1)]
    for step in range(1, steps + 1):
        closed = Closed(recording, step)
        yield {
            "took": took[step - 1],
            "open": [texts[row] for row in open_rows(recording, step).tolist()],
            "closed": [took[closed[place] - 1] for place in range(len(closed))],
        }


def table(answers: Sequence[Answer]) -> str:
    """The answers of all searches to one problem."""
    first = answers[0]
    name_width = max(columns(_("search")), *(columns(one["search"]) for one in answers))
    heading = _("{start}  →  {goal}").format(**first) if first["goal"] else shortened(first["start"], 200)
    lines = [heading if first["problem"] == first["start"] else f"{first['problem']}: {heading}", ""]
    headings = games.HEADINGS if "value" in first else _HEADINGS
    for name, cells in [(_("search"), map(_, headings)), *((one["search"], _cells(one)) for one in answers)]:
        lines.append(
            padded(name, name_width) + "".join(" " + padded(cell, _WIDTH, right=True) for cell in cells)
        )
    notes = [first["reason"]] if "reason" in first else [note for one in answers for note in _notes(one)]
    return "\n".join([*lines, "", *notes] if notes else lines)


def _cells(one: Answer) -> list[str]:
    if "value" in one:
        return [_(_STATUSES[one["status"]]), *games.cells(one)]
    solved = one["cost"] is not None
    return [
        _(_STATUSES[one["status"]]),
        number(one["cost"]) if solved else "–",
        (_("yes") if one["optimal"] else _("not proved")) if solved else "–",
        *(number(one[counter]) for counter in ("expanded", "generated", "peak_open")),
        f"{one['seconds']:.4f}",
    ]


def _notes(one: Answer) -> Iterator[str]:
    if one["search"].lower() == "quick" and one["actions"] and "value" not in one:
        yield _("The quick answer may not be the shortest.")
    if ("trace" in one or "summary" in one) and not one["actions"]:
        yield f"{one['search']}:"
    if actions := one["actions"]:
        more = (
            _(" … (--json lists all {count:,})").format(count=len(actions))
            if len(actions) > _MOST_MOVES
            else ""
        )
        yield f"{one['search']}: {' '.join(actions[:_MOST_MOVES])}{more}"
    if "summary" in one:
        yield "  " + one["summary"]
    for step, lists in enumerate(one.get("trace", []), 1):
        yield "  " + _("Step {step} took {state}.").format(step=step, state=lists["took"])
        yield "    OPEN    " + " | ".join(lists["open"])
        yield "    CLOSED  " + " | ".join(lists["closed"])
