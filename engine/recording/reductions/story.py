"""What a step did to an AND/OR graph, and why, in sentences."""

from collections.abc import Iterator, Sequence

from engine.problems.family import Family
from engine.recording.history import history, summary
from engine.recording.phases import Phase, phases
from engine.recording.reductions.recording import ReductionRecording
from engine.recording.reductions.solution import cycle_below
from engine.recording.story import ENDINGS, story, strong
from engine.search import recipes
from engine.search.log import NONE
from engine.search.pseudocode import Part
from engine.search.reductions.explored import DROPPED, EXPANDED, SOLVED, TIP, TOO_DEEP, UNSOLVABLE
from engine.search.reductions.texts import GIVE_UP, REVISE, SOLVE
from engine.search.report import Ending
from engine.words import N_, _, listed, ngettext, number, shortened

_MOST_NAMED = 3
_MOST_TERMS = 5
_MOST_PHASES = 200
_MOST_RIVALS = 50
_MOST_REMEMBERED = 6
_CHOICES = {
    recipes.OLDEST: N_("Took {name}, the oldest node on OPEN."),
    recipes.NEWEST: N_("Took {name} from the top of the stack."),
    recipes.LOWEST_F: N_("The marks lead to {name}, the leftmost tip of the best partial solution."),
}
_TIP_NEWS = {
    TIP: (Part.DROP, N_("{name} is needed after all, so it goes on OPEN.")),
    DROPPED: (Part.DROP, N_("{name} no longer matters, so it leaves OPEN.")),
    TOO_DEEP: (Part.BOUND, N_("{name} lies at the depth bound, so it is held back.")),
}
_LABEL_NEWS = {
    SOLVED: N_("Solved: {names}."),
    UNSOLVABLE: N_("Unsolvable: {names}."),
    DROPPED: N_("No longer needed: {names}."),
    TOO_DEEP: N_("Too deep: {names}."),
}


def _name(recording: ReductionRecording, row: int) -> str:
    return strong(shortened(recording.name(row), 30))


def _few(texts: Sequence[str], count: int) -> str:
    more = [_("{count:,} more").format(count=count - _MOST_NAMED)] * (count > _MOST_NAMED)
    return listed([*texts[:_MOST_NAMED], *more])


def _ends(recording: ReductionRecording, connector: int) -> str:
    return shortened(recording.problem.ends_text(recording.between_nodes(connector)), 44)


def _sum(recording: ReductionRecording, connector: int, moment: int) -> str:
    _source, ends, cost = recording.journal.connectors[connector]
    terms = [cost, *(recording.at(end, moment).cost for end in ends)]
    total = number(recording.cost(sum(terms)))
    spelled = " + ".join(number(recording.cost(term)) for term in terms[:_MOST_TERMS])
    return total if len(terms) > _MOST_TERMS else f"{spelled} = {total}"


def _news(recording: ReductionRecording, step: int) -> Iterator[int]:
    """A step's changes, but for births and a blind search's note that it has expanded a node."""
    journal = recording.journal
    for place in range(recording.moment(step - 1), recording.moment(step)):
        row, label, _cost, mark = journal.changes[place]
        if journal.changes_of[row][0] != place and (label, mark) != (EXPANDED, NONE):
            yield place


def _why(recording: ReductionRecording, place: int) -> tuple[Part, str]:
    journal = recording.journal
    row, label, cost, mark = journal.changes[place]
    old, name = recording.at(row, place), _name(recording, row)
    if label < EXPANDED:
        return _TIP_NEWS[label][0], _(_TIP_NEWS[label][1]).format(name=name)
    if label == UNSOLVABLE:
        return GIVE_UP, _why_unsolvable(recording, place)
    if label == SOLVED:
        message = _("{name} is solved, since nothing is left to solve in {ends}: {sum}.")
    elif old.mark == NONE and len(journal.below[row]) == 1:
        message = _("{name} has only the connector to {ends}, so that is marked: {sum}.")
    elif old.mark == NONE:
        message = _("The cheapest connector of {name} leads to {ends}, and is marked: {sum}.")
    elif old.mark == mark:
        message = _("{name} keeps its mark on {ends}, which now costs {sum}.")
    elif _is_dead(recording, old.mark, place):
        message = _("{name} cannot be solved through {rival}, so its mark moves to {ends}: {sum}.")
    else:
        message = _("{name} moves its mark to {ends}: {sum}, against {price} through {rival}.")
    rival = mark if old.mark == NONE else old.mark
    sentence = message.format(
        name=name,
        ends=_ends(recording, mark),
        sum=_sum(recording, mark, place),
        rival=_ends(recording, rival),
        price=_sum(recording, rival, place).rpartition(" ")[2],
    )
    if recording.plan.informed and cost != old.cost:
        sentence += " " + _("It was {old}.").format(old=number(recording.cost(old.cost)))
    return SOLVE if label == SOLVED else REVISE, sentence


def _is_dead(recording: ReductionRecording, connector: int, moment: int) -> bool:
    return any(
        recording.at(end, moment).label == UNSOLVABLE for end in recording.journal.connectors[connector].ends
    )


def _why_unsolvable(recording: ReductionRecording, place: int) -> str:
    row = recording.journal.changes[place].row
    connectors, cycle = recording.journal.below[row], ""
    if not connectors:
        message = _("{name} is not primitive and has no connector, so it is unsolvable.")
    elif all(_is_dead(recording, connector, place) for connector in connectors[:_MOST_RIVALS]):
        message = _("{name} is unsolvable: each of its connectors has an unsolvable end.")
    elif cycle := cycle_below(recording, row, recording.moment(recording.step_of(place))):
        message = _("{name} is unsolvable: all that is left leads round a cycle, such as {cycle}.")
    else:
        message = _("{name} is unsolvable: all that is left leads round a cycle.")
    return message.format(name=_name(recording, row), cycle=cycle)


def _expansion(recording: ReductionRecording, step: int) -> str:
    row = recording.took(step)
    connectors = recording.journal.below[row]
    if not connectors:
        return _("{name} is not primitive and has no connector.").format(name=_name(recording, row))
    ends = _(" or ").join(_ends(recording, connector) for connector in connectors[:_MOST_NAMED])
    message = (
        _("Expanded {name} to {ends}.")
        if len(connectors) <= _MOST_NAMED
        else _("Expanded {name} to {ends}, or in {count:,} other ways.")
    )
    return message.format(name=_name(recording, row), ends=ends, count=len(connectors) - _MOST_NAMED)


def _ending(recording: ReductionRecording, ending: Ending) -> str:
    if ending is Ending.SOLVED:
        message = _("The start is solved, at cost {cost}.")
        return message.format(cost=strong(number(recording.solution_cost or 0)))
    if ending is Ending.EXHAUSTED:
        return _why_unsolvable(recording, recording.journal.changes_of[0][-1])
    return str(recording.failure) if ending is Ending.FAILED else _(ENDINGS[ending])


@story.register(Family.REDUCTION)
def _story(recording: ReductionRecording, step: int, brief: bool = False) -> str:
    ending = recording.ending if step == recording.steps else None
    if step == 0 and ending is Ending.SOLVED:
        return _("The start is primitive, so there is nothing to search for.")
    if step == 0 and not ending:
        message = (
            _("The start, {name}, is the only tip, and its h is {h}.")
            if recording.plan.informed
            else _("The start, {name}, is on OPEN.")
        )
        return message.format(name=_name(recording, 0), h=number(recording.h(0)))
    sentences = [_expansion(recording, step)] if step else []
    return " ".join([*sentences, *([_ending(recording, ending)] if ending else _effects(recording, step))])


def _effects(recording: ReductionRecording, step: int) -> Iterator[str]:
    changes = [recording.journal.changes[place] for place in _news(recording, step)]
    before = recording.moment(step - 1)
    revised = [one for one in changes if one.cost != recording.at(one.row, before).cost]
    if recording.plan.informed and revised:
        shown = [
            f"{_name(recording, row)} {number(recording.cost(recording.at(row, before).cost))} → "
            + number(recording.cost(cost))
            for row, _label, cost, _mark in revised[:_MOST_NAMED]
        ]
        yield _("Revised {costs}.").format(costs=_few(shown, len(revised)))
    for label, message in _LABEL_NEWS.items():
        if rows := [one.row for one in changes if one.label == label]:
            yield _(message).format(
                names=_few([_name(recording, row) for row in rows[:_MOST_NAMED]], len(rows))
            )
    moved = [
        one
        for one in changes
        if one.mark != NONE and recording.at(one.row, before).mark not in (NONE, one.mark)
    ]
    for row, _label, _cost, mark in moved[-1:]:
        yield _("Now {name} is cheapest through {ends}.").format(
            name=_name(recording, row), ends=_ends(recording, mark)
        )


@phases.register(Family.REDUCTION)
def _phases(recording: ReductionRecording, step: int, found: object = None) -> list[Phase]:
    """In place of a count of successors, each has the moment at which it ends."""
    rows, end = recording.rows_at(step), recording.moment(step)
    if step == 0:
        return [Phase(Part.BEGIN, rows, end, story(recording, 0))]
    old_rows, before = recording.rows_at(step - 1), recording.moment(step - 1)
    choice = _(_CHOICES[recording.plan.recipe.takes]).format(name=_name(recording, recording.took(step)))
    new = ngettext("{count:,} node is new.", "{count:,} nodes are new.", rows - old_rows)
    expansion = f"{_expansion(recording, step)} {new.format(count=rows - old_rows)}"
    news = list(_news(recording, step))
    parts = [
        Phase(Part.TAKE, old_rows, before, choice),
        Phase(Part.EXPAND, rows, min([*news[:1], end]), expansion),
    ]
    for place in news if len(news) <= _MOST_PHASES else [*news[:_MOST_PHASES], news[-1]]:
        part, sentence = _why(recording, place)
        parts.append(Phase(part, rows, place + 1, sentence))
    if step == recording.steps and recording.ending:
        parts.append(Phase(Part.END, rows, end, _ending(recording, recording.ending)))
    return parts


@summary.register(Family.REDUCTION)
def _summary(recording: ReductionRecording, row: int) -> str:
    if recording.is_primitive(row):
        return _("A primitive problem")
    return f"h = {number(recording.h(row))}" if recording.plan.informed else _("A problem to reduce")


@history.register(Family.REDUCTION)
def _history(recording: ReductionRecording, row: int, step: int) -> list[str]:
    journal, parent = recording.journal, int(recording.node(row).parent)
    lines = [
        _("The search begins here.")
        if parent == NONE
        else _("Step {step:,}: generated from {parent}.").format(
            step=recording.made_at(row), parent=recording.name(parent)
        )
    ]
    places = [place for place in journal.changes_of[row][1:] if place < recording.moment(step)]
    for place in places[-_MOST_REMEMBERED:]:
        _row, label, cost, mark = journal.changes[place]
        message = {
            TIP: _("Step {step:,}: put on OPEN."),
            DROPPED: _("Step {step:,}: no longer needed."),
            TOO_DEEP: _("Step {step:,}: held back by the depth bound."),
            EXPANDED: _("Step {step:,}: expanded.")
            if mark == NONE
            else _("Step {step:,}: {cost}, through {ends}."),
            SOLVED: _("Step {step:,}: solved at {cost}, through {ends}."),
            UNSOLVABLE: _("Step {step:,}: unsolvable."),
        }[label]
        ends = "" if mark == NONE else _ends(recording, mark)
        lines.append(
            message.format(step=recording.step_of(place), cost=number(recording.cost(cost)), ends=ends)
        )
    return lines
