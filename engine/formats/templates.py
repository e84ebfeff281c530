"""The Python files that a person starts from."""

import pprint

import resources
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem
from engine.words import _, shortened

_FOLDER = resources.FOLDER / "examples"


def problem_template(_subject: object = None) -> str:
    return (_FOLDER / "missionaries.py").read_text("utf-8")


def heuristic_template(problem: Problem) -> str:
    """It ends with what this problem's states look like."""
    if isinstance(problem, MirroredProblem):
        state, goal = problem.text(problem.start), problem.goal_text
    else:
        state, goal = (
            pprint.pformat(shown, width=90, compact=True)
            for shown in (problem.exposed(problem.start), problem.exposed_goal)
        )
    sample = _("At the start:\nstate = {state}\ngoal = {goal}")
    text = sample.format(state=shortened(state, 500), goal=shortened(goal, 500))
    comment = "\n".join(f"# {line}" for line in text.splitlines())
    return (_FOLDER / "heuristic.py").read_text("utf-8") + f"\n\n{comment}\n"
