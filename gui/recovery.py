"""Keeps a copy of each window's work, so that it outlasts a crash, a kill or a hasty Discard.

Each run has a folder of documents: 0 is the one on show, and the rest are unsaved work. A comment at the
top of each says where it belongs. The run holds a lock file there, so a lock file that nobody holds marks a
run that did not end in order. The next launch takes that lock over until the work is safe with it.
"""

import json
import logging
import math
import os
import shutil
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs
from PySide6.QtCore import QLockFile

from engine.files import write_whole
from engine.formats.documents.document import SUFFIX, Document, head_text, problem_text, read_document
from engine.formats.documents.records import Record
from engine.formats.text_files import read_with
from engine.problems.problem import Problem
from engine.session.work import Origin, Work, document_of
from engine.words import InputError

_KEPT_RUNS = 10
_LOCK = "running"
_UNCLAIMED = "unclaimed"  # Marks a crashed run whose drawings were offered, but not taken.
_REST = 20  # So many times as long as a copy took, which spares the disk a huge problem every second.
_LONGEST_REST = 10.0


def state_folder() -> Path:
    chosen = os.environ.get("SEARCHSCOPE_STATE")
    return Path(chosen) if chosen else platformdirs.user_state_path("searchscope", appauthor=False)


class Standing(NamedTuple):
    """What a window knows of some work, and its document does not say."""

    is_unsaved: bool = False
    origin: Origin | None = None
    name: str = ""  # For a menu.


Held = tuple[Work, Standing]
Copy = tuple[Document, Standing]


def copies_in(run: Path) -> list[Copy]:
    """One that is damaged does not cost the others."""
    copies = []
    for path in _files_in(run):
        with suppress(InputError, ValueError, TypeError):
            copies.append(read_with(_read_copy, path))
    return copies


def _comment(standing: Standing) -> str:
    return f"# {json.dumps(standing, default=str)}\n"


def _read_copy(text: str) -> Copy:
    comment, _break, rest = text.partition("\n")
    return read_document(rest), _read_comment(comment)


def _read_comment(comment: str) -> Standing:
    is_unsaved, origin, name = json.loads(comment[1:])
    return Standing(is_unsaved, origin and Origin(Path(origin[0]), *origin[1:]), name)


def standings_in(run: Path) -> list[Standing]:
    """Quick, however large the problems."""
    standings = []
    for path in _files_in(run):
        with suppress(OSError, ValueError, TypeError), path.open(encoding="utf-8") as file:
            standings.append(_read_comment(file.readline()))
    return standings


def _files_in(run: Path) -> list[Path]:
    return sorted(run.glob(f"[0-9]*{SUFFIX}"), key=lambda path: (len(path.name), path.name))


def last_written(run: Path) -> float:
    with suppress(OSError):
        return (run / f"0{SUFFIX}").stat().st_mtime
    return 0


class _Written(NamedTuple):
    """A problem is spelled out once, however often the step changes."""

    problem: Problem
    record: Record | None
    text: bytes


class Recovery:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder: Path | None = None
        self._lock: QLockFile | None = None
        self._kept: list[Held] = []
        self._written: list[_Written] = []
        self._rests_until = 0.0
        self._writer = ThreadPoolExecutor(1, "recovery")
        self.ended_runs: list[Path] = []  # The newest first.
        self._crashed: dict[Path, QLockFile] = {}
        with suppress(OSError):
            self._look_back()

    @property
    def crashed_runs(self) -> list[Path]:
        """The newest first."""
        return list(self._crashed)

    def _look_back(self) -> None:
        for run in sorted(self._root.iterdir(), key=last_written, reverse=True):
            was_running, lock = (run / _LOCK).exists() or (run / _UNCLAIMED).exists(), _lock_of(run)
            if lock.tryLock(0):
                if was_running and last_written(run):
                    self._crashed[run] = lock
                else:
                    lock.unlock()
                if run in self._crashed or (last_written(run) and len(self.ended_runs) < _KEPT_RUNS):
                    self.ended_runs.append(run)
                else:
                    shutil.rmtree(run, ignore_errors=True)

    def begin_with(self, works: list[Held]) -> None:
        """Work that can be had again needs no copy until it changes."""
        self._kept = works

    def keep(self, works: list[Held]) -> None:
        if works != self._kept and time.monotonic() > self._rests_until:
            self._kept, self._rests_until = works, math.inf
            self._writer.submit(self._write, works)

    def take_over(self, runs: list[Path], works: list[Held]) -> None:
        """Their work is among `works`, so no later launch need bring it back."""
        locks = [self._crashed.pop(run) for run in runs if run in self._crashed]

        def write() -> None:
            self._write(works)
            for run in runs:
                (run / _UNCLAIMED).unlink(missing_ok=True)
            for lock in locks:
                lock.unlock()

        self._kept, self._rests_until = works, math.inf
        self._writer.submit(write)

    def close(self, works: list[Held]) -> None:
        if works != self._kept:
            self._writer.submit(self._write, works)
        self._writer.shutdown()
        for run in self._crashed:
            if any(standing.is_unsaved for standing in standings_in(run)):
                with suppress(OSError):
                    (run / _UNCLAIMED).touch()
        for lock in filter(None, [self._lock, *self._crashed.values()]):
            lock.unlock()

    def _write(self, works: list[Held]) -> None:
        began = time.thread_time()
        try:
            folder = self._folder if self._folder and self._folder.is_dir() else self._make_folder()
            known, self._written = self._written, []
            # What moves back is copied before it goes.
            for place, (work, standing) in reversed(list(enumerate(works))):
                old = next((one for one in known if one.problem is work.problem), None)
                document = document_of(work, record=old.record if old else None)
                text = old.text if old else problem_text(document).encode(errors="replace")
                self._written.append(_Written(work.problem, document.problem, text))
                head = (_comment(standing) + head_text(document)).encode(errors="replace")
                write_whole(folder / f"{place}{SUFFIX}", head + text, durable=True)
            for path in _files_in(folder)[len(works) :]:
                path.unlink()
        except Exception:
            logging.getLogger(__name__).exception("The copy for recovery was not written.")
            self._kept, rest = [], _LONGEST_REST  # The disk may have room again later.
        else:
            rest = min(_REST * (time.thread_time() - began), _LONGEST_REST)
        self._rests_until = time.monotonic() + rest

    def _make_folder(self) -> Path:
        self._root.mkdir(parents=True, exist_ok=True)
        self._folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=self._root))
        self._lock = _lock_of(self._folder)
        self._lock.tryLock(0)
        return self._folder


def _lock_of(run: Path) -> QLockFile:
    lock = QLockFile(str(run / _LOCK))
    lock.setStaleLockTime(0)  # It is stale only when its process has gone.
    return lock
