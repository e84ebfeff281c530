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


class Graph:
    """`arcs` are (source, target, cost), and states are names."""

    def __init__(self, start, goals, arcs, estimates):
        self.start, self.goals, self.arcs, self.estimates = start, goals, arcs, estimates

    def text(self, state):
        return state

    def is_goal(self, state):
        return state in self.goals

    def successors(self, state, order=None):
        found = [(target, cost) for source, target, cost in self.arcs if source == state]
        if order == "given":
            return found
        return sorted(found, key=lambda arc: (int(arc[0][1:]) * (-1 if order == "reverse" else 1), arc[1]))

    def h(self, state, name):
        return 0 if name == "zero" else self.estimates[state]

    def cheapest(self, source):
        """By Bellman and Ford; None if no goal can be reached."""
        costs = {source: 0}
        for _ in self.estimates:
            for one, other, cost in self.arcs:
                if one in costs:
                    costs[other] = min(costs.get(other, costs[one] + cost), costs[one] + cost)
        return min((costs[goal] for goal in self.goals if goal in costs), default=None)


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
    status: str = "limit"
    goal: Node | None = None
    expanded: int = 0
    generated: int = 0
    steps: list = field(default_factory=list)  # The node taken, OPEN and CLOSED, as (state, g, h).


FORMULAS = {
    "d": lambda node: node.depth,
    "-d": lambda node: -node.depth,
    "d+2*h": lambda node: node.depth + 2 * node.h,
    "max(g,h)-d/4": lambda node: max(node.g, node.h) - Fraction(node.depth, 4),
    "(g+h)^2": lambda node: (node.g + node.h) ** 2,
}
DEPTH_FIRST = ("dfs", "ids", "idastar", "museum", "bnb")
BEST_FIRST = ("ucs", "greedy", "astar", "ordered")


class Search:
    def __init__(self, problem, name, **options):
        self.problem, self.name, self.run = problem, name, Run()
        blind = name in ("bfs", "dfs", "ids", "ucs", "museum", "bnb")
        self.options = {
            "h": "zero" if blind else "default",
            "test": "generated" if name in ("bfs", "dfs", "ids") else "selected",
            "duplicates": "ancestors" if name in DEPTH_FIRST[1:] else "graph",
            "reopen": "no" if name == "greedy" else "yes",
            "ties": "low-h" if name in BEST_FIRST else "oldest",
            "order": "LURD",
            "width": 1 if name == "hill" else 3,
            **options,
        }
        self.ages = itertools.count()
        self.bound = 0 if name == "ids" else options.get("depth")

    def f(self, node):
        if self.name == "ordered":
            return FORMULAS[self.options["f"]](node)
        if self.name in ("hill", "beam"):
            return node.depth, node.h
        return node.h if self.name == "greedy" else node.g + Fraction(self.options.get("weight", 1)) * node.h

    def priority(self, node):
        ties = {
            "low-h": lambda: node.h,
            "oldest": lambda: 0,
            "newest": lambda: -node.age,
            "name": lambda: int(node.state[1:]) if isinstance(node.state, str) else node.state,
            "goal-first": lambda: not self.problem.is_goal(node.state),
        }
        return self.f(node), ties[self.options["ties"]](), node.age

    def node(self, state, parent=None, cost=0):
        g, depth = (parent.g + cost, parent.depth + 1) if parent else (0, 0)
        return Node(state, parent, g, self.problem.h(state, self.options["h"]), depth, next(self.ages))

    def go(self, most_steps):
        run, root = self.run, self.node(self.problem.start)
        if self.name == "idastar":
            self.bound = self.f(root)
        if self.options["test"] == "generated" and self.problem.is_goal(root.state):
            run.goal = root
        self.waiting, self.closed, self.cut = [root], [], []
        keeps_going = self.name in ("museum", "bnb")
        while True:
            deepens = self.name in ("ids", "idastar") and self.cut
            if (run.goal and not keeps_going) or not (self.waiting or deepens):
                run.status = "solved" if run.goal else "not-found" if self.cut else "unsolvable"
                return run
            if len(run.steps) == most_steps:
                return run
            if not self.waiting:
                self.bound = self.bound + 1 if self.name == "ids" else min(map(self.f, self.cut))
                self.waiting, self.closed, self.cut = [self.node(root.state)], [], []
            node = self.step()
            lists = ([node], self.waiting, self.closed)
            run.steps.append([[(self.problem.text(n.state), n.g, n.h) for n in nodes] for nodes in lists])

    def step(self):
        run, node, self.fresh = self.run, self.waiting.pop(0), []
        self.closed.append(node)
        beyond = self.options.get("cut") == "beyond"
        if self.options["test"] == "selected" and self.problem.is_goal(node.state):
            run.goal = node if not run.goal or node.g < run.goal.g else run.goal
        elif self.name in ("dfs", "ids") and self.bound is not None and node.depth == self.bound + beyond:
            self.cut.append(node)
        elif not (self.name == "bnb" and run.goal and self.f(node) >= run.goal.g):
            run.expanded += 1
            self.redirected = []
            for state, cost in self.problem.successors(node.state, self.options["order"]):
                self.consider(self.node(state, node, cost))
            self.propagate()
        self.waiting = self.fresh + self.waiting if self.name in DEPTH_FIRST else self.waiting + self.fresh
        if self.name not in ("bfs", *DEPTH_FIRST):
            self.waiting.sort(key=self.priority)
        if self.name in ("hill", "beam") and not run.goal and all(n.depth > node.depth for n in self.waiting):
            self.cut += self.waiting[self.options["width"] :]
            del self.waiting[self.options["width"] :]
        return node

    def consider(self, child):
        parent = child.parent
        rivals = {
            "graph": self.waiting + self.fresh + self.closed,
            "ancestors": parent.ancestry(),
            "parent": [parent.parent] if parent.parent else [],
            "none": [],
        }[self.options["duplicates"]]
        if old := next((rival for rival in rivals if rival.state == child.state), None):
            by_depth = self.name in ("dfs", "ids") and self.bound is not None
            better = (
                child.g < old.g
                if self.name in (*BEST_FIRST, "idastar")
                else by_depth and child.depth < old.depth
            )
            if not better or (old in self.closed and self.options["reopen"] == "no"):
                return
            if old in self.closed and self.options["reopen"] == "propagate":
                self.redirect(old, child)
                return
            next(pile for pile in (self.waiting, self.fresh, self.closed) if old in pile).remove(old)
        self.run.generated += 1
        if (self.name == "idastar" and self.f(child) > self.bound) or (
            self.name == "hill" and child.h >= parent.h
        ):
            self.cut.append(child)
            return
        self.fresh.append(child)
        if self.options["test"] == "generated" and self.problem.is_goal(child.state):
            self.run.goal = self.run.goal or child

    def redirect(self, old, better):
        pile = next(pile for pile in (self.waiting, self.fresh, self.closed) if old in pile)
        better.age = old.age
        pile[pile.index(old)] = better
        if pile is self.closed:
            self.redirected.append(better)

    def propagate(self):
        for node in self.redirected:
            for state, cost in self.problem.successors(node.state, self.options["order"]):
                old = next(one for one in self.waiting + self.fresh + self.closed if one.state == state)
                if node.g + cost < old.g:
                    self.redirect(old, self.node(state, node, cost))


def distances(problem, source):
    """The fewest moves from `source` to each state."""
    found, queue = {source: 0}, [source]
    for state in queue:
        for child, _cost in problem.successors(state):
            if child not in found:
                found[child] = found[state] + 1
                queue.append(child)
    return found
