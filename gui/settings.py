"""What a person has chosen, kept between runs."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication

from engine.words import LANGUAGES, N_
from gui import theme

APPEARANCES = {"system": N_("As the system"), "light": N_("Light"), "dark": N_("Dark")}
_RECENT_FILES = 10


class Settings:
    def __init__(self, store: QSettings | None = None) -> None:
        self._store = store or QSettings("searchscope", "searchscope")

    @property
    def appearance(self) -> str:
        return str(self._store.value("appearance", "system"))

    @property
    def arrows_move_blank(self) -> bool:
        return bool(self._store.value("arrows_move_blank", False, bool))

    @property
    def language(self) -> str | None:
        """None follows the system."""
        return code if (code := str(self._store.value("language", ""))) in LANGUAGES else None

    @property
    def recent_files(self) -> list[Path]:
        """The newest first."""
        return list(map(Path, cast(list[str], self._store.value("recent_files", [], list))))

    def note_recent(self, path: Path) -> None:
        paths = dict.fromkeys([path.absolute(), *self.recent_files])
        self.choose("recent_files", list(map(str, paths))[:_RECENT_FILES])

    def choose(self, key: str, value: str | bool | list[str]) -> None:
        self._store.setValue(key, value)
        self._store.sync()

    def chosen_theme(self) -> theme.Theme:
        system = (
            theme.DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else theme.LIGHT
        )
        return {"light": theme.LIGHT, "dark": theme.DARK}.get(self.appearance, system)
