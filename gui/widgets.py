"""The small parts from which every panel is built."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from engine.words import _
from gui import keys, theme
from gui.icons import icon

STRETCH = None
Part = QWidget | QBoxLayout | None
_Box = TypeVar("_Box", bound=QBoxLayout)


def set_tone(widget: QWidget, tone: str) -> None:
    """Pick one of the theme's styles for a label or button."""
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.updateGeometry()


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return text.replace("&", "&&")


class Label(QLabel):
    """Plain text always, so that a user's names are never read as markup."""

    def __init__(
        self, text: str = "", tone: str = "", size: int = 13, bold: bool = False, wrap: bool = False
    ) -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        theme.set_type(self, size, bold)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)

    def say(self, text: str, tone: str) -> None:
        self.setText(text)
        set_tone(self, tone)


class ShrinkingLabel(Label):
    """Ends in an ellipsis where it has no room."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
            painter.drawText(self.rect(), self.alignment(), text)


class Button(QPushButton):
    """A click leaves the keyboard with the board, so the arrow keys go on working."""

    def __init__(
        self,
        text: str = "",
        on_click: Callable[[], object] | None = None,
        symbol: str = "",
        tone: str = "",
        tip: str = "",
    ) -> None:
        super().__init__(text)
        self._symbol = ""
        self.setProperty("tone", tone)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.set_tip(tip)
        self.set_symbol(symbol)
        if on_click:
            self.clicked.connect(lambda _checked=False: on_click())

    def sizeHint(self) -> QSize:
        """Chinese type asks for a taller line than it needs, which would put a row of lanes out of step."""
        metrics, lines = self.fontMetrics(), self.text().count("\n") + 1
        surplus = metrics.size(0, self.text()).height() - metrics.size(0, "\n".join("X" * lines)).height()
        return super().sizeHint() - QSize(0, max(0, surplus))

    def set_tip(self, tip: str) -> None:
        self.setToolTip(tip)
        self.setText(self.text())

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setAccessibleName(text.replace("&&", "&").rstrip("▾ ") or self.toolTip())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Space belongs to the race, so Enter presses a button."""
        if keys.PRESS.matches(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def set_symbol(self, symbol: str) -> None:
        if symbol != self._symbol:
            self._symbol = symbol
            self._draw_symbol()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_symbol()
        super().changeEvent(event)

    def _draw_symbol(self) -> None:
        if self._symbol:
            colours = theme.current()
            ink = {"primary": colours.on_accent, "flat": colours.quiet}.get(
                self.property("tone"), colours.text
            )
            self.setIcon(icon(self._symbol, ink))
        else:
            self.setIcon(QIcon())


class MenuButton(Button):
    """`fill` builds the menu each time that it opens, so it is never out of date."""

    def __init__(self, text: str, fill: Callable[[QMenu], None], tone: str = "", tip: str = "") -> None:
        super().__init__(tone=tone, tip=tip)
        self.set_label(text)
        menu = QMenu(self)
        self._fill = fill
        menu.aboutToShow.connect(self._refill)
        menu.aboutToHide.connect(self._forget_hover)
        self.setMenu(menu)

    def set_label(self, text: str) -> None:
        self.setText(f"{literal(text)} ▾".strip())

    def _forget_hover(self) -> None:
        """The menu had the mouse, so the button is never told that it has left."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def _refill(self) -> None:
        for submenu in self.menu().findChildren(QMenu):  # Qt's `clear` leaves these.
            submenu.deleteLater()
        self.menu().clear()
        self._fill(self.menu())


def add_choice(menu: QMenu, text: str, choose: Callable[[], object], chosen: bool | None = None) -> QAction:
    action = menu.addAction(literal(text))
    action.setCheckable(chosen is not None)
    action.setChecked(bool(chosen))
    action.triggered.connect(lambda _checked=False: choose())
    return action


def add_heading(menu: QMenu, text: str) -> None:
    menu.addSeparator()
    menu.addAction(literal(text)).setEnabled(False)


class Panel(QFrame):
    """A surface in one of the theme's styles."""

    def __init__(self, style: str = "card", layout: QBoxLayout | None = None) -> None:
        super().__init__()
        self.setObjectName(style)
        if layout:
            self.setLayout(layout)


def row(*parts: Part, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margins)


def column(*parts: Part, gap: int = 6, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margins)


def _filled(box: _Box, parts: tuple[Part, ...], gap: int, margins: tuple[int, int, int, int]) -> _Box:
    box.setSpacing(gap)
    box.setContentsMargins(*margins)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def scrolling(content: QWidget) -> QScrollArea:
    """Without a frame or a background of its own."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(content)
    area.setAccessibleName(_("Scrolling area"))
    for part in (content, area.viewport()):
        part.setAutoFillBackground(False)
    return area


def open_dialog(dialog: QDialog, accepted: Callable[[], object] | None = None) -> None:
    """Without waiting for it, so the race goes on behind."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if accepted:
        dialog.accepted.connect(accepted)
    dialog.open()


def close_popups() -> None:
    while (popup := QApplication.activePopupWidget()) and popup.close():
        pass


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.setEnabled(False)  # Else a button that is held down would still take its click.
    widget.deleteLater()


def empty(layout: QBoxLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            discard(widget)


class ProgressBar(QProgressBar):
    _STEPS = 1000

    def __init__(self) -> None:
        super().__init__(maximum=self._STEPS, textVisible=False)
        self.setAccessibleName(_("Progress"))

    def show_share(self, share: float | None) -> None:
        """None is for work whose length is not known."""
        self.setMaximum(0 if share is None else self._STEPS)
        self.setValue(round((share or 0) * self._STEPS))
