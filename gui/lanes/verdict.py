"""How a lane stands, in a few words."""

from engine.search.search import Ending
from engine.session.frames import Frame
from engine.words import N_, _, ngettext, number

_PLACES = (N_("1st"), N_("2nd"), N_("3rd"), N_("4th"))
_FAILURES = {
    Ending.IMPOSSIBLE: N_("no solution"),
    Ending.EXHAUSTED: N_("no solution"),
    Ending.CUT_OFF: N_("not found"),
    Ending.NODE_LIMIT: N_("node limit"),
    Ending.MEMORY_LIMIT: N_("memory full"),
    Ending.TIME_LIMIT: N_("time limit"),
}


def outcome(frame: Frame) -> str:
    """The cost of a finished lane's solution, or why it has none."""
    recording = frame.recording
    assert frame.ending
    if frame.ending is not Ending.SOLVED:
        return _(_FAILURES[frame.ending])
    cost = recording.cost(recording.node(recording.goal).g)
    if recording.problem.unit_costs:
        return ngettext("{count:,} move", "{count:,} moves", int(cost)).format(count=cost)
    return _("cost {cost}").format(cost=number(cost))


def verdict(frame: Frame, place: int | None) -> tuple[str, str]:
    """The words and their tone. `place` is None for a lane that races alone."""
    if frame.ending is None:
        return _("searching") if frame.step else _("ready"), "quiet"
    if frame.ending is not Ending.SOLVED:
        return outcome(frame), "stopped"
    parts = [
        _(_PLACES[place - 1]) if place else "",
        outcome(frame),
        _("optimal") if frame.recording.plan.optimal else "",
    ]
    return " · ".join(filter(None, parts)), "won"
