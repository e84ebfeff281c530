"""A search step by step, as a table of plain texts."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, cast

from engine.lab.export.captions import conventions, one_line, standing
from engine.lab.export.runs import Run
from engine.problems.family import Family, by_family
from engine.progress import Progress, report
from engine.recording.games.recording import GameRecording
from engine.recording.reductions.recording import ReductionRecording
from engine.recording.story import bound_text, story
from engine.recording.tables import Closed, open_rows
from engine.search import recipes
from engine.search.log import NONE
from engine.search.reductions.explored import SOLVED, UNSOLVABLE
from engine.words import _, number, pgettext

MOST_STEPS = 1000
MOST_ENTRIES = 100  # In one cell.


class Column(NamedTuple):
    heading: str
    width: int  # Its share of a page. With none, it is left off paper.
    text: Callable[[int], str]  # At a step.


class Table(NamedTuple):
    title: str
    conventions: str
    headings: list[str]
    widths: list[int]
    rows: list[list[str]]
    notes: list[str]

    def for_paper(self) -> "Table":
        def kept(cells: list[str]) -> list[str]:
            return [
                re.sub("(?<!,) ", "\u00a0", cell)
                if heading == _("Path")
                else cell  # A node stays with its value.
                for cell, heading, width in zip(cells, self.headings, self.widths, strict=True)
                if width
            ]

        widths = [width for width in self.widths if width]
        return self._replace(headings=kept(self.headings), widths=widths, rows=[*map(kept, self.rows)])


class Lists:
    """Writes OPEN and CLOSED, and remembers whether it had to cut one."""

    def __init__(self, run: Run, with_states: bool) -> None:
        self.run, self.with_states = run, with_states
        self.were_cut = False
        self.key = ""  # What the numbers mean.

    def columns(self, entry: Callable[[int, int], str], name: Callable[[int], str]) -> list[Column]:
        recording = self.run.recording

        def waiting(step: int) -> str:
            rows = open_rows(recording, step, MOST_ENTRIES + 1).tolist()
            return ", ".join([entry(row, step) for row in rows[:MOST_ENTRIES]] + self._gap(len(rows)))

        def done(step: int) -> str:
            closed = Closed(recording, step)
            latest = range(len(closed))[-MOST_ENTRIES:]
            return ", ".join(self._gap(len(closed)) + [name(closed.row_at(place)) for place in latest])

        return [Column(_("OPEN"), 9, waiting), Column(_("CLOSED"), 7, done)]

    def _gap(self, count: int) -> list[str]:
        self.were_cut |= count > MOST_ENTRIES
        return ["…"] * (count > MOST_ENTRIES)


def step_table(run: Run, with_states: bool = False, most: int = MOST_STEPS) -> Table:
    """`with_states` spells out each state in the lists, beside its node's name."""
    recording, lists, last = run.recording, Lists(run, with_states), min(run.step, most)
    columns = [
        Column(pgettext("column", "Step"), 1, str),
        *_columns(run, lists),
        Column(
            _("What happened"),
            12 * (run.problem.family is not Family.STATES),
            lambda at: story(recording, at),
        ),
    ]
    rows = []
    for step in range(last + 1):
        report(Progress(_("Listing the steps…"), step / (last + 1)))
        rows.append([one_line(column.text(step)) for column in columns])
    notes = [lists.key, standing(run)]
    if lists.were_cut:
        notes.append(
            _("Lists are cut to the first {0} on OPEN and the last {0} on CLOSED.").format(MOST_ENTRIES)
        )
    if last < run.step:
        notes.append(
            _("The table is cut after {last:,} of {steps:,} steps.").format(last=last, steps=run.step)
        )
    headings, widths = [one.heading for one in columns], [one.width for one in columns]
    return Table(recording.plan.title, conventions(recording.plan), headings, widths, rows, notes)


def _taken(run: Run, heading: str, width: int, text: Callable[[int], str]) -> Column:
    return Column(heading, width, lambda step: "" if (row := run.recording.took(step)) == NONE else text(row))


def _node_columns(run: Run, is_named: bool) -> Iterator[Column]:
    yield _taken(run, _("Taken"), 3 if run.problem.names_states else 2, run.recording.name)
    if not is_named:
        yield _taken(run, _("State"), 7 if run.problem.kind == "tiles" else 5, run.recording.text)


@by_family
def _columns(run: Run, lists: Lists) -> Iterator[Column]:
    recording, plan, is_named = run.recording, run.recording.plan, run.problem.names_states
    is_by_age = plan.recipe.takes in (recipes.OLDEST, recipes.NEWEST) and not plan.informed
    lists.key = _("OPEN is listed next first, as each step leaves it.")
    if not is_by_age:
        lists.key += " " + _("The number in brackets is {letter}.").format(
            letter="f" if plan.informed else "g"
        )

    @functools.cache
    def name(row: int) -> str:
        return recording.name(row) + (
            f" [{recording.text(row)}]" if lists.with_states and not is_named else ""
        )

    @functools.cache
    def entry(row: int) -> str:
        value = recording.f(row) if plan.informed else recording.cost(recording.node(row).g)
        return name(row) if is_by_age else f"{name(row)} ({number(value)})"

    if plan.recipe.raises:
        yield Column(_("Bound"), 3, lambda step: bound_text(recording, step))
    yield from _node_columns(run, is_named)
    yield from lists.columns(lambda row, _step: entry(row), name)


@_columns.register(Family.REDUCTION)
def _reduction_columns(run: Run, lists: Lists) -> Iterator[Column]:
    recording = cast(ReductionRecording, run.recording)
    informed = recording.plan.informed
    lists.key = _("OPEN holds the tips, and CLOSED the expanded nodes. Cost is the start's, as revised.")
    if informed:
        lists.key += " " + _("The number in brackets is {letter}.").format(letter="h")

    def entry(row: int, _step: int) -> str:
        return recording.name(row) + f" ({number(recording.h(row))})" * informed

    def cost(step: int) -> str:
        start = recording.at(0, recording.moment(step))
        if start.label == UNSOLVABLE:
            return "∞"
        return number(recording.cost(start.cost)) if informed or start.label == SOLVED else ""

    yield from _node_columns(run, is_named=True)
    yield from lists.columns(entry, recording.name)
    yield Column(_("Cost"), 2, cost)


@_columns.register(Family.GAME)
def _game_columns(run: Run, lists: Lists) -> Iterator[Column]:
    recording = cast(GameRecording, run.recording)
    lists.key = _("Path goes from the root to the node taken, with each value as the step leaves it.")

    def side(row: int) -> str:
        return _("leaf") if recording.is_leaf(row) else "MAX" if recording.is_max(row) else "MIN"

    def path(step: int) -> str:
        rows, moment = recording.path(recording.took(step)).tolist(), recording.moment(step)
        known = ((row, recording.known_text(recording.knowledge(row, moment))) for row in rows)
        return ", ".join(f"{recording.name(row)} {value}".strip() for row, value in known)

    def handed_down(bound: str) -> Callable[[int], str]:
        return lambda row: recording.value_text(float(recording.scores[row][bound]))

    yield from _node_columns(run, is_named=run.problem.kind == "gametree")
    yield _taken(run, _("Kind"), 2, side)
    if recording.bench.prunes:
        lists.key += " " + _("α and β are as the node receives them.")
        yield _taken(run, "α", 1, handed_down("alpha"))
        yield _taken(run, "β", 1, handed_down("beta"))
    yield Column(_("Path"), 6, path)
