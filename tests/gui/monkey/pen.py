"""Keeps the monkey inside its folder, and gives it files to play with."""

import os
import shutil
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

import resources
from engine.native.cache import cache_root
from engine.problems.tiles import pattern_store
from engine.problems.tiles.puzzle import TilePuzzle

TEXTS = {
    "roads.txt": "S A 1\nA G 2\nS G 5",
    "boards.txt": "1 2 3 4 0 6 7 5 8\n8 6 7 2 5 4 3 0 1\n2 1 3 4 5 6 7 8 0",
    "cities.csv": "a,0,0\nb,3,4\nc,9,1\nd,5,5",
    "empty.txt": "",
    "nonsense.searchscope": "<b>搜索</b> &&",
    "broken.py": "def h(state, goal):\n    return 1 / 0\n",
}


def fence_in(folder):
    """Returns the folder of its files."""
    tests, files = Path(__file__).absolute().parents[2], folder / "files"
    shutil.copytree(tests / "documents" / "1", files)
    shutil.copytree(
        resources.FOLDER / "examples", files, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__*")
    )
    for name, text in TEXTS.items():
        (files / name).write_text(text, "utf-8")
    os.environ["SEARCHSCOPE_CACHE"] = str(cache_root())
    os.environ |= dict.fromkeys(["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"], str(folder))
    sys.path.insert(0, str(tests.parent))
    os.chdir(files)
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    QDesktopServices.openUrl = lambda _url: True
    pattern_store.remove_tables = lambda: None
    TilePuzzle.is_fifteen = False  # Only the fifteen puzzle offers the large pattern databases.
    return files
