"""Runs the tests on two cores, after setting up all that they need. Any arguments go to pytest instead."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from resources.packaging import environment

if __name__ == "__main__":
    os.chdir(environment.ROOT)
    environment.run_inside(["-m", "pytest", *(sys.argv[1:] or ["-n", "2"])], extra="test")
