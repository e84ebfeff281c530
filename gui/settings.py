"""What a person has chosen, kept between runs."""

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication

from engine.words import N_
from gui import theme

APPEARANCES = {"system": N_("As the system"), "light": N_("Light"), "dark": N_("Dark")}


class Settings:
    def __init__(self, store: QSettings | None = None) -> None:
        self._store = store or QSettings("searchscope", "searchscope")

    @property
    def appearance(self) -> str:
        return str(self._store.value("appearance", "system"))

    @property
    def arrows_move_blank(self) -> bool:
        return bool(self._store.value("arrows_move_blank", False, bool))

    def choose(self, key: str, value: str | bool) -> None:
        self._store.setValue(key, value)
        self._store.sync()

    def chosen_theme(self) -> theme.Theme:
        system = (
            theme.DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else theme.LIGHT
        )
        return {"light": theme.LIGHT, "dark": theme.DARK}.get(self.appearance, system)
