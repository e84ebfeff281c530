import random
import tempfile
from functools import partial
from pathlib import Path

from engine.formats.movingai import map_text
from engine.problems.grids import landscapes
from engine.problems.grids.terrain import Terrain
from engine.problems.grids.walk import GridProblem
from tests.benchmarks.command_line import SEED, search_alone, whole_process


def write_map(folder, landscape, side):
    grid = GridProblem.across(Terrain.of(landscape(side, side, random.Random(SEED)), diagonal=True))
    (file := Path(folder, "seeded.map")).write_text(map_text(grid))
    return grid, str(file)


def corner_to_corner(measure, landscape, side, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        return measure(write_map(folder, landscape, side)[1], *arguments)


def scenarios(side, count, search):
    with tempfile.TemporaryDirectory() as folder:
        grid, chance = write_map(folder, landscapes.scattered_walls, side)[0], random.Random(SEED)
        drawn = (grid.shuffled(chance) for _ in range(count))
        rows = ((0, "seeded.map", side, side, *one.start, *one.goal, 0) for one in drawn)
        file = Path(folder, "seeded.map.scen")
        file.write_text("\n".join(["version 1", *("\t".join(map(str, row)) for row in rows)]))
        return whole_process(str(file), "-s", search)


BENCHMARKS = {
    "`solve grid`, whole process": partial(whole_process, "grid"),
    "A* across 1024×1024 random walls": partial(
        corner_to_corner, search_alone, landscapes.scattered_walls, 1024, "-s", "astar"
    ),
    "`ucs` across 1024×1024 hills": partial(
        corner_to_corner, search_alone, landscapes.hills, 1024, "-s", "ucs"
    ),
    "Reading a 4096×4096 map, whole process": partial(
        corner_to_corner, whole_process, landscapes.scattered_walls, 4096, "--limit", "1"
    ),
    "A* on 10,000 scenarios of 32×32, whole process": partial(scenarios, 32, 10_000, "astar"),
    "A* on 1,000 scenarios of 512×512, whole process": partial(scenarios, 512, 1000, "astar"),
    "`best` on 1,000 scenarios of 512×512, whole process": partial(scenarios, 512, 1000, "best"),
}
