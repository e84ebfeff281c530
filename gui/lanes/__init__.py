"""The searches side by side."""
