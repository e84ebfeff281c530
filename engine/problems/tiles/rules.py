"""How tiles slide, and the heuristics. A state holds the tile on each cell, 0 for the blank."""

from typing import NamedTuple

from engine.native.kernels import Array, inlined, special_case, widened
from engine.problems.packing import ONE_WORD, Packing, first_zero_field, flip_field, read_field
from engine.problems.rules import (
    Successors,
    common_case,
    copy_state,
    describe_move,
    estimate,
    is_goal,
    name_rank,
    same_state,
    successors,
)
from engine.problems.tiles.patterns import NO_READING, Patterns, read_board, total_after

LEFT, UP, RIGHT, DOWN = range(4)  # An action is the way that the blank goes.
OFF_BOARD = -1
ROW, COLUMN = 0, 1
RIM, CENTRE = (0, 1, 2, 5, 8, 7, 6, 3), 4  # Of a 3×3 board, clockwise.


class TileRules(NamedTuple):
    packing: Packing
    rows: int
    columns: int
    goal: Array
    order: Array  # The four actions, in the order in which they are tried.
    neighbour: Array  # [cell, place in the order]; the cell itself at the edge.
    penalty: Array  # [tile, cell]: what the tile adds to h there.
    place: Array  # [cell, ROW or COLUMN]
    home: Array  # [tile, ROW or COLUMN]; OFF_BOARD for the blank.
    counts_conflicts: bool
    follower: Array  # [tile]: the next one clockwise in the goal; empty unless h is Nilsson's P + 3S.
    patterns: Patterns  # Empty unless they are the h.


@inlined
def line_conflicts(rules: TileRules, state: Array, axis: int, line: int) -> int:
    """Two moves for each of the fewest tiles that must leave their home line to let the rest pass.

    Those that stay are a longest rising run. Patience sorting finds it, with a bit for each pile.
    """
    if axis == ROW:
        cell, stride, length = line * rules.columns, 1, rules.columns
    else:
        cell, stride, length = line, rules.columns, rules.rows
    piles = moves = 0
    for _ in range(length):
        tile = read_field(rules.packing, state, cell)
        cell += stride
        if rules.home[tile, axis] == line:
            bit = 1 << rules.home[tile, 1 - axis]
            higher = piles & -bit
            piles ^= bit | (higher & -higher)
            moves += 2 * (higher != 0)
    return moves


@inlined
def sequence_score(rules: TileRules, state: Array) -> int:
    """3S. S is 2 for each rim tile without its follower next to it, and 1 for a tile in the centre."""
    score = int(read_field(rules.packing, state, CENTRE) != 0)
    for place in range(8):
        tile = read_field(rules.packing, state, RIM[place])
        score += 2 * (
            tile != 0 and read_field(rules.packing, state, RIM[(place + 1) & 7]) != rules.follower[tile]
        )
    return 3 * score


@successors.register(TileRules)
def slide(rules: TileRules, state: Array, h: int, backward: int, out: Successors) -> int:
    blank, count, patterns = first_zero_field(rules.packing, state), 0, rules.patterns
    straight = turned = NO_READING
    if len(patterns.codes):
        straight, turned = read_board(patterns, state[0], 0), read_board(patterns, state[0], 1)
    for turn in range(4):
        # A move off the board leaves the blank where it is, and is not counted. A branch would be slower.
        action, cell = rules.order[turn], widened(rules.neighbour[blank, turn])
        tile = read_field(rules.packing, state, cell)
        child = out.states[count]
        copy_state(state, child)
        flip_field(rules.packing, child, cell, tile)
        flip_field(rules.packing, child, blank, tile)
        child_h = h + rules.penalty[tile, blank] - rules.penalty[tile, cell]
        if rules.counts_conflicts:
            # Only the tile's home line can change, and only when the tile enters or leaves it.
            axis = ROW if action & 1 else COLUMN
            line = rules.home[tile, axis]
            if rules.place[cell, axis] == line or rules.place[blank, axis] == line:
                child_h += line_conflicts(rules, child, axis, line) - line_conflicts(rules, state, axis, line)
        if len(patterns.codes):
            child_h = max(
                total_after(patterns, straight, 0, tile, cell, blank),
                total_after(patterns, turned, 1, tile, cell, blank),
            )
        if len(rules.follower):
            child_h += sequence_score(rules, child) - sequence_score(rules, state)
        describe_move(out, count, action, 1, child_h)
        count += cell != blank
    return count


_SMALL = {"packing": ONE_WORD, "neighbour": (None, 4), "counts_conflicts": False, "follower": (0,)}
_by_penalties = special_case(**_SMALL, patterns={"codes": (0, 0, 2)})
_by_small_tables = special_case(**_SMALL, patterns={"codes": (16, 16, 2), "group_of": (16, 2), "ranks": (0,)})


@common_case.register(TileRules)
def small_board(rules: TileRules, case: int) -> tuple[bool, TileRules]:
    return _by_small_tables(rules) if case else _by_penalties(rules)


@is_goal.register(TileRules)
def is_goal_board(rules: TileRules, state: Array) -> bool:
    return same_state(state, rules.goal)


@estimate.register(TileRules)
def estimate_board(rules: TileRules, state: Array) -> int:
    if len(rules.patterns.codes):
        return max(
            read_board(rules.patterns, state[0], 0).total, read_board(rules.patterns, state[0], 1).total
        )
    h = sequence_score(rules, state) if len(rules.follower) else 0
    for cell in range(rules.packing.fields):
        h += rules.penalty[read_field(rules.packing, state, cell), cell]
    if rules.counts_conflicts:
        for row in range(rules.rows):
            h += line_conflicts(rules, state, ROW, row)
        for column in range(rules.columns):
            h += line_conflicts(rules, state, COLUMN, column)
    return h


@name_rank.register(TileRules)
def board_as_number(rules: TileRules, state: Array) -> int:
    """For up to 16 cells. The last tile follows from the others."""
    number = 0
    for cell in range(min(rules.packing.fields - 1, 15)):
        number = number << 4 | read_field(rules.packing, state, cell)
    return number
