"""MOVE(X, Y) and the heuristics.

Blocks are numbered in name order, and the table comes after the last. A state holds what each stands on.
"""

from typing import NamedTuple

import numpy as np

from engine.native.instructions import call_back
from engine.native.kernels import Array, inlined, special_case
from engine.problems.packing import ONE_WORD, Packing, flip_field, read_field
from engine.problems.rules import (
    Successors,
    common_case,
    copy_state,
    describe_move,
    estimate,
    is_goal,
    successors,
)

TARGETS = 128  # An action is block * TARGETS + target.


class BlockRules(NamedTuple):
    packing: Packing
    goal_mask: int  # The fields of the first word that all goal states share,
    goal_bits: int  # and what is in them.
    out_of_place: Array  # [block, support]
    below_in_goal: Array  # [block, other]
    most_moves: int  # What one block can add to h: 0, 1 or 2.
    ask_distance: Array  # The addresses of the callbacks in `exact.py`; empty unless h is exact.
    ask_distances: Array


@inlined
def moves_needed(rules: BlockRules, state: Array, block: int, support: int) -> int:
    """The least that a block must move if it stands on `support`.

    Once, unless it and all beneath it stand where the goal allows. Twice if it also stands over a block
    that will be beneath it in the goal: it must clear off before that tower can be put right, and come back.
    """
    if rules.most_moves == 0:
        return 0
    table = rules.packing.fields
    misplaced = rules.out_of_place[block, support]
    comes_back = False
    while support != table:
        comes_back |= rules.below_in_goal[block, support]
        beneath = read_field(rules.packing, state, support)
        misplaced |= rules.out_of_place[support, beneath]
        support = beneath
    return min(1 + comes_back, rules.most_moves) if misplaced else 0


@successors.register(BlockRules)
def move_blocks(rules: BlockRules, state: Array, h: int, backward: int, out: Successors) -> int:
    table = rules.packing.fields
    covered_low = covered_high = np.int64(0)  # A bit for each of up to 128 blocks.
    for block in range(table):
        support = read_field(rules.packing, state, block)
        covered_low |= np.int64(support < 64) << (support & 63)
        covered_high |= np.int64(support >= 64) << (support & 63)
    count = 0
    for block in range(table):
        if _has_bit(covered_low, covered_high, block):
            continue
        support = read_field(rules.packing, state, block)
        others_h = h - moves_needed(
            rules, state, block, support
        )  # Nothing stands on it, so no other changes.
        for turn in range(-1, table):
            target = table if turn < 0 else turn
            if (
                target == support
                or turn == block
                or (turn >= 0 and _has_bit(covered_low, covered_high, turn))
            ):
                continue
            copy_state(state, out.states[count])
            flip_field(rules.packing, out.states[count], block, support ^ target)
            child_h = others_h + moves_needed(rules, state, block, target)
            describe_move(out, count, block * TARGETS + target, 1, child_h)
            count += 1
    if len(rules.ask_distances) and count:
        # A callback takes one number, and threads share the rules. So the first move lends two fields.
        describe_move(out, 0, out.moves[0].action, count, state.ctypes.data)
        call_back(int(rules.ask_distances[0]), out.moves.ctypes.data)
    return count


@inlined
def _has_bit(low: np.int64, high: np.int64, bit: int) -> bool:
    return bool((low if bit < 64 else high) >> (bit & 63) & 1)


_few = special_case(packing=ONE_WORD)


@common_case.register(BlockRules)
def few_blocks(rules: BlockRules, case: int) -> tuple[bool, BlockRules]:
    return (False, rules) if case else _few(rules)


@is_goal.register(BlockRules)
def is_goal_towers(rules: BlockRules, state: Array) -> bool:
    if state[0] & rules.goal_mask != rules.goal_bits:
        return False
    block = 0
    while (
        block < rules.packing.fields
        and not rules.out_of_place[block, read_field(rules.packing, state, block)]
    ):
        block += 1
    return block == rules.packing.fields


@estimate.register(BlockRules)
def estimate_towers(rules: BlockRules, state: Array) -> int:
    if len(rules.ask_distance):
        return call_back(int(rules.ask_distance[0]), state.ctypes.data)
    h = 0
    for block in range(rules.packing.fields):
        h += moves_needed(rules, state, block, read_field(rules.packing, state, block))
    return h
