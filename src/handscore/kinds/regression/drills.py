"""Fresh regression exercises: a real line, fitted to synthetic readings."""

from dataclasses import dataclass, replace
from random import Random

from handscore.kinds.regression.exercise import RegressionExercise
from handscore.kinds.regression.names import SKILLS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import tells
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import refuse_options, skill_of, within
from handscore.kinds.shared.settings import SYNTHETIC
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.models.regression import predicted_by_line
from handscore.question.errors import InputError, require_known


@dataclass(frozen=True)
class _Setting:
    title: str
    noun: str
    quantity: str
    reading: str
    """What the line predicts from."""
    span: tuple[int, int]
    noise: float
    """How far a reading strays, in the quantity's own units."""


SETTINGS = {
    "soil-moisture": _Setting(
        "Soil moisture from orbit", "field", "soil moisture (%)", "radar backscatter", (10, 42), 4
    ),
    "porosity": _Setting(
        "Porosity from a sonic log", "core", "porosity (%)", "sonic travel time", (6, 30), 3
    ),
    "snow": _Setting(
        "Snow depth by satellite", "site", "snow depth (cm)", "microwave brightness", (15, 55), 5
    ),
}
_TRAINED_ON, _HELD_OUT = 40, 300
_SIZES = {Difficulty.EASY: 4, Difficulty.MEDIUM: 5, Difficulty.HARD: 6}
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
_MISTAKES_OF_SKILL = {
    "mae": ("signs-cancelled", "errors-summed", "mae-mse-swapped"),
    "mse": ("mae-mse-swapped", "squared-after-mean", "root-taken", "errors-summed"),
    "r2": ("r2-not-subtracted", "model-baseline-swapped", "r2-from-mae", "r2-as-correlation"),
}
_EDGES = ("worse-than-mean",)
_NEVER_NEGATIVE = "r2-never-negative"


def generate(order: DrillSpec) -> Exercise:
    refuse_options(order, "classes", "model")
    if order.edge:
        require_known("edge case for regression", order.edge, _EDGES)
        if order.skill not in ("", "r2"):
            raise InputError(f"{order.edge} is an edge case of R². Choose the skill r2.")
        order = replace(order, skill="r2", edge="", expose=_NEVER_NEGATIVE)
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, choosing: Random) -> Draw:
    skill = skill_of(order, SKILLS)
    size = within(order.size, _SIZES[order.difficulty], 3, 8, "samples")
    name = order.setting or order.choosing().choice(["soil-moisture", *SETTINGS])
    require_known("setting for regression", name, SETTINGS)
    worse = order.expose == _NEVER_NEGATIVE
    setting, pool = SETTINGS[name], _held_out(name, choosing.randrange(2**32))
    if worse:
        # Where the truth hardly varies, its mean is hard to beat.
        middle = sum(setting.span) / 2
        pool = [pair for pair in pool if abs(pair[0] - middle) <= setting.noise + 1]
    level = 0 if order.expose else list(Difficulty).index(order.difficulty)
    story = (
        f"A line fitted on {_TRAINED_ON} {setting.noun}s predicts {setting.quantity} from "
        f"{setting.reading}. Here are {size} others, picked for practice."
    )
    ask = _ASKED[skill][level]
    if skill == "r2" or "baseline.mae" in ask:
        story += " The baseline always predicts the mean of these measured values."

    def draw(random: Random) -> RegressionExercise | None:
        samples = random.sample(pool, size - 1)
        # A whole mean keeps the baseline's squares within reach of mental arithmetic.
        total = sum(m for m, _ in samples)
        rounding_off = [pair for pair in pool if (total + pair[0]) % size == 0]
        if not rounding_off:
            return None
        samples.append(random.choice(rounding_off))
        measured, errors = [m for m, _ in samples], [m - p for m, p in samples]
        mean = sum(measured) // size
        spread = sum((value - mean) ** 2 for value in measured)
        if (
            len(set(samples)) < size
            or not spread
            or 0 in errors
            or not min(errors) < 0 < max(errors)
        ):
            return None
        if (sum(error**2 for error in errors) > spread) != worse:
            return None
        exercise = RegressionExercise(
            title=setting.title,
            story=story,
            credit=SYNTHETIC,
            noun=setting.noun,
            quantity=setting.quantity,
            ask=ask,
            samples=tuple((float(m), float(p)) for m, p in samples),
        )
        telling = tells(exercise.task(), exercise.steps(), skill, _MISTAKES_OF_SKILL[skill])
        return exercise if telling else None

    return draw


def _held_out(name: str, seed: int) -> list[tuple[int, int]]:
    """Measured and predicted values, as whole numbers, of samples that the line never saw."""
    setting, random = SETTINGS[name], Random(seed)
    measured = [random.randint(*setting.span) for _ in range(_TRAINED_ON + _HELD_OUT)]
    readings = [random.gauss(value, setting.noise) for value in measured]
    predicted = predicted_by_line(readings, measured, _TRAINED_ON)
    return [*zip(measured[_TRAINED_ON:], map(round, predicted), strict=True)]
