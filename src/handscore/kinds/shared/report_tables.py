"""The tables of a report: the grid to fill in, and the matrix."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.question.task import Block, Cell, Swatch, Table
from handscore.scores.confusion import Confusion, name_of
from handscore.scores.report import AVERAGES, MICRO, Place, Report, places_of


def report_blanks(labels: tuple[str, ...], names: Sequence[str], field: str) -> Collection[str]:
    """The ids that a list of groups and blank ids stands for, in the report's order."""
    return _named(labels, tuple(names), field)


# All the variants of a quiz share these.
@lru_cache(maxsize=256)
def _named(labels: tuple[str, ...], names: tuple[str, ...], field: str) -> Collection[str]:
    places = places_of(labels)
    groups = {blank: (place.group,) for blank, place in places.items()}
    unusual = {blank for blank, place in places.items() if not place.is_usual}
    return dict.fromkeys(blanks_named(names, groups, field, unusual))


def grid(report: Report, asked: Collection[str]) -> list[Block]:
    used = {report.places[blank]: blank for blank in (*report.scoring.given, *asked)}
    wanted = {place.measure for place in used}
    measures = dict.fromkeys(p.measure for p in report.places.values() if p.measure in wanted)

    def cell(place: Place) -> Cell:
        return report.at(place).cell(used[place] in asked) if place in used else ""

    heads: list[tuple[Cell, int | None, str]] = [
        *((Swatch(label, actual=k), k, "") for k, label in enumerate(report.confusion.labels)),
        ("overall", None, ""),
        *((average.replace("-", " "), None, average) for average in (*AVERAGES, MICRO)),
    ]
    rows = [
        (head, *(cell(Place(measure, k, average)) for measure in measures))
        for head, k, average in heads
    ]
    return used_part(("", *map(name_of, measures)), rows)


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
