"""The small puzzles of a first course, in plain Python."""
