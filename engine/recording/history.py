"""One node's past, in sentences."""

from engine.problems.family import by_family
from engine.recording.recording import Recording
from engine.search import log
from engine.words import N_, _, number

_MOST_PATHS = 4
_ARRIVALS = {
    None: N_("Step {step:,}: generated from {parent}, with g = {g}."),
    log.REPLACED: N_("Step {step:,}: a better path from {parent}, with g = {g}."),
    log.REOPENED: N_("Step {step:,}: reopened from {parent}, with g = {g}."),
    log.REDIRECTED: N_("Step {step:,}: redirected on CLOSED to {parent}, with g = {g}."),
    log.CORRECTED: N_("Step {step:,}: corrected through {parent}, to g = {g}."),
}


@by_family
def summary(recording: Recording, row: int) -> str:
    node = recording.node(row)
    g, h, f = (number(value) for value in (recording.cost(node.g), recording.h(row), recording.f(row)))
    return f"g = {g}, h = {h}, f = {f}" if recording.plan.informed else f"g = {g}"


@by_family
def history(recording: Recording, row: int, step: int) -> list[str]:
    """The paths that this node has had up to this one, and what has happened to it by `step`."""
    paths = [row]
    while (revision := recording.revision(paths[-1])) is not None:
        paths.append(int(revision.old))
    lines = [line for one in paths[:_MOST_PATHS][::-1] for line in _events(recording, one, step)]
    if len(paths) > _MOST_PATHS:
        lines.insert(0, _("Paths before these: {count:,}.").format(count=len(paths) - _MOST_PATHS))
    revisions, left = recording.revisions_at(step), int(recording.node(row).left)
    if len(newer := revisions["row"][revisions["old"] == row]):
        lines.append(_("Step {step:,}: replaced by a better path.").format(step=recording.made_at(newer[0])))
    elif left > step:
        lines.append(_("It is waiting on OPEN."))
    elif recording.took(left) != row and recording.revision(row) is None:
        lines.append(_("Step {step:,}: pruned.").format(step=left))
    return lines


def _events(recording: Recording, row: int, step: int) -> list[str]:
    node, revision = recording.node(row), recording.revision(row)
    if node.parent == log.NONE:
        lines = [
            _("The search from the goal begins here.")
            if recording.is_backward(row)
            else _("The search begins here.")
        ]
    else:
        message = _(_ARRIVALS[None if revision is None else int(revision.kind)])
        lines = [
            message.format(
                step=recording.made_at(row),
                parent=recording.name(int(node.parent)),
                g=number(recording.cost(node.g)),
            )
        ]
    if node.left <= step and recording.took(node.left) == row:
        message = (
            _("Step {step:,}: taken and expanded.")
            if recording.was_expanded(node.left)
            else _("Step {step:,}: taken.")
        )
        lines.append(message.format(step=int(node.left)))
    return lines
