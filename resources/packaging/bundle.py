"""The steps of a build. `build.py` runs them in an environment that has PyInstaller."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

from gui.desktop_files import portable_entry
from gui.system import missing_for_x11
from resources.packaging.places import APP, DIST, STAGE, WINDOW, WORK


def build(wants_archive: bool) -> None:
    os.environ["SEARCHSCOPE_CACHE"] = str(WORK / "cache")
    if sys.platform == "linux" and (complaint := missing_for_x11()):  # It can carry only what is here.
        sys.exit(complaint)

    from gui.app_icon import save_icon
    from resources.packaging.prepare import prepare
    from resources.packaging.smoke import try_app

    shutil.rmtree(STAGE, ignore_errors=True)
    STAGE.mkdir(parents=True)
    print("Compiling the engine. The first time, this takes some minutes.", flush=True)
    prepare(STAGE / "prepared")
    for suffix in (".ico", ".icns"):
        save_icon(STAGE / f"icon{suffix}")
    print("Gathering the app.", flush=True)
    options = ["--noconfirm", "--log-level=WARN", f"--workpath={WORK}", f"--distpath={DIST}"]
    recipe = Path(__file__).with_name("searchscope.spec")
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, recipe]):
        sys.exit("PyInstaller failed; the lines above say why.")
    if sys.platform == "darwin":
        shutil.rmtree(DIST / WINDOW)  # The .app was made from it.
    else:
        shutil.copytree(STAGE / "licences", APP / "licences")
    if sys.platform == "linux":
        entry = APP / f"{WINDOW}.desktop"
        entry.write_text(portable_entry(WINDOW), "utf-8")
        entry.chmod(0o755)
    print("Trying the app.", flush=True)
    try_app()
    print(f"Built {_archive() if wants_archive else APP}")


def _archive() -> Path:
    """In a format that the system opens by itself, and that keeps links and the right to execute."""
    system = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
    name = DIST / f"{WINDOW}-{metadata.version('searchscope')}-{system}-{platform.machine().lower()}"
    if system == "windows":
        return Path(shutil.make_archive(str(name), "zip", DIST, APP.name))
    if system == "macos":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", APP, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    with tarfile.open(f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
        archive.add(APP, APP.name)
    return Path(f"{name}.tar.gz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("build.py", description="Builds the double-click app into dist/.")
    parser.add_argument("--archive", action="store_true", help="also pack it into one file to hand out")
    build(parser.parse_args().archive)
