"""The window in which a person is the algorithm."""
