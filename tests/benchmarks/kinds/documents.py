import random
import time
from functools import partial

from engine.formats.documents.document import Setting, document_text, read_document
from engine.problems.grids import landscapes
from engine.problems.grids.terrain import Terrain
from engine.problems.grids.walk import GridProblem
from engine.session.play import Play
from engine.session.work import Work, document_of, resume
from tests.benchmarks.command_line import SEED
from tests.helpers import problem


def graph(nodes):
    chance = random.Random(SEED)
    edges = (f"n{at} n{chance.randrange(at)} {chance.randint(1, 99)}" for at in [*range(1, nodes)] * 3)
    return problem("\n".join(edges), start="n0", goal="n1")


def grid(side):
    return GridProblem.across(Terrain.of(landscapes.hills(side, side, random.Random(SEED)), diagonal=True))


def save_and_open(build, moves=0):
    chance, play = random.Random(SEED), Play(build())
    for _move in range(moves):
        play.make([chance.choice(play.problem.successors(play.state).moves["action"].tolist())])
    began = time.perf_counter()
    text = document_text(document_of(Work("", play.problem, Setting(()), play.gestures, tuple(play.actions))))
    saving = time.perf_counter() - began
    resume(read_document(text))
    return time.perf_counter() - began, f"{len(text):,} bytes; {saving:.3f} s of it in saving"


BENCHMARKS = {
    "Saving and opening a 15-puzzle with 2,000 moves": partial(
        save_and_open, partial(problem, "fifteen"), 2000
    ),
    "Saving and opening a graph of 30,000 edges": partial(save_and_open, partial(graph, 10_000)),
    "Saving and opening a 1024×1024 grid": partial(save_and_open, partial(grid, 1024)),
}
