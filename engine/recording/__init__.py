"""Questions asked of a recorded search."""
