"""Importing this registers how a lane shows a game search."""
