import random

import pytest

from engine.recording import tail as tails
from engine.recording.solution import solution
from engine.recording.tables import open_rows
from engine.recording.tail import Tail
from engine.search.deepening import Deepening, can_deepen
from tests.helpers import ours, random_problem, random_search, record


def view(recording, step):
    def states(rows):
        return [(recording.state(row), recording.node(row).g, recording.node(row).h) for row in rows.tolist()]

    path, waiting = recording.path(recording.took(step)), open_rows(recording, step)
    return states(path), states(waiting), recording.iteration(step).value, recording.iterations_by(step)


@pytest.mark.parametrize("seed", range(4))
def test_a_glimpse_holds_the_path_and_open_of_the_recorded_step(seed, monkeypatch):
    monkeypatch.setattr(tails, "_MOST_SAVES", 12)
    monkeypatch.setattr(tails, "_NEWEST_KEPT", 2)
    chance, checked = random.Random(seed), 0
    for _ in range(40):
        subject = ours(random_problem(chance))
        whole = record(subject, random_search(chance, subject, ["ids", "idastar"])[2], limit=2000)
        if not (can_deepen(whole.plan) and whole.steps):
            continue
        search = Deepening(whole.plan, 2000)
        tail = Tail.of(search, None)
        while search.ending is None:
            search.run_batch(search.totals.steps + 20)
            tail = Tail.of(search, tail)
        assert len(tail.saves) <= 12
        for step in (*chance.choices(range(1, whole.steps + 1), k=5), whole.steps):
            glimpse = tail.glimpse(step, whole)
            assert view(glimpse, glimpse.steps) == view(whole, step)
            assert glimpse.totals[:4] == whole.counters(step)[:4]
            checked += 1
        assert glimpse.ending is whole.ending
        if found := solution(whole):
            assert (solution(glimpse).cost, solution(glimpse).actions) == (found.cost, found.actions)
    assert checked > 100
