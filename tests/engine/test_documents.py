import random
import zlib
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

import pytest

from engine.formats.documents.document import Setting, document_text, read_document
from engine.formats.documents.line import is_line, line_of, read_line
from engine.formats.documents.records import problem_of, record_of
from engine.formats.problems import read_problems, read_text
from engine.problems.classics.hanoi import Hanoi
from engine.problems.examples import EXAMPLES
from engine.problems.graphs import examples as graphs
from engine.problems.graphs.graph import Edge, Graph, Node
from engine.problems.graphs.route import RouteProblem
from engine.problems.reductions.towers import HanoiReduction
from engine.problems.tours.sketch import TourSketch
from engine.search.spec import Spec
from engine.session.opening import read_opening
from engine.session.play import Play
from engine.session.work import Work, document_of, in_brief, resume
from engine.words import InputError

SAVED = Path(__file__).parent.parent / "documents"
# What each version-1 file held when it was written: the board, the moves made and the step.
VERSION_1 = {
    "tiles": ("2 8 3/1 6 4/7 0 5", 2, 2),
    "blocks": ("B A/C", 2, 2),
    "graph": ("E", 2, 2),
    "tour": ("A E C", 2, 2),
    "rewrite": ("ABCBABCBCBABCCBCBABC", 2, 2),
    "algebra": ("÷+×AB×CD×BC", 2, 2),
    "grid": ("1,6", 2, 2),
    "missionaries": ("(3, 3, 1)", 2, 2),
    "jugs": ("(0, 0)", 2, 2),
    "hanoi": ("(1, 1, 1)", 2, 2),
    "monkey": ("(b, 0, b, 0)", 2, 2),
    "andor": ("n4, n7, n8", 2, 2),
    "hanoi-reduction": ("(3, 1, 3)", 2, 2),
    "decomposition": ("B ×4, M, M", 2, 2),
    "gametree": ("C [2,4,6]", 1, 2),
    "tictactoe": (".../.../XO.", 2, 2),
    "grundy": ("3 2 2", 2, 2),
}


def played(name, seed, moves=3):
    chance, problem = random.Random(seed), EXAMPLES[name].build()
    play = Play(problem.shuffled(chance) if problem.can_shuffle and seed else problem)
    for _move in range(moves):
        if actions := play.problem.successors(play.state).moves["action"].tolist():
            play.make([chance.choice(actions)])
    play.undo()
    lanes = tuple(map(Spec.read, EXAMPLES[name].searches))
    setting = Setting(lanes, step=2, undone=play.undone, seconds=7)
    return play, Work(
        "" if seed else EXAMPLES[name].title, play.problem, setting, play.gestures, play.gestures[0]
    )


def text_of(name):
    return document_text(document_of(played(name, 0)[1]))


def facts(problem):
    successors = problem.successors(problem.start)
    return (
        (problem.kind, problem.title, problem.text(problem.start), problem.goal_text, problem.unstated()),
        (problem.heuristics, [problem.estimate(h.name) for h in problem.heuristics[:2] if problem.goal_text]),
        (list(map(problem.text, problem.unpack_all(successors.states))), successors.moves.tolist()),
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_work_comes_back_whole(name):
    for seed in range(3):
        play, work = played(name, seed)
        document = document_of(work)
        assert read_document(document_text(document)) == document
        for back in (
            resume(read_document(document_text(document))),
            resume(read_line(line_of(in_brief(document)))),
        ):
            assert (back.title, back.setting, back.searched_after) == (
                work.title,
                work.setting,
                work.searched_after,
            )
            assert (back.play.visited, back.play.cost, back.play.seconds) == (play.visited, play.cost, 7)
            assert back.play.gestures == play.gestures and back.play.can_redo
            assert facts(back.play.problem) == facts(play.problem)
        assert facts(problem_of(record_of(play.position))) == facts(play.position)


@pytest.mark.parametrize("kind", VERSION_1)
def test_a_version_1_file_opens(kind):
    back = read_opening(str(SAVED / "1" / f"{kind}.searchscope")).resumed
    problem = back.play.problem
    assert problem.kind == kind
    assert (problem.text(back.play.state), back.play.moves, back.setting.step) == VERSION_1[kind]


def test_every_kind_has_a_version_1_file():
    assert {example.build().kind for example in EXAMPLES.values()} == set(VERSION_1)


def test_what_a_kinds_own_format_leaves_out_is_kept():
    romania, names = graphs.romania(), ["'''", 'a "b" \\', "=1+1", "甲\x7f", "node", "a\nb"]
    odd = Graph({name: Node() for name in names}, tuple(Edge(names[0], name) for name in names))
    for problem in (
        romania.with_texts(None, "Iasi, Neamt"),  # Its h was written for another goal.
        read_text("a b 1\nb c 2")[0],
        RouteProblem.of(odd, names[1], names[2:]),
        graphs.blank(),
        read_text("Rules:\nA -> AB")[0],
        EXAMPLES["salesman"].build().with_texts("C, A", None),
        EXAMPLES["nilsson-andor"].build().with_texts("n1, n4, n4", None),
        EXAMPLES["sussman"].build().with_texts(None, "on(A, B)"),
        EXAMPLES["missionaries"].build().with_parameters({"people": "5", "seats": "3"}),
        EXAMPLES["jugs"].build().with_parameters({"sizes": "8 5 3", "start": "8", "goal": "4"}),
        *(
            kind((2, 1, 3, 1)[:discs], (3, 1, 1, 2)[:discs])
            for kind in (Hanoi, HanoiReduction)
            for discs in (1, 2, 3, 4)
        ),
    ):
        back = resume(read_document(document_text(document_of(Work("", problem, Setting(())))))).play.problem
        assert facts(back) == facts(problem)
        assert record_of(back) == record_of(problem)


@pytest.mark.parametrize("name", ["甲、乙", "\uff21", "北京\uff08西\uff09", "a b", "“x”", "EOF"])
def test_a_city_keeps_any_name_that_its_editor_takes(name):
    sketch = TourSketch(EXAMPLES["salesman"].build())
    with suppress(InputError):
        sketch.rename(1, name)
    assert problem_of(record_of(sketch.problem)).cities.names == sketch.cities.names


def test_a_file_cut_anywhere_is_refused():
    for name in ("nilsson-8", "highway", "two-ply", "monkey"):
        text = text_of(name).rstrip()
        for length in range(len(text)):
            with pytest.raises(InputError):
                resume(read_document(text[:length]))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            "searchscope = 1",
            "searchscope = 2\n<<< another syntax",
            "newer Searchscope wrote this, in format 2",
        ),
        ("step = 2", "step = two", "line 4: The document is damaged"),
        ("step = 2", "step = -2", "“step” has a value"),
        ("step = 2", "stpe = 2", "“stpe” has no meaning"),
        ('"bfs"', '"bsf"', "no search called “bsf”"),
        ('"bfs"', '"bfs", "bfs", "bfs"', "At most 4"),
        ("moves = [", 'moves = ["D", ', "Move 1, “D”, cannot be made"),
        ("undone = 1", "undone = 9", "“undone” has a value"),
        ('"tiles"', '"chess"', "“kind” has a value"),
    ],
)
def test_a_bad_document_names_the_cause_and_stays_untouched(tmp_path, old, new, cause):
    (file := tmp_path / "bad.searchscope").write_text(text := text_of("nilsson-8").replace(old, new))
    with pytest.raises(InputError, match=f"bad.searchscope.*{cause}"):
        read_opening(str(file))
    assert file.read_text() == text


def test_a_document_is_read_as_mail_and_editors_leave_it(tmp_path):
    text = text_of("romania")
    (file := tmp_path / "Renamed.TXT").write_bytes(
        f"\ufeff# For Monday\n\n{text}".replace("\n", "\r\n").encode()
    )
    assert read_opening(str(file)).resumed.setting == read_document(text).setting
    assert facts(read_problems(str(file))[0].problem) == facts(resume(read_document(text)).searched)


def test_changed_documents_raise_nothing_but_input_errors():
    chance, pieces = random.Random(0), ["0", "-1", "[]", "[[]]", '""', "true", "1.5", "{}", "9" * 30, '["x"]']
    refused = 0
    for name in set(EXAMPLES) - {"hills"}:
        lines = text_of(name).splitlines()
        for place, line in enumerate(lines[:22]):
            for new in ("", *(f"{line.partition('=')[0]}= {piece}" for piece in chance.sample(pieces, 3))):
                try:
                    resume(read_document("\n".join([*lines[:place], new, *lines[place + 1 :]])))
                except InputError:
                    refused += 1
    assert refused > 500


def test_a_line_survives_mail_but_not_cutting():
    document = in_brief(document_of(played("romania", 0)[1]))
    line = line_of(document)
    assert len(line) < 250
    assert read_line(f"Try this: {line[:60]}\n> {line[60:]}. Good luck") == document
    retyped = (
        "请看" * 2000 + line[:60].replace("searchscope:", "Searchscope\uff1a") + "\u200b" + line[60:] + "。"
    )
    assert is_line(retyped) and read_line(retyped) == document
    for damaged in (line[:-6], line[:40] + line[41:]):
        with pytest.raises(InputError, match="cut short or changed"):
            read_line(damaged)


@pytest.mark.parametrize("body", ['[problem]\nkind = "python"\nfile = "{}"', 'lanes = ["astar:h={}"]\n{}'])
def test_no_document_or_line_runs_a_program_unasked(tmp_path, body):
    (program := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    text = "searchscope = 1\n" + body.format(program.as_posix(), text_of("jugs").partition("\n\n")[2])
    (file := tmp_path / "own.searchscope").write_text(text)
    with pytest.raises(InputError, match="Only the window opens it"):
        read_opening(str(file))
    with pytest.raises(InputError, match="cannot carry a program"):
        read_opening("searchscope:" + b64encode(zlib.compress(text.encode(), 9), b"-.").decode())
    assert not (tmp_path / "ran").exists()
