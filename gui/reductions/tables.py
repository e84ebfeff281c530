"""A lane's tips and expanded nodes, with their costs and labels, and its figures."""

from collections.abc import Sequence

from engine.problems.family import Family
from engine.search.log import NONE
from engine.search.plan import Plan
from engine.search.reductions.explored import SOLVED, UNSOLVABLE
from engine.session.frames import CLOSED, OPEN, Frame
from engine.session.reductions.frames import ReductionFrame
from engine.words import N_, _, number, shortened
from gui import theme
from gui.lanes.comparison import Figure, figures
from gui.tables.models import FROM, NUMBER, STATE, ClosedModel, Column, H, NodeModel, OpenModel
from gui.tables.pane import TableHeading, TablePane, tables_for
from gui.tables.view import NodeTable

_COST, _MARK, _LABEL = Column(N_("cost"), True), Column(N_("marked")), Column(N_("label"))
_LABELS = {SOLVED: N_("solved"), UNSOLVABLE: N_("unsolvable")}


class _Standings(NodeModel):
    frame: ReductionFrame | None

    def _text(self, column: Column, row: int, place: int) -> str:
        assert self.frame
        recording, (_row, label, cost, mark) = self.frame.recording, self.frame.standing(row)
        if column is STATE:
            return shortened(recording.name(row), 60)
        if column is _LABEL:
            return _(_LABELS[label]) if label in _LABELS else ""
        if column is _MARK:
            return (
                ""
                if mark == NONE
                else shortened(recording.problem.ends_text(recording.between_nodes(mark)), 12)
            )
        if column is _COST:
            is_known = recording.plan.informed or label == SOLVED
            return "∞" if label == UNSOLVABLE else number(recording.cost(cost)) if is_known else ""
        return shortened(super()._text(column, row, place), 12)


class _Tips(_Standings, OpenModel):
    def __init__(self, informed: bool) -> None:
        NodeModel.__init__(self, (STATE, H, FROM) if informed else (STATE, FROM), named=True)


class _Expanded(_Standings, ClosedModel):
    def __init__(self, informed: bool) -> None:
        NodeModel.__init__(self, (NUMBER, STATE, _COST, *[_MARK] * informed, _LABEL), named=True)

    def fill(self, row: int) -> str | None:
        assert self.frame
        if row == self.frame.current and not self.frame.ending:
            return theme.current().current_fill
        return theme.current().solution_fill if self.frame.labels[row] == SOLVED else None


@tables_for.register(Family.REDUCTION)
def _tables(plan: Plan) -> TablePane:
    tips = NodeTable(_Tips(plan.informed), _("Tips"), shows_newest=False)
    expanded = NodeTable(_Expanded(plan.informed), _("Expanded"), shows_newest=True)
    return TablePane(TableHeading(tips, OPEN, _("next on top")), TableHeading(expanded, CLOSED))


@figures.register(Family.REDUCTION)
def _figures(frame: Frame) -> Sequence[Figure]:
    """A solution graph has no one depth, and so no effective branching."""
    return [figure for figure in figures.for_states(frame) if figure.heading != N_("Effective branching")]
