"""Times a real window in a process of its own, off screen unless QT_QPA_PLATFORM says otherwise."""

import functools
import json
import os
import subprocess
import sys
import tempfile
import time

RACE = ["bfs", "dfs:depth=30", "astar:h=misplaced"]


@functools.cache
def probe(script, cold=False):
    with tempfile.TemporaryDirectory() as cache:
        environment = {
            "QT_QPA_PLATFORM": "offscreen",
            **os.environ,
            **({"SEARCHSCOPE_CACHE": cache} if cold else {}),
        }
        command = [sys.executable, "-m", "tests.benchmarks.window", script, str(time.time())]
        return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


def figure(script, name, cold=False):
    def measure():
        probe("warm")
        return probe(script, cold)[name]

    return measure


def launch(window, wait, launched):
    race = window.session.race
    wait(lambda: len(race.frames) == 3)
    board = time.time() - launched
    race.seek(1)
    wait(lambda: all(frame.step for frame in race.frames.values()))
    step = time.time() - launched
    wait(lambda: window.pulse.resting)
    return {
        "board": (board, ""),
        "step": (step, f"compiled code is ready after {time.time() - launched:.1f} s"),
    }


def ten_million(window, wait, _launched):
    import psutil
    from PySide6.QtCore import QPointF

    from gui.tree.director import Mode

    def rss():
        return psutil.Process().memory_info().rss

    race, tree = window.session.race, window.lanes.views[0].tree
    wait(lambda: window.pulse.resting)
    window.timeline.set_speed(float("inf"))
    race.play()
    began, memory = time.perf_counter(), []
    lags = sorted(wait(lambda: memory.append(rss()) or race.finished))
    nodes = sum(frame.rows for frame in race.frames.values())
    figures = {
        "race": (time.perf_counter() - began, f"{nodes:,} nodes, at most {max(memory) >> 20:,} MB"),
        "lag": (lags[len(lags) * 95 // 100], f"the longest took {lags[-1]:.3f} s"),
    }

    def seconds(action, is_done=lambda: True):
        began = time.perf_counter()
        action()
        wait(is_done)
        return time.perf_counter() - began

    def settle():
        wait(lambda: memory.append(rss()) or (window.pulse.resting and not tree.gliding))

    def shows(step):
        return all(frame.step == min(step, lane.steps) for lane, frame in race.frames.items())

    def go_to(step):
        settle()
        return seconds(lambda: race.seek(step), lambda: shows(step))

    def move_camera(move, *arguments):
        def paint():
            move(*arguments)
            tree.director.glide(10)
            tree.repaint()

        settle()
        return seconds(paint)

    def fold(row):
        settle()
        frame = tree.director.frame
        return seconds(lambda: race.fold(frame.recording, row), lambda: tree.director.frame is not frame)

    def pause(after):
        settle()
        race.restart(race.problem)
        race.play()
        wait(lambda: race.cursor.step > after)
        return seconds(race.pause, lambda: shows(race.cursor.step))

    jumps = [go_to(step) for step in (900_000, 1_600_000, 300_000, 40_000, 1_200_000)]
    figures["jump"] = (max(jumps), "the slowest of five")
    go_to(1_600_000)
    steps = sorted(map(go_to, range(1_600_001, 1_600_011)))
    figures["step"] = (steps[-1], f"the slowest of ten; the median is {steps[5]:.3f} s")
    zooms, pans = [], []
    move_camera(tree.director.choose, Mode.WHOLE)
    for _notch in range(30):
        zooms.append(move_camera(tree.director.zoom, 1.6, tree.centre_of(1_500_000)))
        pans += [move_camera(tree.director.pan, QPointF(across, 0)) for across in (40, -40)]
    figures["zoom"] = (max(zooms), "the slowest of 30, from the whole tree to cards")
    figures["pan"] = (max(pans), "the slowest of 60, at those zooms")
    folds = [fold(row) for row in (1_000, 10, 1)]
    figures["fold"] = (max(folds), f"the slowest of three; at most {max(memory) >> 20:,} MB so far")
    figures["pause"] = (max(map(pause, (500_000, 1_200_000))), "the slower of two")
    race.play()
    wait(lambda: race.cursor.step > 1_400_000)
    closing = seconds(window.close, lambda: not window.isVisible())
    figures["close"] = (closing, f"its threads end {seconds(window.session.join):.3f} s later")
    return figures


def main(script, launched):
    from PySide6.QtCore import QEventLoop

    from engine.session.opening import read_opening
    from gui.app import open_window

    opening = read_opening("fifteen", searches=RACE, limit=3_400_000) if script == "race" else read_opening()
    application, desk = open_window(opening)
    window = desk.window
    window.showNormal()
    window.resize(1600, 1000)

    def wait(is_done):
        """Gives the time that each turn of the event loop took, leaving out the idle ones."""
        turns = []
        while not is_done():
            began = time.perf_counter()
            application.processEvents(QEventLoop.ProcessEventsFlag.AllEvents)
            turns.append(time.perf_counter() - began)
            time.sleep(0.002)
        return [turn for turn in turns if turn > 0.0005]

    print(json.dumps((ten_million if script == "race" else launch)(window, wait, launched)), flush=True)
    window.close()
    os._exit(0)


BENCHMARKS = {
    "Window: launch to a playable board": figure("launch", "board"),
    "Window: launch to the first step": figure("launch", "step"),
    "Window: launch to the first step, the first time": figure("launch", "step", cold=True),
    "Window: three lanes flat out on `fifteen`": figure("race", "race"),
    "Window: 95% of busy event-loop turns in that race": figure("race", "lag"),
    "Window: a jump in that race, until all lanes show it": figure("race", "jump"),
    "Window: a step in that race, until all lanes show it": figure("race", "step"),
    "Window: a frame of zoom in that race": figure("race", "zoom"),
    "Window: a frame of pan in that race": figure("race", "pan"),
    "Window: a fold in that race, until the lane shows it": figure("race", "fold"),
    "Window: a pause in that race, until all lanes stand still": figure("race", "pause"),
    "Window: closing in the middle of that race": figure("race", "close"),
}

if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
