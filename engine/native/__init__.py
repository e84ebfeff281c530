"""Turns the engine's plain Python functions into machine code."""
