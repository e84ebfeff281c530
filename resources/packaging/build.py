"""Builds the double-click app into dist/, after setting up all that the build needs.

python3 resources/packaging/build.py [--archive]
"""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from resources.packaging import environment

if __name__ == "__main__":
    os.chdir(environment.ROOT)
    environment.run_inside(["-m", "resources.packaging.bundle", *sys.argv[1:]], extra="bundle")
