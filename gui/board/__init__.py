"""The problem's side of the window: play, goal and editing."""
