"""Saved work: a problem, the moves played on it, the lanes and the step."""
