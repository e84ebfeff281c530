from tests.gui.gestures.hanoi import make_move

__all__ = ["make_move"]
