"""scikit-learn's classification report, and the confusion matrix that it leaves no doubt about."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, product
from typing import NamedTuple

from handscore.question.errors import InputError
from handscore.tables.cells import number_in, tidy
from handscore.tables.choices import Side
from handscore.tables.crosstabs import Crosstab
from handscore.tables.labels import check_class_count, label_in

_HEADER = re.compile(r"precision\W+recall\W+f1\W?(score)?\W+support", re.IGNORECASE)
_FIELD = re.compile(r"""['"](precision|recall|f1-score|support)['"]: *(?=[\dn])|np\.\w+""")
_GAP = r"[\s,;|]+"
_SCORE = rf"{_GAP}([01](?:\.\d+)?)"
_ROW = re.compile(rf"[\s|]*(.{{1,200}}?){_SCORE * 3}{_GAP}(\d{{1,13}}(?:\.\d+)?)[\s,;|]*")
_ACCURACY = re.compile(rf"(?m)^\W*accuracy{_SCORE}(?:{_GAP}(\d+))?[\s,;|]*$")
_AVERAGE = re.compile(r"(macro|weighted|micro|samples) avg|avg / total")
_MOST_TRIED = 100_000
_WAY_OUT = "Give the matrix itself, from print(confusion_matrix(y_true, y_pred))."


class _Class(NamedTuple):
    line: int
    name: str
    scores: tuple[float, ...]
    """Precision, recall and F1."""
    support: int


@dataclass(frozen=True)
class _Report:
    classes: list[_Class]
    accuracy: float
    totals: set[int]
    """The supports beside the averages."""
    digits: int

    def prints(self, score: float, hits: int, of: int) -> bool:
        """A score with nothing to divide by, or one that is not there, rules nothing out."""
        return not (of and abs(hits / of - score) > 0.5 * 10**-self.digits + 1e-12)

    def prints_line(self, each: _Class, hits: int, called: int) -> bool:
        parts = ((hits, called), (hits, each.support), (2 * hits, each.support + called))
        return all(
            self.prints(score, *part) for score, part in zip(each.scores, parts, strict=True)
        )

    def near(self, score: float, of: int) -> range:
        """The numerators that might print as this score, and a few more."""
        middle, reach = score * of if of else 0, 10**-self.digits * of + 1
        return range(max(0, int(middle - reach)), min(of, int(middle + reach)) + 1)

    def matrices(self) -> Iterator[list[list[int]] | None]:
        """Every matrix that prints this report. None stands for several, or too many to try."""
        supports, slack = [each.support for each in self.classes], 10**-self.digits
        total, largest = sum(supports), supports.index(max(supports))
        tries, options = count(), list[list[tuple[int, int]]]()
        for each in self.classes[:largest] + self.classes[largest + 1 :]:
            options.append([])
            precision = each.scores[0]
            for hits in self.near(each.scores[1], each.support):
                most = hits + total - each.support
                most = min(most, int(hits / (precision - slack))) if precision > slack else most
                for called in range(max(hits, int(hits and hits / (precision + slack))), most + 1):
                    if next(tries) > _MOST_TRIED:
                        yield None
                    if self.prints_line(each, hits, called):
                        options[-1].append((hits, called))
        # The small classes pin the largest down: what was not called one of them was called it.
        big = self.classes[largest]
        for others in product(*options):
            called, alarms = total - sum(c for _, c in others), sum(c - h for h, c in others)
            for hits in range(min(big.support, called), big.support - alarms - 1, -1) or [-1]:
                if next(tries) > _MOST_TRIED:
                    yield None
                if hits >= 0 and self.prints_line(big, hits, called):
                    counts = [*others[:largest], (hits, called), *others[largest:]]
                    if self.prints(self.accuracy, sum(h for h, _ in counts), total):
                        yield from _with_errors_placed(supports, counts)


def _with_errors_placed(
    supports: list[int], counts: list[tuple[int, int]]
) -> Iterator[list[list[int]] | None]:
    """A class's misses and false alarms are different errors, which bounds every other cell.

    If the cells, each at its bound, hold no more than all the errors, no other matrix fits.
    """
    hits, called = [h for h, _ in counts], [c for _, c in counts]
    classes, errors = range(len(hits)), sum(supports) - sum(hits)
    missed, alarms = ([n - h for n, h in zip(x, hits, strict=True)] for x in (supports, called))
    spare = sorted((errors - missed[k] - alarms[k], k) for k in classes)[:3]
    if spare[0][0] < 0:
        return

    def most(a: int, p: int) -> int:
        return min(missed[a], alarms[p], *(room for room, k in spare if k not in (a, p)))

    matrix = [[hits[a] if a == p else most(a, p) for p in classes] for a in classes]
    yield matrix if [*map(sum, matrix)] == supports else None


def reported_matrix(text: str) -> Crosstab | None:
    words = (re.search(rf"(?i)\b{word}\b", text) for word in ("precision", "recall", "support"))
    if not all(words) or not re.search(r"(?i)\bf1", text):
        return None
    if not (report := _report_in(text)):
        raise InputError(
            "this looks like a classification report, but not like one whole report as "
            f"scikit-learn prints it. {_WAY_OUT}"
        )
    matrices = report.matrices()
    if (matrix := next(matrices, [])) == []:
        raise InputError(f"this is a classification report, but no counts give it. {_WAY_OUT}")
    if matrix is None or next(matrices, []) != []:
        raise InputError(
            f"this is a classification report, and it does not fix one confusion matrix. {_WAY_OUT}"
        )
    names = [each.name for each in report.classes]
    rows = [(c.line, [*map(str, row)]) for c, row in zip(report.classes, matrix, strict=True)]
    note = "This is a classification report, and only one confusion matrix fits it."
    return Crosstab(names, names, rows, Side.TRUE, (note,), report_digits=report.digits)


def named_by_report(matrix: Crosstab, text: str) -> Crosstab:
    """A report that is printed beside a bare matrix names its classes, and may say its side."""
    if report := _report_in(text):
        supports = [each.support for each in report.classes]
        cells = [[number_in(cell) or 0 for cell in row] for _, row in matrix.rows]
        sums = {Side.TRUE: cells, Side.PREDICTED: [*map(list, zip(*cells, strict=True))]}
        sides = [side for side in Side if [*map(sum, sums[side])] == supports]
        if sides:
            names, side = [each.name for each in report.classes], None if sides[1:] else sides[0]
            note = "Took the names of the classes from the report beside the matrix."
            return replace(matrix, down=names, across=names, side=side, notes=(note,))
    return matrix


def _report_in(text: str) -> _Report | None:
    if _FIELD.search(text):
        # The dictionary of `output_dict=True`, laid out as the printed lines are.
        text = re.sub(r"""\}\s*,?|(?=['"]macro avg)""", "\n", _FIELD.sub("", tidy(text)))
        text = re.sub(r"""['"]:|[{('")]""", " ", text)
    elif len(headers := [*_HEADER.finditer(text)]) != 1:
        return None
    else:
        text = "\n" * text.count("\n", 0, headers[0].end()) + text[headers[0].end() :]
        text = re.sub(r'(?m)^"([^"]*)"(?=[,;])', r"\1", text)
        text = re.sub(r"(?<=\d),(?=\d)", ".", text) if re.search("[;\t]", text) else text
    found = ((n, _ROW.fullmatch(tidy(line))) for n, line in enumerate(text.split("\n")[:999], 1))
    rows = [(line, row.groups()) for line, row in found if row]
    classes, totals, accuracy, digits = [], set[int](), math.nan, 2
    if overall := _ACCURACY.search(text):
        accuracy, totals = float(overall[1]), {int(overall[2])} if overall[2] else set()
    for line, (name, *scores, support) in rows:
        digits = max(digits, *(len(score.partition(".")[2]) for score in scores))
        if name == "samples avg":
            return None
        if _AVERAGE.fullmatch(name):
            totals.add(int(float(support)))
        elif name == "accuracy" and not overall and {*scores} == {support}:
            accuracy = float(support)
        elif not totals or overall:
            classes.append(
                _Class(line, label_in(name), (*map(float, scores),), int(float(support)))
            )
    check_class_count([each.name for each in classes], "the report has")
    is_whole = totals <= {sum(each.support for each in classes)}
    if not is_whole or len({each.name for each in classes}) < max(2, len(classes)):
        return None
    return _Report(classes, accuracy, totals, min(digits, 11))
