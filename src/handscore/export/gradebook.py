"""Results as a CSV file, for a spreadsheet or for an LMS to import."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from enum import StrEnum

from handscore.question.text import listed
from handscore.study.grading import Result, points_text
from handscore.study.papers import Paper
from handscore.study.roster import Line

# Canvas takes a heading with these words for one of its own totals, and imports nothing from it.
_CANVAS_TOTAL = re.compile(r"(Current|Final|Override) (Score|Grade|Points)")
Row = Sequence[str]


class Layout(StrEnum):
    PLAIN = "plain"
    MOODLE = "moodle"
    CANVAS = "canvas"


def gradebook(lines: Sequence[Line], paper: Paper, layout: Layout = Layout.PLAIN) -> bytes:
    """`paper` is any of the variants, for the title and the points."""
    rows = {Layout.PLAIN: _plain, Layout.MOODLE: _moodle, Layout.CANVAS: _canvas}[layout]
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows(lines, paper))
    # Excel needs the byte order mark to read UTF-8; an LMS is told the encoding, or assumes it.
    return text.getvalue().encode("utf-8-sig" if layout is Layout.PLAIN else "utf-8")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.startswith(tuple("=+-@＝＋－＠")) else cell


def _plain(lines: Sequence[Line], paper: Paper) -> Iterator[Row]:
    questions = [f"Question {number}" for number in range(1, len(paper.questions) + 1)]
    yield ["Name", "ID", "Variant", "Score", "Out of", "Percent", *questions, "Mistakes", "Note"]
    for line in lines:
        cells = [""] * (5 + len(questions))
        if result := line.result:
            numbers = (result.score, paper.points, 100 * result.share, *result.scores)
            mistakes = "; ".join(mistake.name for mistake in result.mistakes)
            cells = [str(result.paper.variant), *map(points_text, numbers), mistakes]
        yield [line.student.name, line.student.any_id, *cells, line.note]


def _moodle(lines: Sequence[Line], paper: Paper) -> Iterator[Row]:
    yield ["Name", "ID", paper.title, "Feedback"]
    for line in lines:
        if line.result:
            score = points_text(line.result.score)
            yield [line.student.name, line.student.any_id, score, _feedback(line.result)]


def _canvas(lines: Sequence[Line], paper: Paper) -> Iterator[Row]:
    title = _CANVAS_TOTAL.sub(r"\1-\2", paper.title)
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title]
    yield ["Points Possible", "", "", "", "", points_text(paper.points)]
    for line in lines:
        if line.result:
            yield [
                line.student.name,
                "",
                line.student.any_id,
                "",
                "",
                points_text(line.result.score),
            ]


def _feedback(result: Result) -> str:
    names = [mistake.name for mistake in result.mistakes]
    return f"It looks as if you {listed(names)}." if names else ""
