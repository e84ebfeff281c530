"""A recorded solution graph, checked against the problem before anyone sees it."""

from typing import NamedTuple

from engine.problems.family import Family
from engine.problems.reductions.network import finishing_order
from engine.problems.reductions.reduction import CEILING, MAX_DIGITS, Choices
from engine.recording.reductions.recording import ReductionRecording
from engine.recording.solution import report
from engine.search.log import NONE
from engine.search.promises import is_optimal
from engine.search.reductions.explored import UNSOLVABLE
from engine.search.report import Ending, Report, Route
from engine.words import InputError, _, ngettext, shortened

_LONGEST_CYCLE = 12


class SolutionGraph(NamedTuple):
    choices: Choices
    nodes: list[int]  # From the top, with the primitive ones.
    cost: int
    leaves: int  # As if it were unfolded into a tree.
    height: int


def solution_graph(recording: ReductionRecording) -> SolutionGraph:
    problem = recording.problem
    marked = map(recording.between_nodes, recording.marked(recording.moment(recording.steps)))
    chosen = {connector.source: connector for connector in marked}
    order = list(
        finishing_order([problem.root], lambda node: chosen[node].ends[::-1] if node in chosen else ())
    )
    sums: dict[int, tuple[int, int, int]] = {}
    for node in order:
        if (cost := problem.primitive_cost(node)) is not None:
            sums[node] = cost, 1, 0
        elif (one := chosen.get(node)) in problem.connectors(node) and one and sums.keys() >= set(one.ends):
            costs, leaves, heights = zip(*(sums[end] for end in one.ends), strict=True)
            sums[node] = one.cost + sum(costs), min(sum(leaves), CEILING), 1 + max(heights)
        else:
            raise RuntimeError("The recorded solution breaks the problem's rules.")
    order.reverse()
    return SolutionGraph({node: chosen[node] for node in order if node in chosen}, order, *sums[problem.root])


def cycle_below(recording: ReductionRecording, row: int, moment: int) -> str:
    """A cycle that stands in an unsolvable node's way, if it meets one before a dead end."""
    journal, places = recording.journal, dict[int, int]()
    while row not in places:
        places[row] = len(places)
        if row not in journal.below or recording.node(row).left > recording.step_of(moment - 1):
            return ""
        ends = [end for number in journal.below[row] for end in journal.connectors[number].ends]
        stuck = [one for end in ends if (one := recording.at(end, moment)).mark == NONE]
        stuck = [one for one in stuck if journal.below.get(one.row)]
        if not stuck:
            return ""
        row = min(stuck, key=lambda one: (one.row not in places, one.label != UNSOLVABLE)).row
    names = [shortened(recording.name(one), 20) for one in [*list(places)[places[row] :], row]]
    return " → ".join(names if len(names) <= _LONGEST_CYCLE else [*names[:_LONGEST_CYCLE], "…"])


@report.register(Family.REDUCTION)
def _report(recording: ReductionRecording) -> Report:
    assert recording.ending
    if recording.failure:
        raise recording.failure
    problem, route, counters = recording.problem, None, recording.counters(recording.steps)
    extras: dict[str, object] = {"leaves": None}
    if recording.ending is Ending.SOLVED:
        found = solution_graph(recording)
        if found.leaves == CEILING:
            raise InputError(_("The count of leaves has more than {most} digits.").format(most=MAX_DIGITS))
        route = Route(problem.unscaled(found.cost), (), ())
        summary = ngettext(
            "Unfolded into a tree, the solution has {count:,} primitive problem.",
            "Unfolded into a tree, the solution has {count:,} primitive problems.",
            found.leaves,
        )
        extras = {
            "actions": problem.solution_texts(found.choices),
            "states": list(map(problem.node_name, found.nodes)),
            "leaves": found.leaves,
            "summary": summary.format(count=found.leaves),
        }
    elif recording.ending is Ending.EXHAUSTED and (
        cycle := cycle_below(recording, 0, recording.moment(recording.steps))
    ):
        extras["summary"] = _("Going round the cycle {cycle} solves nothing.").format(cycle=cycle)
    return Report(
        ending=recording.ending,
        route=route,
        optimal=is_optimal(recording.plan),
        seconds=recording.seconds,
        h0=recording.h(0),
        steps=counters.steps,
        expanded=counters.expanded,
        generated=counters.generated,
        peak_open=recording.peak_open,
        extras=extras,
    )
