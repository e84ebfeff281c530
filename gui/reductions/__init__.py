"""The views of AND/OR graphs. Importing this registers their tables and figures."""

from gui.reductions import tables

__all__ = ["tables"]
