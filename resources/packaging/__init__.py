"""Set-up and the double-click app."""
