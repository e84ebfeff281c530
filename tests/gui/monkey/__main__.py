"""Uses the whole app at random: python -m tests.gui.monkey FOLDER SEED ACTIONS [ACTIONS_A_ROUND]

It has a process of its own, so that a crash or a hang is a plain failure and its memory can be measured.
"""

import os
import sys
from pathlib import Path

folder = Path(sys.argv[1]).absolute()
os.environ |= {"SEARCHSCOPE_LANGUAGE": "en", "SEARCHSCOPE_STATE": str(folder / "state")}
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from tests.gui.monkey.rounds import run  # noqa: E402

run(folder, *map(int, sys.argv[2:]))
