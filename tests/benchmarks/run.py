"""Times the product through the command line and the window, and prints a Markdown table.

    python3 tests/benchmarks/run.py [WORD]...    # only the rows whose names hold a WORD

Run it on an idle machine. Inputs are seeded, and differ from those of the tests.
"""

import importlib.util
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from resources.packaging import environment


def report(words):
    from tests.benchmarks import command_line, window, yardstick

    unit = yardstick.seconds()
    print(f"One yardstick (Y) is {unit:.3f} s.\n\n| Work | Seconds | Y | Also |\n|---|---|---|---|")
    files = sorted(Path(__file__).with_name("kinds").glob("*.py"))
    kinds = [importlib.import_module(f"tests.benchmarks.kinds.{file.stem}") for file in files]
    for name, measure in (row for part in (command_line, *kinds, window) for row in part.BENCHMARKS.items()):
        if not words or any(word.lower() in name.lower() for word in words):
            seconds, note = measure()
            print(f"| {name} | {seconds:.3f} | {seconds / unit:.2f} | {note} |", flush=True)


if __name__ == "__main__":
    os.chdir(environment.ROOT)
    if not (importlib.util.find_spec("py_search") and importlib.util.find_spec("numba")):
        environment.run_inside([__file__, *sys.argv[1:]], extra="benchmark")
    report(sys.argv[1:])
