"""Builds the double-click app into dist/, after setting up all that the build needs."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from resources.packaging import environment

_DATA = {
    "resources/fonts": "resources/fonts",
    "resources/icon.svg": "resources",
    "resources/examples/*.py": "resources/examples",
}

if __name__ == "__main__":
    os.chdir(environment.ROOT)
    data = [f"--add-data={environment.ROOT / source}:{target}" for source, target in _DATA.items()]
    options = ["--name=Searchscope", "--windowed", "--noconfirm", "--specpath=build", "--log-level=WARN"]
    environment.run_inside(["-m", "PyInstaller", *options, *data, "main.py"], extra="bundle")
