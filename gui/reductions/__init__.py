"""Importing this registers how a lane shows an AND/OR search."""
