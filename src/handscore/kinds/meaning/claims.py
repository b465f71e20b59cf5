"""Claims about scores, and the search for the smallest matrix that proves one false."""

import math
import operator
import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import Annotated, NamedTuple

import msgspec

from handscore.kinds.shared.checks import Text
from handscore.question.errors import InputError, require_known
from handscore.question.formula import Formula, Function, Number, Variable
from handscore.question.rounding import shown
from handscore.question.step import Step
from handscore.question.text import listed
from handscore.scores.confusion import ROLES, Confusion, Matrix, name_of
from handscore.scores.counts import OPPOSITE, Scoring
from handscore.scores.report import AVERAGED, AVERAGES, MORE_MEASURES, Report

MOST_SAMPLES = 20
LABELS = ("positive", "negative")
_SIGNS = {
    ">=": operator.ge, "<=": operator.le, "=": operator.eq, ">": operator.gt, "<": operator.lt,
}  # fmt: skip
_COMPARISON = re.compile(rf"\s*([\w.-]+)\s*({'|'.join(_SIGNS)})\s*([\w.-]+)\s*")
_NUMBER = re.compile(r"\d{0,6}\.?\d{1,6}")


class Counterexample(NamedTuple):
    matrix: Matrix
    said: str


class Claim(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Says that whenever all of `when` hold for a matrix of two classes, `then` holds too."""

    text: Text
    true: bool
    why: Text
    hint: str = ""
    when: Annotated[tuple[str, ...], msgspec.Meta(max_length=5)] = ()
    then: str = ""

    def verify(self) -> None:
        if not self.then and not self.true:
            raise InputError(
                'a false claim needs what it promises, such as then = "recall >= 0.5", so that '
                "a counterexample can be found."
            )
        found = self.then and counterexample(self)
        if found and self.true:
            raise InputError(f"the claim is not true. {found.said} Mend it, or set true = false.")
        if not found and not self.true:
            raise InputError(
                f"no matrix of up to {MOST_SAMPLES} samples proves the claim false. Mend when "
                "and then, or set true = true."
            )


@lru_cache(maxsize=256)
def counterexample(claim: Claim) -> Counterexample | None:
    """The smallest in which both classes have members, and no score that is named is 0/0."""
    *when, then = comparisons = [*map(_parsed, (*claim.when, claim.then))]
    names = dict.fromkeys(side for left, _, right in comparisons for side in (left, right))
    for size in range(2, MOST_SAMPLES + 1):
        report, terms = _terms(size)
        formulas = {name: terms.get(name) or Number(float(name)) for name in names}
        for counts in _matrices(size):
            on = _Values({report.row(0)[role]: counts[role] for role in ROLES})
            on |= {report.row(1)[role]: counts[OPPOSITE[role]] for role in ROLES}
            values = {name: round(formula.evaluate(on), 9) for name, formula in formulas.items()}
            if any(map(math.isnan, values.values())) or _holds(then, values):
                continue
            if all(_holds(each, values) for each in when):
                scores = {n: value for n, value in values.items() if n in terms and n not in ROLES}
                return _described(counts, scores, terms)
    return None


def _described(
    counts: Mapping[str, int], scores: Mapping[str, float], terms: Mapping[str, Formula]
) -> Counterexample:
    tp, fp, fn, tn = counts.values()
    given = listed([f"{name_of(role)} {count}" for role, count in counts.items()])
    results = [
        f"{getattr(terms[name], 'name', f'the {name}')} is {shown(value, 2)}"
        for name, value in scores.items()
    ]
    return Counterexample(((tp, fn), (fp, tn)), f"With {given}, {listed(results) or 'it fails'}.")


def _parsed(comparison: str) -> tuple[str, str, str]:
    found = _COMPARISON.fullmatch(comparison.casefold())
    if not found:
        raise InputError(
            f'"{comparison}" is not a comparison. Write one such as "recall >= 0.5", with '
            f"{listed([*_SIGNS], 'or')}."
        )
    for side in (found[1], found[3]):
        if not _NUMBER.fullmatch(side):
            require_known("score", side, _terms(2)[1])
    return found[1], found[2], found[3]


def _holds(comparison: tuple[str, str, str], values: Mapping[str, float]) -> bool:
    left, sign, right = comparison
    return bool(_SIGNS[sign](values[left], values[right]))


def _matrices(size: int) -> Iterator[dict[str, int]]:
    for tp, fp, fn in product(range(size), repeat=3):
        if 0 < tp + fn < size and (tn := size - tp - fp - fn) >= 0:
            yield dict(zip(ROLES, (tp, fp, fn, tn), strict=True))


class _Values(dict[Variable, float]):
    def __missing__(self, step: Step) -> float:
        return step.formula.evaluate(self)


@cache
def _terms(size: int) -> tuple[Report, dict[str, Formula]]:
    """The library's formulas, to be worked on any counts that add up to `size`."""
    report = Report(Scoring(Confusion(LABELS, ((size - 1, 0), (0, 1)))))
    row = report.row(0)
    averages = (f"{average}.{measure}" for average in AVERAGES for measure in AVERAGED)
    return report, {
        **{measure: row[measure] for measure in (*ROLES, *AVERAGED, *MORE_MEASURES)},
        **{name: report[name] for name in ("accuracy", "error-rate", "balanced-accuracy")},
        **{name: report[name] for name in averages},
        "mean": (row.precision + row.recall) / 2,
        "baseline": Function("{}", max, *report.column("support")) / size,
    }
