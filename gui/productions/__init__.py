"""The board of a production system, and its file."""
