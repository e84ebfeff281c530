"""A blocks world with the one operator MOVE(X, Y)."""

import dataclasses
import itertools
import math
import random
import string
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from engine.problems.blocks.deadlocks import shortest_plan
from engine.problems.blocks.exact import NO_CALLBACK, callbacks
from engine.problems.blocks.goal_text import Vocabulary
from engine.problems.blocks.goals import EXACT, Goal, Leeway, Supports, towers_of
from engine.problems.blocks.rules import TARGETS, BlockRules
from engine.problems.blocks.text import MAX_BLOCKS, Towers, read_towers
from engine.problems.packing import Packing, packing_for
from engine.problems.problem import CHANCE, ZERO, Dimension, Heuristic, Problem, Puzzle
from engine.words import N_, _, listed, name_order, ngettext

MAX_GOAL_STATES = 1000  # A search from both ends starts from every one.
_SHUFFLES = 100  # A goal may be so loose that nearly every state meets it.

MISPLACED = Heuristic("misplaced", N_("misplaced blocks"))
IN_THE_WAY = Heuristic("in-the-way", N_("blocks in the way"))
DEADLOCKS = Heuristic("deadlocks", N_("exact, by deadlocks"))


@dataclass(frozen=True)
class BlocksWorld(Puzzle):
    kind: ClassVar[str] = "blocks"

    names: tuple[str, ...]
    leeway: Leeway = EXACT

    @classmethod
    def of(cls, start: Towers, goal: Towers | None = None) -> Self:
        """Without a goal, it is one tower that reads in name order from the top."""
        names = tuple(sorted(itertools.chain(*start), key=name_order))
        words = Vocabulary(names)
        wanted = words.goal_of(goal or [names[::-1]])
        return cls(words.goal_of(start).supports, wanted.supports, names, wanted.leeway)

    @cached_property
    def wanted(self) -> Goal:
        return Goal(self.goal, self.leeway)

    def wanting(self, goal: Goal) -> Self:
        return dataclasses.replace(self, goal=goal.supports, leeway=goal.leeway)

    def aiming_at(self, state: Supports) -> Self:
        return self.wanting(Goal(state))

    def has_pieces_of(self, other: Problem) -> bool:
        return isinstance(other, BlocksWorld) and other.names == self.names

    @property
    def goal_text(self) -> str:
        return Vocabulary(self.names).goal_text(self.wanted)

    @cached_property
    def goal_states(self) -> Sequence[Supports]:
        states = list(itertools.islice(self.wanted.states(), MAX_GOAL_STATES + 1))
        return states if len(states) <= MAX_GOAL_STATES else ()

    def obstacle(self) -> str | None:
        if not (facts := self.wanted.contradiction()):
            return None
        message = _("The goal contradicts itself: no towers have {facts}.")
        return message.format(facts=listed([*map(Vocabulary(self.names).fact_text, facts)]))

    @property
    def table(self) -> int:
        return len(self.names)

    @property
    def title(self) -> str:
        return ngettext("{count} block", "{count} blocks", self.table).format(count=self.table)

    @property
    def heuristics(self) -> tuple[Heuristic, ...]:
        return ZERO, MISPLACED, IN_THE_WAY, DEADLOCKS

    @property
    def usual_heuristic(self) -> Heuristic:
        return IN_THE_WAY  # An exact h leaves no search to watch.

    @property
    def is_vast(self) -> bool:
        return self.table > 5

    @property
    def branching(self) -> int:
        return max(2, self.table * (self.table - 1))

    @property
    def ample_depth(self) -> int:
        return 2 * (self.table - 1)  # Put every block on the table, then build.

    @cached_property
    def packing(self) -> Packing:
        return packing_for(self.table, self.table)

    def named_goals(self) -> dict[str, Supports]:
        blocks = range(self.table)
        return {
            _("{name} on top").format(name=self.names[0]): self.stacked([blocks[::-1]]),
            _("{name} at the bottom").format(name=self.names[0]): self.stacked([blocks]),
            _("All on the table"): self.stacked([block] for block in blocks),
        }

    def dimensions(self) -> list[Dimension]:
        return [Dimension(_("Blocks"), self.table, 1, MAX_BLOCKS)]

    def resized(self, sizes: Sequence[int]) -> Self:
        letters = string.ascii_uppercase
        world = self.of([[f"{letters[block % 26]}{block // 26 or ''}"] for block in range(sizes[0])])
        return world.starting_at(world.goal)

    def exposed(self, state: Supports) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(self.names[block] for block in tower) for tower in self.towers(state))

    @property
    def exposed_goal(self) -> object:
        return self.exposed(self.goal) if self.leeway == EXACT else self.goal_text

    def towers(self, state: Supports) -> list[list[int]]:
        return towers_of(state)

    def stacked(self, towers: Iterable[Sequence[int]]) -> Supports:
        support = {
            block: below for tower in towers for below, block in itertools.pairwise([self.table, *tower])
        }
        return tuple(support[block] for block in range(self.table))

    @staticmethod
    def action(block: int, target: int) -> int:
        return block * TARGETS + target

    @staticmethod
    def block_and_target(action: int) -> tuple[int, int]:
        return divmod(action, TARGETS)

    def rules(self, heuristic: str = ZERO.name, order: str = "") -> BlockRules:
        below = np.zeros((self.table, self.table), np.bool_)
        for tower in self.towers(self.goal):
            for height, block in enumerate(tower):
                below[block, tower[:height]] = True
        most_moves = {MISPLACED.name: 1, IN_THE_WAY.name: 2}.get(heuristic, 0)
        exact = callbacks(self.packing, self.wanted) if heuristic == DEADLOCKS.name else (NO_CALLBACK,) * 2
        out_of_place = np.ones((self.table, self.table + 1), np.bool_)
        for block, places in enumerate(self.wanted.places):
            out_of_place[block, list(places)] = bool(self.leeway.clashing)
        fixed = [self.packing.mask * (block not in self.leeway.loose) for block in range(self.table)]
        mask = int(self.pack(fixed)[0])
        bits = int(self.pack(self.goal)[0]) & mask
        return BlockRules(self.packing, mask, bits, out_of_place, below, most_moves, *exact)

    def planner(self, shortest: bool) -> Iterator[list[int] | None]:
        for moves in shortest_plan(self.start, self.wanted, proved=shortest):
            yield None if moves is None else [self.action(*move) for move in moves]

    def text(self, state: Supports) -> str:
        return "/".join(" ".join(self.names[block] for block in tower) for tower in self.towers(state))

    def action_text(self, action: int) -> str:
        block, target = self.block_and_target(action)
        return f"MOVE({self.names[block]}, {(*self.names, 'Table')[target]})"

    def hint(self, state: Supports, action: int) -> str:
        block, target = self.block_and_target(action)
        if target == self.table:
            return _("Put {block} on the table.").format(block=self.names[block])
        return _("Put {block} on {target}.").format(block=self.names[block], target=self.names[target])

    def refusal(self, state: Supports, action: int) -> str:
        block, target = self.block_and_target(action)
        name = self.names[block]
        if block in state:
            message = _("{block} cannot move, because {other} is on top of it.")
            return message.format(block=name, other=self.names[state.index(block)])
        if target == block:
            return _("{block} cannot go on itself.").format(block=name)
        if target == state[block]:
            return _("{block} is already there.").format(block=name)
        message = _("{block} cannot go on {target}, because {other} is already on it.")
        return message.format(block=name, target=self.names[target], other=self.names[state.index(target)])

    def with_texts(self, start: str | None, goal: str | None) -> Self:
        world = self.of(read_towers(self.text(self.start) if start is None else start))
        same_blocks = [name.casefold() for name in world.names] == [name.casefold() for name in self.names]
        if goal is None:
            return world.wanting(self.wanted) if same_blocks else world
        return world.wanting(Vocabulary(world.names).read_goal(goal))

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        """Lah numbers count the arrangements with k towers; those are a random order cut in k - 1 places."""
        count = self.table
        shares = [math.comb(count - 1, k - 1) / math.factorial(k) for k in range(1, count + 1)]
        for _attempt in range(_SHUFFLES):
            order = chance.sample(range(count), count)
            cuts = sorted(chance.sample(range(1, count), chance.choices(range(count), shares)[0]))
            state = self.stacked(order[low:high] for low, high in itertools.pairwise([0, *cuts, count]))
            if len(self.wanted.settled(state)) < count:
                break
        return self.starting_at(state)
