"""Tables of steps as CSV, Markdown and LaTeX. In each, a user's names stay plain text."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from engine.lab.export.captions import problem_caption
from engine.lab.export.runs import Run
from engine.lab.export.steps import Table, step_table
from engine.lab.spreadsheets import as_text
from engine.words import _

_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]|~$#@]|:(?=//|\w+:)|(?<=www)\.")
_LATEX = {
    **{mark: "\\" + mark for mark in "#$%&_{}"},
    **{mark: "{" + mark + "}" for mark in "[]*-'"},  # Else they could be options, or join into other signs.
    **{mark: rf"\texttt{{\char{ord(mark)}}}" for mark in '"`'},
    **{
        mark: rf"\text{name}{{}}"
        for mark, name in zip(
            "\\^~<>|…–—“”‘’·",  # noqa: RUF001
            "backslash asciicircum asciitilde less greater bar ellipsis endash emdash"  # noqa: SIM905
            " quotedblleft quotedblright quoteleft quoteright periodcentered".split(),
            strict=True,
        )
    },
    **{
        mark: rf"\ensuremath{{\{name}}}"
        for mark, name in zip(
            "αβ≤≥≠∞→←×÷√",
            "alpha beta leq geq neq infty rightarrow leftarrow times div surd".split(),  # noqa: SIM905
            strict=True,
        )
    },
    "−": r"\ensuremath{-}",
    **{letter: letter for letter in "ßæÆøØłŁœŒ"},
}
_LATEX_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0326\u0327",
        "`'^~=u.\"rHvcc",
        strict=True,
    )
)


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


def _latex_letter(letter: str) -> str:
    if letter in _LATEX or letter.isascii():
        return _LATEX.get(letter, letter)
    base, *accents = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _LATEX_ACCENTS:
        return f"\\{_LATEX_ACCENTS[accents[0]]}{{{base}}}"
    return (
        rf"\ifdefined\Umathchar {letter}\else{{}}[U+{ord(letter):04X}]\fi{{}}"  # pdfLaTeX would stop at it.
    )


def _latex(text: str) -> str:
    return "".join(map(_latex_letter, text)).replace(" (", "~(")


def latex_text(runs: Sequence[Run]) -> str:
    """A tabular for each search, as wide as the line. It needs no package."""
    caption = problem_caption(runs[0].problem)
    return "\n\\bigskip\n\n".join(_tabular(step_table(run).for_paper(), caption) for run in runs)


def _tabular(table: Table, caption: str) -> str:
    def paragraph(share: float) -> str:
        return rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep\relax}}"

    def line(cells: Sequence[str], style: str = "") -> str:
        return " & ".join(rf"\raggedright{style}{{}}{_latex(cell)}" for cell in cells) + r" \tabularnewline"

    def across(text: str) -> str:
        return rf"\multicolumn{{{len(widths)}}}{{{paragraph(0.99)}}}{{\raggedright {text}}} \tabularnewline"

    widths = [width + 1.5 for width in table.widths]  # A column's margins are the same, however narrow it is.
    lines = [
        r"\noindent{\small\renewcommand{\arraystretch}{1.25}",
        rf"\begin{{tabular}}{{{''.join(paragraph(0.99 * width / sum(widths)) for width in widths)}}}",
        across(rf"\textbf{{{_latex(table.title)}.}} {_latex(caption)} {_latex(table.conventions)}"),
        r"\hline",
        line(table.headings, r"\bfseries"),
        r"\hline",
        *map(line, table.rows),
        r"\hline",
        across(_latex(" ".join(table.notes))),
        r"\end{tabular}}",
    ]
    return "\n".join(lines) + "\n"
