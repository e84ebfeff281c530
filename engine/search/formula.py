"""An f that a person types: arithmetic over g, h and the depth d. It is never run as Python."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from engine.native.kernels import Array, inlined, record_type
from engine.words import InputError, _, quoted

MAX_LENGTH = 200
NUMBER, G, H, D, NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, LEAST, GREATEST = range(12)

_INSTRUCTION = record_type(code=np.int64, number=np.float64)
_TOKEN = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+|min|max|\*\*|[a-z_]+|\S")
_VARIABLES = {"g": G, "h": H, "d": D}
_SPELLINGS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-"})
_HUGE = 4e18

Weights = tuple[Fraction, Fraction, Fraction, Fraction]  # Of 1, g, h and d.


class Program(NamedTuple):
    """The formula in postfix order. Its value is rounded to 1/resolution, so what is equal on paper ties."""

    instructions: Array
    stack: Array
    scale: float
    h_scale: float
    resolution: float


def resolution(scale: int) -> int:
    return max(scale, 10**6)


class Formula:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(_("The formula f is longer than {most} characters.").format(most=MAX_LENGTH))
        self.text = re.sub(r"\(n\)|\s", "", text.lower().translate(_SPELLINGS))
        self._tokens = _TOKEN.findall(text.lower().translate(_SPELLINGS).replace("(n)", ""))[::-1]
        self._code: list[tuple[int, Fraction]] = []
        self._sum()
        if self._tokens:
            raise self._unexpected()

    def program(self, scale: int, h_scale: int) -> Program:
        instructions = np.array([(code, float(number)) for code, number in self._code], _INSTRUCTION)
        return Program(
            instructions, np.zeros(len(instructions)), float(scale), float(h_scale), float(resolution(scale))
        )

    def weights(self) -> Weights | None:
        """None unless the formula is a weighted sum."""
        stack: list[list[Fraction]] = []
        for code, number in self._code:
            if code <= D:
                stack.append(
                    [(number if code == NUMBER else Fraction(1)) * (place == code) for place in range(4)]
                )
                continue
            right = stack.pop()
            left = [Fraction(0)] * 4 if code == NEGATE else stack.pop()
            if code in (ADD, SUBTRACT, NEGATE):
                stack.append([a + b if code == ADD else a - b for a, b in zip(left, right, strict=True)])
            elif code == MULTIPLY and not (any(left[1:]) and any(right[1:])):
                factor, terms = (right[0], left) if any(left[1:]) else (left[0], right)
                stack.append([factor * term for term in terms])
            elif code == DIVIDE and right[0] and not any(right[1:]):
                stack.append([term / right[0] for term in left])
            else:
                return None
        one, g, h, d = stack[0]
        return one, g, h, d

    def _accept(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in tokens else None

    def _expect(self, token: str) -> None:
        if not self._accept(token):
            raise self._unexpected()

    def _emit(self, code: int, number: str = "0") -> None:
        self._code.append((code, Fraction(number)))

    def _sum(self) -> None:
        self._product()
        while sign := self._accept("+", "-"):
            self._product()
            self._emit(ADD if sign == "+" else SUBTRACT)

    def _product(self) -> None:
        self._factor()
        while (sign := self._accept("*", "/")) or (self._tokens and self._tokens[-1] in (*_VARIABLES, "(")):
            self._factor()
            self._emit(DIVIDE if sign == "/" else MULTIPLY)

    def _factor(self) -> None:
        if sign := self._accept("-", "+"):
            self._factor()
            if sign == "-":
                self._emit(NEGATE)
            return
        self._atom()
        if self._accept("^", "**"):
            self._factor()
            self._emit(POWER)

    def _atom(self) -> None:
        if name := self._accept(*_VARIABLES):
            self._emit(_VARIABLES[name])
        elif self._accept("("):
            self._sum()
            self._expect(")")
        elif name := self._accept("min", "max"):
            for before in "(,":
                self._expect(before)
                self._sum()
            self._expect(")")
            self._emit(LEAST if name == "min" else GREATEST)
        elif self._tokens and re.match(r"\.?[0-9]", self._tokens[-1]):
            self._emit(NUMBER, self._tokens.pop())
        else:
            raise self._unexpected()

    def _unexpected(self) -> InputError:
        if not self._tokens:
            return InputError(_("The formula f ends too soon."))
        message = _(
            "The formula f cannot have {token} there; it takes g, h, d, numbers, + - * / ^, min and max."
        )
        return InputError(message.format(token=quoted(self._tokens[-1])))


@inlined
def evaluate(program: Program, g: int, h: int, depth: int) -> int:
    """What has no value, such as a division by zero, comes last on OPEN."""
    stack, top = program.stack, -1
    for place in range(len(program.instructions)):
        code = program.instructions[place].code
        if code <= D:
            top += 1
            variable = g / program.scale if code == G else h / program.h_scale if code == H else float(depth)
            stack[top] = program.instructions[place].number if code == NUMBER else variable
        elif code == NEGATE:
            stack[top] = -stack[top]
        else:
            top -= 1
            stack[top] = _combine(code, stack[top], stack[top + 1])
    f = stack[0] * program.resolution
    return math.floor(max(f, -_HUGE) + 0.5) if f < _HUGE else int(_HUGE)


@inlined
def _combine(code: int, left: float, right: float) -> float:
    if code <= SUBTRACT:
        return left + right if code == ADD else left - right
    if code <= DIVIDE:
        return left * right if code == MULTIPLY else left / right if right else math.nan
    if code == POWER:
        return float(left**right)
    return min(left, right) if code == LEAST else max(left, right)
