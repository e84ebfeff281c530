"""What a step did, in sentences."""

from collections.abc import Sequence

from engine.recording.recording import Recording
from engine.recording.solution import solution
from engine.search.log import NEVER
from engine.search.search import Ending
from engine.words import N_, _, listed, ngettext, number

# A view may show what stands between these in bold.
STRONG_START, STRONG_END = "\ue000", "\ue001"
_MOST_NAMED = 4
_MOST_SPELLED = 8

_ENDINGS = {
    Ending.EXHAUSTED: N_("OPEN is empty, so there is no solution."),
    Ending.CUT_OFF: N_("OPEN is empty: no solution was found within the bound."),
    Ending.NODE_LIMIT: N_("The search has reached its node limit."),
    Ending.MEMORY_LIMIT: N_("The search has stopped, because memory is nearly full."),
    Ending.TIME_LIMIT: N_("The search has run out of time."),
}


def story(recording: Recording, step: int) -> str:
    if recording.ending is Ending.IMPOSSIBLE:
        return _("The goal is out of reach, so there is nothing to search for.")
    finished = step == recording.steps and recording.ending is not None
    if step == 0 and recording.ending is Ending.SOLVED and finished:
        return _("The start is already the goal.")
    if step == 0:
        opening = _("OPEN holds only the start, {name}.").format(name=_strong(recording.name(0)))
        sentences = [opening, "" if finished else _method(recording)]
    elif finished and recording.ending is Ending.SOLVED:
        sentences = [_choice(recording, step), *_success(recording, step)]
    else:
        sentences = [_choice(recording, step), *_expansion(recording, step)]
    if finished and recording.ending in _ENDINGS:
        sentences.append(_(_ENDINGS[recording.ending]))
    return " ".join(filter(None, sentences))


def _strong(name: str) -> str:
    return STRONG_START + name + STRONG_END


def _method(recording: Recording) -> str:
    if recording.plan.informed:
        return _("Each step takes the node with the lowest f.")
    if recording.plan.recipe.depth_weight > 0:
        return _("Each step takes the oldest node: OPEN is a queue.")
    return _("Each step takes the newest node: OPEN is a stack.")


def _choice(recording: Recording, step: int) -> str:
    row, plan = recording.took(step), recording.plan
    if not plan.informed:
        oldest = plan.recipe.depth_weight > 0
        message = (
            _("Took {name}, the oldest node on OPEN.")
            if oldest
            else _("Took {name} from the top of the stack.")
        )
        return message.format(name=_strong(recording.name(row)))
    node = recording.node(row)
    g, h = number(recording.cost(node.g)), number(recording.cost(node.h))
    terms = f"{g} + {h}" if plan.weight == 1 else f"{g} + {number(float(plan.weight))} × {h}"
    terms = terms.replace(" ", "\N{NO-BREAK SPACE}")
    return _("Took {name}, the lowest f on OPEN ({terms}).").format(
        name=_strong(recording.name(row)), terms=terms
    )


def _success(recording: Recording, step: int) -> list[str]:
    found = solution(recording)
    assert found
    if recording.goal == recording.took(step):
        sentences = [_("It is the goal.")]
    else:
        sentences = [
            _("Its successor {name} is the goal.").format(name=_strong(recording.name(recording.goal)))
        ]
    moves = len(found.actions)
    if 0 < moves <= _MOST_SPELLED and len(route := recording.problem.route(found.actions)) < 80:
        sentences.append(route)
    elif moves:
        message = ngettext("The solution has {count:,} move.", "The solution has {count:,} moves.", moves)
        sentences.append(message.format(count=moves))
    return sentences


def _expansion(recording: Recording, step: int) -> list[str]:
    row = recording.took(step)
    if recording.counters(step).expanded == recording.counters(step - 1).expanded:
        message = _("It lies at the depth bound, {bound}, so it is not expanded.")
        return [message.format(bound=recording.plan.depth_bound)]
    made = recording.made_by(step)
    revised = recording.revisions_at(step)[recording.revisions_before(made.start) :]
    reopened = revised["row"][revised["taken"] != NEVER].tolist()
    improved = revised["row"][revised["taken"] == NEVER].tolist()
    new = sorted(set(made) - {*reopened, *improved})
    sentences = [_arrivals(recording, new)] if new else []
    if improved:
        message = ngettext("{names} gets this better path.", "{names} get this better path.", len(improved))
        sentences.append(message.format(names=_names(recording, improved)))
    if reopened:
        message = ngettext(
            "{names} is reopened by this better path.",
            "{names} are reopened by this better path.",
            len(reopened),
        )
        sentences.append(message.format(names=_names(recording, reopened)))
    if made:
        return sentences
    if len(recording.problem.successors(recording.state(row)).moves):
        return [_("All its successors are repeats, so they are dropped.")]
    return [_("It has no successors.")]


def _arrivals(recording: Recording, rows: Sequence[int]) -> str:
    count = len(rows)
    if recording.plan.informed:
        message = ngettext("{names} is new and joins OPEN.", "{names} are new and join OPEN.", count)
    elif recording.plan.recipe.depth_weight > 0:
        message = ngettext(
            "{names} is new and joins the back of the queue.",
            "{names} are new and join the back of the queue.",
            count,
        )
    else:
        message = ngettext("{names} is new and goes on top.", "{names} are new and go on top.", count)
    return message.format(names=_names(recording, rows))


def _names(recording: Recording, rows: Sequence[int]) -> str:
    if len(rows) <= _MOST_NAMED:
        return listed([recording.name(row) for row in rows])
    return _("{name} and {count:,} more").format(name=recording.name(rows[0]), count=len(rows) - 1)


def node_story(recording: Recording, row: int, step: int) -> list[str]:
    """Lines about one node, as things stand at a step."""
    node = recording.node(row)
    g, h, f = (number(value) for value in (recording.cost(node.g), recording.cost(node.h), recording.f(row)))
    lines = [
        f"{recording.name(row)}: {recording.problem.text(recording.state(row))}",
        f"g = {g}, h = {h}, f = {f}" if recording.plan.informed else f"g = {g}",
    ]
    if row:
        lines.append(_("It was generated from {parent}.").format(parent=recording.name(int(node.parent))))
    if node.left > step:
        lines.append(_("It is waiting on OPEN."))
    elif recording.took(node.left) == row:
        lines.append(_("It was taken at step {step:,}.").format(step=int(node.left)))
    if row in recording.revisions_at(step)["old"]:
        lines.append(_("A better path to this state has replaced this one."))
    return lines
