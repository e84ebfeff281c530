"""Tables of steps as CSV and Markdown. In both, a user's names stay plain text."""

import csv
import io
import re
from collections.abc import Sequence

from engine.lab.export.captions import problem_caption
from engine.lab.export.runs import Run
from engine.lab.export.steps import step_table
from engine.lab.spreadsheets import as_text
from engine.words import _, in_english

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]|~$#@]|:(?=//|\w+:)|(?<=www)\.")


@in_english()
def csv_text(runs: Sequence[Run]) -> str:
    """One rectangle. A search's conventions are in its first row, and its notes in its last."""
    tables = [step_table(run, with_states=True) for run in runs]
    search, rules, note = _("Search"), _("Conventions"), _("Note")
    headings = dict.fromkeys(
        one for table in sorted(tables, key=lambda one: -len(one.widths)) for one in table.headings
    )
    text = io.StringIO()
    writer = csv.DictWriter(text, [search, *headings, rules, note])
    writer.writeheader()
    for run, table in zip(runs, tables, strict=True):
        rows = [
            {search: str(run.wish.spec), **dict(zip(table.headings, row, strict=True))} for row in table.rows
        ]
        rows[0][rules] = f"{problem_caption(run.problem)} {table.title}. {table.conventions}"
        rows[-1][note] = " ".join(table.notes)
        writer.writerows({key: as_text(cell) for key, cell in row.items()} for row in rows)
    return "\ufeff" + text.getvalue()  # Without the mark, Excel does not read it as UTF-8.


def _markdown(text: str) -> str:
    return (
        _MARKDOWN_MARKS.sub(r"\\\g<0>", text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    )


def markdown_text(runs: Sequence[Run]) -> str:
    blocks = ["# " + _markdown(problem_caption(runs[0].problem))]
    for table in map(step_table, runs):
        rows = [table.headings, ["---"] * len(table.headings), *table.rows]
        blocks += [
            "## " + _markdown(table.title),
            _markdown(table.conventions),
            "\n".join(f"| {' | '.join(map(_markdown, row))} |" for row in rows),
            _markdown(" ".join(table.notes)),
        ]
    return "\n\n".join(blocks) + "\n"
