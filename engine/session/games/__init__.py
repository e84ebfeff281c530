"""Importing this registers how games are searched, framed and played."""

from engine.search.games import pseudocode
from engine.session.games import choice, frames

__all__ = ["choice", "frames", "pseudocode"]
