"""The kinds of problem: their rules, heuristics and text forms."""
