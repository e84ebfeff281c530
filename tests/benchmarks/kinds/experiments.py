"""Experiments, each as a whole process."""

import json
import subprocess
import sys
import time
from functools import partial


def experiment(*arguments):
    command = [sys.executable, "-c", "import main; main.main()", "experiment", *arguments, "--json"]
    subprocess.run([*command, "-n", "1"], capture_output=True, check=True)
    began = time.perf_counter()
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return time.perf_counter() - began, f"{sum(json.loads(line)['runs'] for line in lines):,} runs"


BENCHMARKS = {
    "`experiment`: the textbook's table": experiment,
    "`experiment --trade-off`": partial(experiment, "--trade-off"),
    "`experiment` on 5 easy boards": partial(experiment, "--levels", "6", "-n", "5"),
    "`experiment` with A* on 3,000 15-puzzles": partial(
        experiment, "fifteen", "-s", "astar", "--levels", "10,20,30", "-n", "1000"
    ),
}
