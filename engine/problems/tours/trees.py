"""Lower bounds from 1-trees, after Held and Karp.

A way from `here` through some cities to `home` is a tree over those cities, with a link to each end. So the
cheapest such tree, a 1-tree, costs no more than the way. A penalty on every link of a city changes all ways
alike, but not all trees: raising it where a city has too many links pushes the tree toward being a way.
"""

from typing import NamedTuple

from engine.native.kernels import Array, inlined, kernel

FAR = 2**62


class Tree(NamedTuple):
    """Room to work in. The first three are indexed alike, and the rest by city."""

    members: Array  # The cities to visit. They are left in the order in which they joined the tree.
    parents: Array  # The first member has none.
    gaps: Array  # What the link to the parent costs, with its penalties.
    ends: Array  # Two cities: those linked to `here` and to `home`.
    excess: Array  # Links beyond two.
    penalties: Array
    drift: Array  # Each penalty's last change.
    best_penalties: Array


@inlined
def one_tree(costs: Array, here: int, home: int, tree: Tree, count: int) -> int:
    """The bound that the present penalties give, for the first `count` members."""
    total = _link_ends(costs, here, home, tree, count) + _span(costs, tree, count)
    for place in range(count):
        tree.excess[tree.members[place]] = -1 if place else -2
        total -= 2 * tree.penalties[tree.members[place]]
    for place in range(1, count):
        tree.excess[tree.parents[place]] += 1
    tree.excess[tree.ends[0]] += 1
    tree.excess[tree.ends[1]] += 1
    return int(total)


@inlined
def _span(costs: Array, tree: Tree, count: int) -> int:
    """Prim's algorithm."""
    members, parents, gaps, penalties = tree.members, tree.parents, tree.gaps, tree.penalties
    for place in range(count):
        gaps[place] = FAR
    total = 0
    for joined in range(1, count):
        newest, nearest, least = members[joined - 1], joined, FAR
        row, own = costs[newest], penalties[newest]
        for place in range(joined, count):
            city, gap = members[place], gaps[place]
            link = row[city] + own + penalties[city]
            if link < gap:
                gap = gaps[place] = link
                parents[place] = newest
            if gap < least:
                nearest, least = place, gap
        members[joined], members[nearest] = members[nearest], members[joined]
        parents[joined], parents[nearest] = parents[nearest], parents[joined]
        gaps[joined], gaps[nearest] = gaps[nearest], gaps[joined]
        total += least
    return total


@inlined
def _link_ends(costs: Array, here: int, home: int, tree: Tree, count: int) -> int:
    """The cheapest links to two different members, unless there is only one."""
    first = last = tree.members[0]  # So far, the nearest to `here` and to `home`.
    out, back = costs[here, first] + tree.penalties[first], costs[home, first] + tree.penalties[first]
    least = out + back if count == 1 else FAR
    tree.ends[0] = tree.ends[1] = first
    for place in range(1, count):
        city = tree.members[place]
        to_city = costs[here, city] + tree.penalties[city]
        from_city = costs[home, city] + tree.penalties[city]
        if out + from_city < least:
            least, tree.ends[0], tree.ends[1] = out + from_city, first, city
        if to_city + back < least:
            least, tree.ends[0], tree.ends[1] = to_city + back, city, last
        if to_city < out:
            first, out = city, to_city
        if from_city < back:
            last, back = city, from_city
    return int(least)


@inlined
def weigh_penalties(tree: Tree, count: int, shortfall: float, momentum: float) -> bool:
    """One step of the ascent, sized to gain about `shortfall`. False if the tree is a way already.

    Without momentum it zigzags, and never gets far where the cities lie in clusters.
    """
    squares = 0
    for place in range(count):
        squares += tree.excess[tree.members[place]] * tree.excess[tree.members[place]]
    for place in range(count if squares else 0):
        city = tree.members[place]
        tree.drift[city] = int(momentum * tree.drift[city] + shortfall / squares * tree.excess[city])
        tree.penalties[city] += tree.drift[city]
    return squares > 0


@kernel
def ascend(
    tree: Tree, costs: Array, best: int, enough: int, aim: int, paces: Array, momentum: float
) -> tuple[int, int]:
    """Raise the bound on a round trip from city 0 toward `aim`. Gives the best so far and the rounds used.

    Each round has its pace. It stops early at a bound above `enough`, or at a tree that is a tour.
    """
    count = len(tree.members)
    for used, pace in enumerate(paces, 1):
        bound = one_tree(costs, 0, 0, tree, count)
        if bound > best:
            best = bound
            for city in range(len(costs)):
                tree.best_penalties[city] = tree.penalties[city]
        if bound > enough or not weigh_penalties(tree, count, pace * (aim - best), momentum):
            return best, used
    return best, len(paces)


@kernel
def price_links(tree: Tree, costs: Array, prices: Array) -> None:
    """For each link, how much dearer the last 1-tree would be if it had to include it."""
    members, penalties = tree.members, tree.penalties
    for place in range(len(members)):  # First the dearest link on the tree's path between each two members.
        city = members[place]
        prices[city, city] = -FAR
        for earlier in range(place):
            other = members[earlier]
            prices[city, other] = max(prices[tree.parents[place], other], tree.gaps[place])
            prices[other, city] = prices[city, other]
    dearer_end = max(
        costs[0, tree.ends[0]] + penalties[tree.ends[0]], costs[0, tree.ends[1]] + penalties[tree.ends[1]]
    )
    for city in members:
        prices[0, city] = prices[city, 0] = costs[0, city] + penalties[city] - dearer_end
        for other in members:
            prices[city, other] = (
                costs[city, other] + penalties[city] + penalties[other] - prices[city, other]
            )
