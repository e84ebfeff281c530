"""Production systems, and blocks from PDDL."""

import random
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.command_line import SEED, search_alone, whole_process
from tests.helpers import problem


def in_a_file(measure, text, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "problem.txt")
        file.write_text(text)
        return measure(str(file), *arguments)


def pddl(blocks, count):
    """Each goal has about two thirds of the facts of a random state."""
    chance, world, texts = random.Random(SEED), problem("A").resized([blocks]), []
    names = (*world.names, "table")
    for number in range(count):
        start, goal = (
            [
                f"(on {names[block]} {names[under]})"
                for block, under in enumerate(world.shuffled(chance).start)
            ]
            for _end in range(2)
        )
        wanted = " ".join(chance.sample(goal, 2 * blocks // 3))
        texts.append(f"(define (problem p{number})\n(:init {' '.join(start)})\n(:goal (and {wanted})))")
    return "\n".join(texts)


def blocks(measure, size, count):
    return in_a_file(measure, pddl(size, count))


def long_string():
    start = "".join(random.Random(SEED).choices("ABC", k=20))
    return search_alone("rewrite", "--start", start, "--goal", "CBA", "-s", "bfs", "--limit", "300000")


def long_sum():
    start, goal = ("+".join(random.Random(seed).sample("ABCDEFGH", 8)) for seed in (SEED, SEED + 1))
    rules = f"Start: {start}\nGoal: {goal}\nAlgebra rules:\nx+y -> y+x\n(x+y)+z <-> x+(y+z)"
    return in_a_file(search_alone, rules, "-s", "bfs", "--limit", "100000")


BENCHMARKS = {
    "`solve rewrite`, whole process": partial(whole_process, "rewrite"),
    "bfs on a string of 20 letters, to 300,000 nodes": long_string,
    "`solve algebra`, whole process": partial(whole_process, "algebra"),
    "bfs on a sum of 8 terms, to 100,000 nodes": long_sum,
    "`best` on 10 blocks from PDDL, whole process": partial(blocks, whole_process, 10, 1),
    "`best` on 100 blocks with a partial goal": partial(blocks, search_alone, 100, 1),
    "200 PDDL problems of 20 blocks, whole process": partial(blocks, whole_process, 20, 200),
}
