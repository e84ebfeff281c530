"""Example problems that are files of their own."""
