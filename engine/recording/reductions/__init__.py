"""Questions about a step of a search of an AND/OR graph."""
