"""Compiles the engine and builds the pattern databases that the app is shipped with."""

import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from engine.native.cache import cache_root, code_folder
from engine.native.processors import portable_targets
from engine.problems.examples import EXAMPLES
from engine.problems.tiles import pattern_store
from engine.problems.tiles.goals import GOAL_LABELS, usual_goal
from engine.problems.tiles.patterns import recipe_for
from engine.session import warmup

# Smaller boards' tables take a moment to build.
_TABLES = {recipe_for(usual_goal(name, 4, 4), 4, 4, large=False) for name in GOAL_LABELS}


def prepare(folder: Path) -> None:
    """The work is done in the cache, so that the next build need not repeat it."""
    targets = portable_targets()
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(len(targets), spawn, max_tasks_per_child=1) as pool:
        list(pool.map(_fill_cache, targets, [target == targets[0] for target in targets]))
    shutil.copytree(code_folder(), folder / code_folder().relative_to(cache_root()))
    for recipe in _TABLES:
        copy = folder / recipe.file.relative_to(cache_root())
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(recipe.file, copy)


def _fill_cache(target: str, with_tables: bool) -> None:
    from engine.native.compiler import aim_at

    aim_at(target)
    for kind in sorted({example.build().code for example in EXAMPLES.values()}):
        for part in (warmup.OWN, *warmup.PARTS):
            warmup.rehearse(kind, part)
    for recipe in _TABLES if with_tables else ():
        pattern_store.tables(recipe)
