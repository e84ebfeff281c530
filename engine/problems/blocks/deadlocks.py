"""Shortest plans for blocks, without a search through states.

Every misplaced block moves once to its place. Block a *holds up* block b if a stands over something that
will be beneath b. In a cycle of such blocks, a deadlock, one must first go to the table. So the shortest
plan has a move for each misplaced block and one for each of a smallest set that breaks every cycle
(Slaney and Thiébaux). Sets of blocks are the bits of an int.
"""

from collections.abc import Iterator

Supports = tuple[int, ...]
Arcs = dict[int, int]  # For each block, those that it holds up.
Move = tuple[int, int]


def shortest_plan(start: Supports, goal: Supports, proved: bool) -> Iterator[list[Move] | None]:
    """Yields None while it works, and then the plan. Unless it must be `proved`, the first serves."""
    now, then = _beneath(start), _beneath(goal)
    misplaced = [block for block in range(len(start)) if now[block] != then[block]]
    over, under = ([sum(1 << other for other in column) for column in towers] for towers in (now, then))
    arcs = {a: sum(1 << b for b in misplaced if over[a] & under[b]) for a in misplaced}
    best, waiting = sum(1 << block for block in misplaced), [(arcs, 0)]
    while waiting:
        arcs, broken = _reduced(*waiting.pop())
        if broken.bit_count() + _disjoint_pairs(arcs) >= best.bit_count():
            continue
        if arcs:
            incoming = _reversed(arcs)
            block = max(arcs, key=lambda one: arcs[one].bit_count() * incoming[one].bit_count())
            waiting += (_bypassed(arcs, block), broken), (_without(arcs, 1 << block), broken | 1 << block)
            yield None
        else:
            best = broken
            if not proved:
                break
    yield _moves(start, goal, set(misplaced), best)


def _beneath(state: Supports) -> list[list[int]]:
    columns = []
    for support in state:
        columns.append(column := list[int]())
        while support != len(state):
            column.append(support)
            support = state[support]
    return columns


def _members(blocks: int) -> Iterator[int]:
    while blocks:
        yield (blocks & -blocks).bit_length() - 1
        blocks &= blocks - 1


def _reversed(arcs: Arcs) -> Arcs:
    incoming = dict.fromkeys(arcs, 0)
    for block, held in arcs.items():
        for other in _members(held):
            incoming[other] |= 1 << block
    return incoming


def _without(arcs: Arcs, blocks: int) -> Arcs:
    return {block: held & ~blocks for block, held in arcs.items() if not blocks >> block & 1}


def _bypassed(arcs: Arcs, block: int) -> Arcs:
    """The block will not be sent to the table, so whatever holds it up holds up all that it does."""
    joined = {other: held | arcs[block] if held >> block & 1 else held for other, held in arcs.items()}
    return _without(joined, 1 << block)


def _reduced(arcs: Arcs, broken: int) -> tuple[Arcs, int]:
    """A block that holds itself up must be chosen; one whose cycles share a neighbour need not be."""
    while True:
        if looping := sum(1 << block for block, held in arcs.items() if held >> block & 1):
            arcs, broken = _without(arcs, looping), broken | looping
            continue
        simple = next((block for block, held in arcs.items() if held.bit_count() < 2), None)
        if simple is None:
            simple = next((block for block, by in _reversed(arcs).items() if by.bit_count() < 2), None)
        if simple is None:
            return arcs, broken
        arcs = _bypassed(arcs, simple)


def _disjoint_pairs(arcs: Arcs) -> int:
    """A lower bound: of a group that all hold each other up, at most one is spared."""
    incoming, unused, needed = _reversed(arcs), sum(1 << block for block in arcs), 0
    mutual = {block: arcs[block] & incoming[block] for block in arcs}
    for block in sorted(arcs, key=lambda one: mutual[one].bit_count()):
        if unused >> block & 1:
            unused ^= 1 << block
            candidates = mutual[block] & unused
            while candidates:
                other = next(_members(candidates))
                unused ^= 1 << other
                candidates &= mutual[other]
                needed += 1
    return max(needed, bool(arcs))


def _moves(start: Supports, goal: Supports, misplaced: set[int], may_wait: int) -> list[Move]:
    """Put a block in its place whenever one can go; else put one of the chosen on the table."""
    table, state, moves = len(start), list(start), []
    while misplaced:
        covered = set(state) - {table}
        clear = sorted(misplaced - covered)
        block = next((one for one in clear if goal[one] not in misplaced and goal[one] not in covered), None)
        if block is None:
            block = next(one for one in clear if may_wait >> one & 1 and state[one] != table)
            state[block] = table
        else:
            state[block] = goal[block]
            misplaced.remove(block)
        moves.append((block, state[block]))
    return moves
