"""Figures, animations and worksheets, drawn by the code that draws the lanes."""
