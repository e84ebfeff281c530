"""Tries a built app as its users will: from another folder, with nothing in the cache."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from engine.problems.examples import EXAMPLES
from resources.packaging.places import COMMAND, PROGRAMS, WINDOW

_PATIENCE_SECONDS = 120
_OWN_PROBLEM = """
import fractions, heapq, os, pathlib, statistics, sys, xml.dom.minidom, numpy

assert not sys.flags.hash_randomization
assert sys._MEIPASS not in os.environ.get("LD_LIBRARY_PATH", "")

class Doubling:
    initial = 1
    def actions(self, n): return [n + 1, n * 2]
    def result(self, n, action): return action
    def is_goal(self, n):
        if n == 100:
            pathlib.Path(__file__).with_name("reached").touch()
        return n == 100

problem = Doubling()
"""


class Trial:
    def __init__(self, home: Path) -> None:
        self.home = home
        places = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "SEARCHSCOPE_STATE", "SEARCHSCOPE_CACHE")
        self.variables = {"QT_QPA_PLATFORM": "offscreen", **os.environ, **dict.fromkeys(places, str(home))}

    def output(self, *arguments: str) -> str:
        done = subprocess.run(
            [PROGRAMS / COMMAND, *arguments],
            cwd=self.home,
            env=self.variables,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=_PATIENCE_SECONDS,
            check=True,
        )
        return done.stdout

    def answers(self, *arguments: str) -> list[dict[str, object]]:
        return [json.loads(line) for line in self.output(*arguments, "--json").splitlines()]

    def races_in_window(self, program: Path) -> bool:
        reached = program.with_name("reached")
        reached.unlink(missing_ok=True)
        command = [str(PROGRAMS / WINDOW), str(program), "--speed", "max"]
        with subprocess.Popen(command, cwd=self.home, env=self.variables) as window:
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while not reached.exists() and window.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            is_open = window.poll() is None
            window.kill()
        return is_open and reached.exists()


def try_app() -> None:
    with tempfile.TemporaryDirectory(prefix="搜索 class ", ignore_cleanup_errors=True) as folder:
        trial, program = Trial(Path(folder)), Path(folder, "doubling.py")
        program.write_text(_OWN_PROBLEM, "utf-8")
        one_of_each = {example.build().code: name for name, example in reversed(EXAMPLES.items())}
        for name in one_of_each.values():
            assert trial.answers("solve", name)[0]["status"] == "solved", name
        assert trial.answers("solve", "fifteen", "-s", "idastar:h=pdb")[0]["cost"] == 41
        assert trial.answers("solve", str(program), "-s", "bfs")[0]["cost"] == 8
        assert trial.answers("experiment", "--levels", "4,8", "-n", "3")
        for picture in ("race.png", "race.gif", "race.pdf", "race.svg"):
            trial.output("export", "nilsson-8", "-s", "astar", "-o", picture)
            assert Path(folder, picture).stat().st_size > 1000, picture
        assert trial.races_in_window(program), "The window ran no race."
        made = [*Path(folder).glob("code/*/*.nbc"), *Path(folder).glob("tables/4x4*")]
        assert not made, f"The app should have been shipped with {made}."
