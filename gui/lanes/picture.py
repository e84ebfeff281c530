"""A way to show a lane's search other than as a tree."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.session.frames import Frame


class Picture(NamedTuple):
    """`view` makes a widget with `show_frame`, a `picked` signal, a `tools` widget and a `colour`."""

    label: str
    view: Callable[[Frame], Any]
    comes_first: bool = False  # A lane opens on it, rather than on the tree.
    replaces_tree: bool = False  # Such a search has no tree to show.
