"""What every export says of its problem and searches."""

import re

from engine.lab.conventions import rules_in_force
from engine.lab.export.runs import Run
from engine.problems.family import Family
from engine.problems.problem import Problem
from engine.recording.solution import report
from engine.recording.story import STRONG_END, STRONG_START
from engine.search.plan import Plan
from engine.search.report import Ending
from engine.words import N_, _, number, shortened

BOARD = re.compile(r"(\d+(?: \d+)+(?:/\d+(?: \d+)+)+)")  # A line should not break within its rows.
_LONGEST_STATE = 120
_RESULTS = {
    "unsolvable": N_("There is no solution."),
    "not-found": N_("No solution was found."),
    "limit": N_("It stopped at its limit."),
}


def one_line(text: str) -> str:
    text = text.replace(STRONG_START, "").replace(STRONG_END, "")
    return "".join(letter if letter.isprintable() else " " for letter in text)


def problem_caption(problem: Problem) -> str:
    start, goal = (
        shortened(text, _LONGEST_STATE) for text in (problem.text(problem.start), problem.goal_text)
    )
    form = _("{title}. Start: {start}. Goal: {goal}.") if goal else _("{title}. Start: {start}.")
    return one_line(form.format(title=problem.title, start=start, goal=goal))


def conventions(plan: Plan) -> str:
    rules = (_("{rule}.").format(rule=rule) for rule in rules_in_force(plan))
    return one_line(" ".join([_(plan.recipe.summary), *rules]))


def standing(run: Run) -> str:
    """The step, the counters and any result."""
    counters = run.recording.counters(run.step)
    form = _("Step {steps:,}: {expanded:,} expanded, {generated:,} generated.")
    return f"{form.format(**counters._asdict())} {_result(run)}".strip()


def _result(run: Run) -> str:
    if run.ending is not Ending.SOLVED:
        return _(_RESULTS[run.ending.status]) if run.ending else ""
    if run.problem.family is Family.GAME:
        return _("The value is {value}.").format(value=report(run.recording).extras["value"])
    return _("Solved at cost {cost}.").format(cost=number(run.recording.solution_cost or 0))


def cut_note(shown: int, rows: int) -> str:
    message = _("The tree is cut: {shown:,} of {rows:,} nodes are shown, and +N counts those under a node.")
    return message.format(shown=shown, rows=rows)
