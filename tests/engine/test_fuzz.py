"""Damaged text is read or refused in one line, and what is read can be written and read back."""

import random

import pytest

from engine.formats.games import tree_text
from engine.formats.graphs.dot import dot_text
from engine.formats.movingai import map_text
from engine.formats.problems import read_pasted, read_text
from engine.formats.productions import productions_text
from engine.formats.reductions import reductions_text
from engine.formats.tsplib import tsplib_text
from engine.problems.examples import EXAMPLES
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import problem
from tests.samples import FILES, TYPED, damaged, essence, read_sample

WRITERS = {
    "graph": dot_text,
    "andor": lambda subject: dot_text(subject.drawing),
    "decomposition": reductions_text,
    "grid": map_text,
    "tour": tsplib_text,
    "gametree": tree_text,
    "rewrite": productions_text,
    "algebra": productions_text,
}
SEARCHES = ["ordered:f=max(g,2*h)^2-0.5/d,ties=newest", "dfs:depth=4,order=LURD", "astar:weight=1.5,h=zero"]


def check_round_trip(subject):
    if write := WRITERS.get(subject.kind):
        (back,) = read_text(write(subject))
        assert (back.kind, back.text(back.start), back.goal_text) == (
            subject.kind,
            subject.text(subject.start),
            subject.goal_text,
        )
        assert sorted(write(back).splitlines()) == sorted(write(subject).splitlines())
    elif subject.kind in ("tiles", "blocks"):
        assert read_text(f"Start: {subject.text(subject.start)}\nGoal: {subject.goal_text}") == [subject]


def survivors(read, *arguments):
    try:
        return read(*arguments)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return []


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_read_back_as_it_was_written(name):
    subject = problem(name)
    check_round_trip(subject)
    assert essence(read_pasted(subject.text(subject.start), subject)[0]) == essence(subject)


def test_every_writer_is_tried(tmp_path):
    assert {read_sample(tmp_path, *sample)[0].kind for sample in FILES.items()} >= WRITERS.keys()


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    chance = random.Random(name)
    found = [survivors(read_sample, tmp_path, name, damaged(FILES[name], chance)) for _ in range(100)]
    assert any(found) and not all(found)
    for problems in filter(None, found):
        check_round_trip(problems[0])


@pytest.mark.parametrize(("example", "start", "goal"), TYPED)
def test_a_damaged_start_or_goal_is_read_or_refused(example, start, goal):
    chance, subject = random.Random(start), problem(example)
    for _ in range(100):
        texts = (
            (damaged(start, chance), goal)
            if not goal or chance.random() < 0.5
            else (start, damaged(goal, chance))
        )
        if changed := survivors(subject.with_texts, *texts):
            assert changed.text(changed.start)


def test_a_damaged_search_is_read_or_refused():
    chance, subject = random.Random(0), problem("nilsson-8")
    texts = [damaged(chance.choice(SEARCHES), chance) for _ in range(1000)]
    assert any([survivors(lambda text: Plan(Spec.read(text), subject), text) for text in texts])  # noqa: C419
