"""Graphs drawn as maps: to walk, to watch a search on, and to edit."""
