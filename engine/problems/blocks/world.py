"""A blocks world with the one operator MOVE(X, Y)."""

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
from engine.problems.blocks.rules import TARGETS, BlockRules
from engine.problems.blocks.text import MAX_BLOCKS, Towers, read_towers
from engine.problems.packing import Packing, packing_for
from engine.problems.problem import CHANCE, ZERO, Dimension, Heuristic, Puzzle
from engine.words import N_, InputError, _, name_order, ngettext

Supports = tuple[int, ...]

MISPLACED = Heuristic("misplaced", N_("misplaced blocks"))
IN_THE_WAY = Heuristic("in-the-way", N_("blocks in the way"))
DEADLOCKS = Heuristic("deadlocks", N_("exact, by deadlocks"))


@dataclass(frozen=True)
class BlocksWorld(Puzzle):
    kind: ClassVar[str] = "blocks"

    names: tuple[str, ...]

    @classmethod
    def of(cls, start: Towers, goal: Towers | None = None) -> Self:
        """Without a goal, it is one tower that reads in name order from the top."""
        names = tuple(sorted(itertools.chain(*start), key=name_order))
        return cls(_read_supports(names, start), _read_supports(names, goal or [list(names[::-1])]), names)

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

    def towers(self, state: Supports) -> list[list[int]]:
        """Each from the bottom up, in order of their bottom blocks."""
        on_top_of = {support: block for block, support in enumerate(state)}
        towers = [[block] for block, support in enumerate(state) if support == self.table]
        for tower in towers:
            while tower[-1] in on_top_of:
                tower.append(on_top_of[tower[-1]])
        return towers

    def stacked(self, towers: Iterable[Sequence[int]]) -> Supports:
        return _supports(self.table, towers)

    def settled(self, state: Supports) -> set[int]:
        """The blocks that need never move."""
        runs = (
            itertools.takewhile(lambda b: state[b] == self.goal[b], tower) for tower in self.towers(state)
        )
        return set(itertools.chain(*runs))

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
        exact = callbacks(self.packing, self.goal) if heuristic == DEADLOCKS.name else (NO_CALLBACK,) * 2
        return BlockRules(
            self.packing, self.pack(self.goal), np.array(self.goal, np.int64), below, most_moves, *exact
        )

    def planner(self, shortest: bool) -> Iterator[list[int] | None]:
        for moves in shortest_plan(self.start, self.goal, proved=shortest):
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
            return world.aiming_at(self.goal) if same_blocks else world
        return world.aiming_at(_read_supports(world.names, read_towers(goal)))

    def shuffled(self, chance: random.Random = CHANCE) -> Self:
        """Lah numbers count the arrangements with k towers; those are a random order cut in k - 1 places."""
        count = self.table
        shares = [math.comb(count - 1, k - 1) / math.factorial(k) for k in range(1, count + 1)]
        while True:
            order = chance.sample(range(count), count)
            cuts = sorted(chance.sample(range(1, count), chance.choices(range(count), shares)[0]))
            state = self.stacked(order[low:high] for low, high in itertools.pairwise([0, *cuts, count]))
            if state != self.goal or count == 1:
                return self.starting_at(state)


def _supports(table: int, towers: Iterable[Sequence[int]]) -> Supports:
    support = {block: below for tower in towers for below, block in itertools.pairwise([table, *tower])}
    return tuple(support[block] for block in range(table))


def _read_supports(names: tuple[str, ...], towers: Towers) -> Supports:
    numbers = {name.casefold(): block for block, name in enumerate(names)}
    typed = {name.casefold(): name for tower in towers for name in tower}
    if strangers := [name for key, name in typed.items() if key not in numbers]:
        raise InputError(
            _("The goal names block {name}, which is not in the start.").format(name=strangers[0])
        )
    if absent := [name for name in names if name.casefold() not in typed]:
        raise InputError(_("The goal leaves out block {name}.").format(name=absent[0]))
    return _supports(len(names), ([numbers[name.casefold()] for name in tower] for tower in towers))
