"""Counts what is alive, to find what outlasts its window or grows from round to round."""

import ctypes
import gc
import sys
import threading
import traceback
from collections import Counter
from contextlib import suppress

import psutil
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from engine.problems.tiles import pattern_store
from engine.recording.recording import Recording
from engine.session.session import Session
from gui.garbage import give_back_memory
from tests.gui.monkey.watch import breathe, comes_true

# What caches may still gain once the first round has filled them.
SPARE_OBJECTS = 25_000
SPARE_MEGABYTES = {"allocated": 100, "resident": 300}


class Census:
    def __init__(self, fault):
        self._fault = fault
        self._first = None

    def take_in(self, window):
        """What a window that stays open must not hoard."""
        breathe()
        hidden = Counter(type(one).__name__ for one in window.findChildren(QDialog) if not one.isVisible())
        if hoarded := [name for name, count in hidden.items() if count > 1]:
            self._fault(f"Closed dialogs pile up: {hoarded}")
        for menu in window.findChildren(QMenu):
            if len(menu.findChildren(QMenu)) > len(menu.actions()):
                self._fault(f"Old submenus pile up in {menu.parent().accessibleName()}")

    def take(self):
        """Once the window has closed."""
        if not comes_true(lambda: not still_running()):
            self._fault("Left running:\n" + "\n".join(still_running()))
        sys.last_value = sys.last_traceback = None  # An error would hold on to its window.
        gc.unfreeze()
        for _ in range(3):  # Qt's objects and Python's let go of each other by turns.
            gc.collect()
            breathe()
        alive = Counter(map(type, gc.get_objects()))
        left = {kind.__name__: count for kind, count in alive.items() if _belongs_to_a_window(kind)}
        left |= Counter(f"C++ {type(one).__name__}" for one in QApplication.allWidgets())
        if left:
            self._fault(f"These outlived their window: {left}")
        size = megabytes()
        first_alive, first_size = self._first = self._first or (alive, size)
        if alive.total() > first_alive.total() + SPARE_OBJECTS:
            self._fault(f"Python's objects grow: {(alive - first_alive).most_common(8)}")
        if any(size[name] > first_size[name] + SPARE_MEGABYTES[name] for name in size):
            self._fault(f"Memory has grown from {first_size} MB to {size} MB.")
        return f"{alive.total()} objects, megabytes {size}"


def _belongs_to_a_window(kind):
    is_ours = issubclass(kind, QObject) and kind.__module__.startswith("gui.")
    return is_ours or kind in (Session, Recording)


class _Heap(ctypes.Structure):
    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("used", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


def megabytes():
    """What is resident, and what glibc has handed out, which is far steadier."""
    pattern_store._loaded.clear()  # They are kept on purpose, and there are few.
    give_back_memory()
    sizes = {"resident": psutil.Process().memory_info().rss}
    with suppress(AttributeError, OSError, TypeError):
        ask = ctypes.CDLL(None).mallinfo2
        ask.restype = _Heap
        heap = ask()
        sizes["allocated"] = heap.mapped + heap.used
    return {name: size // 10**6 for name, size in sizes.items()}


def still_running():
    threads = [
        f"{thread.name}:\n{''.join(traceback.format_stack(frame))}"
        for thread in threading.enumerate()
        if thread is not threading.main_thread()
        and not isinstance(thread, threading._DummyThread)
        and (frame := sys._current_frames().get(thread.ident))
    ]
    return threads + [command for child in psutil.Process().children(True) if (command := _command(child))]


def _command(child):
    try:
        command = " ".join(child.cmdline())
    except psutil.Error:
        return ""
    return "" if "resource_tracker" in command else command  # Python keeps that one until it exits.
