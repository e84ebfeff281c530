"""Which searches stand side by side on a problem."""

from collections.abc import Sequence

from engine.problems.problem import Problem
from engine.search.plan import fitted
from engine.search.recipes import DEFAULT
from engine.search.report import Ending
from engine.search.spec import Spec
from engine.session.lane import Lane
from engine.words import InputError, _

MAX_LANES = 4


def check_lane_count(count: int) -> None:
    if count > MAX_LANES:
        raise InputError(_("At most {most} searches can be shown side by side.").format(most=MAX_LANES))


class Lineup:
    """Every change of lanes goes through `_set_lanes`."""

    def __init__(self, problem: Problem, specs: Sequence[Spec], limit: int | None) -> None:
        self.problem, self.limit = problem, limit
        self.is_exhaustive = False
        self.lanes = [Lane(spec, problem, limit) for spec in specs]

    @property
    def specs(self) -> list[Spec]:
        return [lane.spec for lane in self.lanes]

    def extent(self) -> tuple[int, bool]:
        """The last step that every lane can show, and whether the race ends there."""
        reaches = [(lane.ending, lane.steps) for lane in self.lanes]  # An ending comes after its last step.
        running = [steps for ending, steps in reaches if not ending]
        return (min(running), False) if running else (max(steps for _ending, steps in reaches), True)

    def place(self, lane: Lane) -> int:
        """From 1, by the steps that it took to a solution."""
        return 1 + sum(other.ending is Ending.SOLVED and other.steps < lane.steps for other in self.lanes)

    def add_lane(self, spec: Spec) -> None:
        if len(self.lanes) < MAX_LANES:
            self._set_lanes([*self.lanes, Lane(spec, self.problem, self.limit, self.is_exhaustive)])

    def remove_lane(self, lane: Lane) -> None:
        if len(self.lanes) > 1:
            self._set_lanes([other for other in self.lanes if other is not lane])

    def change_lane(self, lane: Lane, spec: Spec) -> None:
        """The new search catches up with the cursor. Bad settings raise, and change nothing."""
        self._respecify([spec if other is lane else other.spec for other in self.lanes])

    @property
    def conventions(self) -> str | None:
        """The course that all lanes follow, if they agree."""
        followed = {lane.plan.values.get("rules") for lane in self.lanes}
        return followed.pop() if len(followed) == 1 else None

    def follow(self, conventions: str) -> None:
        self._respecify([spec.under(conventions) for spec in self.specs])

    def _respecify(self, specs: Sequence[Spec]) -> None:
        pairs = zip(self.lanes, specs, strict=True)
        self._set_lanes(
            [
                old if old.spec == new else Lane(new, self.problem, old.limit, self.is_exhaustive)
                for old, new in pairs
            ]
        )

    def _lanes_for(self, problem: Problem, specs: Sequence[Spec] | None) -> list[Lane]:
        """These searches, or else the present ones, as far as that problem allows them."""
        wishes = [(spec, problem.kind) for spec in specs] if specs else [lane.wish for lane in self.lanes]
        lanes = []
        for spec, kind in wishes:
            is_foreign = kind != problem.kind and spec.program
            suited = fitted(spec.with_setting("h", DEFAULT) if is_foreign else spec, problem)
            lanes.append(lane := Lane(suited, problem, self.limit))
            lane.wish = spec, kind
        return lanes

    def _set_lanes(self, lanes: list[Lane]) -> None:
        self.lanes = lanes
