import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import resources
from engine.native import cache, compiler, processors, store
from engine.words import InputError
from gui import desktop, desktop_files
from gui.app_icon import save_icon
from resources.packaging import contents, launch

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It works a Linux desktop.")


def twice(numbers):
    return 2 * numbers[0]


def was_compiled():
    numbers = np.array([21])
    native = compiler.build(twice, "test", (numbers,))
    assert native(numbers) == 42
    return not native.stats.cache_hits


def keep_code_in(monkeypatch, *folders):
    monkeypatch.setattr(store, "code_folders", lambda: folders)
    monkeypatch.setattr(store, "code_folder", lambda: folders[-1])


def test_shipped_code_is_used_where_it_lies_and_damaged_code_is_compiled_once(tmp_path, monkeypatch):
    shipped, own = tmp_path / "shipped", tmp_path / "own"
    keep_code_in(monkeypatch, shipped)
    assert was_compiled()
    keep_code_in(monkeypatch, shipped, own)
    assert not was_compiled() and not own.exists()
    for folder in (shipped, own):
        for file in folder.iterdir():
            file.write_bytes(file.read_bytes()[:40])
        assert was_compiled() and not was_compiled()
    assert {file.stat().st_size for file in shipped.iterdir()} == {40}


def test_code_runs_where_no_cache_can_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    keep_code_in(monkeypatch, tmp_path / "file" / "code")
    assert was_compiled() and was_compiled()


def test_only_our_code_that_lay_unused_for_a_month_is_removed(tmp_path):
    days = {"a" * 16: 400, "b" * 16: 31, "c" * 16: 29, "homework": 400}
    for name, age in days.items():
        (tmp_path / name / "inside").mkdir(parents=True)
        os.utime(tmp_path / name, (time.time() - age * 86400,) * 2)
    cache.remove_unused_code(tmp_path / ("a" * 16))
    assert {folder.name for folder in tmp_path.iterdir()} == days.keys() - {"b" * 16}


def test_a_processor_gets_only_code_that_it_can_run():
    nehalem = dict.fromkeys(["cx16", "sahf", "popcnt", "sse3", "ssse3", "sse4.1", "sse4.2"], True)
    added = ["avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave"]
    haswell = nehalem | dict.fromkeys(added, True)
    assert processors.families_within(haswell) == ["x86-64-v3", "x86-64-v2"]
    for feature in haswell:
        assert processors.families_within(haswell | {feature: False}) == ["x86-64-v2"] * (feature in added)


def test_a_processor_too_old_for_numpy_is_recognised():
    assert processors.why_too_old("flags : fpu sse sse2 ssse3 sse4_1")
    assert not processors.why_too_old("flags : fpu sse sse2 ssse3 sse4_1 sse4_2 popcnt")
    assert not processors.why_too_old("Features : fp asimd")


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_programs_that_the_app_opens_get_the_users_own_variables(own):
    variables = {"HOME": "/home/a", "LD_LIBRARY_PATH": "/app", "_PYI_ARCHIVE_FILE": "/app/Searchscope"}
    variables |= {f"{name}_ORIG": value for name, value in own.items()}
    launch.restore(variables)
    assert variables == {"HOME": "/home/a", **own}


def test_any_new_resource_is_shipped(tmp_path):
    for name in (
        "lessons/costs/one.txt",
        "examples/own.py",
        "examples/__pycache__/own.pyc",
        "packaging/x.py",
    ):
        (tmp_path / "resources" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "resources" / name).touch()
    places = [Path(place).as_posix() for _file, place in contents.resource_files(tmp_path / "resources")]
    assert places == ["resources/examples", "resources/lessons/costs"]


@pytest.mark.parametrize(("suffix", "side"), [(".ico", 256), (".icns", 1024)])
def test_icons_are_drawn_from_the_svg(tmp_path, suffix, side):
    save_icon(tmp_path / f"icon{suffix}")
    with Image.open(tmp_path / f"icon{suffix}") as icon:
        picture = icon.convert("RGBA")
    assert picture.size == (side, side) and picture.getpixel((0, 0))[3] == 0
    assert picture.getpixel((side // 2, side * 3 // 5)) == (0x2B, 0x3A, 0x56, 255)


def test_windows_is_told_of_documents_alone():
    values = desktop_files.registry_values([r"C:\人工 智能\Searchscope.exe"], Path("icon.ico"))
    kind = values[r"Software\Classes\.searchscope"]
    assert values[rf"Software\Classes\{kind}\shell\open\command"] == r'"C:\人工 智能\Searchscope.exe" "%1"'
    assert [key for key in values if kind not in key] == [r"Software\Classes\.searchscope"]


@pytest.fixture
def data_home(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    before = set(threading.enumerate())
    yield tmp_path / "data"
    for thread in set(threading.enumerate()) - before:
        thread.join()


@on_linux
def test_registering_holds_until_the_program_moves(data_home, monkeypatch):
    assert desktop.can_register() and not desktop.is_registered()
    desktop.register()
    assert desktop.is_registered()
    entry = (data_home / "applications/searchscope.desktop").read_text("utf-8")
    assert str(resources.FOLDER.parent / "main.py") in entry
    assert "\nMimeType=application/x-searchscope;\n" in entry
    monkeypatch.setattr(sys, "executable", "/elsewhere/python")
    assert not desktop.is_registered()


@on_linux
def test_a_desktop_that_cannot_be_written_to_gets_a_sentence(data_home):
    data_home.touch()
    with pytest.raises(InputError, match="could not be added to this desktop: Not a directory"):
        desktop.register()
    assert not desktop.is_registered()


@on_linux
@pytest.mark.skipif(not shutil.which("gio"), reason="GNOME's launcher is not installed.")
def test_a_real_launcher_starts_an_entry_from_an_awkward_folder(tmp_path):
    program = tmp_path / '人工 智能\'s "$HOME" `a` \\' / "Searchscope"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\nprintf %s "$1"\n')
    program.chmod(0o755)
    entry, document = program.with_name("entry.desktop"), tmp_path / "第 1 课.searchscope"
    for text in (desktop_files.desktop_entry([str(program)]), desktop_files.portable_entry(program.name)):
        entry.write_text(text, "utf-8")
        opened = subprocess.check_output(["gio", "launch", entry, document], cwd=program.parent)
        assert opened == os.fsencode(document)
