"""Every reader gives the same problem, however its text was typed or saved."""

import csv
import io
import re
from pathlib import Path

import pytest

from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.words import InputError
from tests.helpers import problem
from tests.samples import FILES, TYPED, essence, read_sample

FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {ord(" "): 0x3000}
CHINESE = {ord(mark): FULL_WIDTH[ord(mark)] for mark in "0123456789,;:()_ "} | str.maketrans("[]>", "【】》")
TYPING = {
    "full-width": lambda text: text.translate(FULL_WIDTH),
    "Chinese keyboard": lambda text: text.translate(CHINESE),
    "enumeration commas": lambda text: text.replace(", ", "、"),
    "smart quotes": lambda text: re.sub('"([^"]*)"', r"“\1”", text),
    "minus signs": lambda text: text.replace("-", "−"),
    "dashes": lambda text: re.sub(r"(?<= )-(?=\d)|-(?=>)", "–", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "wide spaces": lambda text: text.replace(" ", "  "),
    "invisible marks": lambda text: "\ufeff" + text.replace(" ", " \u200b"),
}


def sheet(separator, split=str.split, **style):
    def saved(text):
        rows = [split(line) for line in text.splitlines()]
        width, file = max(map(len, rows)) + 1, io.StringIO()
        padded = [row + [""] * (width - len(row)) for row in rows]
        csv.writer(file, delimiter=separator, **style).writerows(padded)
        return file.getvalue()

    return saved


SAVING = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "end-of-file mark": lambda text: text + "\x1a",
    "empty lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "indented": lambda text: re.sub("(?m)^(?=.)", "    ", text),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "code fence": lambda text: f"```text\n{text}```\n",
    "title": lambda text: f"Homework for Monday\n\n{text}",
    "numbered title": lambda text: f"Exercise sheet 3\n{text}",
    "title with a colon": lambda text: f"Lab 2: search\n{text}",
    "Chinese title": lambda text: f"《人工智能》第 2 章作业\n{text}",
    "comment": lambda text: f"# made in class, 2024\n{text}",
}
BY_LINES = {  # Not for the languages that have their own rules for quotes and commas.
    "empty rows": lambda text: text.replace("\n", "\n,,,\n"),
    "trailing commas": lambda text: text.replace("\n", ",\n"),
    "trailing semicolons": lambda text: text.replace("\n", ";\n"),
    "separator line": lambda text: f"sep=,\n{text}",
    "one column of a sheet": sheet(",", lambda line: [line]),
    "one quoted column": sheet(";", lambda line: [line], quoting=csv.QUOTE_ALL),
}
CELLS = {
    "CSV": sheet(","),
    "semicolons": sheet(";"),
    "TSV": sheet("\t"),
    "quoted cells": sheet(",", quoting=csv.QUOTE_ALL),
}
IN_CELLS = re.compile(r"(boards?|sized|goal|towers|words|cities)\.txt|.*\.(tsp|scen)")


def habits_for(name):
    if name.endswith((".xml", ".graphml")):
        return SAVING
    habits = SAVING | TYPING
    if not name.endswith((".dot", ".pddl", ".csv")):
        habits |= BY_LINES
    return habits | CELLS if IN_CELLS.fullmatch(name) else habits


def outcome(folder, name, text):
    try:
        return list(map(essence, read_sample(folder, name, text)))
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("name", FILES)
def test_a_file_reads_the_same_however_it_was_typed_and_saved(tmp_path, name):
    clean = list(map(essence, read_sample(tmp_path, name, FILES[name])))
    found = {
        habit: outcome(tmp_path, name.upper(), change(FILES[name]))
        for habit, change in habits_for(name).items()
    }
    assert {habit: one for habit, one in found.items() if one != clean} == {}


@pytest.mark.parametrize("name", [name for name in FILES if name not in ("algebra.txt", "graph.graphml")])
def test_keywords_may_be_in_any_case(tmp_path, name):
    clean = repr(outcome(tmp_path, name, FILES[name])).lower()
    assert repr(outcome(tmp_path, name, FILES[name].upper())).lower() == clean


@pytest.mark.parametrize(("example", "start", "goal"), TYPED)
def test_a_start_and_a_goal_read_the_same_however_they_were_typed(example, start, goal):
    clean = essence(problem(example, goal, start))
    for habit, change in TYPING.items():
        assert essence(problem(change(example), goal and change(goal), change(start))) == clean, habit


@pytest.mark.parametrize("habit", TYPING)
def test_a_search_reads_the_same_however_it_was_typed(habit):
    typed = TYPING[habit]("Ordered: F=max(g, 2*h) - 0.5, ties=newest,")
    spec = Spec.read(typed)
    assert str(spec).replace(" ", "") == "ordered:f=max(g,2*h)-0.5,ties=newest"
    Plan(spec, problem("nilsson-8"))


@pytest.mark.parametrize("name", ["board.txt", "roads.csv", "graph.graphml", "cities.csv", "room.map.scen"])
@pytest.mark.parametrize(
    ("encoding", "line"), [("gbk", 2), ("latin-1", 2), ("utf-16", 1), ("utf-16-le", 1), ("utf-16-be", 1)]
)
def test_other_encodings_are_refused_with_their_line(tmp_path, name, encoding, line):
    content = FILES[name].replace("\n", "\ré ", 1).encode(encoding)
    assert outcome(tmp_path, name, content) == (
        f"{tmp_path / name}, line {line}: This is not UTF-8 text; save it as UTF-8."
    )


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as in Debian 12, Python matches such a group wrongly. Use an atomic group."""
    sources = Path(__file__).parents[2].glob("engine/**/*.py")
    assert [file.name for file in sources if re.search(r"(?<!\\)\)[*+?]\+", file.read_text("utf-8"))] == []
