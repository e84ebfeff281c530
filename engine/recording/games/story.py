"""What a step of a game search did, whole and taken apart, and each node's past."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.family import Family
from engine.recording.games.recording import EXACT, Cut, GameRecording, Moment, variation
from engine.recording.history import history, summary
from engine.recording.story import ENDINGS, names, plain, story, strong
from engine.search.log import NEVER, NONE
from engine.search.promises import promise
from engine.search.pseudocode import Part
from engine.search.report import Ending
from engine.words import _, ngettext, shortened


class Beat(NamedTuple):
    """One fine step."""

    part: Part
    moment: Moment
    row: int  # The node at which it happens.
    sentence: str


def beats(recording: GameRecording, step: int) -> Iterator[Beat]:
    if step == 0:
        yield Beat(Part.BEGIN, recording.moment(0), NONE, _story(recording, 0))
        return
    row, end = recording.took(step), recording.moment(step)
    moment = recording.moment(step - 1)._replace(step=step)
    yield Beat(Part.TAKE, moment, row, _taking(recording, row))
    part = Part.TEST if recording.is_over(row) else Part.BOUND if recording.is_leaf(row) else Part.EXPAND
    yield Beat(part, moment, row, _reading(recording, row))
    while moment.turns < end.turns:
        moment, parent = moment._replace(turns=moment.turns + 1), recording.parent(row)
        if parent == NONE:
            yield Beat(Part.END, moment, row, _conclusion(recording))
            return
        yield Beat(Part.BACK_UP, moment, parent, _backing_up(recording, row))
        if sentence := _narrowing(recording, row):
            yield Beat(Part.NARROW, moment, parent, sentence)
        if moment.cuts < end.cuts and recording.cuts[moment.cuts] == row:
            sentence, moment = (
                cut_reason(recording, recording.cut(moment.cuts)),
                moment._replace(cuts=moment.cuts + 1),
            )
            yield Beat(Part.PRUNE, moment, parent, sentence)
        if moment.turns < end.turns and parent != 0:
            yield Beat(Part.END, moment, parent, _returning(recording, parent, moment))
        row = parent


def _facts(recording: GameRecording, row: int) -> dict[str, str]:
    return {"name": strong(recording.name(row)), "side": "MAX" if recording.is_max(row) else "MIN"}


def _taking(recording: GameRecording, row: int) -> str:
    if recording.is_leaf(row):
        return _("Took {name}, a leaf.").format(**_facts(recording, row))
    score = recording.scores[row]
    message = (
        _("Took {name}, where {side} moves, with α = {alpha} and β = {beta}.")
        if recording.bench.prunes
        else _("Took {name}, where {side} moves.")
    )
    alpha, beta = (recording.value_text(float(end)) for end in (score.alpha, score.beta))
    return message.format(alpha=alpha, beta=beta, **_facts(recording, row))


def _reading(recording: GameRecording, row: int) -> str:
    if not recording.is_leaf(row):
        first, end = recording.scores[row][["first", "end"]].item()
        message = ngettext(
            "It has one move, to {name}.", "It has {count:,} moves; {name} comes first.", end - first
        )
        return message.format(count=end - first, name=recording.name(first))
    message = (
        _("The game ends at {name}, with the value {value}.")
        if recording.is_over(row)
        else _("{name} lies at the depth bound, and is evaluated as {value}.")
    )
    return message.format(value=recording.value_text(recording.leaf_value(row)), **_facts(recording, row))


def _backing_up(recording: GameRecording, row: int) -> str:
    score, parent = recording.scores[row], recording.parent(row)
    if row == recording.scores[parent].first:
        message = _("{child} gives {name} its first value, {value}.")
    elif score.lead == row:
        message = _("{child} is better for {side}, so {name} now has {value}.")
    else:
        message = _("{child} is no better for {side}, so {name} keeps {value}.")
    value = recording.value_text(float(recording.scores[score.lead].value))
    return message.format(child=recording.name(row), value=value, **_facts(recording, parent))


def _narrowing(recording: GameRecording, row: int) -> str:
    """A child is taken with its parent's window, so its own tells whether it has narrowed that."""
    score, parent = recording.scores[row], recording.parent(row)
    for_max = recording.is_max(parent)
    if not (recording.bench.prunes and (score.value > score.alpha if for_max else score.value < score.beta)):
        return ""
    message = _("At {name}, α rises to {value}.") if for_max else _("At {name}, β falls to {value}.")
    return message.format(value=recording.value_text(float(score.value)), **_facts(recording, parent))


def _returning(recording: GameRecording, row: int, moment: Moment) -> str:
    known = recording.knowledge(row, moment)
    assert known
    message = (
        _("{name} is done, and is worth exactly {value}.")
        if known.relation == EXACT
        else _("{name} is done, with only a bound: {value}.")
    )
    return message.format(value=recording.known_text(known), **_facts(recording, row))


def cut_test(recording: GameRecording, cut: Cut) -> str:
    """The comparison that made the cut-off."""
    form = "{} ≥ β={}" if recording.is_max(cut.row) else "{} ≤ α={}"
    return form.format(recording.value_text(cut.value), recording.value_text(cut.bound))


def cut_reason(recording: GameRecording, cut: Cut) -> str:
    message = (
        _("Cut-off: MAX gets at least {value} at {name}, but MIN can hold it to {bound} at {source} (β).")
        if recording.is_max(cut.row)
        else _("Cut-off: MAX gets at most {value} at {name}, but is sure of {bound} at {source} (α).")
    )
    reason = message.format(
        value=recording.value_text(cut.value),
        bound=recording.value_text(cut.bound),
        source=recording.name(cut.source),
        **_facts(recording, cut.row),
    )
    pruned = ngettext("{names} is pruned.", "{names} are pruned.", len(cut.pruned))
    return f"{reason} {pruned.format(names=names(recording, cut.pruned))}"


def _conclusion(recording: GameRecording) -> str:
    found, game, value = variation(recording), recording.game, float(recording.scores[0].value)
    assert found
    sentences = [_("The value for MAX is {value}.").format(value=strong(recording.value_text(value)))]
    if recording.plan.depth_bound is None and game.is_won_or_lost:
        sentences.append(game.forecast(value))
    if found.actions:
        line = shortened(_(", ").join(map(game.action_text, found.actions)), 60)
        sentences.append(_("Principal variation: {moves}.").format(moves=line).replace("….", "…"))
    return " ".join(sentences)


@story.register(Family.GAME)
def _story(recording: GameRecording, step: int, brief: bool = False) -> str:
    ending = recording.ending if step == recording.steps else None
    if ending is Ending.SOLVED:
        return _conclusion(recording)
    if step == 0:
        sentences = [_("{side} moves at {name}.").format(**_facts(recording, 0)), promise(recording.plan)]
    elif not recording.is_leaf(row := recording.took(step)):
        sentences = [_taking(recording, row), _reading(recording, row)]
    else:
        before, after = recording.moment(step - 1), recording.moment(step)
        last = int(recording.bench.sheet.finished[after.turns - 1])
        sentences = [_reading(recording, row)]
        if after.cuts > before.cuts:
            sentences.append(cut_reason(recording, recording.cut(after.cuts - 1)))
        else:
            sentences += [_returning(recording, last, after)] if last != row else []
            sentences += [_backing_up(recording, last), _narrowing(recording, last)]
    return " ".join(filter(None, (*sentences, _(ENDINGS[ending]) if ending else "")))


@summary.register(Family.GAME)
def _summary(recording: GameRecording, row: int) -> str:
    message = (
        _("The game is over, at depth {depth}.")
        if recording.is_over(row)
        else _("{side} moves, at depth {depth}.")
    )
    return message.format(depth=recording.node(row).depth, **_facts(recording, row))


@history.register(Family.GAME)
def _history(recording: GameRecording, row: int, step: int) -> list[str]:
    left, moment = int(recording.node(row).left), recording.moment(step)
    if left > step:
        return [_("It has not been taken yet.")]
    if (cut := int(recording.scores[row].cut)) != NEVER:
        events = [(left, cut_reason(recording, recording.cut(cut)))]
    elif recording.is_leaf(row):
        events = [(left, _reading(recording, row))]
    else:
        events = [(left, _taking(recording, row))]
        if (done := recording.finished_at(row)) <= step:
            if (cut := int(recording.scores[recording.scores[row].end - 1].cut)) != NEVER:
                events.append((done, cut_reason(recording, recording.cut(cut))))
            events.append((done, _returning(recording, row, moment)))
    return [_("Step {step:,}: {event}").format(step=at, event=plain(event)) for at, event in events]


def next_cut(recording: GameRecording, step: int) -> int | None:
    done = recording.moment(min(step, recording.steps)).cuts
    return recording.cut(done).step if done < len(recording.cuts) else None


def next_root_move(recording: GameRecording, step: int) -> int | None:
    """The next step that finishes one of the root's moves."""
    moves = range(recording.scores[0].first, recording.scores[0].end) if recording.steps else ()
    return next((at for at in map(recording.finished_at, moves) if step < at <= recording.steps), None)
