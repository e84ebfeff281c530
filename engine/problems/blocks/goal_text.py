"""Reads and writes goals: towers with * at their open ends, or facts such as ON(A, B)."""

import itertools
import re
from collections.abc import Sequence

from engine.problems.blocks.goals import NOTHING, Fact, Goal, towers_of
from engine.problems.blocks.text import ANYTHING, FACT_START, read_towers, towers_text
from engine.problems.keyboards import plain
from engine.problems.lines import MAX_LINE
from engine.words import InputError, _, quoted

ON, ON_TABLE, CLEAR, HAND_EMPTY = "on", "ontable", "clear", "handempty"
_SPELLINGS = {
    ON: "on ontop ontopof",
    ON_TABLE: "ontable onthetable onfloor onground",
    CLEAR: "clear isclear cleartop",
    HAND_EMPTY: "handempty armempty emptyhand emptyarm gripperempty handfree armfree",
}
_PREDICATES = {word: predicate for predicate, words in _SPELLINGS.items() for word in words.split()}
_TABLE_NAMES = ("table", "floor")
_FACT = re.compile(r"(?:(?<![\w-])([\w-]++)\s*+\(|\(\s*([\w-]++))([^()]*)\)")
_BETWEEN_FACTS = re.compile(r"(?i)\b(and|hand-?empty|arm-?empty)\b|[\s(),;&∧^.\"]")


def predicate_named(word: str) -> str | None:
    return _PREDICATES.get(re.sub("[-_]", "", word.casefold()))


class Vocabulary:
    """The blocks' names, in any letter case, and the table's."""

    def __init__(self, names: Sequence[str], table_names: Sequence[str] = ()) -> None:
        self.names, self.table = names, len(names)
        self._numbers = dict.fromkeys(map(str.casefold, (*_TABLE_NAMES, *table_names)), self.table)
        self._numbers |= {name.casefold(): block for block, name in enumerate(names)}

    def number(self, name: str) -> int:
        if name.casefold() not in self._numbers:
            raise InputError(_("There is no block {name} in this problem.").format(name=quoted(name)))
        return self._numbers[name.casefold()]

    def fact(self, word: str, names: Sequence[str]) -> Fact | None:
        """None for what always holds between moves: the hand is empty, and the table has room."""
        predicate = predicate_named(word)
        if predicate is None:
            message = _("{name} is no fact of the blocks world, which has on, ontable, clear and handempty.")
            raise InputError(message.format(name=quoted(word)))
        if predicate == HAND_EMPTY:
            return None
        if len(names) != 1 + (predicate == ON):
            message = _("{name} takes two names.") if predicate == ON else _("{name} takes one name.")
            raise InputError(message.format(name=quoted(word)))
        first, *others = map(self.number, names)
        if predicate == CLEAR:
            return None if first == self.table else Fact(NOTHING, first)
        if first == self.table:
            raise InputError(_("The table cannot stand on anything."))
        return Fact(first, others[0] if others else self.table)

    def fact_text(self, fact: Fact) -> str:
        if fact.upper == NOTHING:
            return f"CLEAR({self.names[fact.lower]})"
        if fact.lower == self.table:
            return f"ONTABLE({self.names[fact.upper]})"
        return f"ON({self.names[fact.upper]}, {self.names[fact.lower]})"

    def goal_text(self, goal: Goal) -> str:
        loose, coverable, clashing = goal.leeway
        if clashing:
            return ", ".join(map(self.fact_text, [*goal.facts, *clashing]))
        towers = [
            [ANYTHING] * (tower[0] in loose)
            + [self.names[block] for block in tower]
            + [ANYTHING] * (tower[-1] in coverable)
            for tower in towers_of(goal.supports)
        ]
        stated = [tower for tower in towers if tower[::2] != [ANYTHING] * 2 or len(tower) != 3]
        if len(stated) < len(towers) and not any(ANYTHING in tower for tower in stated):
            stated.append([ANYTHING])
        return towers_text(stated)

    def read_goal(self, text: str) -> Goal:
        if len(text) > MAX_LINE:
            raise InputError(_("The goal is longer than {most:,} letters.").format(most=MAX_LINE))
        if FACT_START.search(text := plain(text)):
            return Goal.of(self.table, self._read_facts(text))
        return self.goal_of(read_towers(text, is_goal=True))

    def goal_of(self, towers: Sequence[Sequence[str]]) -> Goal:
        """Blocks may be left out only where a * shows that the goal is meant to be partial."""
        named = {name.casefold(): name for tower in towers for name in tower}
        known = {name.casefold(): name for name in self.names}
        if strangers := [name for key, name in named.items() if key not in known and key != ANYTHING]:
            message = _("The goal names block {name}, which is not in the start.")
            raise InputError(message.format(name=strangers[0]))
        if ANYTHING not in named and (absent := [name for key, name in known.items() if key not in named]):
            message = _("The goal leaves out block {name}; end it with /* if the others may be anywhere.")
            raise InputError(message.format(name=absent[0]))
        facts = []
        for tower in towers:
            column = [None if name == ANYTHING else self.number(name) for name in tower]
            for lower, upper in itertools.pairwise([self.table, *column, NOTHING]):
                if lower is not None and upper is not None:
                    facts.append(Fact(upper, lower))
        return Goal.of(self.table, facts)

    def _read_facts(self, text: str) -> list[Fact]:
        if stray := _BETWEEN_FACTS.sub(" ", _FACT.sub(" ", text := _unjoined(text))).split():
            raise InputError(_("{text} is not a fact such as ON(A, B).").format(text=quoted(stray[0])))
        facts = (
            self.fact(outside or inside, names.replace(",", " ").split())
            for outside, inside, names in _FACT.findall(text)
        )
        return [fact for fact in facts if fact]


def _unjoined(text: str) -> str:
    """An "and" before a bracket would read as a predicate."""
    return re.sub(r"(?i)\band\b(?=\s*\()", " ", text)
