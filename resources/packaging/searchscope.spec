"""PyInstaller's recipe. `build.py` runs it, after filling the stage."""

import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.depend.bindepend import resolve_library_path
from PyInstaller.utils.hooks import collect_submodules

from gui.desktop_files import mac_document_types
from resources.packaging import contents, licences
from resources.packaging.environment import ROOT
from resources.packaging.places import APP, COMMAND, STAGE, WINDOW

here = Path(SPECPATH)
on_linux = sys.platform == "linux"
standard = [spec for spec in map(find_spec, contents.standard_library()) if spec]
modules = [spec.name for spec in standard]
for package in ["engine", "gui", *(spec.name for spec in standard if spec.submodule_search_locations)]:
    modules += collect_submodules(package, lambda name: not {"test", "__main__"} & set(name.split(".")), "ignore")

found = Analysis(
    [str(here / "launch.py")],
    pathex=[str(ROOT)],
    binaries=[(resolve_library_path(name), ".") for name in contents.LINUX_LIBRARIES if on_linux],
    datas=[*contents.resource_files(), (str(STAGE / "prepared"), "prepared")],
    hiddenimports=[*(name for name in modules if name not in contents.UNWANTED_MODULES), "pyqtgraph"],
    hookspath=[str(here / "hooks")],
    excludes=contents.UNWANTED_MODULES,
)
binaries = [entry for entry in found.binaries if contents.is_needed(entry[0])]
data = [entry for entry in found.datas if contents.is_needed(entry[0])]
licences.gather(STAGE / "licences", [Path(source) for _place, source, kind in binaries if kind == "BINARY"])

# On Linux Qt finds its plug-ins unaided, and the hook's variables would mislead the programs that we open.
scripts = [script for script in found.scripts if not (on_linux and script[0] == "pyi_rth_pyside6")]
# The app ignores PYTHONHASHSEED, on which the order of a user's set of actions rests.
options = [("hash_seed=0", None, "OPTION"), ("X utf8", None, "OPTION")]
code = PYZ(found.pure)
icon = str(STAGE / "icon.ico") if sys.platform == "win32" else None
programs = [
    EXE(code, scripts, options, exclude_binaries=True, name=name, console=name == COMMAND, icon=icon)
    for name in (COMMAND, WINDOW)
]
folder = COLLECT(*programs, binaries, data, name=WINDOW)

if sys.platform == "darwin":
    BUNDLE(
        programs[-1],  # The first program named is the one that a double-click starts.
        folder,
        Tree(str(STAGE / "licences"), "licences"),
        name=APP.name,
        icon=str(STAGE / "icon.icns"),
        version=metadata.version("searchscope"),
        bundle_identifier="org.searchscope.Searchscope",
        info_plist={"LSBackgroundOnly": False, "NSHighResolutionCapable": True, **mac_document_types()},
    )
