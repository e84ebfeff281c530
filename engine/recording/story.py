"""What a step did, in sentences."""

from collections.abc import Sequence

from engine.problems.family import by_family
from engine.problems.rules import is_goal
from engine.recording.recording import Recording
from engine.recording.solution import solution
from engine.recording.tables import open_rows
from engine.recording.tail import Glimpse
from engine.search import log, policy, recipes
from engine.search.promises import promise
from engine.search.report import Ending
from engine.words import N_, _, listed, ngettext, number

# A view may show what stands between these in bold.
STRONG_START, STRONG_END = "\ue000", "\ue001"
_MOST_NAMED = 4
_MOST_SPELLED = 8

_CHOICES = {
    recipes.OLDEST: N_("Took {name}, the oldest node on OPEN."),
    recipes.NEWEST: N_("Took {name} from the top of the stack."),
    recipes.LOWEST_G: N_("Took {name}, the lowest g on OPEN ({g})."),
    recipes.LOWEST_H: N_("Took {name}, the lowest h on OPEN ({h})."),
    recipes.LOWEST_F: N_("Took {name}, the lowest f on OPEN ({terms})."),
    recipes.FORMULA: N_("Took {name}, the lowest f on OPEN ({f})."),
    recipes.BEST_OF_LEVEL: N_("Took {name}, the lowest h on its level ({h})."),
}
_TIES = {
    "oldest": N_("It ties with {names}, and is the oldest."),
    "newest": N_("It ties with {names}, and is the newest."),
    "low-h": N_("It ties with {names}, and has the lowest h."),
    "name": N_("It ties with {names}, and comes first by name."),
    "goal-first": N_("It ties with {names}, and a goal goes first."),
}
ENDINGS = {
    Ending.EXHAUSTED: N_("Nothing is left to try, so there is no solution."),
    Ending.CUT_OFF: N_("OPEN is empty: it found no solution, but it has not looked everywhere."),
    Ending.NODE_LIMIT: N_("The search has reached its node limit."),
    Ending.MEMORY_LIMIT: N_("The search has stopped, because memory is nearly full."),
    Ending.TIME_LIMIT: N_("The search has run out of time."),
}


@by_family
def story(recording: Recording, step: int, brief: bool = False) -> str:
    """`brief` leaves out ties, which take a sort of OPEN to find."""
    ending = recording.ending if step == recording.steps else None
    if ending is Ending.IMPOSSIBLE:
        return _("The goal is out of reach, so there is nothing to search for.")
    if ending is Ending.FAILED:
        return str(recording.failure)
    if step == 0 and ending is Ending.SOLVED:
        return _("The start is already the goal.")
    if isinstance(recording, Glimpse) and ending is not Ending.SOLVED:
        message = _("Past step {step:,} nothing is recorded. This is all that it holds: its path, and OPEN.")
        sentences = [message.format(step=recording.recorded.steps)]
    elif step == 0:
        message = (
            _("OPEN holds the start and the goal.")
            if recording.rows_at(0) > 1
            else _("OPEN holds the start, {name}.")
        )
        sentences = [
            message.format(name=strong(recording.name(0))),
            "" if ending else promise(recording.plan),
        ]
    elif ending is Ending.SOLVED:
        sentences = [choice(recording, step, brief), *_success(recording, step)]
    else:
        sentences = [
            choice(recording, step, brief),
            *_expansion(recording, step),
            *aftermath(recording, step),
        ]
    if ending is Ending.EXHAUSTED and recording.counters(step).open:
        sentences.append(_("One side has run out without a meeting, so there is no solution."))
    elif ending in ENDINGS:
        sentences.append(_(ENDINGS[ending]))
    return " ".join(filter(None, sentences))


def strong(name: str) -> str:
    return STRONG_START + name + STRONG_END


def plain(text: str) -> str:
    return text.replace(STRONG_START, "").replace(STRONG_END, "")


def names(recording: Recording, rows: Sequence[int], most: int = _MOST_NAMED) -> str:
    if len(rows) <= most:
        return listed([recording.name(row) for row in rows])
    return _("{name} and {count:,} more").format(name=recording.name(rows[0]), count=len(rows) - 1)


def bound_text(recording: Recording, step: int) -> str:
    message = _("f ≤ {bound}") if recording.plan.recipe.raises == policy.RAISE_VALUE else _("depth ≤ {bound}")
    return message.format(bound=number(recording.bound(recording.iteration(step))))


def choice(recording: Recording, step: int, brief: bool = False) -> str:
    row, plan = recording.took(step), recording.plan
    node, name = recording.node(row), strong(recording.name(row))
    if plan.recipe.raises and recording.iteration(step).row == row:
        return _("An iteration begins at {name}, with {bound}.").format(
            name=name, bound=bound_text(recording, step)
        )
    g, h = number(recording.cost(node.g)), number(recording.h(row))
    terms = f"{g} + {h}" if plan.weight == 1 else f"{g} + {number(float(plan.weight))} × {h}"
    message = (
        _("Took {name}, the lowest g on OPEN ({g} from the goal).")
        if recording.is_backward(row)
        else _(_CHOICES[plan.recipe.takes])
    )
    taken = message.format(
        name=name, g=g, h=h, f=number(recording.f(row)), terms=terms.replace(" ", "\N{NO-BREAK SPACE}")
    )
    return taken if brief or "ties" not in plan.values else f"{taken} {_tie(recording, step)}".strip()


def _tie(recording: Recording, step: int) -> str:
    front = open_rows(recording, step - 1, 4).tolist()
    ranks = [policy.rank(recording.plan.policy, recording.log, row) for row in front]
    rivals = [row for row, rank in zip(front[1:], ranks[1:], strict=True) if rank[0] == ranks[0][0]]
    if not rivals:
        return ""
    rule = recording.plan.values["ties"]
    if ranks[0][1] == ranks[1][1]:  # Then name only those that the first rule leaves level with it.
        rule, rivals = (
            "oldest",
            [row for row, rank in zip(front[1:], ranks[1:], strict=True) if rank[:2] == ranks[0][:2]],
        )
    named = (
        names(recording, rivals)
        if len(rivals) < 3
        else _("{name} and others").format(name=recording.name(rivals[0]))
    )
    return _(_TIES[rule]).format(names=named)


def _success(recording: Recording, step: int) -> list[str]:
    found, strategy = solution(recording), recording.plan.recipe.strategy
    assert found
    if strategy == policy.MEET:
        sentences = [
            _("No meeting can now beat the one at {name}.").format(
                name=strong(recording.name(recording.goal))
            )
        ]
    elif strategy != policy.STOP_AT_GOAL:
        sentences = [_("No path is left to try, so the best one stands.")]
    elif recording.goal == recording.took(step):
        sentences = [_("It is the goal.")]
    else:
        sentences = [
            _("Its successor {name} is the goal.").format(name=strong(recording.name(recording.goal)))
        ]
    moves = len(found.actions)
    if 0 < moves <= _MOST_SPELLED and len(route := recording.problem.route(found.actions)) < 80:
        sentences.append(route)
    elif moves:
        message = ngettext("The solution has {count:,} move.", "The solution has {count:,} moves.", moves)
        sentences.append(message.format(count=moves))
    return sentences


def took_a_goal(recording: Recording, step: int) -> bool:
    tests = recording.plan.policy.test == policy.TEST_SELECTED and not recording.was_expanded(step)
    return tests and bool(is_goal(recording.rules, recording.log.states[recording.took(step)]))


def why_not_expanded(recording: Recording, step: int) -> str:
    best, node = recording.milestone(log.BEST, step), recording.node(recording.took(step))
    if best is not None and recording.plan.recipe.strategy != policy.STOP_AT_GOAL:
        if best.step == step:
            message = _("It is a goal, and its cost of {cost} is the best so far.")
        elif took_a_goal(recording, step):
            message = _("It is a goal, but {g} does not beat {cost}.")
        else:
            message = _("It cannot beat {cost}, so it is not expanded.")
        return message.format(g=number(recording.cost(node.g)), cost=number(recording.cost(best.value)))
    if took_a_goal(recording, step):
        return _("It is the goal.")
    if recording.plan.overshoot:
        message = _("It lies beyond the depth bound, {bound}, so it is not expanded.")
    else:
        message = _("It lies at the depth bound, {bound}, so it is not expanded.")
    return message.format(bound=number(recording.bound(recording.iteration(step))))


def _expansion(recording: Recording, step: int) -> list[str]:
    if not recording.was_expanded(step):
        return [why_not_expanded(recording, step)]
    parent, made = recording.took(step), recording.made_by(step)
    revised = recording.revisions_at(step)[recording.revisions_before(made.start) :]
    revised = revised[recording.log.nodes["parent"][revised["row"]] == parent]
    children = [row for row in made if recording.node(row).parent == parent]
    if not children:
        if recording.expand(parent).moves.size:
            return [_("It leads to nothing new.")]
        return [_("Nothing leads to it.") if recording.is_backward(parent) else _("It has no successors.")]
    new = sorted(set(children) - set(revised["row"].tolist()))
    pruned = [row for row in new if recording.was_pruned_at_birth(row, step)]
    groups = [
        (_arrival(recording, len(new) - len(pruned)), sorted(set(new) - set(pruned))),
        (_pruning(recording, len(pruned)), pruned),
        *(
            (_revision(kind, len(rows := revised["row"][revised["kind"] == kind].tolist())), rows)
            for kind in range(3)
        ),
    ]
    return [message.format(names=names(recording, rows)) for message, rows in groups if rows]


def _arrival(recording: Recording, count: int) -> str:
    takes = recording.plan.recipe.takes
    if takes == recipes.OLDEST:
        return ngettext(
            "{names} joins the back of the queue.",
            "{names} join the back of the queue.",
            count,
        )
    if takes == recipes.NEWEST:
        return ngettext("{names} goes on top.", "{names} go on top.", count)
    return ngettext("{names} joins OPEN.", "{names} join OPEN.", count)


def _pruning(recording: Recording, count: int) -> str:
    if recording.plan.recipe.climbs:
        return ngettext(
            "{names} does not lower h, and is left.", "{names} do not lower h, and are left.", count
        )
    return ngettext("{names} lies beyond the bound.", "{names} lie beyond the bound.", count)


def _revision(kind: int, count: int) -> str:
    if kind == log.REPLACED:
        return ngettext("{names} gets this better path.", "{names} get this better path.", count)
    if kind == log.REOPENED:
        return ngettext(
            "{names} is reopened by this better path.", "{names} are reopened by this better path.", count
        )
    return ngettext(
        "{names} gets this better path and stays CLOSED.",
        "{names} get this better path and stay CLOSED.",
        count,
    )


def aftermath(recording: Recording, step: int) -> list[str]:
    """What a step did beyond its own successors."""
    plan, parent, sentences = recording.plan, recording.took(step), []
    if plan.policy.reopen == policy.REOPEN_PROPAGATE:
        later = (row for row in recording.made_by(step) if recording.node(row).parent != parent)
        corrected = list({recording.name(row): row for row in later}.values())
        message = _("The saving is passed on to {names}.")
        sentences += [message.format(names=names(recording, corrected))] if corrected else []
    if plan.policy.width:
        before, after = recording.counters(step - 1), recording.counters(step)
        joined = sum(not recording.was_pruned_at_birth(row, step) for row in recording.made_by(step))
        if before.open - 1 + joined > after.open:
            sentences.append(
                _("It keeps only the best: {names}.").format(
                    names=names(recording, open_rows(recording, step).tolist())
                )
            )
    best = recording.milestone(log.BEST, step) if plan.recipe.strategy == policy.MEET else None
    if best is not None and best.step == step:
        message = _("The two sides meet at {name}, at a cost of {cost}.")
        sentences.append(
            message.format(name=strong(recording.name(best.row)), cost=number(recording.cost(best.value)))
        )
    return sentences
