"""Smallest sets of blocks that break every cycle of a graph. Sets of blocks are the bits of an int."""

from collections.abc import Iterator

Arcs = dict[int, int]  # For each block, those that it holds up.


def ever_smaller_breakers(arcs: Arcs, most: int) -> Iterator[int | None]:
    """Sets of at most `most` that break every cycle, down to a smallest, and None while it works."""
    waiting = [(arcs, 0)]
    while waiting:
        arcs, broken = _reduced(*waiting.pop())
        if broken.bit_count() + bool(arcs) > most:
            continue
        incoming = _reversed(arcs)
        if broken.bit_count() + _disjoint_pairs(arcs, incoming) > most:
            continue
        if arcs:
            block = max(arcs, key=lambda one: arcs[one].bit_count() * incoming[one].bit_count())
            waiting += (_bypassed(arcs, block), broken), (without(arcs, 1 << block), broken | 1 << block)
            yield None
        else:
            most = broken.bit_count() - 1
            yield broken


def breakers(arcs: Arcs, most: int) -> Iterator[int]:
    return (broken for broken in ever_smaller_breakers(arcs, most) if broken is not None)


def without(arcs: Arcs, blocks: int) -> Arcs:
    return {block: held & ~blocks for block, held in arcs.items() if not blocks >> block & 1}


def looping(arcs: Arcs) -> int:
    """The blocks that hold themselves up."""
    return sum(1 << block for block, held in arcs.items() if held >> block & 1)


def leading_to(arcs: Arcs, block: int, broken: int) -> int:
    """The block, and all from which arcs lead to it without passing a broken one."""
    found = newest = 1 << block
    while newest:
        newest = sum(1 << other for other, held in arcs.items() if held & newest) & ~found & ~broken
        found |= newest
    return found


def _reversed(arcs: Arcs) -> Arcs:
    """The matrix of bits, transposed."""
    size = max(arcs, default=0) + 1
    digits = "".join(f"{arcs.get(block, 0):0{size}b}" for block in reversed(range(size)))
    return {block: int(digits[size - 1 - block :: size], 2) for block in arcs}


def _bypassed(arcs: Arcs, block: int) -> Arcs:
    """The block will not be sent to the table, so whatever holds it up holds up all that it does."""
    bit, onward = 1 << block, arcs[block]
    return {one: held ^ bit | onward if held & bit else held for one, held in arcs.items() if one != block}


def _reduced(arcs: Arcs, broken: int) -> tuple[Arcs, int]:
    """A block that holds itself up must be chosen; one whose cycles share a neighbour need not be."""
    while arcs:
        present = loops = holding = branching = held_once = held_twice = 0
        for block, held in arcs.items():
            bit = 1 << block
            present |= bit
            if held:
                holding |= bit
                loops |= held & bit
                branching |= bit if held & (held - 1) else 0
                held_twice |= held_once & held
                held_once |= held
        if settled := loops | present & ~(holding & held_once):
            arcs, broken = without(arcs, settled), broken | loops
        elif simple := present & ~(branching & held_twice):
            arcs = _bypassed(arcs, simple.bit_length() - 1)
        else:
            break
    return arcs, broken


def _disjoint_pairs(arcs: Arcs, incoming: Arcs) -> int:
    """A lower bound: of a group that all hold each other up, at most one is spared."""
    unused, needed = sum(1 << block for block in arcs), 0
    mutual = {block: arcs[block] & incoming[block] for block in arcs}
    for block in sorted(arcs, key=lambda one: mutual[one].bit_count()):
        if unused >> block & 1:
            unused ^= 1 << block
            candidates = mutual[block] & unused
            while candidates:
                other = (candidates & -candidates).bit_length() - 1
                unused ^= 1 << other
                candidates &= mutual[other]
                needed += 1
    return needed
