"""Importing this registers how games are searched, framed and played."""
