import random
import tempfile
from functools import partial
from pathlib import Path

from engine.formats.tsplib import tsplib_text
from engine.problems.tours.cities import Cities
from engine.problems.tours.salesman import Salesman
from tests.benchmarks.command_line import SEED, first_time, search_alone, whole_process


def on_cities(measure, count, *arguments, as_table=False):
    cities = Cities.at_random(count, random.Random(SEED))
    if as_table:
        cities = Cities.from_table(cities.names, cities.distances)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cities.tsp")
        file.write_text(tsplib_text(Salesman((0,), cities)))
        return measure(str(file), *arguments)


BENCHMARKS = {
    "`solve salesman`, whole process": partial(whole_process, "salesman"),
    "`best` on 29 cities, the first time": partial(on_cities, first_time, 29),
    **{
        f"`best` on {count} cities, whole process": partial(on_cities, whole_process, count)
        for count in (29, 50, 100)
    },
    "`museum` on 10 cities": partial(on_cities, search_alone, 10, "-s", "museum"),
    "A* with `spanning-tree` on 20 cities": partial(on_cities, search_alone, 20, "-s", "astar"),
    "A* with `held-karp` on 40 cities": partial(on_cities, search_alone, 40, "-s", "astar:h=held-karp"),
    "`quick` on a full matrix of 250 cities, whole process": partial(
        on_cities, whole_process, 250, "-s", "quick", as_table=True
    ),
}
