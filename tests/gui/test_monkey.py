"""SEARCHSCOPE_MONKEY="1-20 5000" runs the seeds 1 to 20, for 5,000 actions each."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SEEDS, ACTIONS = os.environ.get("SEARCHSCOPE_MONKEY", "0 2000").split()
FIRST, _, LAST = SEEDS.partition("-")


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
def test_random_use_during_races_breaks_and_leaks_nothing(tmp_path, seed):
    command = [sys.executable, "-m", "tests.gui.monkey", tmp_path, str(seed), ACTIONS]
    run = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, errors="replace"
    )
    assert (tmp_path / "trail.txt").exists(), run.stderr
    trail = (tmp_path / "trail.txt").read_text("utf-8").partition("FAULT")[0].splitlines()
    report = [
        f"Seed {seed} ended with {run.returncode}.",
        run.stdout,
        run.stderr,
        "It had just done:",
        *trail[-30:],
    ]
    if run.returncode:
        pytest.fail("\n".join(report), pytrace=False)
    assert len(trail) >= int(ACTIONS)
