"""How each kind of problem is drawn and played."""
