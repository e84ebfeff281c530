"""Problems and heuristics in Python of the user's own."""
