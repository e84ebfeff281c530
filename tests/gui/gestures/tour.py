from tests.gui.gestures.graph import make_move

__all__ = ["make_move"]
