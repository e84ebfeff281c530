import itertools
import random
import re
import time

import pytest

from engine.formats.problems import read_text
from engine.formats.productions import productions_text
from engine.problems.lines import LineError
from engine.problems.productions.estimates import NEVER, difference_from
from engine.problems.productions.kinds import Algebra, Rewriting
from engine.problems.productions.strings import STRINGS
from engine.problems.productions.system import MAX_MOVES
from engine.problems.productions.terms import ARITY, infix_text, prefix_text, read_term
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.advice import advise
from engine.session.methods import solve
from engine.words import InputError
from tests.helpers import problem

OPTIMAL = ["best", "bfs", "ucs", "astar", "ids", "idastar"]


def solved(system, search):
    return solve(Plan(Spec.read(search), system), limit=100_000)


def random_rule(chance):
    left = chance.choices(["A", "B", "AB", "$1", "$2", "$3"], k=chance.randint(0, 5))
    right = chance.choices(["A", "B", *(part for part in left * 2 if "$" in part)], k=chance.randint(0, 4))
    return f"{''.join(left)} -> {''.join(right)}"


def random_string(chance):
    return "".join(chance.choices("AB", k=chance.randint(0, 5)))


def random_term(chance, depth, leaves):
    symbol = chance.choice([*"++−−××××÷÷^~", "sin", "ln"] if depth and chance.random() < 0.8 else leaves)
    operands = (random_term(chance, depth - 1, leaves) for _ in range(ARITY.get(symbol, 0)))
    return (symbol, *itertools.chain(*operands))


@pytest.mark.parametrize("search", OPTIMAL)
@pytest.mark.parametrize(("name", "cost"), [("rewrite", 3), ("algebra", 5)])
def test_the_examples(name, cost, search):
    found = solved(problem(name), search)
    assert (found.route.cost, found.optimal) == (cost, True)


def test_it_shares_its_compiled_code_with_other_plain_problems():
    assert [solved(problem(name), "bfs").route.cost for name in ("missionaries", "rewrite")] == [11, 3]


def test_a_string_matches_in_every_way_that_substitution_finds():
    chance = random.Random(0)
    for _ in range(500):
        rule, text = random_rule(chance), random_string(chance)
        left, right = rule.split(" -> ")
        parts = {text[low:high] for low in range(len(text) + 1) for high in range(len(text) + 1)}
        names, expected = sorted(set(re.findall(r"\$.", left))), set()
        for values in itertools.product(parts, repeat=len(names)):
            before, after = left, right
            for name, value in zip(names, values, strict=True):
                before, after = before.replace(name, value), after.replace(name, value)
            expected |= {after} if before == text != after else set()
        matches = Rewriting.of(text, "", rule).choices(text).matches.values()
        assert sorted(match.result for match in matches) == sorted(expected), (rule, text)
        for match in matches:
            assert match.result.startswith(text[: match.begin]) and match.result.endswith(text[match.end :])


@pytest.mark.parametrize("kind", [Rewriting, Algebra])
def test_the_counts_are_consistent_and_so_admissible(kind):
    chance, informed = random.Random(1), 0
    laws = ["x+y -> y+x", "x(y+z) <-> xy+xz", "x+x <-> 2x", "xy/x -> y", "A -> B+B", "x^2 <-> xx", "x-x -> A"]
    for _ in range(300):
        if kind is Rewriting:
            texts = (
                random_string(chance),
                random_string(chance),
                f"{random_rule(chance)};{random_rule(chance)}",
            )
        else:
            ends = (infix_text(random_term(chance, 2, "AAB2")) for _end in range(2))
            texts = *ends, ";".join(chance.sample(laws, 3))
        system = kind.of(*texts)
        state = system.start
        assert system.h(system.goal) == 0
        informed += 1 < system.h(state) < NEVER
        for _step in range(3):
            children = [child for _action, child, _cost in system.moves(state)]
            assert all(system.h(state) <= 1 + system.h(child) for child in children), texts
            state = min(children, key=lambda child: chance.random() * len(child), default=state)
            assert system.with_texts(system.text(state), None).start == state
    assert informed > 10


def test_the_difference_is_the_fewest_symbols_struck_out_and_written_in():
    assert [difference_from("ABC")(text) for text in ("ABC", "", "CBA", "ABCBABC", "AXC")] == [0, 3, 4, 4, 2]


@pytest.mark.parametrize("search", OPTIMAL)
def test_a_search_that_the_limits_cut_does_not_say_unsolvable(search):
    system = Rewriting.of("A" * 190 + "B", "C", f"$1B -> $1AAAAAAB; {'A' * 101}$1{'A' * 97}B -> C")
    assert solved(system, search).ending.status == "not-found"
    assert advise(system).least == 3


@pytest.mark.parametrize("search", OPTIMAL)
def test_a_solution_is_not_optimal_if_a_shorter_one_may_be_too_long_to_hold(search):
    start = "A" * 150
    system = Rewriting.of(start, "G", "A$1 -> X$1$1; X$1 -> G; A$1 -> B; B -> C; C -> G")
    found = solved(system, search)
    assert (found.route.cost, found.optimal) == (3, False)
    assert advise(system)[:2] == (2, 3)
    from_b = solved(system.with_texts("B", None), search)
    assert (from_b.route.cost, from_b.optimal) == (2, True)


def test_what_is_proved_unsolvable_is_called_so():
    assert solved(Rewriting.of("AB", "BA", "$1BA$2 -> $1AB$2"), "bfs").ending.status == "unsolvable"
    assert (
        solved(Rewriting.of("AB", "BA", "A$1 -> A$1A"), "bfs").ending.status == "unsolvable"
    )  # It only grows.
    assert "“C” from 0 to the goal's 1" in problem("rewrite", "ABC", "AB").obstacle()


@pytest.mark.parametrize("ending", ["", "$1", "B"])
def test_many_variables_do_not_blow_up(ending):
    names = [f"${name}" for name in "123456789abcdefghij"]
    system = Rewriting.of("AC" * 100, "A", f"{''.join(names)}{ending} -> {''.join(names[::-1])}\n" * 50)
    began = time.process_time()
    choices = system.choices(system.start)
    assert time.process_time() - began < 1
    assert len(choices.matches) <= MAX_MOVES
    assert len(choices.cut_rules) == (0 if ending == "B" else 50)


@pytest.mark.parametrize(
    ("typed", "prefix"),
    [
        ("(AB + CD)/BC", "÷+×AB×CD×BC"),
        ("(A*B + C·D) ÷ [B × C]", "÷+×AB×CD×BC"),
        ("/ + * A B * C D * B C", "÷+×AB×CD×BC"),
        ("A/B*C", "×÷ABC"),
        ("a - b - c", "−−abc"),
        ("-AB", "~×AB"),
        ("-x^2y", "~×^x2y"),
        ("2x² + x**y**2", "+×2^x2^x^y2"),
        ("12(x+1.5)", "× 12 + x 1.5"),
        ("2sin(x)^2", "× 2 ^ sin x 2"),
    ],
)
def test_expressions_as_people_type_them(typed, prefix):
    assert prefix_text(read_term(typed)) == prefix


@pytest.mark.parametrize(
    "typed", ["", "A+", "(A", "A)", "A = B", "x2", "sin x + 1", "+A", "(" * 999, "A+" * 60 + "A"]
)
def test_bad_expressions(typed):
    with pytest.raises(InputError):
        problem("algebra", typed)


def test_an_expression_is_read_back_from_both_its_texts():
    chance = random.Random(2)
    for _ in range(2000):
        term = random_term(
            chance, chance.randint(0, 4), chance.choice(["sinl12", ["x", "A", "2", "10", "0.5"]])
        )
        assert read_term(prefix_text(term)) == term == read_term(infix_text(term))


@pytest.mark.parametrize("name", ["rewrite", "algebra"])
def test_a_saved_file_is_read_back(name):
    assert read_text(productions_text(problem(name))) == [problem(name)]


@pytest.mark.parametrize(
    "text",
    [
        "Start: MI\nGoal: MIU\nRules:\n$1I -> $1IU\nM$1 -> M$1$1",
        "The MU puzzle\r\n\r\nSTART = M I\r\ngoal: MIU # easy\r\n1. $1I → $1IU\r\nR2: M$1 => M$1$1;\r\n",
        "Rules: $1I --> $1IU, M$1 --> M$1$1\nInitial state\nMI\nTarget:\nMIU",
        'Start,MI\n,\n"Goal";"MIU"\n"$1I -> $1IU",\nM$1 -> M$1$1,',
    ],
)
def test_files_as_people_write_them(text):
    assert read_text(text) == [Rewriting.of("MI", "MIU", "$1I -> $1IU; M$1 -> M$1$1")]


def test_a_file_may_leave_its_ends_to_the_command_line():
    system = read_text("My laws\rRules:\rx + y -> y + x")[0]
    assert (system.kind, system.unstated()[-24:]) == ("algebra", "-start TEXT --goal TEXT.")
    assert system.with_texts("A+B", "B+A") == Algebra.of("A+B", "B+A", "x+y -> y+x")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("A$1 -> $2", r"\$2 is on the right"),
        ("A$ -> B", "one digit or letter"),
        ("A B", "no arrow"),
        ("A -> B -> C", "more than one arrow"),
        ("S -> a | b", "alternative"),
        ("Start: B", "one start"),
        ("Goal: A$1", "Only rules"),
        ("Goal: " + "A" * (STRINGS.longest + 1), "more than 200 symbols"),
        ("A -> B;" * 50, "more than 50 rules"),
    ],
)
def test_bad_files_name_the_line(line, complaint):
    with pytest.raises(LineError, match=complaint) as refusal:
        read_text(f"Start: A\n$1 -> $1A\n{line}")
    assert refusal.value.line == 3
