"""Sets up a checkout's own virtual environment. It uses nothing but the standard library."""

from __future__ import annotations  # An old Python must get as far as saying that it is too old.

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]
_FOLDER = ROOT / ".venv"
_PYTHON = _FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_CONSTRAINTS = Path(__file__).with_name("constraints.txt")


def is_installed() -> bool:
    """Whether this Python already has Searchscope and so, all that it depends on."""
    if getattr(sys, "frozen", False) or not (ROOT / "pyproject.toml").exists():
        return True
    return Path(sys.prefix).resolve() == _FOLDER.resolve() and _stamp("").exists()


def run_inside(arguments: list[str], extra: str = "") -> NoReturn:
    """Run the environment's Python, once it has Searchscope and the packages of an `extra`."""
    if sys.version_info < (3, 11):  # noqa: UP036  This runs before pip can say so.
        sys.exit("Searchscope needs Python 3.11 or later.")
    if not (_PYTHON.exists() and _stamp(extra).exists()):
        _install(extra)
    command = [str(_PYTHON), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(_PYTHON, command)


def _stamp(extra: str) -> Path:
    """It goes stale when the requirements change or the checkout moves."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + _CONSTRAINTS.read_bytes() + os.fsencode(ROOT)
    return _FOLDER / f"installed-{extra}-{hashlib.sha256(wanted).hexdigest()[:12]}"


def _install(extra: str) -> None:
    print(f"Installing what Searchscope needs into {_FOLDER}. This happens once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", _FOLDER], stdout=sys.stderr):
        sys.exit(
            "Python could not make a virtual environment. On Debian or Ubuntu, run this and try again:\n"
            "  sudo apt install python3-venv"
        )
    target = f".[{extra}]" if extra else "."
    pip = [
        str(_PYTHON),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--constraint",
        str(_CONSTRAINTS),
        "--editable",
        target,
    ]
    if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The packages could not be installed; the lines above say why.")
    _stamp(extra).touch()
    _stamp("").touch()
