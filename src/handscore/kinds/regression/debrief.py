"""The end of a regression exercise: the model's scores beside the baseline's, and a plot."""

from handscore.kinds.regression.fit import Fit, written
from handscore.kinds.shared.plane import padded
from handscore.models.regression import mean_baseline, regression_scores
from handscore.question.debrief import Debrief
from handscore.question.rounding import shown
from handscore.question.task import Axis, LinePlot, Series

_CODE = """\
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
y_true = {measured}
y_pred = {predicted}
y_mean = [sum(y_true) / len(y_true)] * len(y_true)
for name, y in [("baseline", y_mean), ("model", y_pred)]:
    mae, mse = mean_absolute_error(y_true, y), mean_squared_error(y_true, y)
    r2 = r2_score(y_true, y)
    print(f"{{name:8}}  MAE {{mae:5.2f}}  MSE {{mse:6.2f}}  R2 {{r2:z5.2f}}")"""


def scores_of(fit: Fit) -> dict[str, dict[str, float]]:
    """scikit-learn's scores for the baseline and the model."""
    measured = [*map(float, fit.measured)]
    mean = mean_baseline(measured)
    return {
        "baseline": {"mean": mean, **regression_scores(measured, [mean] * len(measured))},
        "model": regression_scores(measured, [*map(float, fit.predicted)]),
    }


def debrief(fit: Fit, quantity: str) -> Debrief:
    scores = scores_of(fit)
    lines = (
        f"{who:8}  MAE {own['mae']:5.2f}  MSE {own['mse']:6.2f}  R2 {own['r2']:z5.2f}\n"
        for who, own in scores.items()
    )
    number = float if fit.places else int
    return Debrief(
        meaning=_meaning(fit, scores["model"]),
        code=_CODE.format(
            measured=[*map(number, fit.measured)], predicted=[*map(number, fit.predicted)]
        ),
        printout="".join(lines),
        blocks=(_plot(fit, quantity),),
    )


def _meaning(fit: Fit, scores: dict[str, float]) -> str:
    if not any(fit.errors):
        return "Every prediction is exact. Check that the model never saw these samples."
    squares = [error * error for error in fit.errors]
    worst = squares.index(max(squares))
    against = f"It gets rid of {scores['r2']:.0%} of the baseline's squared error"
    if scores["r2"] <= 0:
        against = f"On MSE it does not beat saying {written(fit.mean)} every time"
    return (
        f"The model is off by {shown(scores['mae'], 2)} on average. {against}. Its worst "
        f"{fit.noun}, number {worst + 1}, makes up {float(squares[worst] / sum(squares)):.0%} of "
        "its MSE."
    )


def _plot(fit: Fit, quantity: str) -> LinePlot:
    measured, predicted = [*map(float, fit.measured)], [*map(float, fit.predicted)]
    low, high = padded(measured + predicted)
    mean = float(fit.mean)
    return LinePlot(
        Axis(f"measured {quantity}", low, high),
        Axis("predicted", low, high),
        (
            Series("model", tuple(zip(measured, predicted, strict=True)), joined=False),
            Series("mean baseline", ((low, mean), (high, mean))),
            Series("perfect", ((low, low), (high, high))),
        ),
    )
