"""What goes into the app, and what stays out."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath

from resources import FOLDER

# Users' Python may import the rest of the standard library. These need a terminal or a toolkit, or are tools.
UNWANTED_MODULES = [
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "curses", "_curses", "_curses_panel"),
    *("readline", "dbm.gnu", "dbm.ndbm", "_gdbm", "_dbm", "nis", "crypt", "_crypt", "antigravity", "this"),
    *("test", "lib2to3", "distutils", "ensurepip", "venv", "pydoc_data", "setuptools", "pkg_resources"),
    *("pytest", "_pytest", "mypy", "pygments", "rich", "yaml", "numpy.f2py", "PIL._avif", "PIL._webp"),
    *("numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "PySide6.QtNetwork", "PySide6.QtTest"),
]
# Qt's plug-ins by folder. Nothing is drawn with OpenGL, so no graphics driver is ever loaded.
_PLUGINS = {
    "platforms": "xcb|wayland|windows|cocoa|offscreen",
    "platforminputcontexts": "compose|ibus",
    "platformthemes": "xdgdesktopportal",
    "iconengines": "svg",
    "imageformats": "svg",
    "styles": ".",
    "wayland-decoration-client": ".",
    "wayland-shell-integration": "xdg-shell",
}
# Qt links to these, and PyInstaller takes it that every Linux has them.
LINUX_LIBRARIES = ["libGL.so.1", "libEGL.so.1", "libGLX.so.0", "libGLdispatch.so.0", "libxcb.so.1"]


def resource_files(folder: Path = FOLDER) -> list[tuple[str, str]]:
    """Each file, with its folder in the app."""
    return [
        (str(file), str(file.parent.relative_to(folder.parent)))
        for file in sorted(folder.rglob("*"))
        if file.is_file() and not {"packaging", "__pycache__"} & set(file.relative_to(folder).parts)
    ]


def standard_library() -> list[str]:
    return sorted(name for name in sys.stdlib_module_names - {*UNWANTED_MODULES} if name[0] != "_")


def wanted_plugins(plugins: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    paths = ((PurePath(file), place) for file, place in plugins)
    return [
        (str(file), place)
        for file, place in paths
        if file.parent.name in _PLUGINS and re.search(_PLUGINS[file.parent.name], file.name)
    ]


def is_needed(place_in_app: str) -> bool:
    path = PurePath(place_in_app)
    if path.suffix == ".qm" and path.parts[0] == "PySide6":
        return path.name.startswith("qtbase_")
    return path.name != "opengl32sw.dll"
