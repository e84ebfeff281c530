"""Numba's cache, made to read the app's own folder before the user's, and to do without either."""

import contextlib
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

from engine.native.cache import code_folder, code_folders


class Locator(caching._CacheLocator):  # type: ignore[misc]
    """Keeps code in `code_folder`, whatever the working directory and the sources' dates."""

    def __init__(self, source_file: str) -> None:
        self._py_file = source_file

    def get_cache_path(self) -> str:
        return str(code_folder())

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"

    @classmethod
    def from_function(cls, _function: object, source_file: str) -> "Locator":
        return cls(source_file)


class Store(caching.FunctionCache):  # type: ignore[misc]
    def _load_overload(self, signature: Any, context: Any) -> Any:
        key = self._index_key(signature, context.codegen())
        for folder in code_folders():
            with contextlib.suppress(Exception):  # Unpickling a damaged file can raise anything.
                if (content := self._index_in(folder).load(key)) is not None:
                    return self._impl.rebuild(context, content)
        return None

    def _save_overload(self, signature: Any, result: Any) -> None:
        with contextlib.suppress(OSError):  # With no cache to write to, every run compiles.
            code_folder().mkdir(parents=True, exist_ok=True)
            self.flush()  # An index holds one entry, and a damaged one could not be added to.
            super()._save_overload(signature, result)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Without the system's name, which on macOS changes with every update."""
        _system, *processor = codegen.magic_tuple()
        return signature, tuple(processor)

    def _index_in(self, folder: Path) -> Any:
        return caching.IndexDataCacheFile(str(folder), self._impl.filename_base, 0)


numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
