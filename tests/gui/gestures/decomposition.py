from tests.gui.gestures.andor import make_move

__all__ = ["make_move"]
