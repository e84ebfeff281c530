"""Searches as files: tables of steps, DOT, and what the figures show."""
