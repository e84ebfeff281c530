import ast
import os
import plistlib
import string
import subprocess
import sys
import threading
from collections import Counter

import pytest

from engine import system_language, words
from engine.words import _, columns, in_english, ngettext, padded, pgettext, use_language, wrapped
from resources.translations import update

HOW = "Run python -m resources.translations.update, and translate what it leaves empty."
each_language = pytest.mark.parametrize("code", update.TRANSLATED)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


@pytest.fixture(scope="module")
def sources():
    return update.extracted()


def pairs(code):
    """Each English text, in the plural where it has one, with its translation."""
    for message in update.read(code):
        if message.id:
            yield (
                (message.id[-1], message.string[-1]) if message.pluralizable else (message.id, message.string)
            )


@each_language
def test_no_message_is_missing_fuzzy_or_obsolete(code, sources):
    catalogue = update.read(code)
    translated = {(one.id, one.context) for one in catalogue if one.id and update.is_translated(one)}
    assert translated == set(sources), HOW
    assert not catalogue.obsolete


@each_language
def test_the_compiled_catalogue_is_that_of_the_text(code, sources):
    assert (words.CATALOGUES / f"{code}.mo").read_bytes() == update.as_mo(update.updated(code, sources)), HOW


@each_language
def test_placeholders_match(code):
    def fields(text):
        found = Counter(part[1:] for part in string.Formatter().parse(text) if part[1] is not None)
        return {field: 1 if field[0] else count for field, count in found.items()}

    assert [pair for pair in pairs(code) if fields(pair[0]) != fields(pair[1])] == []


@each_language
def test_file_filters_keep_the_brackets_that_qt_reads(code):
    filters = [pair for pair in pairs(code) if " (*." in pair[0]]
    assert filters
    assert all(theirs.endswith(ours[ours.index(" (*.") :]) for ours, theirs in filters)


def test_each_script_keeps_to_its_own_characters():
    simplified, traditional = "结点数图这个为发开关间问题优价节", "結點數圖這個為發開關間問題優價節"
    for code, foreign in (("zh_CN", traditional), ("zh_TW", simplified)):
        assert [text for _english, text in pairs(code) if set(text) & set(foreign)] == []


def translated_at_import(node):
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext", "pgettext", "listed"):
        yield node.lineno
    is_function = isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in (
        [node.args, *getattr(node, "decorator_list", [])] if is_function else ast.iter_child_nodes(node)
    ):
        yield from translated_at_import(child)


def test_nothing_is_translated_at_import():
    sample = "A = _('a')\nclass B:\n    def f(self, x=_('b')):\n        return _('c')\n"
    assert list(translated_at_import(ast.parse(sample))) == [1, 3]
    found = [
        f"{path}:{line}"
        for path in update.source_files()
        for line in translated_at_import(ast.parse(path.read_bytes()))
    ]
    assert found == [], "Mark it with N_, and translate it where it is shown."


def test_words_follow_the_choice_at_once():
    said = []
    for code in ("zh_CN", "zh_TW", "en", "tlh"):
        use_language(code)
        said.append((_("Breadth-first"), ngettext("{count:,} move", "{count:,} moves", 1), _("")))
    english = ("Breadth-first", "{count:,} move", "")
    assert said == [
        ("宽度优先搜索", "{count:,} 步", ""),
        ("寬度優先搜索", "{count:,} 步", ""),
        english,
        english,
    ]


def test_one_english_word_may_have_two_translations():
    use_language("zh_CN")
    assert (_("Step"), pgettext("column", "Step")) == ("单步", "步骤")


def test_english_is_borrowed_for_one_thread_only():
    use_language("zh_TW")
    said = []
    with in_english():
        other = threading.Thread(target=lambda: said.append(_("OPEN")))
        other.start()
        other.join()
        said.append(_("OPEN"))
    assert [*said, _("OPEN")] == ["OPEN 表", "OPEN", "OPEN 表"]


@pytest.mark.parametrize(
    ("tags", "code"),
    [
        *(
            ([tag], "zh_CN")
            for tag in ("zh", "zh_CN.UTF-8", "zh_SG", "zh-Hans-HK", "zh_CHS", "zh_CN.GB18030")
        ),
        *(
            ([tag], "zh_TW")
            for tag in ("zh_TW.Big5", "zh_HK", "zh-MO", "zh-Hant", "zh-Hant-CN", "yue-Hant-HK")
        ),
        *(([tag], "en") for tag in ("", "C.UTF-8", "en_HK", "fr_FR", "zu_ZA")),
        (["ja", "zh-Hant-TW", "en"], "zh_TW"),
        (["en-GB", "zh-Hans-CN"], "en"),
    ],
)
def test_the_first_language_that_we_speak_is_taken(tags, code):
    assert system_language.best_match(tags) == code


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "zh_HK.UTF-8"}, "zh_TW"),
        ({"LANG": "zh_CN.UTF-8", "LC_MESSAGES": "en_US.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "fr:zh_CN:en"}, "zh_CN"),
        ({"LC_ALL": "C", "LANG": "zh_CN.UTF-8", "LANGUAGE": "zh_CN"}, "en"),
    ],
)
def test_linux_is_asked_as_gettext_asks(monkeypatch, variables, code):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", variables)
    assert system_language.best_match(system_language.preferred_tags()) == code


def test_macos_is_asked_through_its_preferences(monkeypatch, tmp_path):
    file = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hant-HK", "en"]}, fmt=plistlib.FMT_BINARY))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    assert system_language.preferred_tags() == ["zh-Hant-HK", "en"]


def test_chinese_takes_two_columns():
    assert (padded("解 A", 6), padded("解 A", 6, right=True)) == ("解 A  ", "  解 A")
    text = "取出最早加入的结点。它就是目标、代价最小。"
    for width in range(7, 45):
        lines = wrapped(text, width)
        assert "".join(lines) == text
        assert all(columns(line) <= width and line[0] not in "。、" for line in lines)
    assert wrapped("one two three", 7) == ["one two", "three"]


def printed(code, *arguments):
    """By a child process, which inherits the language."""
    use_language(code)
    command = [sys.executable, "-X", "utf8", "-c", "import main; main.main()", *arguments]
    return subprocess.run(command, cwd=update.ROOT, capture_output=True, encoding="utf-8", check=True).stdout


def test_the_command_line_speaks_chinese_in_straight_columns():
    table = printed("zh_TW", "solve", "highway", "-s", "bfs", "-s", "astar").splitlines()[2:5]
    assert table[0].split()[:3] == ["搜索", "結果", "代價"]
    assert len({columns(line) for line in table}) == 1


def test_what_programs_read_is_the_same_in_every_language(tmp_path):
    assert '"goal": "every city once' in printed("zh_CN", "solve", "salesman", "-s", "bfs", "--json")
    printed("zh_CN", "export", "highway", "-s", "astar", "-o", str(tmp_path / "steps.csv"))
    table = (tmp_path / "steps.csv").read_text("utf-8-sig")
    assert table.startswith("Search,Step,")
    assert columns(table) == len(table)


def test_no_message_hides_in_an_f_string():
    """Before Python 3.12, the extractor cannot see into one."""
    for path in update.source_files():
        strings = (one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.JoinedStr))
        for call in (one for text in strings for one in ast.walk(text) if isinstance(one, ast.Call)):
            is_message = getattr(call.func, "id", "") in ("_", "N_", "ngettext")
            assert not (is_message and isinstance(call.args[0], ast.Constant)), (path, call.lineno)
