"""Searches of AND/OR graphs."""
