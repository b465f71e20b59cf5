"""The key to a validation curve: each fit's diagnosis, the best setting, the score to report."""

from collections.abc import Iterator
from fractions import Fraction

from handscore.kinds.report.confusion import Confusion
from handscore.kinds.report.count_mistakes import mistake
from handscore.kinds.report.formulas import overall_accuracy
from handscore.kinds.report.key import reference_value
from handscore.kinds.report.places import Place
from handscore.kinds.tuning import names
from handscore.kinds.tuning.curve import FITS, FITS_WELL, OVERFITS, UNDERFITS, Curve, Point
from handscore.kinds.tuning.sheet import BEST, best_blank, report_blank
from handscore.question.key import Expected, Hint, Mistake, Route
from handscore.question.task import Form

_SIGNS = {
    OVERFITS: "An overfit model does well on its training set, and much worse on new samples.",
    FITS_WELL: "A good fit is at or near the best validation score, with training close to it.",
    UNDERFITS: "An underfit model does badly even on its own training set.",
}


def expected_fit(curve: Curve, point: Point, label: str) -> Expected:
    right = curve.diagnosis(point)
    assert right is not None
    lit = curve.lit(point)
    scores = (
        f"At {curve.named(point)}, training is {curve.shown(point.training)} and validation "
        f"{curve.shown(point.validation)}"
    )
    best = f"the best validation score is {curve.shown(curve.best.validation)}"

    def slip(choice: str) -> Mistake:
        if right == FITS_WELL:
            return Mistake(names.GOOD_AS_BAD, choice, f"{_SIGNS[choice]} {scores}; {best}.", lit)
        if choice != FITS_WELL:
            return Mistake(names.OVER_UNDER, choice, f"{_SIGNS[choice]} {scores}.", lit)
        if right == OVERFITS:
            said = "A high training score proves little: the model has seen those answers."
            return Mistake(names.ON_TRAINING, choice, f"{said} {scores}; {best}.", lit)
        said = "Whatever the gap between them, both scores are poor."
        return Mistake(names.ON_GAP, choice, f"{said} {scores}; {best}.", lit)

    return Expected(
        label=label,
        form=Form.CHOICE,
        value=right,
        skill=names.FITTING.id,
        hints=(
            Hint(curve.dial.explained),
            Hint(
                "Training high and validation well below it: overfit. Both low: underfit. "
                "Validation at or near its best: a good fit."
            ),
            Hint(f"Its row is lit. {scores}; {best}.", spotlight=lit),
        ),
        worked=f"{scores}; {best}. {_SIGNS[right]} So it {right}.",
        mistakes=tuple(slip(choice) for choice in FITS if choice != right),
        choices=FITS,
        note=_SIGNS[right],
    )


def expected_best(curve: Curve) -> Expected:
    best, dial = curve.best, curve.dial
    simplest = f"the {'largest' if dial.towards_flexible < 0 else 'smallest'} {dial.name}"
    tie = f" Where several tie, the simplest model has {simplest}." * (len(curve.tied) > 1)
    highest = curve.shown(best.validation)
    return Expected(
        label=best_blank(curve).label,
        form=Form.COUNT,
        value=best.value,
        skill=(names.TESTING if curve.best_on_test else names.CHOOSING).id,
        hints=(
            Hint("Choose on samples that the model was not fitted on, and keep the test set out."),
            Hint(f"Take the {dial.name} with the highest validation accuracy.{tie}"),
            Hint(
                f"The highest validation accuracy is {highest}. Which {dial.name} has it?",
                spotlight=curve.lit(*curve.tied),
            ),
        ),
        worked=f"Validation accuracy peaks at {highest}.{tie} So choose {curve.named(best)}.",
        mistakes=(
            *(_other_setting(curve, point, tie) for point in curve.points if point != best),
            Mistake(
                names.NOT_THE_BEST,
                best.validation,
                f"That is the score itself. Give the {dial.name} that reaches it.",
            ),
        ),
    )


def _other_setting(curve: Curve, point: Point, tie: str) -> Mistake:
    asks = "Choose on the validation scores."
    if point in curve.tied:
        kind, said, asks = names.NOT_THE_BEST, "That ties for the best score.", tie.strip()
    elif point in curve.best_on_test:
        kind = names.ON_TEST
        said = "That is the best on the test set, which stops being a fair test once it chooses."
    elif point in curve.top(lambda each: each.training):
        kind = names.ON_TRAINING
        said = "That is the best on the training set, whose answers the model has already seen."
    elif point in curve.top(lambda each: -abs(each.gap)):
        kind = names.ON_GAP
        said = "That has the smallest gap, but two scores can agree and both fall short."
    else:
        kind = names.NOT_THE_BEST
        said = f"That scores {curve.shown(point.validation)} on validation, and another beats it."
    return Mistake(kind, point.value, f"{said} {asks}", curve.lit(point))


def expected_test(curve: Curve, test: Confusion) -> Expected:
    best, result = curve.best, curve.shown(overall_accuracy(test))
    routes: tuple[Route, ...] = ()
    if curve.best_on_test:
        formula = "Let validation choose, then read the test score in that row and no other."
        numbers = Hint(f"Validation chooses {curve.named(best)}.", spotlight=curve.lit(best))
        worked = f"Validation chooses {curve.named(best)}, whose test accuracy is {result}."
        scores = {Fraction(point.value): point.test for point in curve.points}
        routes = (Route((BEST,), lambda chosen: scores.get(chosen[0])),)
    else:
        formula = "Test accuracy = the test set's right calls, over all its calls."
        numbers = Hint(
            f"Of the {test.total:,} test {test.plural}, {test.hits:,} were called right."
        )
        worked = f"Test accuracy is {test.hits}/{test.total}, so report {result}."
    return Expected(
        label=report_blank(curve).label,
        form=Form.SCORE,
        value=reference_value(test, Place("accuracy")),
        skill=names.TESTING.id,
        hints=(
            Hint("Report a score from samples that had no part in fitting or in choosing."),
            Hint(formula),
            numbers,
        ),
        worked=worked,
        mistakes=tuple(_other_scores(curve, test)),
        routes=routes,
        digits=curve.digits,
    )


def _other_scores(curve: Curve, test: Confusion) -> Iterator[Mistake]:
    best, asks = curve.best, "Report the chosen model's test score."
    lit = curve.lit(best)
    said = "That is the validation score. It won a contest, partly by luck, so it tends to flatter."
    yield Mistake(names.VALIDATION_REPORTED, best.validation, f"{said} {asks}", lit)
    for point in curve.best_on_test[:1]:
        said = "That is the best of all the test scores. Picking it lets the test set choose."
        yield Mistake(names.ON_TEST, point.test, f"{said} {asks}", curve.lit(point))
    said = "That is the training score, on answers that the model has already seen."
    yield Mistake(names.ON_TRAINING, best.training, f"{said} {asks}", lit)
    said = "That is the share that went wrong. Accuracy is the share that went right."
    yield mistake("error-rate", 1 - overall_accuracy(test), said)
