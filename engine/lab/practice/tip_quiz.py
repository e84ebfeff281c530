"""A person picks the tips of an AND/OR search."""

from engine.lab.practice.quiz import MOST_CHOICES, Chart, Choice, Turn, by_name, on_taking, too_many
from engine.lab.practice.tips import TipWalk
from engine.problems.reductions.layers import layered
from engine.problems.reductions.reduction import Connector
from engine.search.log import NONE
from engine.search.plan import Plan
from engine.search.reductions.explored import SOLVED
from engine.session.reductions.frames import whole_graph
from engine.words import _


class TipQuiz:
    def __init__(self, plan: Plan) -> None:
        self._walk = TipWalk(plan)
        self._whole = whole_graph(self._walk.problem)
        self._h = self._walk.problem.node_estimator(plan.heuristic.name)
        self._mistakes = 0

    def turn(self, sentence: str = "", is_right: bool | None = None, refused: int = NONE) -> Turn:
        walk, waiting = self._walk, self._walk.waiting()
        is_over = walk.is_over or len(waiting) > MOST_CHOICES
        if is_over:
            waiting, sentence = [], f"{sentence} {walk.ending()}".strip() if walk.is_over else too_many()
        return Turn(
            by_name(map(self._choice, waiting)),
            list(map(self._choice, walk.picks)),
            [],
            [],
            is_over,
            self._mistakes,
            sentence,
            is_right,
            self._choice(refused) if refused in waiting else None,
            self._chart(),
        )

    def _choice(self, row: int) -> Choice:
        walk, node = self._walk, self._walk.journal.nodes[row]
        origin = _("the start")
        if row:
            parent = walk.journal.nodes[walk.journal.connectors[walk.graph.above[row][0]].source]
            origin = _("from {name}").format(name=walk.name(parent))
        values = f"h {walk.cost_text(self._h(node))}" * walk.plan.informed
        return Choice(row, node, walk.name(node), origin, values)

    def _chart(self) -> Chart:
        walk, problem, nodes = self._walk, self._walk.problem, self._walk.journal.nodes
        shown = self._whole or [nodes[row] for row in walk.picks]
        connectors = [one for node in shown for one in problem.connectors(node)]
        below = {node: list[int]() for node in self._whole or nodes}
        for one in connectors:
            below[one.source] += one.ends
        drawn = problem.node_places(list(below)) if self._whole else None
        return Chart(
            dict(zip(below, drawn, strict=True)) if drawn else layered(below),
            not drawn,
            connectors,
            {node: walk.cost_text(self._h(node)) for node in below if walk.plan.informed},
            dict(zip(nodes, walk.graph.now, strict=True)),
            self._solution(),
        )

    def _solution(self) -> set[Connector]:
        journal, now = self._walk.journal, self._walk.graph.now
        found: set[Connector] = set()
        rows = [0] * (now[0].label == SOLVED)
        for row in rows:
            if (mark := now[row].mark) != NONE:
                _source, ends, cost = journal.connectors[mark]
                connector = Connector(journal.nodes[row], tuple(journal.nodes[end] for end in ends), cost)
                rows += ends * (connector not in found)
                found.add(connector)
        return found

    def pick(self, row: int) -> Turn:
        if row not in self._walk.waiting():  # A second click on a card that has just gone.
            return self.turn()
        return self.pick_state(self._walk.journal.nodes[row])

    def pick_state(self, node: int) -> Turn:
        walk = self._walk
        if walk.is_over:
            return self.turn()
        if walk.allows(row := walk.row_of(node)):
            return self._take(row, _("Right."), True)
        self._mistakes += 1
        return self.turn(walk.why_wrong(node), False, row)

    def reveal(self) -> Turn:
        return self.turn() if self._walk.is_over else self._take(self._walk.first, "", None)

    def undo(self) -> Turn:
        self._walk = TipWalk(self._walk.plan, picks=self._walk.picks[:-1])
        return self.turn()

    def _take(self, row: int, opening: str, is_right: bool | None) -> Turn:
        sentence = on_taking(opening, self._walk.why_right(row), len(self._walk.legal()) - 1)
        self._walk.take(row)
        return self.turn(sentence, is_right)
