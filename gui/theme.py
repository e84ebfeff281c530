"""Colours and type. Colour is kept for meaning, and is the same in trees, tables and canvases."""

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

import resources


@dataclass(frozen=True)
class Theme:
    desk: str
    card: str
    well: str
    band: str
    line: str
    edge: str
    text: str
    quiet: str
    accent: str
    on_accent: str
    open: str
    open_fill: str
    closed: str
    closed_fill: str
    current: str
    current_fill: str
    solution: str
    solution_fill: str
    selected: str
    selected_fill: str
    error: str
    piece: str
    settled: str
    on_settled: str
    lanes: tuple[str, str, str, str]


LIGHT = Theme(
    desk="#f1f3f7",
    card="#ffffff",
    well="#e4e8ef",
    band="#f6f7fa",
    line="#dde1e9",
    edge="#adb6c6",
    text="#1a2233",
    quiet="#5d687d",
    accent="#2561dc",
    on_accent="#ffffff",
    open="#4468ec",
    open_fill="#e8effe",
    closed="#697487",
    closed_fill="#eceef3",
    current="#b36008",
    current_fill="#fff0d2",
    solution="#117b4e",
    solution_fill="#dff4e9",
    selected="#ab29a6",
    selected_fill="#fbe5f6",
    error="#a80026",
    piece="#ffffff",
    settled="#2b3a56",
    on_settled="#ffffff",
    lanes=("#7c4ad5", "#a9384f", "#0b7e98", "#8c6620"),
)
DARK = Theme(
    desk="#101319",
    card="#1a1f29",
    well="#11151c",
    band="#202632",
    line="#2e3645",
    edge="#566178",
    text="#e7ebf3",
    quiet="#9aa5b9",
    accent="#5b93ff",
    on_accent="#0c1220",
    open="#4b97fa",
    open_fill="#1e2d4b",
    closed="#939baf",
    closed_fill="#2b3240",
    current="#e7a52f",
    current_fill="#453314",
    solution="#40dca7",
    solution_fill="#153a2c",
    selected="#ffa7f9",
    selected_fill="#46203f",
    error="#fa7b75",
    piece="#394357",
    settled="#c9d5ec",
    on_settled="#141a26",
    lanes=("#a888f2", "#e86f81", "#2dc3d4", "#d7b66d"),
)

_STYLE = """
QMainWindow, QDialog {{ background: {desk}; }}
QToolTip {{ background: {card}; color: {text}; border: 1px solid {line}; padding: 4px; }}
#card, #popup {{ background: {card}; border: 1px solid {line}; border-radius: 10px; }}
#popup {{ border-color: {edge}; border-radius: 0; }}
#top {{ background: {card}; border-bottom: 1px solid {line}; }}
#bottom {{ background: {card}; border-top: 1px solid {line}; }}
#band {{ background: {band}; border-top: 1px solid {line}; border-bottom: 1px solid {line}; }}
#notice {{ background: {open_fill}; border-radius: 8px; }}
QLabel[tone="quiet"] {{ color: {quiet}; }}
QLabel[tone="good"] {{ color: {solution}; }}
QLabel[tone="bad"] {{ color: {error}; }}
QLabel[tone="hint"] {{ color: {accent}; }}
#status {{ border-radius: 10px; padding: 0 4px; }}
QLabel[tone="won"] {{ color: {solution}; background: {solution_fill}; }}
QLabel[tone="stopped"] {{ color: {text}; background: {closed_fill}; }}
QPushButton {{ background: {card}; border: 1px solid {line}; border-radius: 7px; padding: 6px 10px; }}
QPushButton:hover {{ background: {band}; border-color: {edge}; }}
QPushButton:pressed, QPushButton:checked {{ background: {open_fill}; border-color: {accent}; }}
QPushButton:focus {{ border-color: {accent}; outline: 0; }}
QPushButton:disabled {{ color: {edge}; }}
QPushButton::menu-indicator {{ width: 0; image: none; }}
QPushButton[tone="primary"] {{ background: {accent}; border-color: {accent}; color: {on_accent}; }}
QPushButton[tone="primary"]:disabled {{ background: {edge}; border-color: {edge}; }}
#top QPushButton {{ padding: 6px 7px; }}
QPushButton[tone="menu"] {{ background: transparent; border-color: transparent; }}
QPushButton[tone="menu"]:hover, QPushButton[tone="menu"]:pressed {{ background: {well}; }}
QPushButton[tone="menu"]:focus {{ border-color: {accent}; }}
QPushButton[tone="small"] {{ padding: 3px 8px; }}
QPushButton[tone="flat"] {{ background: transparent; border-color: transparent; padding: 2px; }}
QPushButton[tone="flat"]:hover {{ background: {well}; }}
QPushButton[tone="flat"]:checked {{ background: {open_fill}; }}
QPushButton[tone="flat"]:focus {{ border-color: {accent}; }}
QLineEdit {{ background: {card}; border: 1px solid {line}; border-radius: 6px; padding: 5px; }}
QLineEdit:focus {{ border-color: {accent}; }}
QRadioButton::indicator:unchecked, QCheckBox::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {edge}; border-radius: 2px; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 4px solid {accent}; border-radius: 7px; }}
QComboBox, QSpinBox {{ min-height: 22px; }}
QMenu {{ background: {card}; border: 1px solid {edge}; padding: 4px; }}
QMenu::item {{ padding: 6px 18px 6px 10px; border-radius: 5px; }}
QMenu::item:selected {{ background: {open_fill}; color: {text}; }}
QMenu::item:disabled {{ color: {quiet}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: 4px 6px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QSplitter::handle {{ background: transparent; }}
QProgressBar {{ background: {card}; border: none; border-radius: 4px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 4px; }}
QScrollBar {{ background: {card}; }}
QScrollBar:vertical {{ width: 7px; }}
QScrollBar::handle {{ background: {edge}; border-radius: 2px; margin: 1px; min-height: 18px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
"""

_USUAL_TYPE = 13
_TYPE_SIZES = range(9, 25)

_in_force: Theme | None = None
_zoom = 1.0


def current() -> Theme:
    return _in_force or LIGHT


def zoom() -> float:
    """How much larger than usual the type is. It is 1 except in a presentation."""
    return _zoom


def large(pixels: float) -> int:
    return round(pixels * _zoom)


def enlarge(part: QWidget, factor: float) -> None:
    """Labels and buttons in `part` follow by style sheet, and dialogs do not. What is painted asks `zoom`."""
    global _zoom
    _zoom = factor
    rules = [
        f"* {{ font-size: {large(_USUAL_TYPE)}px; }}",
        f"QPushButton {{ icon-size: {large(15)}px; }}",
        *(f'*[type_size="{size}"] {{ font-size: {large(size)}px; }}' for size in _TYPE_SIZES),
        f"#popup *, QMenu, QMenu * {{ font-size: {large(11)}px; }}",  # These are long.
    ]
    part.setStyleSheet("\n".join(rules) if factor != 1 else "")


def set_type(widget: QWidget, pixels: int, bold: bool = False) -> None:
    """A size that grows in a presentation."""
    widget.setFont(font(pixels, bold))
    widget.setProperty("type_size", pixels)


@contextmanager
def borrowed(theme: Theme) -> Iterator[None]:
    """For painting something other than the window, which stays as it is."""
    global _in_force, _zoom
    kept, _in_force, _zoom = (_in_force, _zoom), theme, 1.0
    try:
        yield
    finally:
        _in_force, _zoom = kept


def apply(theme: Theme) -> None:
    global _in_force
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if _in_force is None:
        for file in sorted((resources.FOLDER / "fonts").glob("*.otf")):
            QFontDatabase.addApplicationFont(str(file))
        application.setStyle("Fusion")
        application.setFont(font(_USUAL_TYPE))
    if theme is not _in_force:
        _in_force = theme
        application.setPalette(palette_of(theme))
        application.setStyleSheet(_STYLE.format(**vars(theme)))


def palette_of(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.card))
    for roles, value in (
        ((role.WindowText, role.Text, role.ButtonText), theme.text),
        ((role.Base, role.Button), theme.card),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.quiet),
    ):
        for one in roles:
            palette.setColor(one, QColor(value))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(theme.edge))
    return palette


@functools.cache
def font(pixels: int, bold: bool = False, fixed: bool = False) -> QFont:
    chosen = QFont(
        ["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono", "Inter"] if fixed else ["Inter"]
    )
    chosen.setPixelSize(max(1, pixels))
    chosen.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    chosen.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    chosen.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    chosen.setFeature(QFont.Tag("calt"), 0)  # Inter would turn "A*" and "3x3" into other signs.
    return chosen


@functools.cache
def colour(value: str, opacity: float = 1.0) -> QColor:
    made = QColor(value)
    made.setAlphaF(opacity)
    return made
