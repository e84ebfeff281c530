"""Plain searches over Python lists, and plain problems. They share no code with the engine."""

import itertools
from dataclasses import dataclass, field
from fractions import Fraction


class Tiles:
    def __init__(self, start, goal, columns):
        self.start, self.goal, self.columns = tuple(start), tuple(goal), columns
        self.rows = len(start) // columns

    def text(self, state):
        rows = (state[top : top + self.columns] for top in range(0, len(state), self.columns))
        return "/".join(" ".join(map(str, row)) for row in rows)

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state, order="LURD"):
        row, column = divmod(state.index(0), self.columns)
        for letter in order:
            r, c = row + (letter == "D") - (letter == "U"), column + (letter == "R") - (letter == "L")
            if 0 <= r < self.rows and 0 <= c < self.columns:
                tile = state[r * self.columns + c]
                yield tuple(0 if t == tile else tile if t == 0 else t for t in state), 1

    def h(self, state, name):
        places = [
            (divmod(cell, self.columns), divmod(self.goal.index(tile), self.columns))
            for cell, tile in enumerate(state)
            if tile
        ]
        distances = [abs(at[0] - home[0]) + abs(at[1] - home[1]) for at, home in places]
        if name in ("zero", "misplaced"):
            return sum(map(bool, distances)) if name == "misplaced" else 0
        conflicts = 0
        for axis, line in itertools.product((0, 1), range(10)) if name == "linear-conflict" else ():
            homes = [home[1 - axis] for at, home in places if at[axis] == home[axis] == line]
            subsets = (part for size in range(len(homes) + 1) for part in itertools.combinations(homes, size))
            conflicts += len(homes) - max(len(part) for part in subsets if list(part) == sorted(part))
        return sum(distances) + 2 * conflicts


class Blocks:
    """A state is a sorted tuple of towers, each a string from the bottom up."""

    def __init__(self, start, goal):
        self.start, self.goal = tuple(sorted(start)), tuple(sorted(goal))

    def text(self, state):
        return "/".join(" ".join(tower) for tower in state)

    def is_goal(self, state):
        return state == self.goal

    def successors(self, state, order=None):
        by_top = sorted(state, key=lambda tower: tower[-1])
        for source in by_top:
            for target in ["", *by_top]:
                if target != source and (target or len(source) > 1):
                    rest = [tower for tower in state if tower not in (source, target)]
                    yield tuple(sorted(filter(None, [*rest, source[:-1], target + source[-1]]))), 1

    def h(self, state, name):
        def beneath(towers):
            return {block: tower[:height] for tower in towers for height, block in enumerate(tower)}

        now, wanted = beneath(state), beneath(self.goal)
        misplaced = [block for block in now if now[block] != wanted[block]]
        twice = [block for block in misplaced if set(now[block]) & set(wanted[block])]
        return {"zero": 0, "misplaced": len(misplaced)}.get(name, len(misplaced) + len(twice))


@dataclass(eq=False)
class Node:
    state: object
    parent: "Node | None"
    g: Fraction
    h: Fraction
    depth: int
    age: int

    def ancestry(self):
        node = self
        while node:
            yield node
            node = node.parent


@dataclass
class Run:
    status: str = "unsolvable"
    goal: Node | None = None
    expanded: int = 0
    generated: int = 0
    steps: list = field(default_factory=list)  # The node taken, OPEN and CLOSED.


def search(problem, name, most_steps, **options):
    informed = name == "astar"
    heuristic = options.get("h", "default") if informed else "zero"
    test = options.get("test", "selected" if informed else "generated")
    duplicates, ties = options.get("duplicates", "graph"), options.get("ties", "low-h")
    bound, weight = options.get("depth"), Fraction(options.get("weight", 1))

    def priority(node):
        return node.g + weight * node.h, {"low-h": node.h, "oldest": 0, "newest": -node.age}[ties], node.age

    run = Run()
    root = Node(problem.start, None, 0, problem.h(problem.start, heuristic), 0, 0)
    waiting, closed = [root], []
    if test == "generated" and problem.is_goal(root.state):
        run.goal = root
    while waiting and not run.goal and len(run.steps) < most_steps:
        node = waiting.pop(0)
        closed.append(node)
        fresh = []
        if test == "selected" and problem.is_goal(node.state):
            run.goal = node
        elif node.depth == bound:
            run.status = "not-found"
        else:
            run.expanded += 1
            for state, cost in problem.successors(node.state, options.get("order", "LURD")):
                child = Node(
                    state, node, node.g + cost, problem.h(state, heuristic), node.depth + 1, run.generated + 1
                )
                rivals = {
                    "graph": waiting + fresh + closed,
                    "ancestors": node.ancestry(),
                    "parent": [node.parent] if node.parent else [],
                    "none": [],
                }[duplicates]
                if old := next((rival for rival in rivals if rival.state == state), None):
                    better = child.g < old.g if informed else bound is not None and child.depth < old.depth
                    if not better or (old in closed and options.get("reopen") == "no"):
                        continue
                    next(pile for pile in (waiting, fresh, closed) if old in pile).remove(old)
                fresh.append(child)
                run.generated += 1
                if test == "generated" and problem.is_goal(state):
                    run.goal = run.goal or child
        waiting = fresh + waiting if name == "dfs" else waiting + fresh
        if informed:
            waiting.sort(key=priority)
        run.steps.append((node, list(waiting), list(closed)))
    run.status = "solved" if run.goal else "limit" if waiting else run.status
    return run


def distances(problem, source):
    """The fewest moves from `source` to each state."""
    found, queue = {source: 0}, [source]
    for state in queue:
        for child, _cost in problem.successors(state):
            if child not in found:
                found[child] = found[state] + 1
                queue.append(child)
    return found
