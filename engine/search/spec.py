"""A search as it is typed: `name` or `name:key=value,key=value`."""

import re
from dataclasses import dataclass, field
from typing import Self

from engine.problems.keyboards import plain
from engine.problems.own.loading import is_program
from engine.search.conventions import KEYS, USUAL
from engine.search.families import NAMES, namesakes
from engine.search.recipes import Recipe
from engine.words import InputError, _, check_length, closest, listed, quoted

_H_FILE = re.compile(
    r"(?i)[:,\uff1a\uff0c]\s*+h\s*+[=\uff1d]\s*+((?:(?![,\uff0c]\s*+\w++\s*+=).)+?\.py)\s*+(?=[,;\uff0c]|$)"
)
_LONGEST = 2000


@dataclass(frozen=True)
class Spec:
    name: str
    settings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> Self:
        """Checks the names. Values depend on the problem, so `Plan` checks those."""
        check_length(text, _LONGEST)
        file = _H_FILE.search(text)  # A file's name is taken as it is, commas and all.
        text = text[: file.start(1)] + "?" + text[file.end(1) :] if file else text
        typed, _colon, rest = plain(text).strip(" ,;\"'").partition(":")
        name = _known(typed.strip().lower().replace("*", "star"))
        keys = list(dict.fromkeys(key for recipe in namesakes(name) for key in recipe.defaults))
        settings: dict[str, str] = {}
        for part in filter(str.strip, re.split(r";|,(?![^()=]*\))", rest)):
            key, equals, value = (piece.strip() for piece in part.partition("="))
            key = key.lower()
            if not equals:
                message = _("The option {key} needs a value, written as key=value.")
            elif key not in keys:
                message = _("{search} has no option {key}; its options are {options}.")
            elif key in settings:
                message = _("The option {key} is given more than once.")
            else:
                settings[key] = file[1] if file and key == "h" else value
                continue
            raise InputError(message.format(search=name, key=quoted(key), options=listed(keys)))
        return cls(name, settings)

    @classmethod
    def for_lane(cls, recipe: Recipe, conventions: str = USUAL) -> Self:
        rules = {} if conventions == USUAL else {"rules": conventions}
        return cls(recipe.name, {**recipe.lane_settings, **rules})

    def __str__(self) -> str:
        settings = ",".join(f"{key}={value}" for key, value in self.settings.items())
        return f"{self.name}:{settings}" if settings else self.name

    @property
    def program(self) -> str | None:
        """The Python file that is its heuristic, as it was named."""
        return h if is_program(h := self.settings.get("h", "")) else None

    def with_setting(self, key: str, value: str) -> Self:
        return type(self)(self.name, {**self.settings, key: value if key == "h" else plain(value)})

    def under(self, conventions: str) -> Self:
        """With a course's conventions in place of any set one by one."""
        kept = {key: value for key, value in self.settings.items() if key not in KEYS}
        return type(self)(self.name, kept if conventions == USUAL else {**kept, "rules": conventions})


def _known(name: str) -> str:
    if name in NAMES:
        return name
    guess = closest(name, NAMES)
    if "," in name:
        message = _("{name} is not one search; give each its own -s.")
    elif guess:
        message = _("There is no search called {name}; did you mean {guess}?")
    else:
        message = _("There is no search called {name}; the searches are {names}.")
    raise InputError(message.format(name=quoted(name), guess=guess, names=listed(NAMES)))
