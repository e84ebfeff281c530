"""The search loop, the structures that it uses and the named searches built on it."""
