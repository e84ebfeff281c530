"""An experiment's runs, and what they come to. Only runs that found a solution enter a mean."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.lab.experiment.design import Design, search_name
from engine.problems.problem import Problem
from engine.recording.solution import branching_factor
from engine.search.report import Ending
from engine.words import N_, _, ngettext

_SPREAD = 10, 90  # Percentiles.


class Run(NamedTuple):
    problem: Problem
    ending: Ending
    expanded: int
    generated: int
    peak_open: int
    seconds: float
    cost: float | None
    branching: float | None
    optimum: float | None = None

    @property
    def cost_ratio(self) -> float | None:
        return self.cost / self.optimum if self.cost is not None and self.optimum else None

    @property
    def outcome(self) -> str:
        return _(_OUTCOMES.get(self.ending, N_("no solution")))


_OUTCOMES = {
    Ending.SOLVED: N_("solved"),
    Ending.NODE_LIMIT: N_("node limit"),
    Ending.TIME_LIMIT: N_("time limit"),
    Ending.MEMORY_LIMIT: N_("memory limit"),
}


def effective_branching(generated: int, moves: int) -> float | None:
    """A kind's own planner generates no tree."""
    return branching_factor(generated, moves) if generated >= moves else None


def count_text(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}".removesuffix(".0")


def time_text(seconds: float) -> str:
    units = (1, _("{} s")), (1e-3, _("{} ms")), (1e-6, _("{} µs")), (1e-9, _("{} ns"))
    size, form = next((unit for unit in units if seconds >= unit[0] * 0.9995), units[-1])
    return form.format(f"{float(f'{seconds / size:.3g}'):g}")


class Measure(NamedTuple):
    key: str
    label: str
    of: Callable[[Run], float | None]
    text: Callable[[float], str] = count_text
    is_logarithmic: bool = True
    only_grows: bool = True  # So a stopped run's value is a lower bound.


EXPANDED = Measure("expanded", N_("Expanded"), lambda run: run.expanded)
GENERATED = Measure("generated", N_("Generated"), lambda run: run.generated)
TIME = Measure("seconds", N_("Time"), lambda run: run.seconds, time_text)
TIME_PER_NODE = Measure(
    "seconds_per_node",
    N_("Time per node"),
    lambda run: run.seconds / run.generated if run.generated else None,
    time_text,
    only_grows=False,
)
MEASURES = (
    EXPANDED,
    GENERATED,
    Measure("peak_open", N_("Peak OPEN"), lambda run: run.peak_open),
    TIME,
    TIME_PER_NODE,
    Measure("cost_ratio", N_("Cost ÷ optimum"), lambda run: run.cost_ratio, "{:.3f}".format, False, False),
    Measure("branching", N_("Effective branching"), lambda run: run.branching, "{:.2f}".format, False, False),
)


class Summary(NamedTuple):
    mean: float
    low: float
    high: float
    runs: int  # How many it rests on.


@dataclass(frozen=True)
class Cell:
    """One search's runs at one difficulty."""

    level: int
    search: int
    runs: Sequence[Run]

    @cached_property
    def solved(self) -> list[Run]:
        return [run for run in self.runs if run.ending is Ending.SOLVED]

    @cached_property
    def limited(self) -> int:
        return sum(run.ending.status == "limit" for run in self.runs)

    @cached_property
    def summaries(self) -> dict[str, Summary]:
        """By a measure's key, where any run has it."""
        found = {}
        for measure in MEASURES:
            if values := [value for value in map(measure.of, self.solved) if value is not None]:
                low, high = np.percentile(values, _SPREAD).tolist()
                found[measure.key] = Summary(sum(values) / len(values), low, high, len(values))
        return found

    def is_partial(self, measure: Measure) -> bool:
        summary = self.summaries.get(measure.key)
        return summary is not None and summary.runs < len(self.runs)

    def text(self, measure: Measure) -> str:
        if summary := self.summaries.get(measure.key):
            share = f" ({summary.runs}/{len(self.runs)})" * self.is_partial(measure)
            return measure.text(summary.mean) + share
        if self.solved:
            return "–"
        return _("hit a limit") if self.limited else _("no solution")


@dataclass(frozen=True)
class Results:
    design: Design
    levels: Sequence[int]  # All that were planned.
    rows: Sequence[Sequence[Cell]] = ()  # For each level that is done, a cell for each search.

    @property
    def cells(self) -> list[Cell]:
        return [cell for cells in self.rows for cell in cells]

    @cached_property
    def names(self) -> list[str]:
        return [search_name(plan) for plan in self.design.plans()]

    @property
    def heading(self) -> str:
        design = self.design
        message = ngettext(
            "{count} problem at each difficulty, seed {seed}",
            "{count} problems at each difficulty, seed {seed}",
            design.count,
        )
        sample = message.format(count=design.count, seed=design.seed)
        parts = [design.problem.title] * (design.scale.name != "size")
        if len(self.levels) == 1:
            parts.append(_("{scale}: {level}").format(scale=_(design.scale.label), level=self.levels[0]))
        return " · ".join([*parts, sample])

    def notes(self, measures: Sequence[Measure]) -> list[str]:
        """What a reader of these measures must know."""
        cells, notes = self.cells, []
        total = sum(len(cell.runs) for cell in cells)
        if limited := sum(cell.limited for cell in cells):
            notes.append(_("{count:,} of {total:,} runs hit a limit.").format(count=limited, total=total))
        if lost := total - limited - sum(len(cell.solved) for cell in cells):
            notes.append(_("{count:,} of {total:,} runs found no solution.").format(count=lost, total=total))
        if any(cell.is_partial(measure) for cell in cells for measure in measures):
            notes.append(_("A mean marked (a/b) covers only a of b runs, and may flatter the search."))
        if any(len(cell.runs) < self.design.count for cell in cells):
            notes.append(_("Where a distance has fewer states than that, each is run once."))
        if GENERATED in measures and any(self.design.in_book(cell.level, cell.search) for cell in cells):
            notes.append(
                _(
                    "The book is Russell and Norvig, 4th edition. It also counts the duplicates that a "
                    "search drops, and draws other boards, so compare magnitudes."
                )
            )
        if TIME_PER_NODE in measures:
            notes.append(_("In a search of few nodes, the time per node is mostly the cost of starting."))
        return notes
