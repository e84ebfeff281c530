"""Examples, fonts, translations and packaging."""

from pathlib import Path

VERSION = "0.1.0"
FOLDER = Path(__file__).parent
