from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from engine.formats.problems import read_file
from gui.productions.rule_list import Row
from tests.gui.gestures import blocks, rewrite


def play_to_the_goal(user, make_move):
    for action in user.session.advice.actions:
        make_move(user, action)
    assert user.message == "Solved, and in the fewest moves possible!"


def test_pointing_shows_the_match_and_a_click_makes_it(launch):
    user = launch("rewrite")
    rules = user.canvas.rule_list
    QTest.mouseMove(rules.viewport(), rewrite.scroll_to(rules, Row(1)).toPoint())
    assert user.canvas.shown_match == (3, 6, "ABCBBC", {"$1": "ABC", "$2": "C"})
    user.click(rules.viewport(), rewrite.scroll_to(rules, Row(0)))
    assert user.message == "R1 has no match that changes the database."
    rewrite.make_move(user, rules.actions_of[2][-1])
    assert user.board == "ABCBABCC"
    user.press("Ctrl+Z")
    play_to_the_goal(user, rewrite.make_move)


def test_algebra_by_keys_and_hints(launch):
    user = launch("algebra")
    user.press("Down", "Down", "Right")
    assert user.board == "÷+×BA×CD×BC"
    user.click("Hint")
    assert user.canvas.rule_list.current.action == user.session.advice.actions[0]
    play_to_the_goal(user, rewrite.make_move)


def test_written_rules_are_saved_or_asked_about(launch, tmp_path):
    user = launch("rewrite")
    user.click("Edit")
    editor = QApplication.activeModalWidget()
    user.type(editor.fields["rules"], "$1B$2 -> $3")
    assert editor.error.text().startswith("Rules, line 1: The variable $3")
    user.type(editor.fields["rules"], "ABC$1 -> ABC")
    user.click(editor.accept_button)
    user.refocus()
    assert user.message == "1 move from the goal."
    user.window.close()
    question = QApplication.activeModalWidget()
    user.click(question.button(QMessageBox.StandardButton.Cancel))
    user.choose(user.window.top_bar.problems, "Save the rules")
    dialog = QApplication.activeModalWidget()
    dialog.selectFile(str(tmp_path / "mine"))
    user.type(dialog.focusWidget(), str(tmp_path / "mine"))
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    assert read_file(tmp_path / "mine.rules") == [user.session.problem]
    assert user.window.close()


def test_a_partial_goal_is_played_and_edited(launch):
    user = launch("A C/B/D", goal="* B A *")
    assert user.button("Partial")
    play_to_the_goal(user, blocks.make_move)
    user.click("Edit")
    editor = QApplication.activeModalWidget()
    assert (editor.goal.field.text(), editor.partial.isChecked()) == ("* B A *", True)
    canvas = editor.goal.canvas
    user.drag(canvas, canvas.places[2].center(), canvas.places[0].center())
    assert editor.goal.field.text() == "* B A C *"
    user.click(editor.partial)
    assert editor.goal.field.text() == "B A C/D"
    user.type(editor.goal.field, "on(A, B), clear(B)")
    user.click(editor.accept_button)
    assert "ON(A, B) and CLEAR(B)" in user.session.problem.obstacle()
    assert user.session.advice.least is None
