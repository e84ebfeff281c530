import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path


def exported(source, suffix):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "search" + suffix)
        command = [sys.executable, "-c", "import main; main.main()", "export", source, "-o", file]
        for _round in range(2):
            began = time.perf_counter()
            done = subprocess.run(command, capture_output=True)
            assert done.returncode in (0, 1), done.stderr
        return time.perf_counter() - began, f"{file.stat().st_size // 1000:,} kB"


BENCHMARKS = {
    f"`export {source}` as {suffix}, whole process": partial(exported, source, suffix)
    for source in ("nilsson-8", "hardest-8")
    for suffix in (".csv", ".dot", ".png", ".pdf", ".gif")
}
