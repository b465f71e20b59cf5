"""The tables of a report: the grid to fill in, the tags and the matrix."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.formulas import AVERAGES, COUNTS, MEASURES, name_of
from handscore.kinds.report.places import Place, names_at
from handscore.question.rounding import shown
from handscore.question.task import Blank, Cell, Form, Swatch, Table

_TAGS_IN_A_ROW = 10


def blank_at(confusion: Confusion, place: Place) -> Blank:
    size = max(2, len(str(confusion.total))) if place.measure in COUNTS else 4
    form = Form.COUNT if place.measure in COUNTS else Form.SCORE
    return Blank(place.id(confusion), place.label(confusion), focus=place.k, size=size, form=form)


def grid(
    confusion: Confusion, asked: Collection[Place], given: Collection[Place], digits: int
) -> Table:
    """Only the rows and columns that have something in them."""
    used, shown_only = {*asked, *given}, {*given} - {*asked}
    measures = [m for m in MEASURES if any(place.measure == m for place in used)]

    def cell(place: Place) -> Cell:
        if place in asked:
            names = names_at(confusion, place, shown_only, digits)
            return replace(blank_at(confusion, place), names=names)
        if place in given:
            return shown(place.value(confusion), 0 if place.measure in COUNTS else digits)
        return ""

    heads: list[tuple[Cell, int | None, str]] = [
        *((Swatch(label, actual=k), k, "") for k, label in enumerate(confusion.labels)),
        ("overall", None, ""),
        *((average.replace("-", " "), None, average) for average in AVERAGES),
    ]
    rows = [
        (head, *(cell(Place(measure, k, average)) for measure in measures))
        for head, k, average in heads
    ]
    return Table(("", *map(name_of, measures)), tuple(row for row in rows if any(row[1:])))


def tag_tables(confusion: Confusion, blanks: Sequence[Blank]) -> list[Table]:
    """A column for each sample, and a row for each class that is taken as positive."""
    tables = []
    for start in range(0, len(blanks), _TAGS_IN_A_ROW):
        chunk = blanks[start : start + _TAGS_IN_A_ROW]
        rows = [
            (Swatch(label, actual=k), *(blank if blank.focus == k else "" for blank in chunk))
            for k, label in enumerate(confusion.labels)
        ]
        numbers = (str(start + offset + 1) for offset in range(len(chunk)))
        tables.append(Table((confusion.noun, *numbers), tuple(row for row in rows if any(row[1:]))))
    return tables


def matrix_table(confusion: Confusion) -> Table:
    labels = confusion.labels
    return Table(
        ("true class", *(Swatch(label, predicted=k) for k, label in enumerate(labels))),
        tuple(
            (Swatch(labels[k], actual=k), *(Swatch(str(n), k, p) for p, n in enumerate(row)))
            for k, row in enumerate(confusion.matrix)
        ),
        across="predicted class",
    )
