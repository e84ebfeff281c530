"""What a check found, in sentences and as JSON."""

import math
from typing import Any, NamedTuple

from engine.lab.check.findings import Findings, Rivalry, Witness
from engine.lab.check.region import Scope
from engine.words import N_, _, ngettext, shortened

_WHOLE = {
    Scope.NODES: N_("Every node of the graph was tried: {states:,} in all."),
    Scope.TO_GOAL: N_("Every state that can reach the goal was tried: {states:,} in all."),
    Scope.FROM_START: N_("Every state that the start can reach was tried: {states:,} in all."),
}
_SAMPLE = {
    Scope.NODES: N_("Only a sample was tried, {states:,} in all: the nodes nearest the goal."),
    Scope.TO_GOAL: N_(
        "Only a sample was tried, {states:,} in all: states near the goal and on random walks."
    ),
    Scope.FROM_START: N_(
        "Only a sample was tried, {states:,} in all: states near the start and on random walks."
    ),
}


class Verdict(NamedTuple):
    holds: bool | None
    heading: str
    reason: str
    witnesses: tuple[Witness, ...] = ()


def coverage(found: Findings) -> str:
    sentences = [_((_WHOLE if found.is_whole else _SAMPLE)[found.scope]).format(states=found.states)]
    if not found.is_whole:
        sentences.append(_("A sample can show a fault, but cannot prove that there is none."))
    if count := found.dead_ends:
        message = ngettext("Of these, {count:,} is a dead end.", "Of these, {count:,} are dead ends.", count)
        sentences.append(message.format(count=count))
    return " ".join(sentences)


def strength(found: Findings) -> str:
    if found.share is None or not found.is_whole:  # A sample leans toward easy states.
        return ""
    return _("On average h is {share:.1%} of the true cost.").format(share=found.share)


def verdicts(found: Findings) -> list[Verdict]:
    rivalry = [_dominance(found, found.rivalry)] if found.rivalry else []
    return [_admissibility(found), _consistency(found), *rivalry]


def _admissibility(found: Findings) -> Verdict:
    if found.admissible:
        return Verdict(
            True, _("Admissible"), _("h is never above the true cost, so A* finds a cheapest solution.")
        )
    if not (worst := found.counterexample):
        return Verdict(None, _("Admissible? Not proved"), _("No overestimate was found in the sample."))
    if worst.is_exact:
        message = _("At {state}, h is {h} but the true cost is {cost}.")
    else:
        message = _("At {state}, h is {h} but a way to the goal costs only {cost}.")
    tally = ngettext(
        "It is the only overestimate found.",
        "Of {count:,} overestimates found, none is nearer the goal.",
        found.overestimates,
    )
    reason = message.format(state=_name(worst), h=_amount(worst.h), cost=_amount(worst.cost))
    return Verdict(
        False, _("Not admissible"), f"{reason} {tally.format(count=found.overestimates)}", (worst,)
    )


def _consistency(found: Findings) -> Verdict:
    if found.consistent:
        return Verdict(
            True,
            _("Consistent"),
            _("No move lowers h by more than it costs, and h is 0 at a goal, so A* never reopens a state."),
        )
    if drop := found.drop:
        reason = _(
            "The move from {before} to {after} costs {cost}, but h falls from {high} to {low}."
        ).format(
            before=_name(drop.before),
            after=_name(drop.after),
            cost=_amount(drop.cost),
            high=_amount(drop.before.h),
            low=_amount(drop.after.h),
        )
        tally = ngettext(
            "It is the only such move found.",
            "There are {count:,} such moves among those tried.",
            found.drops,
        )
        reason = f"{reason} {tally.format(count=found.drops)}"
        return Verdict(False, _("Not consistent"), reason, (drop.before, drop.after))
    if goal := found.raised_goal:
        reason = _("At the goal {state}, h is {h} and not 0.").format(state=_name(goal), h=_amount(goal.h))
        return Verdict(False, _("Not consistent"), reason, (goal,))
    return Verdict(
        None, _("Consistent? Not proved"), _("No move in the sample lowers h by more than it costs.")
    )


def _dominance(found: Findings, rivalry: Rivalry) -> Verdict:
    same = found.states - rivalry.higher - rivalry.lower
    tally = _("States where h is higher: {higher:,}; equal: {same:,}; lower: {lower:,}.")
    sentences = [tally.format(higher=rivalry.higher, same=same, lower=rivalry.lower)]
    if worst := rivalry.exception:
        message = _("At {state}, h is {h} and the other is {other}.")
        sentences.append(
            message.format(state=_name(worst), h=_amount(worst.h), other=_amount(rivalry.rival_h))
        )
    if rivalry.rival_overestimates if worst else found.counterexample:
        sentences.append(_("Higher is not better here, since the higher one overestimates."))
    heading = {
        True: _("Dominates {other}") if rivalry.higher else _("Equal to {other}"),
        False: _("Does not dominate {other}"),
        None: _("Dominates {other}? Not proved"),
    }[found.dominates]
    witnesses = (worst,) if worst else ()
    return Verdict(found.dominates, heading.format(other=rivalry.label), " ".join(sentences), witnesses)


def _name(witness: Witness) -> str:
    return shortened(" ".join(witness.text.split()), 400)


def _amount(value: float) -> str:
    """With all the decimals that are compared, so that a small excess shows."""
    return "∞" if value == math.inf else f"{round(value, 6) or value:,.15g}"


def as_text(title: str, found: Findings) -> str:
    lines = [
        _("{problem}, with h = {heuristic}").format(problem=title, heuristic=found.label),
        coverage(found),
    ]
    lines += [_("{heading}. {reason}").format(**verdict._asdict()) for verdict in verdicts(found)]
    return "\n".join(filter(None, [*lines, strength(found)]))


def as_json(found: Findings) -> dict[str, Any]:
    drop, rivalry = found.drop, found.rivalry
    fields = {
        "admissible": found.admissible,
        "consistent": found.consistent,
        "states": found.states,
        "counterexample": _fields(found.counterexample),
        "inconsistent_move": drop
        and {"from": _fields(drop.before), "to": _fields(drop.after), "cost": drop.cost},
        "scope": found.scope.value,
        "complete": found.is_whole,
        "moves": found.moves,
        "dead_ends": found.dead_ends,
        "overestimates": found.overestimates,
        "inconsistent_moves": found.drops,
    }
    if rivalry:
        exception = _fields(rivalry.exception)
        fields |= {
            "dominates": found.dominates,
            "higher": rivalry.higher,
            "lower": rivalry.lower,
            "lower_at": exception and exception | {"other_h": _plain(rivalry.rival_h)},
        }
    return fields


def _fields(witness: Witness | None) -> dict[str, Any] | None:
    if witness is None:
        return None
    fields = {"state": witness.text, "h": _plain(witness.h)}
    if witness.is_exact:
        return fields | {"true_cost": _plain(witness.cost)}
    return fields | {"true_cost": None, "cost_at_most": _plain(witness.cost)}


def _plain(value: float) -> float | str:
    """JSON has no number for infinity."""
    return "infinity" if value == math.inf else int(value) if value.is_integer() else value
