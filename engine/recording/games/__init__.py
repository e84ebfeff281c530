"""Questions about a step of a game search."""
