"""Importing this registers how AND/OR graphs are searched, framed and played."""
