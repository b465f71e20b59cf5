"""Fresh contests with the baseline: a real classifier, on samples in which one class is rare."""

from fractions import Fraction
from itertools import combinations
from random import Random

from handscore.kinds.baseline.contest import Contest
from handscore.kinds.baseline.exercise import BaselineExercise
from handscore.kinds.baseline.names import BALANCED, BASELINE, SKILLS, SPECIFICITY
from handscore.kinds.report import formulas
from handscore.kinds.report.confusion import Confusion, matrix_of
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import APART
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import choose_setting, classes_of, skill_of, with_stakes, within
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.shared.worlds import choose_model, fitted_world
from handscore.question.text import capitalised

# The usual classes and samples.
_LEVELS = {Difficulty.EASY: (2, 40), Difficulty.MEDIUM: (2, 70), Difficulty.HARD: (3, 120)}
_ASK_AND_SHOW: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    BASELINE.id: (
        ("baseline.accuracy", "baseline.recall", "baseline.specificity"),
        ("model.accuracy", "model.recall", "model.specificity"),
    ),
    SPECIFICITY.id: (("model.recall", "model.specificity"), ("model.accuracy",)),
    BALANCED.id: (("balanced-accuracy", "verdict"), ("accuracy",)),
}


def generate(order: DrillSpec) -> Exercise:
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, random: Random) -> Draw:
    skill = skill_of(order, SKILLS)
    classes, size = _LEVELS[order.difficulty]
    classes = classes_of(order, 2 if order.size or skill == SPECIFICITY.id else classes, 2, 5)
    least = 10 * classes
    size = within(order.size, max(size, 2 * least), least, 300, f"samples with {classes} classes")
    name = choose_setting(with_stakes(order, classes, random), classes, random)
    model = choose_model(order, random)
    world = fitted_world(name, classes, model, random.randrange(2**32))
    setting = world.setting
    plural = setting.plural
    pools = [[pair for pair in world.held_out.pairs if pair[0] == k] for k in range(classes)]
    if order.size is None:
        size = max(least, min(size, len(pools[-1])))
    ask, show = _ASK_AND_SHOW[skill] if order.skill else (("all",), ())
    if order.skill == BASELINE.id and order.difficulty is not Difficulty.EASY:
        # The baseline's own scores hardly vary, so they alone would fit a neighbour's sheet.
        ask, show = ("accuracy", "recall"), ("specificity",)
    if skill == BALANCED.id and order.difficulty is Difficulty.EASY:
        show = (*show, "recall", "specificity")

    def draw(random: Random) -> BaselineExercise | None:
        supports = _supports(classes, size, random)
        if any(count > len(pool) for count, pool in zip(supports, pools, strict=True)):
            return None
        pairs = (p for n, pool in zip(supports, pools, strict=True) for p in random.sample(pool, n))
        confusion = Confusion(world.labels, matrix_of(pairs, classes))
        if not _tells(Contest(confusion, 0), skill):
            return None
        return BaselineExercise(
            title=setting.title,
            story=f"{capitalised(world.model_name)} was scored on {size} {plural}, picked so that "
            f"few are {world.labels[0]}. The baseline calls them all {world.labels[-1]}. "
            + setting.stakes,
            credit=setting.credit,
            noun=setting.noun,
            labels=world.labels,
            matrix=confusion.matrix,
            positive=world.labels[0],
            ask=ask,
            show=show,
        )

    return draw


def _supports(classes: int, size: int, random: Random) -> list[int]:
    """The last class takes at least two thirds, or about that in the smallest drills."""
    most = size // (3 * (classes - 1)) if classes > 2 else size // 4
    rare = [random.randint(max(2, most // 2), max(3, most)) for _ in range(classes - 1)]
    return [*rare, size - sum(rare)]


def _tells(contest: Contest, skill: str) -> bool:
    """The right answer and the likely wrong ones are all apart, and the verdict is clear."""
    model = contest.model
    counts = model.counts[contest.positive]
    if not all(counts.values()) or contest.value("model", "balanced-accuracy") < 0.6:
        return False
    accuracy, recall, specificity, balanced = (
        contest.value("model", measure)
        for measure in ("accuracy", "recall", "specificity", "balanced-accuracy")
    )
    baseline = contest.value("baseline", "accuracy")
    precision = formulas.class_value(model, contest.positive, "precision")
    negative_calls = Fraction(counts["tn"], counts["tn"] + counts["fn"])
    values = {
        BASELINE.id: (),
        SPECIFICITY.id: (specificity, recall, negative_calls, accuracy),
        BALANCED.id: (balanced, accuracy, (precision + recall) / 2),
    }[skill]
    pairs = [(accuracy, baseline), *combinations(values, 2)]
    return all(abs(one - other) > APART for one, other in pairs)
