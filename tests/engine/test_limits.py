"""Input past a limit is refused, and awkward input below one takes no more time than its size needs."""

import os
import time

import pytest

from engine.formats.problems import read_file, read_problems, read_text
from engine.words import InputError
from tests.samples import FILES, MAP, read_sample

CROWD = "{" + " ".join(f"n{number}" for number in range(1500)) + "}"
TOO_MUCH = {
    "more than 5,000,000 lines": lambda: "\r" * 5_000_002,
    "more than 1,000,000 lines": lambda: "1 2/3 0\n" * 1_000_001,
    "more than 2,000,000 lines": lambda: "S-A 1\n" * 2_000_001,
    "more than 2,000,000 edges": lambda: f"strict graph {{ {CROWD} -- {CROWD} }}",
    "longer than 20,000": lambda: "1 " * 500_000,
    "at most 100 cells": lambda: "1 " * 500,
    "XML is nested more than 100": lambda: "<graphml>" + "<a>" * 200_000,
    "its own entities": lambda: '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY c "&b;&b;">]><graphml>&c;</graphml>',
    "declares more than 100": lambda: "<!DOCTYPE a [" + '<!ATTLIST a b CDATA "c">' * 101 + "]><graphml/>",
    "nested more than 500": lambda: "[" * 100_000 + "1" + "]" * 100_000,
    "too large": lambda: "(define " + "(" * 100_000,
}
RUNS = [" ", "\t", ",", "1", "-", "→", ":1", "[[1 ", '\\"', "a-", "\u0316\u0301", "directed: ", "\ngraph/*"]


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_too_much_is_refused_at_once(cause):
    text, began = TOO_MUCH[cause](), time.process_time()
    with pytest.raises(InputError, match=cause):
        read_text(text)
    assert time.process_time() - began < 2


@pytest.mark.parametrize("name", ["board.txt", "edges.txt", "graph.dot", "tree.txt", "reductions.txt"])
def test_a_long_run_is_no_trouble(tmp_path, name):
    """A pattern that tried every pair of places in the run would take several seconds."""
    text = FILES[name]
    for run in RUNS:
        began = time.process_time()
        try:
            read_sample(tmp_path, name, f"{text[:-3]}{run * (18_000 // len(run))}x{text[-3:]}")
        except InputError as error:
            assert name in str(error)
        assert time.process_time() - began < 1, run


@pytest.mark.parametrize("name", ["folder", "folder.py"])
def test_a_folder_is_refused(tmp_path, name):
    (tmp_path / name).mkdir()
    with pytest.raises(InputError, match=f"{name}: This is a folder"):
        read_problems(str(tmp_path / name))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes among its files.")
@pytest.mark.parametrize("name", ["pipe", "pipe.py"])
def test_a_pipe_is_refused_without_waiting(tmp_path, name):
    os.mkfifo(tmp_path / name)
    with pytest.raises(InputError, match="a device or a pipe"):
        read_file(tmp_path / name)


def test_a_map_is_read_once_under_all_its_names(tmp_path):
    lines = [f"0 {'./' * count}room.map 4 3 0 0 3 0 1" for count in range(3)]
    first, *others = read_sample(tmp_path, "a.scen", "\n".join(lines))
    assert first.terrain.width == 4 and all(other.terrain is first.terrain for other in others)
    assert first.terrain == read_text(MAP)[0].terrain
