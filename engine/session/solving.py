"""`searchscope solve`."""

import json
from argparse import Namespace
from collections.abc import Callable

from engine.formats.answers import table
from engine.formats.problems import read_problems
from engine.problems.callbacks import collect_rarely
from engine.search.report import GAVE_UP
from engine.session.batch import Batch, Limits
from engine.session.hosting import loading_within
from engine.words import InputError, _


def run_command(options: Namespace, show_progress: Callable[[str], None]) -> int:
    """Gives the exit status."""
    collect_rarely()
    if len(options.problems) > 1 and all(len(text) < 3 for text in options.problems):
        raise InputError(_('Put quotes around a problem that has spaces, as in "2 8 3/1 6 4/7 0 5".'))
    with loading_within(options.seconds, show_progress):
        problems = [
            named
            for text in options.problems
            for named in read_problems(text, options.start, options.goal, options.search)
        ]
    searches = options.search or ["best"]
    batch = Batch(problems, searches, Limits(options.limit, options.seconds, options.jobs), options.trace)
    gave_up, unprinted = False, []
    for answer in batch.answers(show_progress):
        gave_up |= answer["status"] in GAVE_UP
        if options.json:
            print(json.dumps(answer), flush=True)
            continue
        unprinted.append(answer)
        if len(unprinted) == len(searches):
            print(table(unprinted), end="\n\n" if len(problems) > 1 else "\n", flush=True)
            unprinted.clear()
    return int(gave_up)
