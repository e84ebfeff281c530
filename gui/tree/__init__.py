"""The live search tree."""
