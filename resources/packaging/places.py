"""Where a build puts things."""

import sys

from resources.packaging.environment import ROOT

WORK = ROOT / "build"
STAGE = WORK / "stage"  # What goes into the app besides the sources.
DIST = ROOT / "dist"
WINDOW, COMMAND = "Searchscope", "searchscope-cli"  # Most disks could not tell them apart by case alone.
APP = DIST / (f"{WINDOW}.app" if sys.platform == "darwin" else WINDOW)
PROGRAMS = APP / "Contents/MacOS" if sys.platform == "darwin" else APP
