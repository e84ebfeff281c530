"""Reads blocks worlds from PDDL problem files, and says what stands in the way of any other PDDL."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.problems.blocks.goal_text import CLEAR, HAND_EMPTY, Vocabulary, predicate_named
from engine.problems.blocks.goals import Fact, Goal, Stacking
from engine.problems.blocks.text import MAX_BLOCKS, claim_name
from engine.problems.blocks.world import BlocksWorld
from engine.problems.lines import LineError, check_problem_count, line_at, on_line
from engine.words import _, listed, name_order, quoted

_MOST_TOKENS = 20_000  # Of one problem: many times what the most blocks need.
_OPENING = re.compile(r"(?im)^[ \t\"]*\(\s*define\s*[(;]")
_TOKEN = re.compile(r'\n|(?:;|```|#).*|[()]|[^\s();,"]+')
_SECTIONS = (":domain", ":objects", ":init", ":goal")
_REMARKS = (":requirements", ":length")  # They do not change the problem.
_BLOCK_TYPES = ("block", "blocks", "cube", "object")
_HAND_TYPES = ("hand", "arm", "robot", "gripper", "agent")
_FEATURES = (
    *("not", "or", "imply", "forall", "exists", "when", "preference", "either"),
    *("oneof", "unknown", "probabilistic", "=", "<", ">", "<=", ">="),
)


class _Form(NamedTuple):
    """A word, or a bracket with its parts."""

    line: int
    word: str
    parts: list["_Form"]

    @property
    def head(self) -> str:
        return self.parts[0].word.casefold() if self.parts else ""

    @property
    def rest(self) -> list["_Form"]:
        return self.parts[1:]


def is_pddl(text: str) -> bool:
    return bool(_OPENING.search(text, 0, 200_000))


def read_pddl(text: str) -> list[BlocksWorld]:
    """What stands above the first definition is a title, and a domain beside problems is passed over."""
    opening = _OPENING.search(text)
    worlds, domain_line = list[BlocksWorld](), 1
    for form in _forms(text, opening.start() if opening else 0):
        defined = form.rest[0].head if form.head == "define" and form.rest else ""
        if defined == "problem":
            check_problem_count(len(worlds) + 1)
            worlds.append(_world(form))
        elif defined == "domain":
            domain_line = form.line
        else:
            message = _("{text} stands outside the problem; look for a closing bracket too many above it.")
            raise LineError(message.format(text=quoted(form.word or form.head)), form.line)
    if not worlds:
        message = _("This is a PDDL domain file; open a blocks problem file, which has :init and :goal.")
        raise LineError(message, domain_line)
    return worlds


def _forms(text: str, begin: int) -> Iterator[_Form]:
    line, count = line_at(text, begin), 0
    unclosed: list[_Form] = []
    for match in _TOKEN.finditer(text, begin):
        token = match[0]
        if token[0] in "\n;#`":
            line += token == "\n"
            continue
        if (count := count + 1) > _MOST_TOKENS:
            message = _("This problem is too large: a blocks world has at most {blocks} blocks.")
            raise LineError(message.format(blocks=MAX_BLOCKS), line)
        if token == "(":
            unclosed.append(_Form(line, "", []))
            continue
        if token == ")" and not unclosed:
            raise LineError(_("This closing bracket has no opening one."), line)
        form = unclosed.pop() if token == ")" else _Form(line, token, [])
        if unclosed:
            unclosed[-1].parts.append(form)
        else:
            count = 0
            yield form
    if unclosed:
        raise LineError(_("A bracket that opens here is never closed."), _left_open(unclosed[-1]).line)


def _left_open(form: _Form) -> _Form:
    """A section that has swallowed the next one is where the bracket is missing."""
    swallowing = (part for part in form.parts if any(inner.head.startswith(":") for inner in part.parts))
    return next(swallowing, form)


def _world(problem: _Form) -> BlocksWorld:
    sections = _sections(problem)
    initial, wanted = _facts(sections[":init"]), _facts(sections[":goal"])
    for form in (*initial, *wanted):
        _check_predicate(form, sections.get(":domain"))
    blocks, tables = _objects(sections.get(":objects"), initial)
    if not blocks:
        raise LineError(_("This problem has no blocks."), problem.line)
    names = tuple(sorted((block.word for block in blocks), key=name_order))
    words = Vocabulary(names, tables)
    start = Stacking(len(names))
    for form, fact in _meanings(initial, words):
        if (others := start.against(fact)) is not None:
            facts = listed([words.fact_text(one) for one in (*others, fact)])
            raise LineError(
                _("The start is impossible: no towers have {facts}.").format(facts=facts), form.line
            )
        start.add(fact)
    for block in blocks:
        if words.number(block.word) not in start.under:
            message = _("The start does not say what block {name} stands on.")
            raise LineError(message.format(name=block.word), sections[":init"].line)
    goal = Goal.of(len(names), (fact for _form, fact in _meanings(wanted, words)))
    return BlocksWorld(start.supports, goal.supports, names, goal.leeway)


def _sections(problem: _Form) -> dict[str, _Form]:
    sections: dict[str, _Form] = {}
    for form in problem.rest[1:]:
        if form.head in sections:
            raise LineError(_("The problem has {name} twice.").format(name=form.head), form.line)
        if form.head in _SECTIONS:
            sections[form.head] = form
        elif not form.head.startswith(":"):
            message = _("{text} stands outside :objects, :init and :goal.")
            raise LineError(message.format(text=quoted(form.word or form.head)), form.line)
        elif form.head not in _REMARKS:
            raise _unsupported(form)
    for name in (":init", ":goal"):
        if name not in sections:
            raise LineError(_("The problem has no {name}.").format(name=name), problem.line)
    return sections


def _unsupported(form: _Form) -> LineError:
    message = _("PDDL's {name} is not supported: a blocks problem has plain facts, and each move costs 1.")
    return LineError(message.format(name=quoted(form.head)), form.line)


def _facts(section: _Form) -> list[_Form]:
    facts, waiting = [], section.rest[::-1]
    while waiting:
        form = waiting.pop()
        if form.head == "and":
            waiting += form.rest[::-1]
        elif form.word:
            message = _("{text} is not a fact such as (on a b).")
            raise LineError(message.format(text=quoted(form.word)), form.line)
        elif form.parts:
            facts.append(form)
    return facts


def _is_typing(form: _Form) -> bool:
    return form.head in (*_BLOCK_TYPES, *_HAND_TYPES, "table") and len(form.rest) == 1


def _check_predicate(form: _Form, domain: _Form | None) -> None:
    if form.head in _FEATURES:
        raise _unsupported(form)
    if form.head == "holding":
        message = _("“holding” is not supported: a move here takes a block up and puts it down again.")
    elif not (predicate_named(form.head) or _is_typing(form)):
        message = _("The domain {domain} is not the blocks world: blocks have no {name}.")
        if not (domain and domain.rest) or re.search("(?i)block|^bw", domain.rest[0].word):
            message = _("{name} is not supported: blocks have only on, ontable, clear and handempty.")
    elif not all(part.word for part in form.parts):
        message = _("{name} takes names, not brackets; look for a missing closing bracket.")
    else:
        return
    named = domain.rest[0].word if domain and domain.rest else ""
    raise LineError(message.format(name=quoted(form.head), domain=quoted(named)), form.line)


def _objects(section: _Form | None, initial: list[_Form]) -> tuple[list[_Form], list[str]]:
    """The blocks, and the table's name if it has one. Without :objects, those of the start."""
    types = {form.rest[0].word.casefold(): form.head for form in initial if _is_typing(form)}
    hands = (form for form in initial if predicate_named(form.head) == HAND_EMPTY)
    types |= {hand.word.casefold(): "hand" for form in hands for hand in form.rest}
    if section:
        objects = list(_typed(section))
    else:
        mentioned = {name.word.casefold(): name for form in initial[::-1] for name in form.rest}
        objects = [(name, "object") for name in mentioned.values()]
    placed = {
        form.rest[0].word.casefold()
        for form in initial
        if form.rest and predicate_named(form.head) not in (None, CLEAR, HAND_EMPTY)
    }
    blocks, tables, seen = [], [], set[str]()
    for name, declared in objects:
        key = name.word.casefold()
        kind = types.get(key, declared)
        if "table" in (key, kind) or (key == "floor" and key not in placed):
            tables.append(name.word)
            if len(tables) > 1:
                raise LineError(_("The blocks world has only one table."), name.line)
        elif kind not in _HAND_TYPES:
            with on_line(name.line):
                claim_name(name.word, seen)
            blocks.append(name)
    return blocks, tables


def _typed(section: _Form) -> Iterator[tuple[_Form, str]]:
    names: list[_Form] = []
    parts = iter(section.rest)
    for part in parts:
        if not part.word.startswith("-"):
            names.append(part)
            continue
        kind = next(parts, part) if part.word == "-" else part
        if kind.head:
            raise _unsupported(kind)
        yield from ((name, kind.word.lstrip("-").casefold()) for name in names)
        names = []
    yield from ((name, "object") for name in names)


def _meanings(forms: list[_Form], words: Vocabulary) -> Iterator[tuple[_Form, Fact]]:
    for form in forms:
        with on_line(form.line):
            fact = None if _is_typing(form) else words.fact(form.head, [part.word for part in form.rest])
        if fact:
            yield form, fact
