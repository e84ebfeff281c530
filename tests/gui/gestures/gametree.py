from tests.gui.gestures.tictactoe import make_move

__all__ = ["make_move"]
