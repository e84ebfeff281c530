"""How tiles slide, and the heuristics. A state holds the tile on each cell, 0 for the blank."""

from typing import NamedTuple

from engine.native.kernels import Array, inlined
from engine.problems.packing import Packing, first_zero_field, flip_field, read_field
from engine.problems.rules import (
    Successors,
    copy_state,
    describe_move,
    estimate,
    is_goal,
    name_rank,
    same_state,
    successors,
)
from engine.problems.tiles.patterns import Patterns, look_up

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
    neighbour: Array  # [cell, action]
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


@inlined
def pattern_codes(rules: TileRules, state: Array) -> tuple[int, int]:
    code = turned = 0
    for cell in range(rules.packing.fields):
        tile = state[0] >> 4 * cell & 15
        code += rules.patterns.codes[tile, cell, 0]
        turned += rules.patterns.codes[tile, cell, 1]
    return code, turned


@successors.register(TileRules)
def slide(rules: TileRules, state: Array, h: int, backward: int, out: Successors) -> int:
    blank = first_zero_field(rules.packing, state)
    count, codes = 0, rules.patterns.codes
    code, turned = pattern_codes(rules, state) if len(codes) else (0, 0)
    for turn in range(4):
        action = rules.order[turn]
        cell = rules.neighbour[blank, action]
        if cell == OFF_BOARD:
            continue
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
        if len(codes):
            child_h = max(
                look_up(rules.patterns, code + codes[tile, blank, 0] - codes[tile, cell, 0]),
                look_up(rules.patterns, turned + codes[tile, blank, 1] - codes[tile, cell, 1]),
            )
        if len(rules.follower):
            child_h += sequence_score(rules, child) - sequence_score(rules, state)
        describe_move(out, count, action, 1, child_h)
        count += 1
    return count


@is_goal.register(TileRules)
def is_goal_board(rules: TileRules, state: Array) -> bool:
    return same_state(state, rules.goal)


@estimate.register(TileRules)
def estimate_board(rules: TileRules, state: Array) -> int:
    if len(rules.patterns.codes):
        code, turned = pattern_codes(rules, state)
        return max(look_up(rules.patterns, code), look_up(rules.patterns, turned))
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
