import pytest
from PySide6.QtGui import QFontDatabase, QTextLayout
from PySide6.QtWidgets import QDialogButtonBox

from engine.words import language
from gui import theme
from gui.language import apply_language


@pytest.fixture(autouse=True)
def english_afterwards(qapp):
    yield
    apply_language("en")


def test_qt_s_own_buttons_follow_the_language(qtbot):
    said = []
    for code in ("zh_CN", "zh_TW", None):
        apply_language(code)
        qtbot.addWidget(box := QDialogButtonBox(QDialogButtonBox.StandardButton.Save))
        said.append((language(), box.buttons()[0].text()[:4].partition("(")[0]))
    assert said == [("zh_CN", "保存"), ("zh_TW", "儲存"), ("en", "Save")]


def test_characters_take_their_region_s_shapes():
    if not QFontDatabase.hasFamily("Noto Sans CJK TC"):
        pytest.skip("needs Noto Sans CJK")
    theme.apply(theme.current())
    for code, family in (("zh_CN", "Noto Sans CJK SC"), ("zh_TW", "Noto Sans CJK TC")):
        apply_language(code)
        layout = QTextLayout("骨", theme.font(13))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        assert layout.glyphRuns()[0].rawFont().familyName() == family
