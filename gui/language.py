"""Puts a language in force: our words, Qt's own, and the typeface for Chinese characters."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator
from PySide6.QtGui import QFont

from engine.words import language, system_language, use_language

# One character has different shapes from region to region, and left alone a system may pick the Japanese.
_TYPEFACES = {
    "zh_CN": ["PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "Source Han Sans SC", "Noto Sans SC"],
    "zh_TW": [
        "PingFang TC",
        "Microsoft JhengHei UI",
        "Noto Sans CJK TC",
        "Source Han Sans TC",
        "Noto Sans TC",
    ],
}


def apply_language(code: str | None) -> None:
    """None follows the system. Call it once the application exists; widgets made earlier keep their words."""
    use_language(code or system_language())
    _translate_qt(language())
    _choose_typefaces(language())


def _translate_qt(code: str) -> None:
    """The standard buttons, file dialogs and the menus of text fields."""
    application = QCoreApplication.instance()
    assert application
    translator = application.findChild(QTranslator, "qtbase")
    if translator is None:
        translator = QTranslator(application)
        translator.setObjectName("qtbase")
    application.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != "en" and translator.load(f"qtbase_{code}", folder):
        application.installTranslator(translator)


def _choose_typefaces(code: str) -> None:
    """Qt looks in a family's substitutes for the characters that it lacks."""
    wanted = [family.lower() for family in _TYPEFACES.get(code, [])]
    if QFont.substitutes("Inter") != wanted:
        QFont.removeSubstitutions("Inter")
        QFont.insertSubstitutions("Inter", wanted)
        QFont.cleanup()  # Forgets the typefaces that Qt has already chosen.
