"""Keeps pattern databases in the user's cache folder, and builds those that are missing or damaged."""

import contextlib
import math
import threading
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.files import write_whole
from engine.native.cache import SHIPPED, cache_root
from engine.native.kernels import Array, compiling
from engine.problems.tiles.pattern_builder import copy_by_code, fill, set_ranks
from engine.progress import Progress, report
from engine.words import InputError, _

_MOST_TILES_BY_CODE = 6
_SUM_BYTES = 4
_SMALL_KEPT = 4  # Beside the newest. A goal of the 15-puzzle takes 32 MB.
_loaded: dict["Recipe", Array] = {}
_locks = {False: threading.Lock(), True: threading.Lock()}  # Small tables never wait for large ones.


class Recipe(NamedTuple):
    rows: int
    columns: int
    blank: int
    groups: tuple[tuple[int, ...], ...]  # The tiles' homes.

    @property
    def is_large(self) -> bool:
        """A large table is indexed by `place_in_table`, and a small one by the code itself."""
        return max(map(len, self.groups)) > _MOST_TILES_BY_CODE

    @property
    def sizes(self) -> list[int]:
        return [self.placings(group) if self.is_large else 16 ** len(group) for group in self.groups]

    def placings(self, group: tuple[int, ...]) -> int:
        return math.perm(self.rows * self.columns, len(group))

    @property
    def file(self) -> Path:
        code = zlib.crc32(repr(self.groups).encode())
        return table_folder() / f"{self.rows}x{self.columns}-{self.blank}-{code:08x}.pdb"


def table_folder() -> Path:
    return cache_root() / "tables"


def is_at_hand(recipe: Recipe) -> bool:
    with contextlib.suppress(OSError):
        return recipe in _loaded or recipe.file.exists()
    return False


def stored_bytes() -> int:
    with contextlib.suppress(OSError):
        return sum(file.stat().st_size for file in table_folder().glob("*"))
    return 0


def remove_tables() -> None:
    _loaded.clear()
    for file in table_folder().glob("*"):
        with contextlib.suppress(OSError):
            file.unlink()


def tables(recipe: Recipe) -> Array:
    """All groups' tables, end to end."""
    lock = _locks[recipe.is_large]
    while not lock.acquire(timeout=0.05):
        report(Progress(_("Waiting for the pattern databases.")))
    try:
        if (found := _loaded.get(recipe)) is None:
            alike = [other for other in [*_loaded] if other.is_large == recipe.is_large]
            for other in alike if recipe.is_large else alike[:-_SMALL_KEPT]:
                _loaded.pop(other, None)
            stored = _read(recipe)
            found = _loaded[recipe] = (_build(recipe) if stored is None else stored)[:-_SUM_BYTES]
    except MemoryError:
        raise InputError(_("There is not enough memory for these pattern databases.")) from None
    finally:
        lock.release()
    report(None)
    return found


def _read(recipe: Recipe) -> Array | None:
    """A file ends with its checksum, so a damaged one is built again."""
    for file in (SHIPPED / "tables" / recipe.file.name, recipe.file):
        with contextlib.suppress(OSError):
            if file.stat().st_size == sum(recipe.sizes) + _SUM_BYTES:
                stored = np.fromfile(file, np.uint8)
                if np.array_equal(_checksum(stored), stored[-_SUM_BYTES:]):
                    return stored
    return None


def _checksum(content: Array) -> Array:
    return np.frombuffer(zlib.crc32(content[:-_SUM_BYTES].data).to_bytes(_SUM_BYTES, "little"), np.uint8)


def _build(recipe: Recipe) -> Array:
    megabytes = max(1, round(sum(recipe.sizes) / 1e6))
    sentence = _("Building {size} MB of pattern databases, this once.").format(size=megabytes)
    report(Progress(sentence, 0))
    prepare_builder()
    content, start = np.empty(sum(recipe.sizes) + _SUM_BYTES, np.uint8), 0
    for group, size in zip(recipe.groups, recipe.sizes, strict=True):
        part = content[start : start + size]
        table = part if recipe.is_large else np.zeros(recipe.placings(group), np.uint8)
        with contextlib.closing(fill(table, *recipe[:3], group)) as filling:
            for share in filling if group else ():
                report(Progress(sentence, (start + share * size) / len(content)))
        if table is not part:
            copy_by_code(table, set_ranks(), len(group), part)
        start += size
    content[-_SUM_BYTES:] = _checksum(content)
    with contextlib.suppress(OSError):  # Without a cache they are built on each run.
        recipe.file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(recipe.file, content.data)
    return content


def prepare_builder() -> None:
    table = np.empty(4, np.uint8)
    with compiling():
        list(fill(table, 2, 2, 0, [1]))
        copy_by_code(table, set_ranks(), 1, np.empty(16, np.uint8))
