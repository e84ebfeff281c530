from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from engine.problems.own.textbook import Source, TextbookProblem
from gui import theme
from gui.board.editor import Editor
from resources.examples import missionaries


def centre(canvas, piece):
    return canvas.places[canvas.problem.names.index(piece) if isinstance(piece, str) else piece].center()


def test_a_click_slides_a_tile_and_a_far_one_pushes_the_column(launch):
    user = launch()
    user.click(user.canvas, centre(user.canvas, 8))
    assert (user.board, user.session.play.moves) == ("2 0 3/1 8 4/7 6 5", 2)
    user.click(user.canvas, centre(user.canvas, 7))
    assert user.message == "7 cannot slide: it is not in line with the blank."


def test_a_drag_carries_a_row_and_a_short_one_springs_back(launch):
    user = launch("1 2 3/4 5 6/0 7 8")
    start = centre(user.canvas, 8)
    user.drag(user.canvas, start, start - QPointF(8, 0))
    assert user.session.play.moves == 0
    user.drag(user.canvas, start, start - QPointF(60, 0))
    assert user.board == "1 2 3/4 5 6/7 8 0"


def test_arrow_keys_solve_it_and_bring_a_reward(launch):
    user = launch()
    user.press("Down", "Down", "Right", "Up", "Left")
    assert user.message == "Solved, and in the fewest moves possible!"
    assert user.window.board.confetti.isVisible()


def test_arrow_keys_can_move_the_blank(launch):
    user = launch()
    user.choose("Settings", "The blank")
    user.press("Up")
    assert user.board == "2 8 3/1 0 4/7 6 5"


def test_undo_redo_and_restart(launch):
    user = launch()
    user.press("Down", "Down", "Ctrl+Z")
    assert user.board == "2 8 3/1 0 4/7 6 5"
    user.click("Redo")
    assert user.board == "2 0 3/1 8 4/7 6 5"
    user.click("Restart")
    assert (user.board, user.message) == ("2 8 3/1 6 4/7 0 5", "5 moves from the goal.")


def test_a_hint_points_and_then_moves(launch):
    user = launch("sussman")
    user.click("Hint")
    assert user.message.startswith("Put C on the table.")
    user.click("Hint")
    assert (user.board, user.message) == ("A/B/C", "2 moves from the goal. That helped.")


def test_blocks_are_dragged_and_an_illegal_move_says_why(launch):
    user = launch("three-blocks")
    canvas = user.canvas
    user.drag(canvas, centre(canvas, "B"), centre(canvas, "C"))
    assert user.message == "B cannot move, because A is on top of it."
    user.drag(canvas, centre(canvas, "C"), centre(canvas, "B"))
    assert user.message == "C cannot go on B, because A is already on it."
    user.drag(canvas, centre(canvas, "A"), QPointF(canvas.width() - 30, canvas.height() - 30))
    assert user.board == "A/B/C"
    user.drag(canvas, centre(canvas, "B"), centre(canvas, "C") - QPointF(0, 60))
    user.click(canvas, centre(canvas, "A"))
    user.click(canvas, centre(canvas, "B"))
    assert (user.board, user.session.play.solved) == ("C B A", True)


def test_26_blocks_stay_large_enough_to_grab(launch):
    for separator in "/ ":
        canvas = launch(separator.join("ABCDEFGHIJKLMNOPQRSTUVWXYZ"), searches=["bfs"], limit=0).canvas
        assert all(rect.width() >= 24 and rect.height() >= 11 for rect in canvas.places.values())
        assert all(canvas.rect().contains(rect.toRect()) for rect in canvas.places.values())


def test_a_python_problem_is_played_by_its_buttons(launch):
    user = launch()
    user.session.load(TextbookProblem((3, 3, 1), Source(missionaries.problem), "river"))
    user.wait()
    user.click("CC")
    assert (user.board, user.message) == ("(3, 1, 0)", "10 moves from the goal. That helped.")


def test_shuffle_to_a_distance(launch):
    user = launch()
    user.choose("▾", "12 moves")
    assert user.message == "12 moves from the goal."
    assert user.lanes[1].subtitle.text() == "depth ≤ 12"


def test_an_unsolvable_board_offers_its_repairs(launch):
    user = launch("283164705")
    assert user.lanes[0].status.text() == "no solution"
    assert user.button("Swap")
    user.click("Use the spiral goal")
    assert user.message == "5 moves from the goal."


def test_the_editor_refuses_bad_text_beside_the_field(launch):
    user = launch()
    user.click("Edit")
    editor = user.window.findChild(Editor)
    user.type(editor.start.field, "1 2 3/4 5 5/7 8 0")
    assert "more than once" in editor.start.error.text()
    assert not editor.accept_button.isEnabled()
    user.type(editor.start.field, "4 5 0/1 2 3")
    user.type(editor.goal.field, "blank last")
    assert user.board == "2 8 3/1 6 4/7 0 5"
    user.click(editor.accept_button)
    assert (user.board, user.message) == ("4 5 0/1 2 3", "21 moves from the goal.")


def test_the_editor_swaps_by_dragging(launch):
    user = launch()
    user.press("E")
    editor = user.window.findChild(Editor)
    user.drag(editor.goal.canvas, centre(editor.goal.canvas, 1), centre(editor.goal.canvas, 5))
    assert editor.goal.field.text() == "5 2 3/8 0 4/7 6 1"
    user.click(user.button("Swap", editor))
    user.click(editor.accept_button)
    assert user.session.problem.goal_text == "5 2 3/8 0 4/7 6 1"
    assert user.session.problem.obstacle() is None


def test_the_editor_lifts_a_block_from_under_others(launch):
    user = launch("three-blocks")
    user.press("E")
    start = user.window.findChild(Editor).start
    user.drag(start.canvas, centre(start.canvas, "B"), centre(start.canvas, "C"))
    assert start.field.text() == "A/C B"


def test_paste_and_open(launch, tmp_path):
    user = launch()
    QApplication.clipboard().setText("1 2 3\n8 4 0\n7 6 5")
    user.press("Ctrl+V")
    assert user.message == "1 move from the goal."
    (tmp_path / "bad.txt").write_text("1 2\n3 3")
    user.window.files.open_file(tmp_path / "bad.txt")
    user.wait()
    assert "bad.txt, line 2" in user.window.message.text.text()
    assert user.board == "1 2 3/8 4 0/7 6 5"


def test_the_three_puzzles_are_one_click_apart_and_keep_their_boards(launch):
    user = launch()
    user.press("Down")
    user.click("Blocks")
    assert user.board == "B A/C"
    user.click("8-puzzle")
    assert user.board == "2 8 3/1 0 4/7 6 5"


def test_dark_appearance(launch):
    user = launch()
    user.choose("Settings", "Dark")
    assert user.lanes[0].tree.grab().toImage().pixelColor(5, 200).name() == theme.DARK.card


def test_typing_a_start_keeps_a_custom_goal(launch):
    user = launch("283164705", goal="281043765")
    user.press("E")
    editor = user.window.findChild(Editor)
    user.type(editor.start.field, "123048765")
    assert editor.goal.field.text() == "2 8 1/0 4 3/7 6 5"


def test_the_coach_judges_moves_and_can_finish(launch):
    user = launch()
    user.press("Right")
    assert user.message == "6 moves from the goal. That was a detour."
    user.press("Left")
    assert user.message == "5 moves from the goal. That helped."
    user.choose(user.window.board.play_bar.more_help, "Show the moves left")
    assert user.message == ""
    user.choose(user.window.board.play_bar.more_help, "Finish for me")
    assert user.message == "Solved! The shortest way takes 5."
