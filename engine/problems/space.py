"""Carries rules in plain Python into the compiled loops, by numbering their states."""

import ctypes
import struct
import threading
from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from engine.native.instructions import call_back, read_word
from engine.native.kernels import Array
from engine.problems.callbacks import Hook, failed
from engine.problems.problem import State
from engine.problems.rules import FAILED, Successors, describe_move, estimate, is_goal, successors
from engine.words import InputError, _

# An answer is a row of words: the state's number, how many fields follow, and the fields of each successor.
HEAD = 2
FIELDS = 3  # Its number, the action and the cost.
Move = tuple[int, State, int]  # An action, where it leads, and its cost.
# Given the list of states and `setdefault` of their numbers, it makes the function that gives a state's
# fields. That adds each new state to both.
Numbering = Callable[[State, int], int]
Expander = Callable[[list[State], Numbering], Callable[[State], list[int]]]
_FIRST_PAGE, _LARGEST_PAGE = 2**12, 2**22


class PlainRules(NamedTuple):
    """Addresses of hooks that take a state's number."""

    expand: int  # Gives the address of its answer.
    test: int
    retrace: int = 0  # Like `expand`, for predecessors.


@successors.register(PlainRules)
def ask_for_successors(rules: PlainRules, state: Array, h: int, backward: int, out: Successors) -> int:
    answer = call_back(rules.retrace if backward else rules.expand, state[0])
    count = FAILED if answer == FAILED else read_word(answer, 1) // FIELDS
    for index in range(count):
        at = HEAD + index * FIELDS
        out.states[index, 0] = read_word(answer, at)
        describe_move(out, index, read_word(answer, at + 1), read_word(answer, at + 2), 0)
    return count


@is_goal.register(PlainRules)
def ask_if_goal(rules: PlainRules, state: Array) -> bool:
    return call_back(rules.test, state[0]) == 1


@estimate.register(PlainRules)
def leave_to_python(rules: PlainRules, state: Array) -> int:
    return 0


class _Packers(dict[int, Callable[..., None]]):
    def __missing__(self, fields: int) -> Callable[..., None]:
        return self.setdefault(fields, struct.Struct(f"{HEAD + fields}q").pack_into)


def address_of(page: bytearray) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(page))


class Space:
    """The states met so far and their successors. Lanes and the coach share it, from their own threads."""

    def __init__(
        self,
        expander: Expander,
        reaches_goal: Callable[[State], object],
        moves_into: Callable[[State], Iterable[Move]],
        most: int,
    ) -> None:
        states: list[State] = []
        numbers: dict[Hashable, int] = {}
        addresses: list[int] = []  # Of each state's answer, or 0. It grows ahead of the states.
        pages: list[bytearray] = []  # Answers are written end to end, and never move.
        ends: list[int] = []  # How far each full page was filled.
        lock, packers, fields_of = threading.Lock(), _Packers(), expander(states, numbers.setdefault)
        page, base, end, room = bytearray(), 0, 0, 0

        def expand(number: int) -> int:
            """This runs for every node, so it uses local names alone and makes few objects."""
            nonlocal page, base, end, room
            if number < len(addresses) and (address := addresses[number]):
                return address
            try:
                with lock:
                    if number >= len(addresses):
                        addresses.extend([0] * (len(states) + number))
                    fields = fields_of(states[number])
                    if (count := len(fields)) > most_fields:
                        raise InputError(_("A state has more than {most:,} moves.").format(most=most))
                    size = 8 * (HEAD + count)
                    if end + size > room:
                        room = max(size, min(8 * room, _LARGEST_PAGE), _FIRST_PAGE)
                        ends.extend([end] * bool(pages))
                        pages.append(page := bytearray(room))
                        base, end = address_of(page), 0
                    packers[count](page, end, number, count, *fields)
                    addresses[number] = address = base + end
                    end += size
            except BaseException as error:
                return failed(error)
            return address

        def test(number: int) -> int:
            try:
                return 1 if reaches_goal(states[number]) else 0
            except BaseException as error:
                return failed(error)

        retraced: dict[int, array[int]] = {}

        def retrace(number: int) -> int:
            if number not in retraced:
                moves, fields = [*moves_into(states[number])], list[int]()
                with lock:
                    for action, before, cost in moves:
                        if (place := numbers.setdefault(before, len(states))) == len(states):
                            states.append(before)
                        fields += place, action, cost
                if len(fields) > most_fields:
                    raise InputError(_("A state has more than {most:,} moves.").format(most=most))
                retraced.setdefault(number, array("q", [number, len(fields), *fields]))
            return retraced[number].buffer_info()[0]

        most_fields = most * FIELDS
        self.states, self._numbers, self._lock = states, numbers, lock
        self._pages, self._addresses = pages, addresses
        self._ends: Callable[[], list[int]] = lambda: [*ends, end]
        self._hooks = (
            Hook(expand, guards_itself=True),
            Hook(test, guards_itself=True),
            Hook(retrace),
        )
        self.rules = PlainRules(*(hook.address for hook in self._hooks))

    def number(self, state: State) -> int:
        if (number := self._numbers.get(state)) is not None and number < len(self.states):
            return number  # Without the lock, which a slow expansion may hold.
        with self._lock:
            number = self._numbers.setdefault(state, len(self.states))
            if number == len(self.states):
                self.states.append(state)
        return number

    def known_children(self, number: int) -> list[int]:
        """The numbers of a state's successors; none if it has not been expanded."""
        if number >= len(self._addresses) or not (address := self._addresses[number]):
            return []
        words = ctypes.cast(address, ctypes.POINTER(ctypes.c_int64))
        return list(words[HEAD : HEAD + words[1] : FIELDS])

    def answers_after(self, skipped: int) -> bytearray:
        """All the answers but for their first so many bytes."""
        rest = bytearray()
        for page, end in zip(self._pages, self._ends(), strict=False):
            rest += page[min(skipped, end) : end]
            skipped = max(skipped - end, 0)
        return rest


def each_answer(answers: bytearray) -> Iterator[tuple[int, int, Any]]:
    """The state, the address of its answer, and its fields."""
    words, at = memoryview(answers).cast("q"), 0
    first = address_of(answers) if answers else 0
    while at < len(words):
        end = at + HEAD + words[at + 1]
        yield words[at], first + 8 * at, words[at + HEAD : end]
        at = end
