"""Scores for a predicted quantity: MAE, MSE, and R² against the mean baseline."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import correlation
from typing import Annotated, Any, ClassVar

import msgspec

from handscore import models
from handscore.kinds.shared.asking import blanks_named, used_part
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import refuse_options, within
from handscore.kinds.shared.plane import padded
from handscore.kinds.shared.settings import SYNTHETIC, AmountSetting, drill_content, plural_of
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError, require_known
from handscore.question.explaining import plain
from handscore.question.formula import Formula, Number, mean, sqrt, square, total
from handscore.question.hints import DARK, Picture, Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import shown
from handscore.question.step import Step, Wrong
from handscore.question.task import Axis, Cell, Form, LinePlot, Series, Table, Task, View
from handscore.question.text import one_line
from handscore.scores.mistakes import wrong

Value = Annotated[float, msgspec.Meta(ge=-10_000, le=10_000)]
_COLUMNS = {"error": "measured − predicted", "squared": "error²"}
_SCORES = {"mean": "predicts", "mae": "MAE", "mse": "MSE", "r2": "R²"}
_WHO = {"baseline": "mean baseline", "model": "model"}
_SUMMARIES = [f"{who}.{s}" for who in _WHO for s in _SCORES if (who, s) != ("model", "mean")]
_CODE = """\
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
y_true = {}
y_pred = {}
y_mean = [sum(y_true) / len(y_true)] * len(y_true)
for name, y in [("baseline", y_mean), ("model", y_pred)]:
    mae, mse = mean_absolute_error(y_true, y), mean_squared_error(y_true, y)
    r2 = r2_score(y_true, y)
    print(f"{{name:8}}  MAE {{mae:5.2f}}  MSE {{mse:6.2f}}  R2 {{r2:z5.2f}}")"""


class RegressionExercise(Exercise, frozen=True, kw_only=True):
    kind: ClassVar[str] = "regression"

    noun: str = "sample"
    quantity: str = "value"
    """With its unit: "soil moisture (%)"."""
    ask: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] = (
        "baseline.mean", "baseline.mse", "model.mae", "model.mse", "model.r2",
    )  # fmt: skip
    samples: Annotated[tuple[tuple[Value, Value], ...], msgspec.Meta(min_length=2, max_length=20)]
    """Each sample's measured and predicted value."""

    def __post_init__(self) -> None:
        if any(round(value, 1) != value for pair in self.samples for value in pair):
            raise InputError(
                "samples: give at most one decimal, so that squares can be worked by hand. Round "
                "the values, or change the unit: 0.23 is 23%."
            )
        if len(set(self._measured)) < 2:
            raise InputError("samples: R² needs measured values that differ. Change one.")
        self._asked()

    @lazy
    def steps(self) -> Mapping[str, Step]:
        steps = [average := self._mean()]
        for who in _WHO:
            errors, squares = zip(
                *(self._sample(who, i, average) for i in self._indexes), strict=True
            )
            steps += [*errors, *squares] * (who == "model")
            steps += [self._mae(who, errors), self._mse(who, errors, squares)]
        known = by_id(steps)
        return known | by_id(self._r2(who, known) for who in _WHO)

    def task(self) -> Task:
        asked, steps, numbers = self._asked(), self.steps, [str(i + 1) for i in self._indexes]
        columns = [column for column in _COLUMNS if column in asked]
        has_baseline = any(blank.startswith("baseline.") for blank in asked)
        who = _WHO if has_baseline else {"model": "predicted"}
        values = ([f"{value:.{self._places}f}" for value in pair] for pair in self.samples)
        data = Table(
            (self.noun, "measured", *who.values()),
            tuple(
                (number, measured, *["the mean"] * has_baseline, predicted)
                for number, (measured, predicted) in zip(numbers, values, strict=True)
            ),
            across=one_line(self.quantity),
            lists_samples=True,
            errors=self.samples,
        )
        each: list[tuple[Cell, ...]] = [
            (n, *(steps[f"{n}.{c}"].blank for c in columns)) for n in numbers
        ]

        def scores(of: Sequence[str]) -> Iterator[tuple[Cell, ...]]:
            for score, name in _SCORES.items():
                blanks = (f"{whose}.{score}" for whose in of)
                yield name, *(steps[blank].blank if blank in asked else "" for blank in blanks)

        header = (self.noun, *map(_COLUMNS.__getitem__, columns))
        if columns and not has_baseline:
            # The scores stand under the working that they come from.
            under = scores([*[""] * (len(columns) - 1), "model"])
            questions = used_part(header, [*each, *under])
        else:
            questions = used_part(header, each) + used_part(("", *who.values()), scores([*who]))
        return self.task_of([View("values", (data,))], questions, noun=self.noun)

    def debrief(self) -> Debrief:
        key, number = self.key(), float if self._places else int
        scores = {who: [key[f"{who}.{s}"].number for s in ("mae", "mse", "r2")] for who in _WHO}
        (mae, _, r2), average = scores["model"], key["baseline.mean"].number
        squares = [key[f"{i + 1}.squared"].number for i in self._indexes]
        meaning = "Every prediction is exact. Check that the model never saw these samples."
        if any(squares):
            against = f"It removes {r2:.0%} of the baseline's squared error"
            if r2 <= 0:
                against = f"On MSE it does not beat saying {plain(average)} every time"
            meaning = (
                f"The model is off by {shown(mae, 2)} on average. {against}. Its worst "
                f"{self.noun}, number {squares.index(max(squares)) + 1}, makes up "
                f"{max(squares) / sum(squares):.0%} of its MSE."
            )
        low, high = padded([*self._measured, *self._predicted])
        plot = LinePlot(
            Axis(f"measured {one_line(self.quantity)}", low, high),
            Axis("predicted", low, high),
            (
                Series("model", self.samples, joined=False),
                Series("mean baseline", ((low, average), (high, average))),
                Series("perfect", ((low, low), (high, high))),
            ),
        )
        line = "{:8}  MAE {:5.2f}  MSE {:6.2f}  R2 {:z5.2f}\n"
        return Debrief(
            meaning,
            _CODE.format([*map(number, self._measured)], [*map(number, self._predicted)]),
            "".join(line.format(who, *own) for who, own in scores.items()),
            blocks=(plot,),
        )

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        refuse_options(spec, "classes", "model")
        if spec.edge:
            require_known("edge case for regression", spec.edge, ["worse-than-mean"])
            if spec.skill != "r2":
                raise InputError(f"{spec.edge} is an edge case of R². Choose the skill r2.")
            spec = replace(spec, edge="", expose="r2-never-negative")
        return variant_of(spec, _prepare)

    def _mean(self) -> Step:
        def mistakes() -> Iterator[Wrong]:
            said = "That is the mean of the predictions, but the baseline knows nothing of them."
            yield wrong("mean-of-predictions", mean(self._predicted), said)
            yield wrong("errors-summed", total(self._measured), "That is the sum.")

        return Step(
            id="baseline.mean",
            name="mean",
            label="prediction of the mean baseline",
            skill="r2",
            formula=mean(self._measured, "measured"),
            judge=lambda: models.regression.mean_baseline(self._measured),
            wrong=mistakes,
            idea=f"The baseline gives every {self.noun} the same prediction: the mean.",
            pointer=f"All {len(self.samples)} count. Leave the predictions aside.",
            lit=Spotlight(phrases=frozenset({"measured"})),
            reminder="The baseline predicts the mean of what was measured.",
            form=Form.NUMBER,
            least=-math.inf,
            size=5,
        )

    def _sample(self, who: str, index: int, average: Step) -> tuple[Step, Step]:
        """Its error and the square of that. Only the model's are ever asked."""
        (measured, predicted), own = self.samples[index], who == "model"
        number, digits = (
            f"{index + 1}" if own else f"baseline's {index + 1}",
            self._places if own else 4,
        )
        alike: dict[str, Any] = {
            "pointer": f"The lit {self.noun} measured {plain(measured)}, and the model said "
            f"{plain(predicted)}.",
            "lit": Spotlight.on([index]),
            "form": Form.NUMBER,
        }

        def reversed_error() -> Iterator[Wrong]:
            yield wrong("error-reversed", -error.formula, "That is predicted − measured.")

        def wrong_squares() -> Iterator[Wrong]:
            yield wrong("negative-square", error * abs(error), "A minus times a minus is a plus.")
            yield wrong("doubled-not-squared", 2 * abs(error), "That doubles the error.")
            yield wrong("mae-mse-swapped", abs(error), "That is the size of the error.")

        error = Step(
            id=f"{number}.error",
            name="error",
            label=f"error (measured − predicted) for {self.noun} {index + 1}",
            skill="mae",
            formula=Number(measured, "measured")
            - (Number(predicted, "predicted") if own else average),
            wrong=reversed_error,
            idea="An error, or residual, is how far the truth lies above the prediction.",
            rule="It is negative when the model is too high.",
            reminder="Here an error is negative when the model is too high.",
            digits=digits,
            least=-math.inf,
            **alike,
        )
        return error, Step(
            id=f"{number}.squared",
            name="error²",
            label=f"squared error for {self.noun} {index + 1}",
            skill="mse",
            formula=error * error,
            judge=lambda: self._scores["model"][f"{index}"],
            wrong=wrong_squares,
            idea="Squaring makes every error positive, and makes a large one count for far more.",
            rule="The error is measured − predicted.",
            reminder="Squaring multiplies the error by itself.",
            digits=2 * digits,
            **alike,
        )

    def _mae(self, who: str, errors: Sequence[Step]) -> Step:
        def mistakes() -> Iterator[Wrong]:
            for signed in (mean(errors), -mean(errors)):
                yield wrong("signs-cancelled", signed, "Too high and too low have cancelled out.")
            said = "That squares the errors, which gives MSE."
            yield wrong("mae-mse-swapped", mean(map(square, errors)), said)
            yield from self._averaging_mistakes(who, "mae", total(map(abs, errors)))

        negative = [index for index, error in enumerate(errors) if error.exact < 0]
        return self._score(
            who,
            "mae",
            mean(map(abs, errors), "|error|"),
            wrong=mistakes,
            idea=f"MAE, the mean absolute error, is how far off the {who} is on average.",
            rule="The bars drop each error's sign.",
            pointer=f"The {who}'s errors are {_listed(errors)}."
            + " The lit ones are negative, and count as positive." * bool(negative),
            pointer_shows=self._shown_by(who, errors),
            worked_shows=self._shown_by(who, errors),
            lit=Spotlight.on(negative or self._indexes),
            reminder="MAE drops each error's sign, and then takes the mean.",
        )

    def _mse(self, who: str, errors: Sequence[Step], squares: Sequence[Step]) -> Step:
        formula, mae = mean(squares, "error²"), mean(map(abs, errors))

        def mistakes() -> Iterator[Wrong]:
            yield from self._averaging_mistakes(who, "mse", total(squares))
            yield wrong("mae-mse-swapped", mae, "That only drops the signs, which gives MAE.")
            yield wrong("squared-after-mean", square(mae), "That squares the mean error.")
            said = "That is the RMSE, which is back in the measurement's units."
            yield wrong("root-taken", sqrt(formula), said)

        largest = max(each.exact for each in squares)
        return self._score(
            who,
            "mse",
            formula,
            also=[mean(map(square, errors))],
            skill="mse" if who == "model" else "r2",
            wrong=mistakes,
            idea=f"MSE, the mean squared error, makes the {who} pay most for its largest errors.",
            pointer=f"The {who}'s errors are {_listed(errors)}. The largest is lit.",
            pointer_shows=self._shown_by(who, errors),
            worked_shows=self._shown_by(who, errors),
            lit=Spotlight.on(i for i, each in enumerate(squares) if each.exact == largest),
            reminder="MSE squares each error, and then takes the mean.",
        )

    def _r2(self, who: str, steps: Mapping[str, Step]) -> Step:
        own, baseline = steps[f"{who}.mse"], steps["baseline.mse"]

        def mistakes() -> Iterator[Wrong]:
            said = "That is the share of the baseline's error that is left over."
            yield wrong("r2-not-subtracted", own / baseline, said)
            if own.exact > baseline.exact:
                said = "R² is not a square. A model worse than the mean scores below 0."
                yield from (
                    wrong("r2-never-negative", way, said) for way in (own / baseline - 1, 0)
                )
            yield wrong(
                "model-baseline-swapped", 1 - baseline / own, "That has the baseline on top."
            )
            maes = steps[f"{who}.mae"] / steps["baseline.mae"]
            yield wrong("r2-from-mae", 1 - maes, "That compares the two MAEs.")
            if who == "model" and len(set(self._predicted)) > 1:
                said = (
                    "That is the squared correlation, which forgives being always too high or low."
                )
                yield wrong(
                    "r2-as-correlation", correlation(self._measured, self._predicted) ** 2, said
                )

        return self._score(
            who,
            "r2",
            1 - own / baseline,
            skill="r2",
            wrong=mistakes,
            idea="R² is the share of the mean baseline's squared error that a model removes.",
            rule="1 is perfect, and it can fall below 0.",
            picture=Picture("1 − R²", ("its MSE",), ("baseline's MSE",)),
            pointer=f"The model's MSE is {plain(own.exact)}, and the baseline's is "
            f"{plain(baseline.exact)}."
            if who == "model"
            else f"Here the baseline is compared with itself: both MSEs are {plain(own.exact)}.",
            pointer_shows=[own, baseline],
            lit=DARK,
            reminder="R² = 1 − its MSE / the baseline's MSE.",
            note="" if who == "model" else "The mean baseline is where R² has its zero.",
            form=Form.SCORE,
            least=-math.inf,
        )

    def _score(self, who: str, score: str, formula: Formula, **about: Any) -> Step:
        about = {"skill": score, "form": Form.NUMBER} | about
        return Step(
            id=f"{who}.{score}",
            name=f"{who}'s {_SCORES[score]}" if score == "mse" else _SCORES[score],
            label=f"{_SCORES[score]} of the {_WHO[who]}",
            formula=formula,
            judge=lambda: self._scores[who][score],
            size=5,
            **about,
        )

    def _averaging_mistakes(self, who: str, score: str, added: Formula) -> Iterator[Wrong]:
        yield wrong("errors-summed", added, "That is the sum. The M is for mean, so divide it.")
        said = "That divides by n − 1, which belongs to the sample variance."
        yield wrong("divided-by-one-less", added / (len(self.samples) - 1), said)
        if who == "baseline":
            said = "That is the model's score. The baseline's errors are measured − the mean."
            yield wrong("model-baseline-swapped", self.steps[f"model.{score}"].exact, said)

    def _shown_by(self, who: str, errors: Sequence[Step]) -> Sequence[Step]:
        """One of the baseline's errors gives its mean away."""
        return errors if who == "model" else errors[0].inputs

    @lazy
    def _scores(self) -> dict[str, dict[str, float]]:
        regression, measured = models.regression, self._measured
        squares = regression.squared_errors(measured, self._predicted)
        always = [regression.mean_baseline(measured)] * len(measured)
        return {
            "baseline": regression.regression_scores(measured, always),
            "model": regression.regression_scores(measured, self._predicted)
            | {str(index): square for index, square in enumerate(squares)},
        }

    def _asked(self) -> list[str]:
        return blanks_named(self.ask, dict.fromkeys([*_COLUMNS, *_SUMMARIES], ()), "ask")

    @property
    def _indexes(self) -> range:
        return range(len(self.samples))

    @property
    def _measured(self) -> list[float]:
        return [measured for measured, _ in self.samples]

    @property
    def _predicted(self) -> list[float]:
        return [predicted for _, predicted in self.samples]

    @lazy
    def _places(self) -> int:
        """The decimals that the values are given to: none or one."""
        return int(any(value % 1 for pair in self.samples for value in pair))


EXERCISE = RegressionExercise


def _listed(steps: Sequence[Step]) -> str:
    return ", ".join(plain(step.exact) for step in steps)


_TRAINED_ON, _HELD_OUT = 40, 300
_BASELINE = ("baseline.mean", "baseline.mse")
# From easy to hard, with less and less of the working laid out.
_ASKED = {
    "mae": (("error", "model.mae"), ("model.mae",), ("baseline.mae", "model.mae")),
    "mse": (
        ("error", "squared", "model.mse"),
        ("squared", "model.mse"),
        ("model.mae", "model.mse"),
    ),
    "r2": ((*_BASELINE, "model.mse", "model.r2"),) * 2 + (("model.r2",),),
}


def _setting(spec: DrillSpec) -> AmountSetting:
    if isinstance(spec.setting, AmountSetting):
        return spec.setting
    if not isinstance(spec.setting, str):
        raise InputError(
            f"This drill predicts an amount, and {spec.setting.name} has classes. Leave the "
            "setting out, or write one with a quantity."
        )
    known = drill_content("amounts", AmountSetting)
    name = spec.setting or spec.choosing().choice(["soil-moisture", *known])
    require_known("setting for regression", name, known)
    return known[name]


def _prepare(spec: DrillSpec, choosing: Random) -> Draw:
    level = list(Difficulty).index(spec.difficulty)
    size = within(spec.size, 4 + level, 3, 8, "samples")
    setting, worse = _setting(spec), spec.expose == "r2-never-negative"
    plural = setting.plural or plural_of(setting.noun)
    truths = [choosing.randint(*setting.span) for _ in range(_TRAINED_ON + _HELD_OUT)]
    readings = [choosing.gauss(value, setting.noise) for value in truths]
    predictions = models.regression.predicted_by_line(readings, truths, _TRAINED_ON)
    pool = [*zip(truths[_TRAINED_ON:], map(round, predictions), strict=True)]
    if worse:
        # Where the truth hardly varies, its mean is hard to beat.
        pool = [pair for pair in pool if abs(pair[0] - sum(setting.span) / 2) <= setting.noise + 1]
    ask = _ASKED[spec.skill][0 if spec.expose else level]
    story = (
        f"A line fitted on {_TRAINED_ON} {plural} predicts {setting.quantity} from "
        f"{setting.reading}. Here are {size} others, picked for practice."
    )
    if spec.skill == "r2" or "baseline.mae" in ask:
        story += " The baseline always predicts the mean of these measured values."

    def draw(random: Random) -> RegressionExercise | None:
        samples = random.sample(pool, size - 1)
        # A whole mean keeps the baseline's squares within reach of mental arithmetic.
        added = sum(measured for measured, _ in samples)
        samples += random.sample(fit := [p for p in pool if not (added + p[0]) % size], bool(fit))
        errors, average = [m - p for m, p in samples], sum(m for m, _ in samples) / size
        spread = sum((measured - average) ** 2 for measured, _ in samples)
        if (
            len(set(samples)) < size
            or not spread
            or 0 in errors
            or not min(errors) < 0 < max(errors)
        ):
            return None
        if (sum(error**2 for error in errors) > spread) != worse:
            return None
        return RegressionExercise(
            title=setting.title,
            story=story,
            credit=SYNTHETIC,
            noun=setting.noun,
            quantity=setting.quantity,
            ask=ask,
            samples=tuple((float(measured), float(predicted)) for measured, predicted in samples),
        )

    return draw
