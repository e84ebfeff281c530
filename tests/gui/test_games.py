from PySide6.QtWidgets import QApplication

from tests.gui.gestures.tictactoe import make_move


def set_box(user, box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    user.wait()


def test_a_cut_off_is_told_listed_and_stepped_through(launch):
    user = launch("two-ply")
    minimax, alphabeta = user.lanes
    user.press("P", *"......")
    lit = []
    for _ in range(5):
        user.press("F")
        lit += [line.text for line in alphabeta.stage.code.lines if line.part in alphabeta.stage.code.lit]
    assert lit[-1] == "if α ≥ β, prune the other children" and "I and J are pruned" in alphabeta.sentence.text
    assert user.table(alphabeta.tables.closed) == [["7", "C", "[2,4,6]", "2 ≤ α=3", "A"]]
    user.press("End")
    assert [cell.text() for cell in user.window.comparison.cells[2][1:5]] == ["3", "B", "1", "7"]
    assert [line[0] for line in user.table(minimax.tables.open)] == ["A", "B", "E"]
    user.click(alphabeta.tree, alphabeta.tree.centre_of(8))
    assert user.board == "I 4" and "sure of 3 at A" in user.window.board.history.text()


def test_the_engine_answers_and_the_lanes_show_why(launch):
    user = launch("tictactoe")
    set_box(user, user.window.board.opponent.plies, "2 moves ahead")
    make_move(user, 0)
    assert user.board == "X../.O./..." and "played centre, the only move" in user.session.opponent.reason
    for lane in user.lanes:
        assert lane.frame.ending and lane.frame.recording.plan.depth_bound == 2
        assert lane.frame.recording.state(lane.frame.best_paths[0][1]) == user.canvas.state
    user.press("Home", "Space", "End")
    assert user.session.opponent.is_in_lanes
    make_move(user, 4)
    assert user.message == "That square is taken."
    user.click("Undo")
    assert user.board == ".../.../..."
    user.click("Redo")
    for square in (1, 3):
        make_move(user, square)
    assert user.message == "The engine wins."


def test_hints_beat_the_engine_when_it_opens_grundys_game(launch):
    user = launch("grundy")
    set_box(user, user.window.board.opponent.side, "MIN")
    assert user.board == "6 1" and not user.button("Undo").isEnabled()
    while not user.session.play.solved:
        user.click("Hint")
        make_move(user, user.canvas.hinted)
    assert user.message == "You win!"


def test_a_tree_is_edited_and_played(launch):
    user = launch("two-ply")
    user.press("E")
    editor = QApplication.activeModalWidget()
    user.click(editor.surface, editor.surface.figure.places[7])
    user.type(editor.value, "9.5")
    user.click(editor.surface, editor.surface.figure.places[3])
    user.click(user.button("Remove", editor))
    user.click(user.button("Add a child", editor))
    user.click(user.button("Undo", editor))
    user.click(user.button("Best first", editor))
    assert editor.text.toPlainText() == "[[4,6,9.5],[3,8,12]]" and editor.has_unsaved_work
    user.type(editor.text, "[[1,")
    assert not editor.accept_button.isEnabled()
    user.click(user.button("Draw at random", editor))
    assert len(editor.tree.leaves) == 27
    user.type(editor.text, "[[4,6],[3,8]]")
    user.click(editor.accept_button)
    make_move(user, 2)
    assert user.message == "The game ends, with 3 for MAX."


def test_lanes_suit_each_problem_in_turn(launch):
    user = launch("tictactoe", searches=["alphabeta:depth=2,h=open-lines"])
    for name, searches in (("grundy", 1), ("jugs", 3), ("two-ply", 2)):
        user.session.load_example(name)
        user.wait()
        user.press("End")
        assert len(user.lanes) == searches and user.session.race.finished
        assert not user.window.grab().isNull()
