import heapq
import math
import random

import numpy as np
import pytest

from engine.formats.movingai import map_text
from engine.formats.problems import read_file, read_problems, read_text
from engine.problems.grids import landscapes
from engine.problems.grids.rules import DIAGONAL
from engine.problems.grids.sketch import GridSketch
from engine.problems.grids.terrain import WALL, Terrain
from engine.problems.grids.walk import GridProblem
from engine.recording.solution import report
from engine.recording.tables import open_rows
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session import spread
from engine.session.coach import Coach
from engine.session.frames import Request, make_frame
from engine.session.methods import solve
from engine.words import InputError
from tests.helpers import problem, record

MAP = "type octile\nheight 3\nwidth 4\nmap\n.G.T\nS@.O\n...W\n"
SCENARIOS = "version 1\n0\tmaps/set/a b.map\t4\t3\t0\t0\t2\t2\t4\n0\tmaps/set/a b.map\t4\t3\t2\t0\t2\t1\t1\n"


def random_grid(chance):
    width, height = chance.randint(1, 9), chance.randint(2, 9)
    kinds = chance.choice(["...@", "....@TSW259", "..WW@", "234", "."])
    letters = "." + "".join(chance.choices(kinds, k=width * height - 1))
    if kinds == "234":
        letters = "2" + letters[1:]
    terrain = Terrain(letters.encode(), width, chance.random() < 0.6)
    free = [terrain.cell(place) for place, letter in enumerate(letters) if letter not in "@T"]
    return GridProblem(chance.choice(free), chance.choice(free), terrain)


def true_costs(grid):
    """To the goal, from each cell that can reach it."""
    terrain = grid.terrain
    letters = {terrain.cell(place): chr(letter) for place, letter in enumerate(terrain.letters)}
    realms = {cell: letter == "W" for cell, letter in letters.items() if letter not in "@T"}
    found, waiting = {}, [(0, grid.goal)]
    while waiting:
        cost, (x, y) = heapq.heappop(waiting)
        if (x, y) not in found:
            found[x, y], price = cost, int(letters[x, y]) if letters[x, y].isdigit() else 1
            for a, b in ((a, b) for a in (x - 1, x, x + 1) for b in (y - 1, y, y + 1)):
                is_clear = all(realms.get(cell) == realms[x, y] for cell in ((a, b), (a, y), (x, b)))
                if is_clear and (terrain.diagonal or a == x or b == y):
                    heapq.heappush(waiting, (cost + price * math.hypot(a - x, b - y), (a, b)))
    return found


@pytest.mark.parametrize("seed", range(40))
def test_searches_and_heuristics_agree_with_plain_dijkstra(seed):
    grid = random_grid(random.Random(seed))
    costs = true_costs(grid)
    assert grid.terrain.joins(grid.start, grid.goal) == (grid.start in costs)
    for search in ("best", "ucs:order=rows", "bidirectional", "astar:h=euclidean,ties=name", "ordered:f=g+h"):
        found = solve(Plan(Spec.read(search), grid), one_of_many=True)
        assert found.optimal and (found.route and found.route.cost) == pytest.approx(costs.get(grid.start))
    for heuristic in (one for one in grid.heuristics if one.admissible):
        h = {cell: round(grid.starting_at(cell).estimate(heuristic.name) * grid.scale) for cell in costs}
        for cell, cost in costs.items():
            assert h[cell] / grid.scale <= cost + 1e-9
            moves = grid.successors(cell)
            assert all(
                h[cell] <= move.cost + h[grid.unpack(state)] for state, move in zip(*moves, strict=True)
            )
    assert all(grid.with_texts(grid.text(cell), None).start == cell for cell in costs)
    assert read_text(map_text(grid)) == [grid]


def test_manhattan_overestimates_only_with_cheap_diagonals():
    def is_admissible(letters, diagonal):
        grid = GridProblem((0, 0), (1, 1), Terrain(letters, 2, diagonal))
        return next(one.admissible for one in grid.heuristics if one.name == "manhattan")

    assert is_admissible(b"....", False) and is_admissible(b"2222", True) and not is_admissible(b"222.", True)


def test_a_long_diagonal_stays_accurate():
    found = report(record(GridProblem((0, 0), (2047, 2047), Terrain(b"." * 2048**2, 2048)), "astar"))
    assert found.route.cost == pytest.approx(2047 * math.sqrt(2), abs=1e-8) and found.expanded == 2047


def test_the_example_teaches_what_it_says():
    costs = {
        search: report(record("grid", search)).route.cost for search in ("bfs", "greedy", "ucs", "astar")
    }
    assert costs == {"bfs": 34, "greedy": 34, "ucs": 22, "astar": 22}


def test_a_search_that_takes_over_memory_is_the_same_search():
    plans = [
        Plan(Spec(name), problem("hills"))
        for name in ("ucs", "bidirectional", "astar", "bidirectional", "bfs")
    ]
    alone = [solve(plan)._replace(seconds=0) for plan in plans]
    assert [solve(plan, one_of_many=True)._replace(seconds=0) for plan in plans] == alone


@pytest.mark.parametrize(
    "text",
    [
        MAP.replace("\n", "\r\n"),
        MAP.replace("\n", "\r"),
        MAP.lower(),
        MAP.upper().replace("\n", " \n\n"),
        "My level\n# drawn today\n" + MAP.replace("height 3\nwidth 4", "width: 4\nheight\t3"),
        "type,octile,,\nheight,3,,\nwidth,4,,\nmap,,,\n.,G,.,T\nS,@,.,O\n.,.,.,W",
    ],
)
def test_a_map_as_people_save_it(text):
    assert read_text(text) == read_text(MAP)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("S@.O", "S@.", "line 6: This row has 3 cells"),
        ("S@.O", "S#.O", "line 6: “#” is no terrain"),
        ("height 3", "height 4", "ends after 3 of its 4 rows"),
        ("height 3", "height 2", "line 7: The map has more rows"),
        ("width 4", "width 5000", "line 3: The width must be a whole number from 1 to 4096"),
        ("...W", "...W\ngoal 1,1", "line 8: The cell 1,1 is blocked"),
        ("...W", "...W\nneighbours 6", "line 8: A cell has 4 or 8"),
    ],
)
def test_a_bad_map_is_refused_by_line(tmp_path, old, new, message):
    (file := tmp_path / "bad.map").write_text(MAP.replace(old, new))
    with pytest.raises(InputError, match=message):
        read_file(file)


def test_a_bare_map_asks_for_its_ends():
    assert "--start X,Y --goal X,Y" in problem(MAP).unstated()
    grid = problem(MAP, start="(0, 1)", goal="2 1")
    assert (grid.start, grid.goal, grid.unstated()) == ((0, 1), (2, 1), None)
    with pytest.raises(InputError, match="off the map, which runs from 0,0 to 3,2"):
        problem(MAP, start="4,0")


@pytest.mark.parametrize(
    "place", ["scen/a b.map", "scen/maps/set/a b.map", "maps/set/a b.map", "maps/a b.map"]
)
@pytest.mark.parametrize("gap", ["\t", " ", ";"])
def test_scenarios_find_and_share_their_map(tmp_path, place, gap):
    for name, text in ((place, MAP), ("scen/a.scen", SCENARIOS.replace("\t", gap))):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    one, other = (named.problem for named in read_problems(str(tmp_path / "scen/a.scen")))
    assert one.terrain is other.terrain and not one.unstated()
    assert [solve(Plan(Spec("best"), grid)).route.cost for grid in (one, other)] == [4, 1]


@pytest.mark.parametrize(
    ("map_file", "scenarios", "message"),
    [
        (None, SCENARIOS, "line 2: The map “a b.map” was not found"),
        (SCENARIOS, SCENARIOS, "line 2: .*This is not a MovingAI map"),
        (MAP, SCENARIOS.replace("4\t3\t2", "8\t3\t2"), "line 3: This scenario is for a map of 8×3, but"),
        (MAP, SCENARIOS.replace("2\t1\t1", "1\t1\t1"), "line 3: The cell 1,1 is blocked"),
        (MAP, SCENARIOS + "0\ta b.map\t4\t3\t0\n", "line 4: A scenario has"),
    ],
)
def test_bad_scenarios_are_refused_by_line(tmp_path, map_file, scenarios, message):
    if map_file:
        (tmp_path / "a b.map").write_text(map_file)
    (file := tmp_path / "a.scen").write_text(scenarios)
    with pytest.raises(InputError, match=message):
        read_file(file)


def test_scenarios_never_run_the_file_that_they_name(tmp_path):
    (tmp_path / "trap.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (file := tmp_path / "a.scen").write_text(SCENARIOS.replace("a b.map", "trap.py"))
    with pytest.raises(InputError, match="not a MovingAI map"):
        read_file(file)
    assert not (tmp_path / "ran").exists()


def test_the_coach_stays_exact_over_many_diagonals():
    grid, coach = GridProblem((0, 0), (199, 199), Terrain(b"." * 200**2, 200)), Coach()
    coach.look_at(grid)
    while coach.advice is None:
        coach.worker.deliver()
    for place in range(1, 199):
        coach.look_at(grid.starting_at((place, place)), coach.advice.actions[:1], grid.unscaled(DIAGONAL))
    coach.worker.close()
    assert coach.advice.cost == grid.unscaled(DIAGONAL)


@pytest.mark.parametrize("landscape", [landscapes.maze, landscapes.scattered_walls, landscapes.hills])
@pytest.mark.parametrize("size", [(1, 1), (2, 9), (30, 17), (300, 41)])
def test_new_landscapes_and_shuffles_can_be_solved(landscape, size):
    sketch, chance = GridSketch(problem("grid")), random.Random(1)
    sketch.resize(*size)
    sketch.fill(landscape, chance)
    assert (sketch.problem.terrain.width, sketch.problem.terrain.height) == size
    assert all(
        solve(Plan(Spec("best"), grid)).route for grid in (sketch.problem, sketch.problem.shuffled(chance))
    )


def test_a_stroke_spares_the_ends_and_is_undone_whole():
    sketch = GridSketch(grid := problem("grid"))
    sketch.paint((1, -3), (1, 4), WALL)
    sketch.paint((1, 4), (1, 30), WALL)
    sketch.commit()
    assert bytes(sketch.problem.terrain.cells[:, 1]) == b"@@@@@@.@@@@"
    sketch.undo()
    assert sketch.problem == grid and not sketch.can_undo


@pytest.mark.parametrize(
    "search", ["astar:weight=3", "bidirectional", "ids", "beam", "dfs:depth=9", "idastar"]
)
def test_the_spread_is_the_same_by_any_way_to_a_step(search):
    recording, chance, earlier = record("grid", search, steps=300), random.Random(0), None
    for _ in range(40):
        step = min(max((earlier.step if earlier else 0) + chance.randint(-4, 9), 0), recording.steps)
        request = Request(recording, None, 0, step, None, None, 256, False, False, False, False)
        earlier, fresh = make_frame(request, earlier), make_frame(request, None)
        assert np.array_equal(earlier.spread.codes, fresh.spread.codes)
        waiting = np.flatnonzero(np.isin(fresh.spread.codes, (spread.OPEN, spread.OPEN_BACKWARD)))
        assert set(waiting) == set(recording.log.states[open_rows(recording, step), 0])
