"""Checks a heuristic against true costs."""
