"""`searchscope experiment`, once its options are parsed."""

import dataclasses
import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from engine.files import check_folder_of, save
from engine.formats.problems import read_problems
from engine.lab.experiment.design import Design, each_heuristic, read_levels, scale_named, textbook, trade_off
from engine.lab.experiment.output import csv_text, json_fields, table_text
from engine.lab.experiment.running import conduct
from engine.problems.examples import usual_searches
from engine.progress import listening
from engine.search.report import GAVE_UP
from engine.search.spec import Spec
from engine.session import warmup
from engine.session.hosting import loading_within
from engine.terminal import progress_line
from engine.words import InputError, _, quoted


def _design(options: Namespace) -> Design:
    """Without a problem it is a ready-made one, with whatever the options change."""
    ready = trade_off() if options.trade_off else textbook()
    if options.problem is None:
        is_changed = options.start is not None or options.goal is not None
        problem = ready.problem.with_texts(options.start, options.goal) if is_changed else ready.problem
    else:
        problem = read_problems(options.problem, options.start, options.goal, options.search)[0].problem
    scale = scale_named(problem, options.by)
    if question := problem.unstated():
        raise InputError(question)
    if options.trade_off:
        if options.search:
            raise InputError(_("--trade-off chooses its own searches, so it takes no -s."))
        usual = Design(problem, each_heuristic(problem), scale, one_level=True)
    elif options.problem is None and scale is ready.scale and problem.title == ready.problem.title:
        usual = dataclasses.replace(ready, problem=problem)
    else:
        usual = Design(problem, tuple(map(Spec.read, usual_searches(problem))), scale)
    chosen = {
        "specs": tuple(map(Spec.read, options.search)) or None,
        "levels": read_levels(options.levels) or None,
        "count": options.count,
        "seed": options.seed,
        "nodes": options.limit,
        "seconds": options.seconds,
    }
    return dataclasses.replace(usual, **{key: value for key, value in chosen.items() if value is not None})


def _checked_path(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() != ".csv":
        raise InputError(_("Results are saved as CSV, so {file} must end in .csv.").format(file=quoted(text)))
    check_folder_of(path)
    return path


def run_command(options: Namespace, show: Callable[[str], None]) -> int:
    """The exit status."""
    path = None if options.output is None else _checked_path(options.output)
    with loading_within(options.seconds, show):
        design = _design(options)
    uses_python = any(plan.h_file for plan in design.plans())  # Its fast way needs every part loaded.
    for part in warmup.PARTS if uses_python else (warmup.SEARCHES, warmup.DEEPENING):
        warmup.compile_here(design.problem.code, part, show)
    with listening(lambda progress: show(progress_line(progress))):
        for results in conduct(design, options.jobs):
            if options.json and results.rows:
                show("")
                for cell in results.rows[-1]:
                    print(json.dumps(json_fields(results, cell)), flush=True)
    if not options.json:
        print(table_text(results))
    if path:
        save(path, csv_text(results).encode())
    runs = (run for cell in results.cells for run in cell.runs)
    return int(any(run.ending.status in GAVE_UP for run in runs))
