"""The way to each regression blank: the idea, the formula, the samples, then the worked step."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from handscore.kinds.regression import mistakes
from handscore.kinds.regression.fit import Fit, mean_absolute, mean_squared, r_squared, written
from handscore.kinds.regression.names import MISTAKE_TYPES, SUMMARIES, sample_label
from handscore.kinds.report.formulas import mean
from handscore.kinds.shared.steps import Steps
from handscore.question.key import DARK, Expected, Hint, Mistake, Picture, Route, Spotlight
from handscore.question.rounding import comes_to
from handscore.question.task import Form


def steps_of(fit: Fit) -> Steps:
    steps = {"baseline.mean": _mean(fit)}
    for index in range(len(fit.measured)):
        steps[f"{index + 1}.error"] = _error(fit, index)
        steps[f"{index + 1}.squared"] = _squared(fit, index)
    for who in ("baseline", "model"):
        steps |= {f"{who}.mae": _mae(fit, who), f"{who}.mse": _mse(fit, who)}
        steps[f"{who}.r2"] = _r2(fit, who)
    return steps


def _named(ways: mistakes.WrongWays, right: Fraction, lit: Spotlight = DARK) -> tuple[Mistake, ...]:
    return tuple(
        Mistake(MISTAKE_TYPES[id_], value, said, lit) for id_, value, said in ways if value != right
    )


def _listed(values: Iterable[Fraction], sign: str = ", ") -> str:
    return sign.join(map(written, values))


def _pointing(fit: Fit, index: int) -> Hint:
    measured, predicted = written(fit.measured[index]), written(fit.predicted[index])
    text = f"The lit {fit.noun} measured {measured}, and the model said {predicted}."
    return Hint(text, spotlight=Spotlight.on([index]))


def _difference(fit: Fit, index: int) -> str:
    predicted = written(fit.predicted[index])
    bracketed = f"({predicted})" if fit.predicted[index] < 0 else predicted
    return f"{written(fit.measured[index])} − {bracketed}"


def _error(fit: Fit, index: int) -> Expected:
    error = fit.errors[index]
    return Expected(
        label=sample_label(fit.noun, index, "error"),
        form=Form.NUMBER,
        value=float(error),
        least=-math.inf,
        skill="mae",
        hints=(
            Hint("An error, or residual, is how far the truth lies above the prediction."),
            Hint(
                "Error = measured − predicted. It is negative when the model is too high.",
                Picture("error", ("measured − predicted",)),
            ),
            _pointing(fit, index),
        ),
        worked=f"Error = {_difference(fit, index)} {comes_to(error, fit.places)}.",
        mistakes=_named(mistakes.error_mistakes(error), error, Spotlight.on([index])),
        digits=fit.places,
    )


def _squared(fit: Fit, index: int) -> Expected:
    error, digits = fit.errors[index], 2 * fit.places
    size = written(abs(error))
    return Expected(
        label=sample_label(fit.noun, index, "squared"),
        form=Form.NUMBER,
        value=float(error * error),
        skill="mse",
        hints=(
            Hint("Squaring makes every error positive, and makes a large one count for far more."),
            Hint(
                "Take measured − predicted, and multiply it by itself.",
                Picture("error²", ("error × error",)),
            ),
            _pointing(fit, index),
        ),
        worked=f"({_difference(fit, index)})² = {size} × {size} {comes_to(error * error, digits)}.",
        mistakes=_named(mistakes.square_mistakes(error), error * error, Spotlight.on([index])),
        routes=(Route((f"{index + 1}.error",), mean_squared),),
        digits=digits,
    )


def _mean(fit: Fit) -> Expected:
    count = len(fit.measured)
    return Expected(
        label=SUMMARIES["baseline.mean"],
        form=Form.NUMBER,
        value=float(fit.mean),
        least=-math.inf,
        skill="r2",
        hints=(
            Hint(f"The baseline gives every {fit.noun} the same prediction: the mean."),
            Hint(
                "Add up the measured values, and divide by how many there are.",
                Picture("mean", ("sum of measured",), ("number of samples",)),
            ),
            Hint(
                f"All {count} count. Leave the predictions aside.",
                spotlight=Spotlight.on(range(count)),
            ),
        ),
        worked=f"Mean = ({_listed(fit.measured, ' + ')}) / {count} {comes_to(fit.mean)}.",
        mistakes=_named(mistakes.mean_mistakes(fit), fit.mean),
    )


def _errors_hint(fit: Fit, who: str, lit: Iterable[int], remark: str) -> Hint:
    source = "" if who == "model" else f", each measured value − {written(fit.mean)},"
    text = f"The {who}'s errors{source} are {_listed(fit.errors_of(who))}."
    spotlight = Spotlight.on(lit)
    return Hint(f"{text} {remark}" if spotlight else text, spotlight=spotlight)


def _from_errors(fit: Fit, who: str, score: Callable[[Sequence[Fraction]], Fraction]) -> Route:
    if who == "baseline":
        return Route(("baseline.mean",), lambda own: score(fit.errors_about(own[0])))
    return Route(_column(fit, "error"), score)


def _column(fit: Fit, name: str) -> tuple[str, ...]:
    return tuple(f"{index + 1}.{name}" for index in range(len(fit.measured)))


def _mae(fit: Fit, who: str) -> Expected:
    errors = fit.errors_of(who)
    value, negative = mean_absolute(errors), [i for i, error in enumerate(errors) if error < 0]
    return Expected(
        label=SUMMARIES[f"{who}.mae"],
        form=Form.NUMBER,
        value=float(value),
        skill="mae",
        hints=(
            Hint(f"MAE, the mean absolute error, is how far off the {who} is on average."),
            Hint(
                "Drop each error's sign, add them up, and divide by how many there are.",
                Picture("MAE", ("sum of |error|",), ("number of samples",)),
            ),
            _errors_hint(fit, who, negative, "The lit ones are negative, and count as positive."),
        ),
        worked=f"MAE = ({_listed(map(abs, errors), ' + ')}) / {len(errors)} {comes_to(value)}.",
        mistakes=_named(mistakes.mae_mistakes(fit, who), value),
        routes=(_from_errors(fit, who, mean_absolute),),
    )


def _mse(fit: Fit, who: str) -> Expected:
    errors = fit.errors_of(who)
    value, squares = mean_squared(errors), [error * error for error in errors]
    worst = [i for i, square in enumerate(squares) if square == max(squares) > 0]
    from_squares = [Route(_column(fit, "squared"), mean)] if who == "model" else []
    return Expected(
        label=SUMMARIES[f"{who}.mse"],
        form=Form.NUMBER,
        value=float(value),
        skill="mse" if who == "model" else "r2",
        hints=(
            Hint(f"MSE, the mean squared error, makes the {who} pay most for its largest errors."),
            Hint(
                "Square each error, add the squares up, and divide by how many there are.",
                Picture("MSE", ("sum of error²",), ("number of samples",)),
            ),
            _errors_hint(fit, who, worst, "The largest is lit."),
        ),
        worked=f"MSE = ({_listed(squares, ' + ')}) / {len(errors)} {comes_to(value)}.",
        mistakes=_named(mistakes.mse_mistakes(fit, who), value),
        routes=(*from_squares, _from_errors(fit, who, mean_squared)),
    )


def _r2(fit: Fit, who: str) -> Expected:
    own, baseline = (mean_squared(fit.errors_of(each)) for each in (who, "baseline"))
    value = 1 - own / baseline
    return Expected(
        label=SUMMARIES[f"{who}.r2"],
        form=Form.SCORE,
        least=-math.inf,
        value=float(value),
        skill="r2",
        hints=(
            Hint("R² is the share of the mean baseline's squared error that a model gets rid of."),
            Hint(
                "R² = 1 − its MSE / the baseline's MSE. 1 is perfect, and it can fall below 0.",
                Picture("1 − R²", ("its MSE",), ("baseline's MSE",)),
            ),
            Hint(
                f"The model's MSE is {written(own)}, and the baseline's is {written(baseline)}."
                if who == "model"
                else "Here the baseline is compared with itself."
            ),
        ),
        worked=f"R² = 1 − {written(own)} / {written(baseline)} {comes_to(value)}.",
        mistakes=_named(mistakes.r2_mistakes(fit, who), value),
        routes=(Route(("model.mse", "baseline.mse"), r_squared),) if who == "model" else (),
        note="" if who == "model" else "The mean baseline is where R² has its zero.",
    )
