import re

import pytest

from engine.formats.problems import Named
from engine.session.batch import Batch, Limits
from engine.session.lessons import LESSONS

PAGES = {(lesson.title, number): page for lesson in LESSONS for number, page in enumerate(lesson.pages, 1)}
# The fields of the lanes' answers that a page quotes, in the order in which it quotes them.
QUOTED = {
    ("Blind search", 2): "0.peak_open 1.peak_open",
    ("Blind search", 3): "1.cost",
    ("Costs", 1): "0.cost 1.cost",
    ("Costs", 2): "0.cost",
    ("Costs", 3): "0.cost 1.cost",
    ("Heuristics", 1): "0.expanded 1.expanded 2.expanded",
    ("Heuristics", 2): "0.expanded 1.expanded 1.cost 2.expanded 2.cost",
    ("Heuristics", 3): "2.cost 0.expanded 1.expanded 2.expanded",
    ("Admissibility", 2): "1.cost 0.cost",
    ("Admissibility", 3): "1.expanded 0.expanded 1.cost 0.cost",
    ("Reopening", 2): "0.expanded 0.cost 1.expanded 1.cost",
    ("Reopening", 3): "1.cost 1.expanded",
    ("Problem reduction", 1): "0.expanded 0.cost",
    ("Problem reduction", 3): "0.cost 0.expanded 1.expanded",
    ("Games", 1): "0.value",
    ("Games", 3): "0.leaves 1.leaves",
    ("Games", 4): "0.leaves 1.leaves",
}
# What the first lane's sentence says at the step that a page asks for.
NEXT_STEP = {
    ("Costs", 2): (0, "Took Fagaras"),
    ("Admissibility", 1): (0, "Took Pitesti, the lowest f on OPEN (317 + 100)"),
    ("Reopening", 1): (0, "Took n2, the lowest f on OPEN (9 + 3). n1 is reopened"),
    ("Problem reduction", 2): (0, "Revised n1 2 → 5 and n0 3 → 4. Now n0 is cheapest through (n4, n5)"),
    ("Games", 2): (1, "Cut-off: MAX gets at most 2 at C, but is sure of 3"),
}


@pytest.mark.parametrize("key", QUOTED)
def test_a_page_quotes_what_its_lanes_do(key):
    page = PAGES[key]
    batch = Batch([Named("", page.set_up().searched)], page.lanes, Limits(None, None, 1), None)
    answers = list(batch.answers(lambda _line: None))
    figures = [round(answers[int(part[0])][part[2:]]) for part in QUOTED[key].split()]
    assert re.search(".*".join(rf"\b{figure:,}\b" for figure in figures), page.text), figures


@pytest.mark.parametrize("key", NEXT_STEP)
def test_a_page_stops_just_before_the_step_that_it_describes(key, tmp_path):
    import main

    page, (lane, words) = PAGES[key], NEXT_STEP[key]
    main.run(["export", page.example, "-s", page.lanes[lane], "-o", str(file := tmp_path / "steps.md")])
    rows = [line for line in file.read_text("utf-8").splitlines() if line.startswith(f"| {page.step + 1} |")]
    assert words in rows[0]
