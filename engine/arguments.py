"""The arguments that the commands share."""

import argparse
import math
import sys
from collections.abc import Callable
from typing import NoReturn

from engine.words import InputError, _, quoted


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(_("{message}; see {command} --help.").format(message=message, command=self.prog))

    def add_problem(self, name: str = "problem", nargs: str | None = None) -> None:
        meaning = _("a file, an example's name, or typed tiles, towers or edges")
        self.add_argument(name, nargs=nargs, metavar="PROBLEM", help=meaning)

    def add_ends(self) -> None:
        add = self.add_argument
        add("--start", help=_("another start for the problem"))
        add("--goal", help=_("a state, a graph's nodes, or for tiles blank-last, blank-first or spiral"))

    def add_resources(self) -> None:
        add = self.add_argument
        add("--seconds", type=positive_number, metavar="S", help=_("the most time that each search may take"))
        add("--jobs", type=whole_number(1), metavar="N", help=_("how many cores to use; by default, all"))


def search_parser(command: str, description: str, epilog: str = "") -> Parser:
    """For a command that runs searches on a problem."""
    parser = Parser(prog=command, description=description, epilog=epilog)
    add = parser.add_argument
    add("-s", "--search", action="append", default=[], help=_("name or name:key=value,...; may be repeated"))
    parser.add_ends()
    add("--limit", type=whole_number(0), metavar="N", help=_("the most nodes that each search may generate"))
    return parser


def whole_number(least: int, word: str = "") -> Callable[[str], int]:
    """`word` may stand for a number larger than any search reaches."""

    def read(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if word and text.lower() == word:
            return sys.maxsize
        if not (digits.isdecimal() and len(digits) < 19 and int(digits) >= least):
            message = _("{text} is not a whole number of {least} or more")
            raise argparse.ArgumentTypeError(message.format(text=quoted(text), least=least))
        return int(digits)

    return read


def positive_number(text: str) -> float:
    try:
        value = math.inf if text.lower() == "max" else float(text)
    except ValueError:
        value = 0
    if not value > 0:
        raise argparse.ArgumentTypeError(
            _("{text} is neither a number above 0 nor max").format(text=quoted(text))
        )
    return value
