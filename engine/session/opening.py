"""What the window starts with."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engine.files import is_file
from engine.formats.documents.document import (
    Document,
    has_document_name,
    is_document,
    read_document,
    refuse_to_run,
)
from engine.formats.documents.line import is_line, read_line
from engine.formats.problems import example_named, read_problems
from engine.formats.text_files import read_with
from engine.problems.examples import EXAMPLES, FIRST_EXAMPLE, usual_searches
from engine.problems.own.loading import is_program
from engine.problems.problem import Problem
from engine.search.plan import Plan
from engine.search.spec import Spec
from engine.session.lineup import check_lane_count
from engine.session.work import Resumed, located_in, resume
from engine.words import _


class Opening(NamedTuple):
    problems: list[Problem]  # A file may hold many; the window shows the first and offers the rest.
    title: str
    specs: list[Spec]
    own_specs: bool
    limit: int | None
    resumed: Resumed | None = None  # Where it is a document.
    path: Path | None = None

    @property
    def saved_step(self) -> int:
        return self.resumed.setting.step if self.resumed else 0


def read_opening(
    source: str | None = None,
    start: str | None = None,
    goal: str | None = None,
    searches: Sequence[str] = (),
    limit: int | None = None,
) -> Opening:
    source = FIRST_EXAMPLE if source is None else source
    check_lane_count(len(searches))
    if start is None and goal is None and (document := document_at(source)):
        return _from_document(document, None if is_line(source) else Path(source), searches, limit)
    problems = [named.problem for named in read_problems(source, start, goal, searches)]
    example = EXAMPLES.get(example_named(source) or "")
    specs = [
        Spec.read(text) for text in searches or (example.searches if example else usual_searches(problems[0]))
    ]
    problems[0].prepare_views()
    for spec in specs:
        Plan(spec, problems[0])
    title = _(example.title) if example and start is None and goal is None else ""
    return Opening(problems, title, specs, bool(searches), limit)


def is_double_clicked(arguments: Sequence[str]) -> bool:
    """Then nobody would read a message on the terminal, and the window must show it."""
    return len(arguments) == 1 and (has_document_name(Path(arguments[0])) or sys.stderr is None)


def document_at(source: str) -> Document | None:
    """The document in a file or a shared line, if that is what the source is."""
    if is_line(source):
        return read_line(source)
    if not is_file(source) or is_program(source):
        return None
    path = Path(source)
    return read_with(
        lambda text: read_document(text) if has_document_name(path) or is_document(text) else None, path
    )


def _from_document(
    document: Document, path: Path | None, searches: Sequence[str], limit: int | None
) -> Opening:
    document = document.with_usual_lanes() if searches else document
    if limit is not None:
        document = document._replace(setting=document.setting._replace(limit=limit))
    with located_in(path):
        if document.programs:
            refuse_to_run(document.programs)
        resumed = resume(document)
    specs = [Plan(Spec.read(text), resumed.searched).spec for text in searches] or list(resumed.setting.lanes)
    resumed = resumed._replace(setting=resumed.setting._replace(lanes=tuple(specs)))
    is_own = path and has_document_name(path) and not searches
    return Opening(
        [resumed.searched],
        resumed.title,
        specs,
        False,
        resumed.setting.limit,
        resumed,
        path if is_own else None,
    )
