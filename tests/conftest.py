import os
import tempfile
import threading
from pathlib import Path

import pytest

os.environ["SEARCHSCOPE_LANGUAGE"] = "en"  # Read when the first of our modules is imported.

from gui.system import why_qt_cannot_start

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("SEARCHSCOPE_STATE", str(Path(tempfile.gettempdir()) / "searchscope-test-state"))
os.environ.setdefault("SEARCHSCOPE_CACHE", str(Path(tempfile.gettempdir()) / "searchscope-test-cache"))


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    if complaint := why_qt_cannot_start():
        raise pytest.UsageError(complaint)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart():
    """With several workers, this runs first in their parent, so that nothing is compiled twice."""
    from engine.problems.examples import EXAMPLES
    from engine.session import warmup

    every = {example.build().code for example in EXAMPLES.values()}
    for kind in os.environ.get("SEARCHSCOPE_TEST_KINDS", "").split() or every:  # The rest stay uncompiled.
        warmup.Warmup().prepare(kind)


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        if not isinstance(thread, threading._DummyThread):
            thread.join(5)
            assert not thread.is_alive(), f"{thread.name} outlived its test"
