from tests.gui.gestures.rewrite import make_move

__all__ = ["make_move"]
