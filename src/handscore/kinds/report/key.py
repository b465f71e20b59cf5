"""The key to a report: scikit-learn's values, with our hints, mistakes and routes."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from handscore.kinds.report.confusion import ROLES, Confusion, role_of
from handscore.kinds.report.count_mistakes import tag_mistakes
from handscore.kinds.report.formulas import COUNTS, RATIOS, name_of
from handscore.kinds.report.hints import help_at, tag_help
from handscore.kinds.report.places import Place, boxes_at, count_skill, names_at, places_of
from handscore.kinds.report.routes import routes_to
from handscore.kinds.report.score_mistakes import mistakes_at
from handscore.question.key import Equation, Expected, Spotlight
from handscore.question.rounding import comes_to
from handscore.question.task import Blank, Form

TAGS = tuple(map(name_of, ROLES))


def reference_value(confusion: Confusion, place: Place) -> float:
    """scikit-learn's value for a blank."""
    from handscore.models.report import scores

    reference = scores(confusion.matrix)
    if place.k is not None:
        return reference.of_class(place.k, place.measure)
    if place.average:
        return reference.average(place.average.removesuffix("-avg"), place.measure)
    return reference.accuracy


class ReportKey(Mapping[str, Expected]):
    """Knows every blank of the report, and works each out when it is first asked for."""

    def __init__(
        self,
        confusion: Confusion,
        digits: int = 2,
        tags: Sequence[tuple[Blank, int, int]] = (),
        given: Collection[Place] = (),
    ) -> None:
        self._given = given
        self._confusion = confusion
        self._digits = digits
        self._places = places_of(confusion)
        self._known = {blank.id: _tag(confusion, blank, *pair) for blank, *pair in tags}
        self._ids = (*self._known, *self._places)

    def __getitem__(self, blank: str) -> Expected:
        if blank not in self._known:
            self._known[blank] = self._expected(self._places[blank])
        return self._known[blank]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)

    def _expected(self, place: Place) -> Expected:
        confusion = self._confusion
        hints, worked = help_at(confusion, place, self._digits)
        return Expected(
            label=place.label(confusion),
            form=Form.COUNT if place.measure in COUNTS else Form.SCORE,
            value=reference_value(confusion, place),
            skill=place.skill(confusion),
            hints=hints,
            worked=worked,
            working=_working(confusion, place, self._digits),
            mistakes=mistakes_at(confusion, place),
            routes=routes_to(confusion, place),
            digits=self._digits,
            undefined=_why_undefined(confusion, place),
            note=_note(confusion, place),
            names=names_at(confusion, place, self._given, self._digits),
            most=confusion.total,
            boxes=boxes_at(confusion, place),
        )


def _working(confusion: Confusion, place: Place, digits: int) -> tuple[Equation, ...]:
    ratio = RATIOS.get(place.measure)
    if place.k is None or not ratio or ratio.of(counts := confusion.counts[place.k]) is None:
        return ()
    result = "{}/{} {}".format(*ratio.parts(counts), comes_to(place.value(confusion), digits))
    return (
        Equation(name_of(place.measure), "=", ratio.written()),
        Equation("", "=", ratio.written(counts)),
        Equation("", "=", result),
    )


def _why_undefined(confusion: Confusion, place: Place) -> str:
    k, measure = place.k, place.measure
    if k is None or measure not in RATIOS:
        return ""
    counts, label = confusion.counts[k], confusion.labels[k]
    if measure == "f1" and not counts["tp"]:
        cause = "Precision and recall are both 0, so their harmonic mean is 0/0"
    elif RATIOS[measure].of(counts) is None:
        verb = "was called" if measure == "precision" else "is"
        cause = f"No {confusion.noun} {verb} {label}, so {measure} is 0/0"
    else:
        return ""
    return f"{cause}: undefined. scikit-learn prints 0 in its place, and both answers are right."


def _note(confusion: Confusion, place: Place) -> str:
    if place.group == "class-accuracy" and place.k == 1:
        if len(confusion.labels) == 2:
            return "With two classes, both rows have the same accuracy: the overall one."
        return (
            "With three or more classes each has its own accuracy. It is never below the overall "
            "one, because mix-ups among the other classes count as right."
        )
    if place == Place("recall", average="weighted-avg"):
        return "Weighted recall always equals the overall accuracy."
    return ""


def _tag(confusion: Confusion, blank: Blank, actual: int, predicted: int) -> Expected:
    assert blank.focus is not None and blank.sample is not None
    role = role_of(actual, predicted, blank.focus)
    about = (
        confusion,
        actual,
        predicted,
        blank.focus,
        Spotlight.on([blank.sample]),
    )
    hints, worked = tag_help(*about)
    return Expected(
        label=blank.label,
        form=Form.CHOICE,
        value=name_of(role),
        skill=count_skill(role, len(confusion.labels)),
        hints=hints,
        worked=worked,
        mistakes=tuple(tag_mistakes(*about)),
        choices=TAGS,
        note=f"{name_of(role)} is for {confusion.described(blank.focus, role)}.",
    )
