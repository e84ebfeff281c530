"""Keeps a copy of each window's work, so that it outlasts a crash, a kill or a hasty Discard.

Each run has a folder of documents: 0 is the one on show, and the rest are unsaved problems. The run holds
a lock file there, so a lock file that nobody holds marks a run that did not end in order.
"""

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
from engine.session.work import Work, document_of

_KEPT_RUNS = 10
_LOCK = "running"
_REST = 20  # So many times as long as a copy took, which spares the disk a huge problem every second.


def state_folder() -> Path:
    chosen = os.environ.get("SEARCHSCOPE_STATE")
    return Path(chosen) if chosen else platformdirs.user_state_path("searchscope", appauthor=False)


def documents_in(run: Path) -> list[Document]:
    return [read_with(read_document, path) for path in _files_in(run)]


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
        self._kept: list[Work] = []
        self._written: list[_Written] = []
        self._rests_until = 0.0
        self._writer = ThreadPoolExecutor(1, "recovery")
        self.ended_runs: list[Path] = []  # The newest first.
        self.crashed_run: Path | None = None  # It is reported to one launch only.
        with suppress(OSError):
            self._look_back()

    def _look_back(self) -> None:
        for run in sorted(self._root.iterdir(), key=last_written, reverse=True):
            was_running, lock = (run / _LOCK).exists(), _lock_of(run)
            if lock.tryLock(0):
                lock.unlock()
                if not last_written(run) or (len(self.ended_runs) >= _KEPT_RUNS and not was_running):
                    shutil.rmtree(run, ignore_errors=True)
                    continue
                self.ended_runs.append(run)
                self.crashed_run = self.crashed_run or (run if was_running else None)

    def begin_with(self, works: list[Work]) -> None:
        """Work that can be had again needs no copy until it changes."""
        self._kept = works

    def keep(self, works: list[Work]) -> None:
        if works != self._kept and time.monotonic() > self._rests_until:
            self._kept, self._rests_until = works, math.inf
            self._writer.submit(self._write, works)

    def close(self, works: list[Work]) -> None:
        if works != self._kept:
            self._writer.submit(self._write, works)
        self._writer.shutdown()
        if self._lock:
            self._lock.unlock()

    def _write(self, works: list[Work]) -> None:
        began = time.thread_time()
        try:
            folder = self._folder or self._make_folder()
            known, self._written = self._written, []
            for place, work in reversed(list(enumerate(works))):  # What moves back is copied before it goes.
                old = next((one for one in known if one.problem is work.problem), None)
                document = document_of(work, record=old.record if old else None)
                text = old.text if old else problem_text(document).encode(errors="replace")
                self._written.append(_Written(work.problem, document.problem, text))
                head = head_text(document).encode(errors="replace")
                write_whole(folder / f"{place}{SUFFIX}", head + text, durable=True)
            for path in _files_in(folder)[len(works) :]:
                path.unlink()
        except Exception:
            logging.getLogger(__name__).exception("The copy for recovery was not written.")
        self._rests_until = time.monotonic() + min(_REST * (time.thread_time() - began), 10)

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
