"""The window that checks a heuristic."""
