"""What a session holds that is worth keeping, and its way to and from a document."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from engine.files import is_file
from engine.formats.documents.document import PYTHON, Document, Setting
from engine.formats.documents.fields import damaged
from engine.formats.documents.moves import followed
from engine.formats.documents.records import Record, record_of
from engine.problems.examples import EXAMPLES, example_titled, usual_searches
from engine.problems.own.guest import Guest
from engine.problems.own.mirror import MirroredProblem
from engine.problems.problem import Problem
from engine.search.plan import Plan
from engine.search.recipes import DEFAULT
from engine.search.spec import Spec
from engine.session.lineup import check_lane_count
from engine.session.play import Play
from engine.words import InputError, _, in_file


class Work(NamedTuple):
    """It is quick to take and never changes, so another thread can write it out."""

    title: str
    problem: Problem
    setting: Setting
    gestures: tuple[tuple[int, ...], ...] = ()
    searched_after: tuple[int, ...] = ()


class Resumed(NamedTuple):
    """Ready to be put into a session."""

    title: str
    play: Play
    setting: Setting
    searched: Problem  # From where the lanes start.
    searched_after: tuple[int, ...] = ()
    remark: str = ""  # On what could not be brought back.

    @property
    def work(self) -> Work:
        return Work(self.title, self.play.problem, self.setting, self.play.gestures, self.searched_after)


class Origin(NamedTuple):
    """The document that some work belongs to."""

    path: Path
    stamp: str  # Of the file, as it was last read or written here.
    is_modified: bool


def document_of(work: Work, folder: Path | None = None, record: Record | None = None) -> Document:
    """Programs within `folder` are named from there, so that they can travel with the document."""
    problem = work.problem
    if isinstance(problem, MirroredProblem):
        start = problem.text(problem.start) if problem.start else None
        record = {"kind": PYTHON, "file": _named_from(folder, problem.guest.path), "start": start}
    lanes = tuple(
        spec.with_setting("h", _named_from(folder, Path(h))) if (h := spec.program) else spec
        for spec in work.setting.lanes
    )
    example = example_titled(work.title)
    document = Document(
        work.setting._replace(lanes=lanes),
        record or record_of(problem),
        example,
        "" if example else work.title,
        tuple(tuple(map(problem.action_text, gesture)) for gesture in work.gestures),
    )
    searched_after = tuple(map(problem.action_text, work.searched_after))
    return (
        document
        if searched_after == document.moves_to_lanes
        else document._replace(searched_after=searched_after)
    )


def in_brief(document: Document) -> Document:
    """An example's name stands for its problem."""
    example = EXAMPLES.get(document.example)
    is_example = example and record_of(example.build()) == document.problem
    return document._replace(problem=None) if is_example else document


def _named_from(folder: Path | None, program: Path) -> str:
    program = program.absolute()
    is_near = folder and program.is_relative_to(folder.absolute())
    return program.relative_to(folder.absolute()).as_posix() if folder and is_near else str(program)


@contextmanager
def located_in(path: Path | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(in_file(path, None, error) if path else str(error)) from None


def resume(document: Document, folder: Path = Path(), guest: Guest | None = None) -> Resumed:
    """The `guest` runs the document's problem, if that is a program."""
    problem = _hosted(document, guest) if guest else document.built_problem()
    problem.prepare_views()
    play, remarks = Play(problem), []
    steps = followed(problem, (move for gesture in document.moves for move in gesture))
    searched, searched_after = problem, []
    try:
        for gesture in document.moves:
            play.make([next(steps)[0] for _move in gesture])
        for action, state in followed(problem, document.moves_to_lanes):
            searched = problem.starting_at(state)
            searched_after.append(action)
    except InputError as error:
        if not guest:  # A program may have been changed since.
            raise
        remarks.append(str(error))
    play.rewind(len(document.moves) - document.setting.undone, document.setting.seconds)
    lanes = [_located(spec, folder, remarks) for spec in document.setting.lanes]
    setting = _checked(document.setting, lanes, searched)
    title = _(EXAMPLES[document.example].title) if document.example else document.title
    return Resumed(title, play, setting, searched, tuple(searched_after), " ".join(dict.fromkeys(remarks)))


def _hosted(document: Document, guest: Guest) -> Problem:
    problem: Problem = MirroredProblem.read(guest)
    with suppress(InputError):
        return problem.with_texts((document.problem or {}).get("start"), None)
    return problem


def _located(spec: Spec, folder: Path, remarks: list[str]) -> Spec:
    if not (name := spec.program):
        return spec
    if is_file(folder / name):
        return spec.with_setting("h", str(folder / name))
    remarks.append(_("There is no file {name}, so the usual heuristic stands in for it.").format(name=name))
    return spec.with_setting("h", DEFAULT)


def _checked(setting: Setting, lanes: Sequence[Spec], problem: Problem) -> Setting:
    lanes = lanes or list(map(Spec.read, usual_searches(problem)))
    check_lane_count(len(lanes))
    for spec in lanes:
        Plan(spec, problem)
    if setting.seat and setting.seat.evaluation not in (one.name for one in problem.heuristics):
        raise damaged("h")
    return setting._replace(lanes=tuple(lanes))
