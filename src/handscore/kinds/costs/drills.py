"""Fresh choices between real classifiers, each fitted on the same training set."""

from random import Random

from handscore.kinds.costs.exercise import Candidate, CostsExercise
from handscore.kinds.costs.field import SCORE, WINNER, Field
from handscore.kinds.costs.names import SKILLS, WHICH_SCORE
from handscore.kinds.report.confusion import Confusion, matrix_of
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import classes_of, skill_of, with_stakes
from handscore.kinds.shared.splits import split_for
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.shared.worlds import choose_model
from handscore.models.classifiers import MODELS
from handscore.models.rivals import WEIGHABLE, weighted

# Models, validation samples, and pairs of a cheap and a dear price.
_LEVELS = {
    Difficulty.EASY: (2, 40, ((1, 3), (1, 5), (2, 10))),
    Difficulty.MEDIUM: (3, 60, ((1, 4), (2, 10), (5, 20), (2, 7))),
    Difficulty.HARD: (3, 100, ((3, 8), (4, 15), (6, 25), (7, 20))),
}
# Where a setting's own stakes say which error hurts more, the prices agree with them.
_MISSES_ARE_DEARER = {"ill": True, "malignant": True, "unstable": True, "spam": False}
_NAMES = ("model A", "model B", "model C")


def generate(order: DrillSpec) -> Exercise:
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, random: Random) -> Draw:
    skill = skill_of(order, SKILLS)
    count, size, prices = _LEVELS[order.difficulty]
    classes = classes_of(order, 2, 2, 2)
    split = split_for(with_stakes(order, classes, random), classes, size, random)
    if not split.has_every_class:
        return lambda _: None
    setting, labels, seed = split.setting, split.labels, random.randrange(2**32)
    misses_dearer = _MISSES_ARE_DEARER.get(labels[0], random.random() < 0.4)
    false_alarm, miss = random.choice(prices)[:: 1 if misses_dearer else -1]
    plain = MODELS[choose_model(order, random)]
    fits = {plain.name: split.fit(plain.build(seed))}
    # One rival leans away from the dear error, and the other a long way to either side.
    leanings = ((0 if misses_dearer else 1, 4), (random.randrange(2), 20))
    for model, (k, weight) in zip(random.sample(WEIGHABLE, count - 1), leanings, strict=False):
        estimator = weighted(model, (weight, 1) if k == 0 else (1, weight), seed)
        fits[f"{MODELS[model].name} weighted towards {labels[k]}"] = split.fit(estimator)
    ask = (SCORE, "cost", WINNER)[skill != WHICH_SCORE.id :]

    def draw(random: Random) -> CostsExercise | None:
        validation, _ = split.halves(random)
        models = tuple(
            Candidate(name, matrix_of((fit.pairs[at] for at in validation), 2), about)
            for name, (about, fit) in zip(
                _NAMES, random.sample([*fits.items()], count), strict=False
            )
        )
        field = Field({m.name: Confusion(labels, m.matrix) for m in models}, miss, false_alarm, "")
        if not _tells(field):
            return None
        return CostsExercise(
            title=setting.title,
            story=f"{split.described}. {'Two' if count == 2 else 'Three'} models were fitted on "
            f"{split.trained_on} and scored on the {split.size} for validation. Which errors can "
            "you afford?",
            credit=setting.credit,
            noun=setting.noun,
            labels=(labels[0], labels[1]),
            miss_cost=miss,
            false_alarm_cost=false_alarm,
            ask=ask,
            model=models,
        )

    return draw


def _tells(field: Field) -> bool:
    """One model wins, it is not the most accurate, and swapping FP and FN changes every cost."""
    errors = [field.errors(name) for name in field.models]
    # A winner is worth using only if it beats always giving the same answer.
    no_model = min(field.miss * field.data.support(0), field.false_alarm * field.data.support(1))
    return (
        len(field.cheapest) == 1
        and field.cost(field.cheapest[0]) < no_model
        and field.cheapest[0] not in field.most_accurate
        and len(set(errors)) == len(errors)
        and all(misses != false_alarms for misses, false_alarms in errors)
        and any(map(all, errors))
        and all(each.counts[0]["tp"] and each.counts[0]["tn"] for each in field.models.values())
    )
