"""The file that keeps a person's rules."""

from engine.formats.productions import productions_text
from engine.words import N_
from gui.saving import FileFormat

RULES = FileFormat(N_("Save the rules…"), N_("Production rules (*.rules *.txt)"), "rules", productions_text)
