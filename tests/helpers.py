import string

from engine.formats.problems import read_problems
from engine.recording.recording import Recording
from engine.search.log import NEVER
from engine.search.plan import Plan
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
    return problem(plain.text(plain.start), plain.text(plain.goal))
