"""How a lane stands, in a few words."""

from collections.abc import Sequence

from engine.problems.family import by_family
from engine.recording.story import bound_text
from engine.search.plan import Plan
from engine.search.promises import is_optimal, why_not_complete
from engine.search.report import Ending
from engine.session.frames import Frame
from engine.session.lane import Lane
from engine.words import N_, _, ngettext, number

_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"))
_FAILURES = {
    Ending.IMPOSSIBLE: N_("no solution"),
    Ending.EXHAUSTED: N_("no solution"),
    Ending.CUT_OFF: N_("not found"),
    Ending.NODE_LIMIT: N_("node limit"),
    Ending.MEMORY_LIMIT: N_("memory full"),
    Ending.TIME_LIMIT: N_("time limit"),
    Ending.FAILED: N_("failed"),
}


@by_family
def outcome(frame: Frame) -> str:
    """The cost of a finished lane's solution, or why it has none."""
    recording = frame.recording
    assert frame.ending
    if frame.ending is not Ending.SOLVED:
        return _(_FAILURES[frame.ending])
    cost = recording.solution_cost or 0
    if recording.problem.unit_costs:
        return ngettext("{count:,} move", "{count:,} moves", int(cost)).format(count=cost)
    return _("cost {cost}").format(cost=number(cost))


def lane_names(lanes: Sequence[Lane]) -> dict[Lane, str]:
    """Their titles, numbered by place where two are alike."""
    titles = [lane.plan.title for lane in lanes]
    return {
        lane: title if titles.count(title) == 1 else f"{title} ({place})"
        for place, (lane, title) in enumerate(zip(lanes, titles, strict=True), 1)
    }


def _promises(plan: Plan) -> str:
    complete, optimal = ("✓" if kept else "✗" for kept in (not why_not_complete(plan), is_optimal(plan)))
    return _("{complete} complete  {optimal} optimal").format(complete=complete, optimal=optimal)


@by_family
def verdict(frame: Frame, place: int | None) -> tuple[list[str], str]:
    """The words and their tone. `place` is None for a lane that races alone."""
    if frame.ending is None:
        return [_promises(frame.recording.plan)], "quiet"
    if frame.ending is not Ending.SOLVED:
        return [outcome(frame)], "stopped"
    parts = [
        _(_PLACES[place - 1]) if place else "",
        outcome(frame),
        _("optimal") if is_optimal(frame.recording.plan) else "",
    ]
    return list(filter(None, parts)), "won"


def iteration_text(frame: Frame) -> str:
    recording = frame.recording
    if not recording.plan.recipe.raises:
        return ""
    count = recording.iterations_by(frame.step)
    return _("{bound} · iteration {count:,}").format(count=count, bound=bound_text(recording, frame.step))
