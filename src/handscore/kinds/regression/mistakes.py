"""Wrong ways to an error, a mean of errors or R², likeliest first."""

import math
from collections.abc import Iterator
from fractions import Fraction
from statistics import correlation

from handscore.kinds.regression.fit import Fit, mean_absolute, mean_squared
from handscore.kinds.report.formulas import mean

WrongWays = Iterator[tuple[str, Fraction | float, str]]
_R2 = "R² = 1 − the model's MSE / the baseline's MSE."


def error_mistakes(error: Fraction) -> WrongWays:
    said = "That is predicted − measured. Here an error is negative when the model is too high."
    yield "error-reversed", -error, said


def square_mistakes(error: Fraction) -> WrongWays:
    if error < 0:
        yield "negative-square", -error * error, "A minus times a minus is a plus."
    yield (
        "doubled-not-squared",
        2 * abs(error),
        "Squaring multiplies the error by itself, not by 2.",
    )
    yield "mae-mse-swapped", abs(error), "That is the size of the error. Multiply it by itself."


def mean_mistakes(fit: Fit) -> WrongWays:
    said = "The baseline knows nothing of the model. It predicts the mean of what was measured."
    yield "mean-of-predictions", mean(fit.predicted), said
    yield "errors-summed", sum(fit.measured), "That is the sum. Divide by how many there are."


def mae_mistakes(fit: Fit, who: str) -> WrongWays:
    errors = fit.errors_of(who)
    said = "Too high and too low have cancelled out. Drop each error's sign before adding."
    for value in dict.fromkeys((mean(errors), -mean(errors))):
        yield "signs-cancelled", value, said
    said = "That squares the errors, which gives MSE. MAE only drops their signs."
    yield "mae-mse-swapped", mean_squared(errors), said
    yield from _averaging_mistakes(fit, mean_absolute(errors))
    if who == "baseline":
        yield _for_the_model(mean_absolute(fit.errors))


def mse_mistakes(fit: Fit, who: str) -> WrongWays:
    errors = fit.errors_of(who)
    mae, mse = mean_absolute(errors), mean_squared(errors)
    yield from _averaging_mistakes(fit, mse)
    yield "mae-mse-swapped", mae, "That only drops the signs, which gives MAE. Square each error."
    said = "That squares the mean error. Square each error first, and then take the mean."
    yield "squared-after-mean", mae * mae, said
    said = "That is the RMSE, which is back in the measurement's units. MSE takes no root."
    yield "root-taken", math.sqrt(mse), said
    said = "Some of those squares are negative. A minus times a minus is a plus."
    yield "negative-square", mean([error * abs(error) for error in errors]), said
    if who == "baseline":
        yield _for_the_model(mean_squared(fit.errors))
        said = "That measures from the mean of the predictions. Use the mean of what was measured."
        yield "mean-of-predictions", mean_squared(fit.errors_about(mean(fit.predicted))), said


def r2_mistakes(fit: Fit, who: str) -> WrongWays:
    errors, spread = fit.errors_of(who), fit.errors_of("baseline")
    left = mean_squared(errors) / mean_squared(spread)
    yield "r2-not-subtracted", left, f"That is the share of the baseline's error left over. {_R2}"
    if who == "baseline":
        return
    if left > 1:
        said = "Despite its name, R² is not a square. A model worse than the mean scores below 0."
        yield "r2-never-negative", left - 1, said
        yield "r2-never-negative", 0, said
    if left:
        yield "model-baseline-swapped", 1 - 1 / left, f"That has the baseline on top. {_R2}"
    said = f"That compares the two MAEs. {_R2}"
    yield "r2-from-mae", 1 - mean_absolute(errors) / mean_absolute(spread), said
    if len(set(fit.predicted)) > 1:
        r = correlation([*map(float, fit.measured)], [*map(float, fit.predicted)])
        said = f"The squared correlation forgives a model that is always too high or low. {_R2}"
        yield "r2-as-correlation", r * r, said


def _averaging_mistakes(fit: Fit, right: Fraction) -> WrongWays:
    count = len(fit.measured)
    yield "errors-summed", right * count, "That is the sum. The M is for mean, so divide it."
    said = f"n − 1 belongs to the sample variance. This is a plain mean over all {count}."
    yield "divided-by-one-less", right * count / (count - 1), said


def _for_the_model(value: Fraction) -> tuple[str, Fraction, str]:
    said = "That is the model's score. The baseline's errors are each measured value − the mean."
    return "model-baseline-swapped", value, said
