"""Finding a way across a grid of walls and terrain."""
