"""`searchscope exercise`: an exercise as a file that every command reads."""

import shlex
from pathlib import Path

from engine.files import save
from engine.formats.graphs.dot import dot_text
from engine.lab.practice.cutoffs import CutQuiz, new_tree
from engine.lab.practice.exercises import POINTS, exercise
from engine.words import InputError, _, closest, listed, quoted

CUT_OFFS = "cut-offs"
_NAMES = {name.replace("-", ""): name for name in (*POINTS, CUT_OFFS)}
_OTHER_FILES = (".py", ".pdf", ".png", ".svg", ".gif", ".tex", ".csv", ".md")


def _point_named(text: str) -> str:
    if name := _NAMES.get("".join(filter(str.isalpha, text.casefold()))):
        return name
    if guess := closest(text, list(_NAMES.values())):
        message = _("There is no exercise {name}; did you mean {guess}?")
    else:
        message = _("There is no exercise {name}; there are {names}.")
    raise InputError(message.format(name=quoted(text), guess=guess, names=listed(list(_NAMES.values()))))


def written(point: str, seed: int, path: Path | None) -> str:
    """The text to print. The answer stays out of the problem, which students may be handed."""
    point = _point_named(point)
    if path and path.suffix.lower() in _OTHER_FILES:
        message = _("{file} would hold a problem. Save it as .dot or .txt, and give that to export.")
        raise InputError(message.format(file=path))
    if point == CUT_OFFS:
        quiz = CutQuiz(tree := new_tree(seed))
        text, search, sentences = f"{tree.text(0)}\n", "alphabeta", []
        while not quiz.is_over:
            sentences.append(quiz.reveal())
    else:
        made = exercise(point, seed)
        text, search, sentences = f"// {made.title}\n{dot_text(made.problem)}", str(made.spec), [made.lesson]
    if path is None:
        return text.rstrip()
    save(path, text.encode())
    command = f"searchscope export {shlex.quote(str(path))} -s {search} --worksheet -o worksheet.pdf"
    return "\n".join([*sentences, _("For a worksheet, run: {command}").format(command=command)])
