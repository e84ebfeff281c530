"""The blocks world."""
