import pytest

from engine.formats.problems import read_pasted, read_text
from engine.problems.lines import LineError
from tests.helpers import problem

CLEAN = """(define (problem p) (:domain blocks)
(:objects A B C)
(:init (ontable A) (on C A) (ontable B)
       (clear B) (clear C) (handempty))
(:goal (and (on A B)
            (clear C))))
"""


def changed(*pairs):
    text = CLEAN
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        changed("\n", " ; a (remark\r\n"),
        changed("\n", "\r"),
        changed("(ontable A)", "(ON-TABLE a)", "handempty", "arm-empty"),
        changed("(ontable A)", "(on A table)", "(handempty)", "(clear table)"),
        changed("A B C)", "A B - block C - block t - table)", "(ontable B)", "(on B t)"),
        changed("A B C)", "A B C Table)", "(handempty)", "(block A) (block B) (block C)"),
        changed("A B C)", "A B C - block r - robot)", "(handempty)", "(handempty r)"),
        changed("(:objects A B C)", "(:requirements :strips :typing)"),
        changed("(clear B) (clear C) (handempty)", "", "(on A B)", "(and (on A B) (on A B) (handempty))"),
        'Homework 2\n(in-package "PDDL")\n```lisp\n' + CLEAN + "```\n",
        "(define (domain blocks) (:predicates (on ?x ?y)))\n" + CLEAN,
    ],
)
def test_usual_spellings(text):
    assert read_text(text) == [problem("A C/B", "* B A */* C")]


@pytest.mark.parametrize(
    ("text", "line", "complaint"),
    [
        ("; blocks\n(define (domain blocks))", 2, "domain file"),
        (
            changed("blocks", "hanoi", "(handempty)", "(smaller A B)"),
            4,
            "“hanoi” is not the blocks world.*smaller",
        ),
        (changed("(handempty)", "(red A)"), 4, "“red” is not supported"),
        (changed("(handempty)", "(holding B)"), 4, "holding"),
        (changed("(handempty)", "(= (total-cost) 0)"), 4, "“=” is not supported"),
        (changed("(on A B)", "(not (on A B))"), 5, "“not” is not supported"),
        (changed("(and", "(or"), 5, "“or” is not supported"),
        (changed("(:objects", "(:metric minimize (total-time)) (:objects"), 2, ":metric"),
        (changed("(clear B)", "(clear A)"), 4, r"impossible.*ON\(C, A\) and CLEAR\(A\)"),
        (changed("(ontable A)", "(on A C)"), 3, r"impossible.*ON\(A, C\) and ON\(C, A\)"),
        (changed("(ontable B)", "(on B A)"), 3, r"impossible.*ON\(C, A\) and ON\(B, A\)"),
        (changed("(clear B)", "(ontable C)"), 4, r"impossible.*ONTABLE\(C\)"),
        (changed("(ontable B)", ""), 3, "what block B stands on"),
        (changed("(on A B)", "(on A X)"), 5, "no block “X”"),
        (changed("(on A B)", "(on A)"), 5, "two names"),
        (changed("A B C)", "A B C a)"), 2, "more than once"),
        (changed("(handempty))", "(handempty)"), 3, "never closed"),
        (CLEAN + ")", 7, "no opening"),
        (CLEAN + "thanks", 7, "outside the problem"),
        (changed("A B C)", " ".join(f"b{n}" for n in range(101)) + ")"), 2, "more than 100 blocks"),
        ("(define " + "(" * 100_000, 1, "too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause_and_the_line(text, line, complaint):
    with pytest.raises(LineError, match=complaint) as refusal:
        read_text(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("fact", "reason"),
    [
        ("(on B A)", "ON(A, B) and ON(B, A)"),
        ("(on C B)", "ON(A, B) and ON(C, B)"),
        ("(clear B)", "ON(A, B) and CLEAR(B)"),
        ("(ontable A)", "ON(A, B) and ONTABLE(A)"),
        ("(on C C)", "have ON(C, C)"),
    ],
)
def test_a_contradictory_goal_is_unsolvable(fact, reason):
    assert reason in read_text(changed("(clear C))))", f"{fact})))"))[0].obstacle()


def test_a_text_may_hold_several_problems_and_each_brings_its_goal():
    worlds = read_pasted(CLEAN + changed("(on A B)", "(on B A)"), problem("sussman"))
    assert [world.goal_text for world in worlds] == ["B A */* C", "A B */* C"]
