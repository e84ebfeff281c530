"""The window: thin views of an engine session."""
