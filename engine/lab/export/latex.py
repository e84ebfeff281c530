"""Tables of steps for LaTeX to input. They need no package, and a user's names stay plain text."""

import functools
import itertools
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence

from engine.lab.export.captions import BOARD, problem_caption
from engine.lab.export.runs import Run
from engine.lab.export.steps import Table, step_table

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
    "\u00a0": "~",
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
# pdfLaTeX would stop at a letter that it lacks, unless the CJK package is there.
_OR_CODE = r"\def\orcode#1#2{\ifdefined\Umathchar#1\else\ifdefined\CJKfamily#1\else#2\fi\fi}"
_LINE, _MARGINS = 345, 10  # Points: of a plain article, and of a column.
_LINES_IN_ONE_PIECE, _LINES_A_ROW = 30, 24
_LONGEST_BOX = 20  # Letters that are kept on one line.
_LONG_WORD = re.compile(r"([!-~×÷−]{17,})")


@functools.cache
def _letter(letter: str) -> str | None:
    if letter in _LATEX or letter.isascii():
        return _LATEX.get(letter, letter)
    base, *accents = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _LATEX_ACCENTS:
        return f"\\{_LATEX_ACCENTS[accents[0]]}{{{base}}}"
    return None


def _escaped(text: str) -> str:
    def spelled(letters: str, is_foreign: bool) -> str:
        if not is_foreign:
            return "".join(_letter(letter) or "" for letter in letters)
        codes = r"\allowbreak".join(f"[U+{ord(letter):04X}]" for letter in letters)
        return rf"\orcode{{{letters}}}{{{codes}}}"

    groups = itertools.groupby(text, lambda letter: _letter(letter) is None)
    return "".join(spelled("".join(letters), is_foreign) for is_foreign, letters in groups)


def _board(text: str) -> str:
    """On one line, or else broken only between its rows."""
    rows = [text] if len(text) <= _LONGEST_BOX else re.split("(?<=/)", text)
    return r"\allowbreak{}".join(rf"\mbox{{{row}}}" if len(row) <= _LONGEST_BOX else row for row in rows)


def _words(text: str) -> str:
    """A word that is wider than a column may break anywhere, though TeX tries not to."""
    parts = enumerate(_LONG_WORD.split(text))
    return "".join(
        r"\penalty9000{}".join(_escaped(part[at : at + 5]) for at in range(0, len(part), 5))
        if place % 2
        else _escaped(part)
        for place, part in parts
    ).replace(" (", "~(")


def _latex(text: str) -> str:
    return "".join(
        _board(part) if place % 2 else _words(part) for place, part in enumerate(BOARD.split(text))
    )


def _length(text: str) -> float:
    """Roughly, in points; at the worst, where a letter is printed as its code."""
    return sum(map(_letter_length, text))


@functools.cache
def _letter_length(letter: str) -> float:
    if letter in " ,.":
        return 3
    return (
        4.8
        if letter.isascii() and (letter.islower() or letter in "0123456789/()")
        else 7.2
        if _letter(letter)
        else 44
    )


def _shares(table: Table) -> list[float]:
    """Each column gets room for what cannot be broken. The rest goes to those whose cells must wrap."""
    needs, wishes = [], []
    for heading, width, cells in zip(
        table.headings, table.widths, zip(*table.rows, strict=True), strict=True
    ):
        longest = max(cells, key=len)
        words = {word for cell in cells for word in ([cell] if _is_boxed(cell) else cell.split(" "))}
        whole = (_length(word) for word in words if _is_boxed(word) or not _LONG_WORD.search(word))
        need = max(
            *(min(_length(word) * 1.15, 50) for word in heading.split()), min(max(whole, default=0), 120)
        )
        needs.append(need + _MARGINS)
        wishes.append(width if _length(longest) > need else width / 20)
    spare = max(_LINE - sum(needs), 0)
    widths = [need + spare * wish / sum(wishes) for need, wish in zip(needs, wishes, strict=True)]
    return [0.99 * width / sum(widths) for width in widths]


def _is_boxed(text: str) -> bool:
    return len(text) <= _LONGEST_BOX and bool(BOARD.fullmatch(text))


def _pieces(cell: str, most: float) -> list[str]:
    """A long list, cut between its entries."""
    pieces, length = [""], 0.0
    for entry in re.split("(?<=,) ", cell):
        if length and length + _length(entry) > most:
            pieces.append("")
            length = 0
        pieces[-1] += " " * bool(length) + entry
        length += _length(entry) + 3
    return pieces


def latex_text(runs: Sequence[Run]) -> str:
    caption = problem_caption(runs[0].problem)
    return "\n\\bigskip\n\n".join(_tabulars(step_table(run).for_paper(), caption) for run in runs)


def _tabulars(table: Table, caption: str) -> str:
    """As wide as the line. A tabular cannot break, so a long table is a stack of them that look like one."""
    shares = _shares(table)
    rooms = [max(0.85 * (share * _LINE - _MARGINS), 20) for share in shares]  # A ragged line is not full.

    def paragraph(share: float) -> str:
        return rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep\relax}}"

    def line(cells: Sequence[str], style: str = "") -> str:
        return " & ".join(rf"\raggedright{style}{{}}{_latex(cell)}" for cell in cells) + r" \tabularnewline"

    def across(text: str) -> str:
        return rf"\multicolumn{{{len(shares)}}}{{{paragraph(0.99)}}}{{\raggedright {text}}} \tabularnewline"

    def lines_of(cells: Sequence[str]) -> int:
        return max(math.ceil(_length(cell) / room) for cell, room in zip(cells, rooms, strict=True))

    def shorter_rows() -> Iterator[Sequence[str]]:
        for cells in table.rows:
            pieces = (_pieces(cell, room * _LINES_A_ROW) for cell, room in zip(cells, rooms, strict=True))
            yield from itertools.zip_longest(*pieces, fillvalue="")

    title = across(rf"\textbf{{{_latex(table.title)}.}} {_latex(caption)} {_latex(table.conventions)}")
    blocks = [[line(cells)] for cells in shorter_rows()]
    blocks[0][:0] = [title, r"\hline", line(table.headings, r"\bfseries"), r"\hline"]
    blocks[-1] += [r"\hline", across(_latex(" ".join(table.notes)))]
    if sum(lines_of(cells) + 0.25 for cells in table.rows) <= _LINES_IN_ONE_PIECE:
        blocks = [[*itertools.chain(*blocks)]]
    begin = rf"\noindent\begin{{tabular}}{{{''.join(map(paragraph, shares))}}}"
    joint = "\n" + r"\par\nointerlineskip\vfil\penalty0\vfilneg" + "\n"
    body = joint.join("\n".join([begin, *block, r"\end{tabular}"]) for block in blocks)
    settings = (
        r"{\small\renewcommand{\arraystretch}{1.25}\setlength{\tabcolsep}{4pt}"
        + r"\parskip=0pt\relax" * (len(blocks) > 1)
    )
    return f"{settings}{_OR_CODE * ('orcode{' in body)}%\n{body}\\par}}\n"
