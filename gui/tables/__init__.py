"""The OPEN and CLOSED tables."""
