"""The shortest way between any two arrangements of the Tower of Hanoi, without a search.

Discs larger than the largest misplaced one never move. That one moves once, while the smaller ones wait
on the third peg; or twice, by way of the third peg, which can be shorter.
"""

Discs = tuple[int, ...]
Way = list[tuple[int, int]]  # From peg, to peg.

PEGS = (1, 2, 3)
_ALL = sum(PEGS)  # Less two pegs, it is the third.


def distance(start: Discs, goal: Discs) -> int:
    largest = _largest_misplaced(start, goal)
    return 0 if largest is None else min(_once_and_twice(start[largest:], goal[largest:]))


def shortest_way(start: Discs, goal: Discs) -> Way:
    if (largest := _largest_misplaced(start, goal)) is None:
        return []
    once, twice = _once_and_twice(start[largest:], goal[largest:])
    source, target, above, wanted = start[largest], goal[largest], start[largest + 1 :], goal[largest + 1 :]
    spare = _ALL - source - target
    if once <= twice:
        return [*_gather(above, spare), (source, target), *_backward(_gather(wanted, spare))]
    return [
        *_gather(above, target),
        (source, spare),
        *_shift(len(above), target, source),
        (spare, target),
        *_backward(_gather(wanted, source)),
    ]


def _largest_misplaced(start: Discs, goal: Discs) -> int | None:
    for disc, peg in enumerate(start):
        if peg != goal[disc]:
            return disc
    return None


def _once_and_twice(start: Discs, goal: Discs) -> tuple[int, int]:
    source, target, above, wanted = start[0], goal[0], start[1:], goal[1:]
    spare = _ALL - source - target
    return (
        _moves_to_gather(above, spare) + 1 + _moves_to_gather(wanted, spare),
        _moves_to_gather(above, target) + 1 + (1 << len(above)) + _moves_to_gather(wanted, source),
    )


def _moves_to_gather(discs: Discs, target: int) -> int:
    moves = 0
    for peg in discs:
        moves *= 2
        if peg != target:
            moves, target = moves + 1, _ALL - peg - target
    return moves


def _gather(discs: Discs, target: int) -> Way:
    if not discs:
        return []
    if discs[0] == target:
        return _gather(discs[1:], target)
    spare = _ALL - discs[0] - target
    return [*_gather(discs[1:], spare), (discs[0], target), *_shift(len(discs) - 1, spare, target)]


def _shift(count: int, source: int, target: int) -> Way:
    return _gather((source,) * count, target)


def _backward(way: Way) -> Way:
    return [(target, source) for source, target in reversed(way)]
