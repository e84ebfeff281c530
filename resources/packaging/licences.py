"""Gathers the licences of all that the app carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from resources import FOLDER

_LICENCE = re.compile("licen[cs]e|copying|notice|^OFL", re.IGNORECASE)


def gather(folder: Path, libraries: list[Path]) -> None:
    shutil.copytree(Path(__file__).with_name("notices"), folder)
    for name in {*_needed_by("searchscope"), "pyinstaller"}:
        package = metadata.distribution(name)
        for file in package.files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE.search(str(file)):
                _copy(
                    Path(file.locate()), folder.joinpath(f"{package.name}-{package.version}", *file.parts[1:])
                )
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        _copy(Path(home, "LICENSE.txt"), folder / "Python/LICENSE.txt")
    for notice in FOLDER.glob("fonts/*"):
        if _LICENCE.search(notice.name):
            _copy(notice, folder / "fonts" / notice.name)
    if sys.platform == "linux":
        _gather_from_system(folder / "system", libraries)


def _needed_by(name: str) -> set[str]:
    needs = map(Requirement, metadata.requires(name) or ())
    direct = {need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})}
    return direct.union(*map(_needed_by, direct))


def _gather_from_system(folder: Path, libraries: list[Path]) -> None:
    files = [file.resolve() for file in libraries if not file.is_relative_to(sys.prefix)]
    if shutil.which("dpkg-query"):
        for line in _lines("dpkg-query", "--search", *(f"*/{file.name}" for file in files)):
            package = line.partition(":")[0]
            _copy(Path("/usr/share/doc", package, "copyright"), folder / f"{package}.txt")
        shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")  # Those files cite these.
    elif shutil.which("rpm"):
        for file in map(Path, _lines("rpm", "--query", "--licensefiles", "--file", *map(str, files))):
            _copy(file, folder / file.parent.name / file.name)


def _lines(*command: str) -> list[str]:
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()


def _copy(file: Path, copy: Path) -> None:
    if file.is_file():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
