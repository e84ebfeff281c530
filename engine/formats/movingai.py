"""MovingAI's maps and scenarios. A map may also hold costs, its ends and its number of neighbours."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from engine.files import is_file
from engine.formats.text_files import check_text
from engine.problems.grids.terrain import LETTERS, MAX_SIDE, Terrain
from engine.problems.grids.walk import GridProblem, free_cell, read_cell
from engine.problems.keyboards import name_key, plain
from engine.problems.lines import PADDING, LineError, check_problem_count, filled_lines, on_line
from engine.words import InputError, _, quoted

MAX_CELLS = 2**28  # Of all the maps that one scenario file names.
_HEAD = 4000  # Characters that tell the format.
_LONGEST_SCENARIO = 600
_COMMENT = re.compile("^//.*|^'|'$")
_GAP = r"(?<![\s,;|\"'])[\s,;|\"']++"
_KEY = r"(?im)^[ \t\"]*{}[ \t,;:=\"]+{}[ \t,;\"]*(#.*)?$"
_SIDES = [re.compile(_KEY.format(side, r"-?\d+")) for side in ("height", "width")]
_TYPE = re.compile(_KEY.format("type", "octile"))
_MAP = re.compile(r"(?im)^[ \t\"]*map[ \t,;:\"]*$")
_SETTING = re.compile(r"(?i)(type|height|width|start|goal|neighbou?rs)[\s,;:=\"]+([^#]*)(?:#.*)?")
_VERSION = re.compile(r"(?i)version[\s,;:=\"]+\d+([.,]\d+)?")
_SCENARIO = re.compile(rf"\d+{_GAP}(\S.*?)" + rf"{_GAP}(-?\d{{1,9}})" * 6 + rf"(?:{_GAP}[-+\d.,eE]+)?")
_SPACING = str.maketrans("", "", PADDING + "'")
_STRANGER = re.compile(f"[^{re.escape(LETTERS.decode())}]")


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return filled_lines(text, _COMMENT)


def is_map(text: str) -> bool:
    head = plain(text[:_HEAD])
    return bool(_TYPE.search(head) or (_MAP.search(head) and any(side.search(head) for side in _SIDES)))


def read_map(text: str) -> GridProblem:
    """Without ends in the file, they are a guess, which `solve` does not accept."""
    terrain, settings = _parsed(text)
    ends = {}
    for part in {"start", "goal"} & settings.keys():
        with on_line(settings[part][0]):
            ends[part] = read_cell(settings[part][1], terrain)
    if len(ends) < 2:
        guess = GridProblem.across(terrain)
        ends = {"start": guess.start, "goal": guess.goal, **ends}
    guessed = frozenset(ends.keys() - settings.keys())
    return GridProblem(ends["start"], ends["goal"], terrain, guessed)


def read_terrain(text: str) -> Terrain:
    """For a scenario, which brings its own ends."""
    if not is_map(text):
        raise InputError(_("This is not a MovingAI map."))
    return _parsed(text)[0]


def _parsed(text: str) -> tuple[Terrain, dict[str, tuple[int, str]]]:
    settings: dict[str, tuple[int, str]] = {}
    rows: list[str] = []
    width = height = last = 0
    for last, line in _lines(text):
        if setting := _SETTING.fullmatch(line):
            key, value = setting[1].lower().replace("bors", "bours"), setting[2].strip(PADDING)
            if settings.setdefault(key, (last, value))[1] != value or (rows and key == "type"):
                raise LineError(_("The file gives {key} twice; it may hold one map.").format(key=key), last)
        elif not width:
            if _MAP.fullmatch(line):
                width, height = (_side(settings, key, last) for key in ("width", "height"))
        elif line[0] != "#" or (len(line) == width and " " not in line and len(rows) < height):
            if len(rows) == height:
                raise LineError(
                    _("The map has more rows than its height of {height}.").format(height=height), last
                )
            rows.append(_row(line, width, last))
    if not width:
        raise InputError(_("A line that says “map” must come before the rows."))
    if len(rows) < height:
        message = _("The map ends after {count} of its {height} rows.")
        raise LineError(message.format(count=len(rows), height=height), last)
    return Terrain("".join(rows).encode(), width, _has_diagonals(settings)), settings


def _side(settings: dict[str, tuple[int, str]], key: str, map_line: int) -> int:
    if key not in settings:
        raise LineError(_("A line that gives the {key} must come before “map”.").format(key=key), map_line)
    number, value = settings[key]
    if not (value.isdecimal() and len(value) < 9 and 1 <= int(value) <= MAX_SIDE):
        message = _("The {key} must be a whole number from 1 to {most}, not {value}.")
        raise LineError(message.format(key=key, most=MAX_SIDE, value=quoted(value)), number)
    return int(value)


def _row(line: str, width: int, number: int) -> str:
    row = line.translate(_SPACING).upper()
    if stranger := _STRANGER.search(row):
        message = _("{letter} is no terrain; a map has . G S W @ O T and the costs 1 to 9.")
        raise LineError(message.format(letter=quoted(stranger[0])), number)
    if len(row) != width:
        message = _("This row has {count} cells, but the map's width is {width}.")
        raise LineError(message.format(count=len(row), width=width), number)
    return row


def _has_diagonals(settings: dict[str, tuple[int, str]]) -> bool:
    number, kind = settings.get("type", (0, "octile"))
    if kind.lower() != "octile":
        message = _("Only maps of type octile are read, not {kind}; for four neighbours add “neighbours 4”.")
        raise LineError(message.format(kind=quoted(kind)), number)
    number, count = settings.get("neighbours", (0, "8"))
    if count not in ("4", "8"):
        raise LineError(_("A cell has 4 or 8 neighbours, not {count}.").format(count=quoted(count)), number)
    return count == "8"


def map_text(problem: GridProblem) -> str:
    """What the format lacks comes after the rows."""
    terrain = problem.terrain
    heading = ["type octile", f"height {terrain.height}", f"width {terrain.width}", "map"]
    rows = [row.tobytes().decode() for row in terrain.cells]
    ends = [f"start {problem.text(problem.start)}", f"goal {problem.goal_text}"]
    return "\n".join([*heading, *rows, *ends, f"neighbours {problem.branching}", ""])


def _scenario(line: str) -> re.Match[str] | None:
    return _SCENARIO.fullmatch(line) if len(line) <= _LONGEST_SCENARIO else None


def is_scenario(text: str) -> bool:
    lines = [line for _number, line in _lines(text[:_HEAD])][:12]
    named = [found[1].lower() for line in lines if (found := _scenario(line))]
    if any(name.endswith(".map") for name in named):
        return True
    has_version = any(map(_VERSION.fullmatch, lines[: 12 if named else 1]))
    return has_version and (len(lines) == 1 or bool(named) or ".map" in text[:_HEAD].lower())


def read_scenario(text: str, path: Path, open_map: Callable[[Path], Terrain]) -> list[GridProblem]:
    """`open_map` reads a file with `read_terrain`. Each map is read once, and its problems share it."""
    check_text(text)
    lines = [(number, line) for number, line in _lines(text) if line[0] != "#"]
    check_problem_count(sum(line[0].isdecimal() for _number, line in lines))
    problems: list[GridProblem] = []
    maps = _Maps(path, open_map)
    for number, line in lines:
        if _VERSION.fullmatch(line):
            continue
        if found := _scenario(line):
            with on_line(number):
                problems.append(_problem(maps.named(found[1]), *found.groups()))
        elif problems or (".map" in line.lower() and line[0].isdecimal()):
            message = _(
                "A scenario has a bucket, a map, its width and height, the start's x and y, and the goal's."
            )
            raise LineError(message, number)
    if not problems:
        raise InputError(_("The file holds no scenarios."))
    return problems


def _problem(terrain: Terrain, name: str, *numbers: str) -> GridProblem:
    width, height, start_x, start_y, goal_x, goal_y = map(int, numbers)
    if (width, height) != (terrain.width, terrain.height):
        message = _("This scenario is for a map of {wanted}, but {name} is {found}.")
        sizes = {"wanted": f"{width}×{height}", "found": f"{terrain.width}×{terrain.height}"}
        raise InputError(message.format(name=quoted(name), **sizes))
    return GridProblem(free_cell((start_x, start_y), terrain), free_cell((goal_x, goal_y), terrain), terrain)


class _Maps:
    def __init__(self, scenario: Path, open_map: Callable[[Path], Terrain]) -> None:
        self._scenario, self._open_map = scenario, open_map
        self._known: dict[str, Terrain] = {}
        self._files: dict[Path, Terrain] = {}  # One file may go by many names.
        self._cells = 0

    def named(self, name: str) -> Terrain:
        if name not in self._known:
            file = self._find(Path(name.replace("\\", "/")))
            if (real := file.resolve()) not in self._files:
                self._files[real] = self._open_map(file)
                self._cells += len(self._files[real].letters)
            if self._cells > MAX_CELLS:
                raise InputError(_("The maps have more than {most:,} cells in all.").format(most=MAX_CELLS))
            self._known[name] = self._files[real]
        return self._known[name]

    def _find(self, named: Path) -> Path:
        """By its path from the scenario's folder, else beside it, else as the collections are unpacked."""
        folder = self._scenario.parent
        above = folder.resolve().parents[:2]
        places = [folder / named, folder / named.name, *(parent / named for parent in above)]
        places += [parent / "maps" / named.name for parent in (folder, *above[:1])]
        if found := next((place for place in places if is_file(place)), None):
            return found
        alike = [
            file
            for file in folder.glob("*")
            if name_key(file.name) == name_key(named.name) and file.is_file()
        ]
        if not alike:
            message = _("The map {name} was not found; put it in the same folder as this file.")
            raise InputError(message.format(name=quoted(named.name)))
        return alike[0]
