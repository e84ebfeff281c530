#!/usr/bin/env python3
"""Searchscope's command line: it parses, then calls the engine or the window.

Heavy modules are imported where they are used, so that each command loads only what it needs.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

if __name__ == "__main__":  # Before the engine is imported, which too old a Python cannot do.
    from resources.packaging import environment

    if not environment.is_installed():
        environment.run_inside([__file__, *sys.argv[1:]])

import resources
from engine.arguments import Parser, positive_number, search_parser, whole_number
from engine.files import exists, is_file
from engine.terminal import show_progress
from engine.words import InputError, _, closest, quoted, use_language

BAD_INPUT = 2


def open_window(arguments: Sequence[str]) -> int:
    parser = search_parser(
        "searchscope",
        _("Play a puzzle, then race searches on it side by side."),
        _("Without a window: solve, export, check, grade, exercise, experiment, list. Each has a --help."),
    )
    parser.add_problem(nargs="?")
    add = parser.add_argument
    add("--step", type=whole_number(0, "end"), default=0, metavar="N|end", help=_("open at this step"))
    add(
        "--speed", type=positive_number, metavar="STEPS_PER_SECOND|max", help=_("start playing at this speed")
    )
    add("--version", action="version", version=f"Searchscope {resources.VERSION}")
    command = closest(arguments[0], COMMANDS) if len(arguments) > 1 else None
    if command and not exists(arguments[0]):
        from engine.formats.problems import example_named

        if not example_named(arguments[0]):
            message = _("There is no command {name}; did you mean {guess}?")
            raise InputError(message.format(name=quoted(arguments[0]), guess=command))
    options = parser.parse_args(arguments)

    from engine.session.opening import is_double_clicked, read_opening
    from gui.system import why_qt_cannot_start

    unread = None
    try:
        opening = read_opening(options.problem, options.start, options.goal, options.search, options.limit)
    except InputError:
        if not is_double_clicked(arguments):
            raise
        opening, unread = read_opening(), options.problem
    if complaint := why_qt_cannot_start():
        sys.exit(complaint)

    from gui.app import run

    return run(opening, options.step, options.speed, not arguments, unread)


def solve(arguments: Sequence[str]) -> int:
    parser = search_parser("searchscope solve", _("Run searches and print what they find."))
    parser.add_problem("problems", "+")
    add = parser.add_argument
    add("--trace", type=whole_number(0), metavar="N", help=_("show OPEN and CLOSED for the first N steps"))
    add("--json", action="store_true", help=_("print a line of JSON for each problem and search"))
    parser.add_resources()
    options = parser.parse_intermixed_args(arguments)

    from engine.session.solving import run_command

    return run_command(options, show_progress)


def experiment(arguments: Sequence[str]) -> int:
    parser = search_parser(
        "searchscope experiment",
        _("Compare searches over seeded problems at each difficulty."),
        _("Without a problem, it makes the textbook's table for the 8-puzzle."),
    )
    add = parser.add_argument
    add("problem", nargs="?", metavar="PROBLEM", help=_("tiles, blocks, Hanoi, a grid or a tour to vary"))
    add("--by", metavar="distance|size|walk", help=_("what difficulty means"))
    add("--levels", default="", metavar="LIST", help=_('the difficulties, as in 4,8,12 or "6-28 by 2"'))
    add("-n", "--count", type=whole_number(1), metavar="N", help=_("problems at each difficulty"))
    add("--seed", type=whole_number(0), metavar="N", help=_("the same seed draws the same problems"))
    add("--trade-off", action="store_true", help=_("run A* with each heuristic at one difficulty"))
    parser.add_resources()
    add("--json", action="store_true", help=_("print a line of JSON for each difficulty and search"))
    add("-o", "--output", metavar="FILE.csv", help=_("save a row for each run"))
    options = parser.parse_args(arguments)

    from engine.lab.experiment.command import run_command

    return run_command(options, show_progress)


def check(arguments: Sequence[str]) -> int:
    parser = Parser(prog="searchscope check", description=_("Is a heuristic admissible? Is it consistent?"))
    parser.add_problem()
    add = parser.add_argument
    add("--h", default="default", metavar="HEURISTIC", help=_("a heuristic's name, or FILE.py"))
    add("--against", metavar="HEURISTIC", help=_("another heuristic, which the first may dominate"))
    parser.add_ends()
    add("--limit", type=whole_number(1), metavar="N", help=_("the most states to try"))
    add("--seconds", type=positive_number, metavar="S", help=_("the most time that each check may take"))
    add("--json", action="store_true", help=_("print a line of JSON for each problem"))
    options = parser.parse_args(arguments)

    from engine.lab.check.command import run_command

    return run_command(options, show_progress)


def export(arguments: Sequence[str]) -> int:
    parser = search_parser("searchscope export", _("Write searches as a figure, an animation or a table."))
    parser.add_problem()
    add = parser.add_argument
    add(
        "--step",
        type=whole_number(0, "end"),
        metavar="N|end",
        help=_("by default, a document's step, or the end"),
    )
    add(
        "--view",
        choices=("tree", "map", "states"),
        help=_("what a picture shows; by default, what a lane opens on"),
    )
    add("--worksheet", action="store_true", help=_("make the .pdf a worksheet with its answer key"))
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=_(".png, .svg, .pdf, .gif and .dot draw the search; .tex, .csv and .md list its steps"),
    )
    options = parser.parse_args(arguments)

    if is_file(options.problem) and is_file(options.output) and options.output.samefile(options.problem):
        raise InputError(_("{file} is the problem itself; choose another name.").format(file=options.output))

    from engine.session.hosting import loading_within
    from engine.session.opening import read_opening
    from gui.lab.export import command

    with loading_within(None, show_progress):
        opening = read_opening(options.problem, options.start, options.goal, options.search, options.limit)
        step = (opening.saved_step or sys.maxsize) if options.step is None else options.step
        status = command.export(opening, step, options.output, options.view, options.worksheet)
    show_progress("")
    return status


def list_everything(arguments: Sequence[str]) -> int:
    parser = Parser(prog="searchscope list", description=_("Show the examples, searches and heuristics."))
    parser.parse_args(arguments)

    from engine.formats.catalogue import catalogue

    print(catalogue())
    return 0


def grade(arguments: Sequence[str]) -> int:
    parser = search_parser("searchscope grade", _("Check the order in which a search takes its nodes."))
    parser.add_problem()
    add = parser.add_argument
    add(
        "--took",
        nargs="+",
        action="extend",
        required=True,
        metavar="STATE",
        help=_("the states taken off OPEN, in order"),
    )
    add("--json", action="store_true", help=_("print a line of JSON"))
    options = parser.parse_args(arguments)

    from engine.formats.problems import read_problems
    from engine.lab.practice.command import graded

    problems = read_problems(options.problem, options.start, options.goal, options.search)
    text, status = graded(problems, options.search, options.took, options.limit, options.json)
    print(text)
    return status


def exercise(arguments: Sequence[str]) -> int:
    parser = Parser(prog="searchscope exercise", description=_("Make a small problem that shows one point."))
    add = parser.add_argument
    add("point", metavar="POINT", help=_("greedy, reopen, overestimate, no-ties or cut-offs"))
    add(
        "--seed", type=whole_number(0), default=1, metavar="N", help=_("the exercise's number; by default, 1")
    )
    add("-o", "--output", type=Path, metavar="FILE", help=_("save the problem, and print its answer"))
    options = parser.parse_args(arguments)

    from engine.lab.practice.exercise_file import written

    print(written(options.point, options.seed, options.output))
    return 0


COMMANDS = {
    "solve": solve,
    "export": export,
    "check": check,
    "experiment": experiment,
    "grade": grade,
    "exercise": exercise,
    "list": list_everything,
}


def run(arguments: Sequence[str]) -> int:
    if "--json" in arguments:  # A script must read the same on every machine.
        use_language("en")
    try:
        if arguments and arguments[0] in COMMANDS:
            return COMMANDS[arguments[0]](arguments[1:])
        return open_window(arguments)
    except InputError as error:
        print(f"searchscope: {error}", file=sys.stderr)
        return BAD_INPUT


def main() -> NoReturn:
    # The system's own handling stops us at once and in silence, even inside the compiler.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE") and sys.argv[1:2] and sys.argv[1] in COMMANDS:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # We do no linear algebra; its threads slow the start.
    streams = [stream for stream in (sys.stdout, sys.stderr) if stream]  # A double-click app has none.
    for stream in streams:
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    for stream in streams:
        stream.flush()
    for child in multiprocessing.active_children():
        child.kill()
    os._exit(status)  # Nothing is left to save, and taking numba and Qt apart in order is slow.


if __name__ == "__main__":
    main()
