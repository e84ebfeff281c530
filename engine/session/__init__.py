"""What a person does: playing, racing searches, moving through time."""

from engine.session import games, reductions

__all__ = ["games", "reductions"]
