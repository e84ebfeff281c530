"""Checking a heuristic, experiments, practice and exports."""
