"""A monkey, a box, and bananas that hang out of reach."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from engine.problems.classics.tuples import in_field, items_of, tuple_text
from engine.problems.plain import Move, PlainProblem
from engine.problems.problem import ZERO, Heuristic, Parameter
from engine.words import N_, InputError, _, listed, quoted

MAX_PLACES = 6
GOTO, PUSH, CLIMB, GRASP = range(4)
OPERATORS = ("goto", "pushbox", "climbbox", "grasp")
_NAME = re.compile(r"\w[\w-]{0,11}")
_TRUTHS = {"0": 0, "no": 0, "false": 0, "1": 1, "yes": 1, "true": 1}
_UNDONE = Heuristic("undone", N_("things still to do"))


class Scene(NamedTuple):
    """Places are given by their names."""

    monkey: str
    on_box: int
    box: str
    has_bananas: int


class Condition(NamedTuple):
    label: str
    holds: bool
    complaint: str


def operation(operator: int, place: int = 0) -> int:
    return operator * MAX_PLACES + place


def operator_and_place(action: int) -> tuple[int, int]:
    return divmod(action, MAX_PLACES)


@dataclass(frozen=True)
class Monkey(PlainProblem):
    kind: ClassVar[str] = "monkey"

    start: Scene
    places: tuple[str, ...]
    bananas: str

    @property
    def title(self) -> str:
        return _("Monkey and bananas")

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, _UNDONE

    @property
    def branching(self) -> int:
        return 2 * len(self.places)

    @property
    def ample_depth(self) -> int:
        return len(OPERATORS)

    @property
    def goal_states(self) -> Sequence[Scene]:
        return (Scene(self.bananas, 1, self.bananas, 1),)

    @property
    def goal_text(self) -> str:
        return self.text(self.goal_states[0])

    def precondition(self, state: Scene, operator: int) -> list[Condition]:
        if operator == GRASP:
            return [
                Condition(N_("on the box"), bool(state.on_box), N_("The monkey must stand on the box.")),
                Condition(
                    N_("under the bananas"),
                    state.box == self.bananas,
                    N_("The box is not under the bananas."),
                ),
            ]
        on_floor = Condition(
            N_("on the floor"), not state.on_box, N_("The monkey is on the box, and no operator climbs down.")
        )
        at_box = Condition(N_("at the box"), state.monkey == state.box, N_("The monkey is not at the box."))
        return [on_floor] if operator == GOTO else [on_floor, at_box]

    @property
    def exposed_goal(self) -> Scene:
        return Scene(self.bananas, 1, self.bananas, 1)

    def moves(self, state: Scene) -> Iterator[Move]:
        outcomes = (
            [state._replace(monkey=place) for place in self.places],
            [state._replace(monkey=place, box=place) for place in self.places],
            [state._replace(on_box=1)],
            [state._replace(has_bananas=1)],
        )
        for operator, afters in enumerate(outcomes):
            if all(condition.holds for condition in self.precondition(state, operator)):
                for place, after in enumerate(afters):
                    if after != state:
                        yield operation(operator, place), after, 1

    @cached_property
    def _scenes(self) -> list[Scene]:
        on_floor = [Scene(monkey, 0, box, 0) for box in self.places for monkey in self.places]
        return [*on_floor, *(Scene(place, 1, place, 0) for place in self.places), *self.goal_states]

    def moves_into(self, state: Scene) -> Iterator[Move]:
        for before in self._scenes:
            yield from ((action, before, 1) for action, after, _cost in self.moves(before) if after == state)

    def reaches_goal(self, state: Scene) -> bool:
        return bool(state.has_bananas)

    def h(self, state: Scene) -> int:
        """No move does more than one of these things."""
        undone = (
            state.monkey != state.box,
            state.box != self.bananas,
            not state.on_box,
            not state.has_bananas,
        )
        return sum(undone)

    def text(self, state: Scene) -> str:
        return tuple_text(state)

    def action_text(self, action: int) -> str:
        operator, place = operator_and_place(action)
        return OPERATORS[operator] + (f"({self.places[place]})" if operator in (GOTO, PUSH) else "")

    def hint(self, state: Scene, action: int) -> str:
        operator, place = operator_and_place(action)
        hints = (
            _("Go to {place}."),
            _("Push the box to {place}."),
            _("Climb the box."),
            _("Grasp the bananas."),
        )
        return hints[operator].format(place=self.places[place])

    def refusal(self, state: Scene, action: int) -> str:
        operator, _place = operator_and_place(action)
        unmet = (_(one.complaint) for one in self.precondition(state, operator) if not one.holds)
        needless = (
            _("The monkey has the bananas already.")
            if operator == GRASP
            else _("The monkey is there already.")
        )
        return next(unmet, needless)

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        """A goal says where the bananas hang."""
        problem = self
        if goal is not None:
            items = items_of(goal)
            problem = replace(self, bananas=self._place(items[0] if items else ""))
            if len(items) > 1 and not problem._scene(items).has_bananas:
                raise InputError(_("The goal is to have the bananas; give the place where they hang."))
        return problem.starting_at(
            problem._scene(items_of(self.text(self.start) if start is None else start))
        )

    def _place(self, text: str) -> str:
        for place in self.places:
            if place.casefold() == text.strip().casefold():
                return place
        message = _("There is no place {name}; the places are {places}.")
        raise InputError(message.format(name=quoted(text), places=listed(self.places)))

    def _scene(self, items: list[str]) -> Scene:
        truths = [_TRUTHS.get(item.casefold(), -1) for item in items[1::2]]
        if len(items) != 4 or -1 in truths:
            raise InputError(
                _("A state is (monkey's place, on the box, box's place, has bananas), as in (a, 0, b, 0).")
            )
        scene = Scene(self._place(items[0]), truths[0], self._place(items[2]), truths[1])
        if scene not in self._scenes:
            raise InputError(
                _("The monkey can have the bananas only on the box, where they hang.")
                if scene.has_bananas
                else _("A monkey on the box must be at the box's place.")
            )
        return scene

    def parameters(self) -> list[Parameter]:
        note = _("From 2 to {most} names, from left to right.").format(most=MAX_PLACES)
        return [
            Parameter("places", _("Places"), ", ".join(self.places), note),
            Parameter("monkey", _("The monkey starts at"), self.start.monkey),
            Parameter("box", _("The box stands at"), self.start.box),
            Parameter("bananas", _("The bananas hang over"), self.bananas),
        ]

    def with_parameters(self, texts: Mapping[str, str]) -> Self:
        with in_field(_("Places")):
            room = replace(self, places=_read_places(texts["places"]))
        chosen = []
        for parameter in self.parameters()[1:]:
            with in_field(parameter.label):
                chosen.append(room._place(texts[parameter.key]))
        return replace(room, start=Scene(chosen[0], 0, chosen[1], 0), bananas=chosen[2])


def _read_places(text: str) -> tuple[str, ...]:
    names = items_of(text)
    if not 2 <= len(names) <= MAX_PLACES:
        raise InputError(_("There must be from 2 to {most} places.").format(most=MAX_PLACES))
    for at, name in enumerate(names):
        if not _NAME.fullmatch(name):
            raise InputError(_("{name} is not a word of up to 12 letters.").format(name=quoted(name)))
        if name.casefold() in map(str.casefold, names[:at]):
            raise InputError(_("{name} is named twice.").format(name=quoted(name)))
    return tuple(names)
