"""Makes a double-click on a document open this copy of Searchscope, for this user alone."""

import contextlib
import ctypes
import os
import subprocess
import sys
import threading
from pathlib import Path

import platformdirs

import resources
from engine.files import write_whole
from engine.words import InputError, _
from gui.desktop_files import MIME_PACKAGE, MIME_TYPE, NAME, desktop_entry, registry_values
from resources.packaging.places import WINDOW

_ASSOCIATIONS_CHANGED = 0x08000000
_PATIENCE_SECONDS = 30


def can_register() -> bool:
    """macOS reads all this from the app itself."""
    return sys.platform in ("linux", "win32")


def is_registered() -> bool:
    """False again once the program has moved."""
    try:
        return can_register() and _is_written()
    except OSError:
        return False


def register() -> None:
    try:
        _write()
    except OSError as error:
        message = _("Searchscope could not be added to this desktop: {reason}.")
        raise InputError(message.format(reason=error.strerror)) from None


def _command() -> list[str]:
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(program.with_stem(WINDOW))]
    if (without_console := program.with_name("pythonw.exe")).exists():
        program = without_console
    return [str(program), str(resources.FOLDER.parent / "main.py")]


if sys.platform == "win32":
    import winreg

    def _icon() -> Path:
        return platformdirs.user_data_path(NAME, appauthor=False) / "icon.ico"

    def _is_written() -> bool:
        values = registry_values(_command(), _icon())
        return all(winreg.QueryValue(winreg.HKEY_CURRENT_USER, key) == values[key] for key in values)

    def _write() -> None:
        from gui.app_icon import save_icon

        _icon().parent.mkdir(parents=True, exist_ok=True)
        save_icon(_icon())
        for key, value in registry_values(_command(), _icon()).items():
            winreg.SetValue(winreg.HKEY_CURRENT_USER, key, winreg.REG_SZ, value)
        ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)

else:

    def _files() -> dict[Path, bytes]:
        home = platformdirs.user_data_path()
        return {
            home / f"icons/hicolor/scalable/apps/{NAME}.svg": (resources.FOLDER / "icon.svg").read_bytes(),
            home / f"mime/packages/{NAME}.xml": MIME_PACKAGE.encode(),
            home / f"applications/{NAME}.desktop": os.fsencode(desktop_entry(_command())),
        }

    def _is_written() -> bool:
        return all(file.read_bytes() == content for file, content in _files().items())

    def _write() -> None:
        for file, content in _files().items():
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, content)
        threading.Thread(target=_tell_desktop, args=[platformdirs.user_data_path()]).start()

    def _tell_desktop(home: Path) -> None:
        """These can take seconds. A desktop that lacks one of them does not read what it writes."""
        for command in (
            ["update-mime-database", str(home / "mime")],
            ["update-desktop-database", str(home / "applications")],
            ["xdg-mime", "default", f"{NAME}.desktop", MIME_TYPE],
        ):
            with contextlib.suppress(OSError, subprocess.TimeoutExpired):
                subprocess.run(command, capture_output=True, timeout=_PATIENCE_SECONDS)
