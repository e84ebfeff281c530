"""Importing this registers how AND/OR graphs are searched, framed and played."""

from engine.recording.reductions import story
from engine.session.reductions import frames, play

__all__ = ["frames", "play", "story"]
