"""Explicit weighted graphs."""
