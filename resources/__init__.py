"""Examples, fonts, translations and packaging."""

from pathlib import Path

FOLDER = Path(__file__).parent
