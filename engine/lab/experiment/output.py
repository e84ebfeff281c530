"""Results as CSV, as JSON and as tables to read."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

from engine.lab.experiment.results import GENERATED, MEASURES, Cell, Measure, Results
from engine.lab.spreadsheets import as_text
from engine.words import _, columns, in_english, padded

_COLUMNS = ("difficulty_by", "difficulty", "seed", "problem", "start", "goal", "search", "status", "ending")


@in_english()
def csv_text(results: Results) -> str:
    """A row for each run. One that was stopped has the counts that it had reached."""
    design, file = results.design, io.StringIO()
    writer = csv.writer(file)
    writer.writerow([*_COLUMNS, "cost", "optimum", *(measure.key for measure in MEASURES)])
    for cell in results.cells:
        for place, run in enumerate(cell.runs, 1):
            texts = run.problem.text(run.problem.start), run.problem.goal_text, str(design.specs[cell.search])
            ending = run.ending.name.lower().replace("_", "-")
            values = [run.cost, run.optimum, *(measure.of(run) for measure in MEASURES)]
            writer.writerow(
                [
                    *(design.scale.name, cell.level, design.seed, place),
                    *(*map(as_text, texts), run.ending.status, ending),
                    *(f"{value:.10g}" if isinstance(value, float) else value for value in values),
                ]
            )
    return file.getvalue()


def json_fields(results: Results, cell: Cell) -> dict[str, Any]:
    design, summaries = results.design, cell.summaries
    book = design.in_book(cell.level, cell.search)
    return {
        "kind": design.problem.kind,
        "difficulty_by": design.scale.name,
        "difficulty": cell.level,
        "seed": design.seed,
        "search": str(design.specs[cell.search]),
        "runs": len(cell.runs),
        "solved": len(cell.solved),
        "limit": cell.limited,
        "not_found": len(cell.runs) - len(cell.solved) - cell.limited,
        **{one.key: summaries[one.key]._asdict() if one.key in summaries else None for one in MEASURES},
        **({"book_generated": book} if book else {}),
    }


def cell_text(results: Results, cell: Cell, measure: Measure) -> str:
    book = measure is GENERATED and results.design.in_book(cell.level, cell.search)
    text = cell.text(measure)
    return _("(book: {book:,})  {ours}").format(ours=text, book=book) if book else text


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    for cells in rows:
        yield "  ".join(
            padded(cell, width, right=place != 1)
            for place, (cell, width) in enumerate(zip(cells, widths, strict=True))
        )


def table_text(results: Results) -> str:
    design = results.design
    rows = [[design.scale.name, _("search"), _("solved"), *(_(measure.label) for measure in MEASURES)]]
    for cell in results.cells:
        first = [str(cell.level) * (not cell.search), str(design.specs[cell.search])]
        means = (cell_text(results, cell, measure) for measure in MEASURES)
        rows.append([*first, f"{len(cell.solved)}/{len(cell.runs)}", *means])
    meaning = _("Difficulty: {scale}. Each figure is a mean.").format(scale=_(design.scale.label))
    return "\n".join([results.heading, meaning, "", *_aligned(rows), "", *results.notes(MEASURES)])
