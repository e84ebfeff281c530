"""Which languages the user has asked the system for, without Qt."""

import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

_TRADITIONAL = {"hant", "cht", "tw", "hk", "mo"}


def best_match(tags: Iterable[str]) -> str:
    """Our code for the first that we speak of tags such as fr, zh_HK.UTF-8 and zh-Hans-TW."""
    for tag in tags:
        spoken, *details = re.split(r"[-_.@]", tag.strip().lower())
        if spoken in ("en", "c", "posix"):
            break
        if spoken in ("zh", "cmn", "yue"):
            is_traditional = "hans" not in details and _TRADITIONAL.intersection(details)
            return "zh_TW" if is_traditional else "zh_CN"
    return "en"


def preferred_tags() -> list[str]:
    """Most wanted first."""
    return {"win32": _on_windows, "darwin": _on_macos}.get(sys.platform, _on_posix)()


def _on_posix() -> list[str]:
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    # As in GNU gettext, the C locale overrules LANGUAGE, so that a script can ask for English.
    return [chosen] if chosen in ("C", "POSIX") else [*os.environ.get("LANGUAGE", "").split(":"), chosen]


def _on_macos() -> list[str]:
    """An app opened from the Finder has no LANG."""
    import plistlib

    try:
        settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return list(plistlib.loads(settings)["AppleLanguages"])
    except (OSError, ValueError, KeyError):
        return _on_posix()


def _on_windows() -> list[str]:
    """The display language; Python's own locale is that of dates and numbers."""
    import ctypes
    import locale

    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined, unused-ignore]
    return [locale.windows_locale.get(kernel.GetUserDefaultUILanguage(), "")]
