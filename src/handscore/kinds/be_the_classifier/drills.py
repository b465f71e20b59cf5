"""Fresh samples to label, or a rule of thumb's labels to score, with a real model as the rival."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

import numpy as np

from handscore.kinds.be_the_classifier.exercise import ClassifierExercise, Example
from handscore.kinds.be_the_classifier.names import CALLING, SKILLS
from handscore.kinds.report.confusion import Confusion, matrix_of
from handscore.kinds.report.validation_set import Row
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import choose_setting, classes_of, skill_of, within
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane
from handscore.kinds.shared.settings import SETTINGS, Setting
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.shared.worlds import choose_model, population
from handscore.models.classifiers import BASELINE, MODELS, Codes, Features, regions_of
from handscore.models.simple_rules import calls_by_one_feature
from handscore.question.errors import InputError
from handscore.question.task import Sample
from handscore.question.text import capitalised

_SIZES = {Difficulty.EASY: 6, Difficulty.MEDIUM: 8, Difficulty.HARD: 8}
# Training examples in the commonest class and in each other one. Every split gives the baseline
# an accuracy of its own, so variants differ in the one answer that is marked.
_SPLITS = {2: ((9, 5), (10, 6), (11, 5), (10, 7), (13, 5)), 3: ((8, 4), (7, 5), (9, 4), (10, 4))}
_CANDIDATES = 150
# Where a model does worse than this on so few examples, a person can only guess.
_LEARNABLE = 0.68
# About the places that an 80×24 terminal has for a letter with its brackets.
_COLUMNS, _ROWS = 16, 9


@dataclass(frozen=True)
class _Fit:
    training: list[Sample]
    plane: Plane
    candidates: list[tuple[Sample, int]]
    """Samples that the model never saw, with its call, and then the rule of thumb's."""


def generate(order: DrillSpec) -> Exercise:
    if order.model == BASELINE:
        raise InputError("The baseline takes part in this drill anyway. Choose another model.")
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, choosing: Random) -> Draw:
    labelling = skill_of(order, SKILLS) == CALLING
    classes = classes_of(order, 3 if order.difficulty is Difficulty.HARD else 2, 2, 3)
    size = within(order.size, _SIZES[order.difficulty] + (0 if labelling else 1), 6, 12, "samples")
    setting = SETTINGS[choose_setting(order, classes, choosing)]
    model, seed = choose_model(order, choosing), choosing.randrange(2**32)
    labels, column = tuple(setting.classes)[:classes], choosing.randrange(2)
    features, codes = population(setting, classes, seed)
    commonest = 1 if setting.lopsided else choosing.randrange(classes)
    splits = _SPLITS[classes] if labelling else _SPLITS[classes][:1]
    fitting = (
        _fit(setting, model, features, codes, _training(codes, commonest, split, choosing), column)
        for split in splits
    )
    fits = [next(fitting)]
    hits = [sample.actual == sample.predicted for sample, _ in fits[0].candidates]
    if not order.setting and sum(hits) < _LEARNABLE * len(hits):
        return lambda _: None
    fits += fitting
    name, plural = MODELS[model].name, setting.plural
    feature = (setting.x, setting.y)[column].name.partition(" (")[0]
    story = (
        f"Study the labelled examples, then call each lettered {setting.noun} yourself. Your "
        f"rivals are {name} and the majority baseline, which always says the examples' commonest "
        "class."
        if labelling
        else f"A rule of thumb goes by {feature} alone. Score its calls for {labels[0]} on {size} "
        f"{plural}, picked for practice. {capitalised(name)} and the majority baseline are its "
        "rivals."
    )

    def draw(random: Random) -> ClassifierExercise | None:
        fit = random.choice(fits)
        picked = _spread_out(fit, size, random)
        if not labelling:
            # In order of a measurement, every variant's column of calls would look alike.
            random.shuffle(picked)
        actual = [sample.actual or 0 for sample, _ in picked]
        if len(picked) < size or min(map(actual.count, range(classes))) < 2:
            return None
        if not labelling and not _tells(labels, zip(actual, (c for _, c in picked), strict=True)):
            return None
        return ClassifierExercise(
            title=setting.title,
            story=story,
            credit=setting.credit,
            noun=setting.noun,
            labels=labels,
            model=name,
            caller="you" if labelling else "rule",
            calls=() if labelling else tuple(labels[call] for _, call in picked),
            training=tuple(Example(labels[s.actual or 0], s.x, s.y) for s in fit.training),
            samples=tuple(
                Row(labels[s.actual or 0], labels[s.predicted or 0], s.x, s.y) for s, _ in picked
            ),
            plot=fit.plane,
        )

    return draw


def _training(codes: Codes, commonest: int, split: tuple[int, int], random: Random) -> list[int]:
    return [
        index
        for k in range(codes.max() + 1)
        for index in random.sample(np.flatnonzero(codes == k).tolist(), split[k != commonest])
    ]


def _fit(
    setting: Setting, model: str, features: Features, codes: Codes, train: list[int], column: int
) -> _Fit:
    fitted = MODELS[model].fit(features[train], codes[train], 0)
    x, y = (setting.x.low, setting.x.high), (setting.y.low, setting.y.high)
    regions = regions_of(fitted, x, y, REGION_COLUMNS // 2, REGION_ROWS // 2)
    plane = Plane(setting.x.name, setting.y.name, x, y, regions)
    plot, unseen = plane.scatter(()), np.setdiff1d(np.arange(len(codes)), train)[:_CANDIDATES]
    by_rule = calls_by_one_feature(features[train], codes[train], features[unseen], column)
    columns = (codes[unseen], fitted.predict(features[unseen]), *features[unseen].T)
    samples = map(Sample, *(each.tolist() for each in columns))
    return _Fit(
        sorted(
            (Sample(int(codes[index]), None, *features[index].tolist()) for index in train),
            key=lambda sample: sample.x,
        ),
        plane,
        [
            (sample, call)
            for sample, call in zip(samples, by_rule.tolist(), strict=True)
            # A sample right on the boundary could be drawn on the wrong side of it.
            if plot.ground_under(sample) == sample.predicted
        ],
    )


def _spread_out(fit: _Fit, size: int, random: Random) -> list[tuple[Sample, int]]:
    """From left to right, each in a place of its own."""
    plot = fit.plane.scatter(())

    def place(sample: Sample) -> tuple[int, int]:
        return int(plot.x.share(sample.x) * _COLUMNS), int(plot.y.share(sample.y) * _ROWS)

    taken, picked = set(map(place, fit.training)), []
    for sample, call in random.sample(fit.candidates, len(fit.candidates)):
        if place(sample) not in taken:
            taken.add(place(sample))
            picked.append((sample, call))
        if len(picked) == size:
            break
    return sorted(picked, key=lambda each: each[0].x)


def _tells(labels: tuple[str, ...], pairs: Iterable[tuple[int, int]]) -> bool:
    """Whether swapping FP and FN, or one of the three scores for another, would show."""
    confusion = Confusion(labels, matrix_of(pairs, len(labels)))
    tp, fp, fn = (confusion.counts[0][role] for role in ("tp", "fp", "fn"))
    if tp < 2 or confusion.hits * 2 <= confusion.total:
        return False
    scores = (tp / (tp + fp), tp / (tp + fn), confusion.hits / confusion.total)
    return len({round(score, 2) for score in scores}) == len(scores)
