"""A gettext catalogue for each language: the .po to edit, and the .mo that the program reads."""
