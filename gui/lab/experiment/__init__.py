"""The window of experiments."""
