import string
from fractions import Fraction

from engine.formats.problems import read_problems
from engine.recording.recording import Recording
from engine.search.log import NEVER
from engine.search.plan import Plan
from engine.search.recipes import RECIPES
from engine.search.search import Search
from engine.search.spec import Spec
from tests import reference


def problem(source, goal=None, start=None):
    return read_problems(source, start, goal)[0].problem


def record(source, search, goal=None, steps=NEVER, **limits):
    subject = problem(source, goal) if isinstance(source, str) else source
    running = Search(Plan(Spec.read(search), subject), **limits)
    running.run(steps)
    return Recording.of(running)


def random_tiles(chance, shapes=((2, 2), (2, 3), (3, 2), (3, 3), (4, 4), (5, 4), (3, 7), (10, 10))):
    rows, columns = chance.choice(shapes)
    goal = chance.sample(range(rows * columns), rows * columns)
    plain = reference.Tiles(goal, goal, columns)
    for _ in range(chance.randrange(60)):
        plain.start = chance.choice(list(plain.successors(plain.start)))[0]
    return plain


def random_blocks(chance, counts=(2, 3, 4, 5, 6, 15, 16, 17)):
    count = chance.choice(counts)

    def towers():
        order = chance.sample(string.ascii_uppercase[:count], count)
        return "".join(block + " " * (chance.random() < 2 / count) for block in order).split()

    return reference.Blocks(towers(), towers())


def ours(plain):
    """The engine's version of a reference problem."""
    if isinstance(plain, reference.Graph):
        return problem(dot(plain))
    return problem(plain.text(plain.start), plain.text(plain.goal))


def random_graph(chance):
    """With loops, parallel and free edges, decimal costs, several goals and an h of any quality."""
    names = [f"n{number}" for number in chance.sample(range(1, 15), chance.randint(2, 12))]
    costs = chance.choice([[1], [0, 1, 2], range(1, 20), [Fraction(tenths, 10) for tenths in range(1, 5)]])
    arcs = [
        (*chance.choices(names, k=2), chance.choice(costs)) for _ in range(len(names) * chance.randint(1, 4))
    ]
    plain = reference.Graph(
        names[0],
        set(chance.sample(names[1:], min(len(names) - 1, chance.choice([1, 1, 2])))),
        arcs,
        dict.fromkeys(names, 0),
    )
    shares = chance.choice([[1], [0, 1], [0, Fraction(1, 2), 1], [0, 1, 3]])
    plain.estimates = {name: chance.choice(shares) * (plain.cheapest(name) or 0) for name in names}
    return plain


def dot(plain):
    nodes = (f"{name} [h={float(h)} goal={name in plain.goals}]" for name, h in plain.estimates.items())
    arcs = (f"{source} -> {target} [cost={float(cost)}]" for source, target, cost in plain.arcs)
    return "digraph {\n" + "\n".join([f"start={plain.start}", *nodes, *arcs]) + "\n}"


def random_problem(chance):
    return chance.choice([random_graph, random_graph, random_graph, random_tiles, random_blocks])(chance)


def random_search(chance, subject, names=None):
    """Any search, with any of the options that it offers on this problem."""
    name = chance.choice(
        names or [name for name in RECIPES if name not in ("best", "quick", "bidirectional")]
    )
    plan = Plan(Spec(name), subject)
    typed = {
        "depth": range(8),
        "weight": ["0.5", "1.5", "5"],
        "width": [1, 2, 4],
        "f": list(reference.FORMULAS),
    }
    options = {
        key: chance.choice(
            typed.get(key)
            or [
                value
                for value in plan.choices(key)
                if value not in ("sequence", "pdb", "pdb-large", "deadlocks")
            ]
        )
        for key in plan.values
        if key == "f" or (key != "rules" and chance.random() < 0.45)
    }
    return name, options, f"{name}:" + ",".join(f"{key}={value}" for key, value in options.items())
