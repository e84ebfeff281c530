"""Grids: how they are drawn, searched in a lane and edited."""
