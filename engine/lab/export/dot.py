"""The trees of some searches in Graphviz's DOT. A user's names appear only inside quoted labels."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from engine.lab.export.captions import conventions, cut_note, one_line, problem_caption, standing
from engine.lab.export.cutting import Room, cut_to
from engine.lab.export.runs import Run
from engine.problems.family import Family, by_family
from engine.recording.folds import Folds
from engine.search.log import NONE
from engine.search.reductions.explored import EXPANDED, SOLVED, UNSOLVABLE
from engine.session.frames import CLOSED, CURRENT, OPEN, PRUNED, SOLUTION, SUPERSEDED, Frame
from engine.session.games.frames import GameFrame
from engine.session.reductions.frames import ReductionFrame
from engine.words import _, number, shortened, wrapped

ROOM = Room(whole=2000, cut=2000, levels=2000)
_LONGEST_LINE = 200
_STYLES = {
    OPEN: 'style="rounded,dashed", color=royalblue',
    CLOSED: "color=slategray, fillcolor=gray94",
    SUPERSEDED: 'style="rounded,dotted", color=gray60, fontcolor=gray50',
    PRUNED: 'style="rounded,dotted", color=firebrick, fontcolor=gray50',
    CURRENT: "color=darkorange3, fillcolor=papayawhip, penwidth=2",
    SOLUTION: "color=seagreen, fillcolor=honeydew, penwidth=2",
}
_LEADING = "color=seagreen, penwidth=2"


def _label(*lines: str) -> str:
    """Graphviz reads backslashes and HTML's entities even in a plain label."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    escaped = (one_line(shortened(line, _LONGEST_LINE)).translate(escapes) for line in lines if line)
    return 'label="{}"'.format("\\n".join(escaped))


def dot_text(runs: Sequence[Run]) -> str:
    title = _label(*wrapped(problem_caption(runs[0].problem), 100))
    lines = [
        "digraph search {",
        f"  graph [{title}, labelloc=t, fontname=Helvetica];",
        '  node [shape=box, style="rounded,filled", fontname=Helvetica];',
        "  edge [color=gray50, fontname=Helvetica];",
    ]
    for place, run in enumerate(runs):
        plan, (body, note) = run.recording.plan, _graph(run, "abcd"[place])
        caption = _label(plan.title, standing(run), *wrapped(conventions(plan), 70), *wrapped(note, 70))
        lines += [f"  subgraph cluster_{place} {{", f"    graph [{caption}, color=gray80];"]
        lines += [*(f"    {line};" for line in body), "  }"]
    return "\n".join([*lines, "}\n"])


@by_family
def _graph(run: Run, prefix: str) -> tuple[list[str], str]:
    """Its statements, and a note if it is cut."""
    frame, nodes, cut = run.frame(None), run.recording.log.nodes, cut_to(run, ROOM)
    folds, rows = Folds.of(nodes, frame.rows, cut.folds), cut.rows[: ROOM.whole]
    hidden = dict(zip(folds.heads.tolist(), folds.hidden_between(0, frame.rows).tolist(), strict=True))
    lines = []
    for row, mark in zip(rows.tolist(), frame.marks(rows).tolist(), strict=True):
        label = _label(*_node_lines(frame, row), f"+{hidden[row]:,}" if row in hidden else "")
        lines.append(f"{prefix}{row} [{label}, {_STYLES[mark]}]")
        if (parent := nodes[row].parent) != NONE:
            lines.append(f"{prefix}{parent} -> {prefix}{row}" + f" [{_LEADING}]" * (mark == SOLUTION))
    return lines, cut_note(len(rows), frame.rows) * (len(rows) < frame.rows)


def _name_and_state(frame: Frame, row: int) -> list[str]:
    recording = frame.recording
    is_named = frame.problem.names_states or frame.problem.kind == "gametree"
    return [recording.name(row), "" if is_named else recording.text(row)]


@by_family
def _node_lines(frame: Frame, row: int) -> Iterator[str]:
    recording = frame.recording
    yield from _name_and_state(frame, row)
    g, h, f = map(number, (recording.cost(recording.node(row).g), recording.h(row), recording.f(row)))
    yield f"g={g} h={h} f={f}" if recording.plan.informed else f"g={g}"


@_node_lines.register(Family.GAME)
def _game_lines(frame: GameFrame, row: int) -> Iterator[str]:
    recording, known = frame.recording, frame.knowledge(row)
    yield from _name_and_state(frame, row)
    if recording.is_leaf(row):
        yield recording.value_text(recording.leaf_value(row))
        return
    yield f"{'MAX' if recording.is_max(row) else 'MIN'} {recording.known_text(known)}".strip()
    if known and recording.bench.prunes:
        yield f"α={recording.value_text(known.alpha)} β={recording.value_text(known.beta)}"


@_graph.register(Family.REDUCTION)
def _and_or_graph(run: Run, prefix: str) -> tuple[list[str], str]:
    """A connector with several ends forks at a point."""
    frame = cast(ReductionFrame, run.frame(None))
    recording, rows, lines = frame.recording, min(frame.rows, ROOM.whole), []
    marks = np.select(
        [frame.labels == one for one in (SOLVED, UNSOLVABLE, EXPANDED)], [SOLUTION, PRUNED, CLOSED], OPEN
    )
    for row in range(rows):
        is_priced = marks[row] == SOLUTION or (recording.plan.informed and marks[row] != PRUNED)
        cost = number(recording.cost(frame.standing(row).cost)) if is_priced else ""
        lines.append(f"{prefix}{row} [{_label(recording.name(row), cost)}, {_STYLES[marks[row]]}]")
    best = set(frame.best)
    for place, (source, ends, price) in enumerate(recording.journal.connectors[: frame.connectors]):
        if max((source, *ends)) < rows:
            ink = _LEADING if place in best else "penwidth=1"
            label = _label(number(recording.cost(price)) if price else "")
            if len(ends) == 1:
                lines.append(f"{prefix}{source} -> {prefix}{ends[0]} [{label}, {ink}]")
                continue
            fork = f"{prefix}_and{place}"
            lines += [f"{fork} [shape=point]", f"{prefix}{source} -> {fork} [{label}, arrowhead=none, {ink}]"]
            lines += (f"{fork} -> {prefix}{end} [{ink}]" for end in ends)
    note = _("The graph is cut: the first {shown:,} of {rows:,} nodes are shown.")
    return lines, note.format(shown=rows, rows=frame.rows) * (rows < frame.rows)
