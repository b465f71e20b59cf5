"""Fresh samples to label, or a rule of thumb's labels to score, with a real model as the rival."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from handscore.kinds.be_the_classifier.labelling import Example
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.fitted import choose_model, population
from handscore.kinds.shared.options import choose_setting, classes_of, within
from handscore.kinds.shared.plane import REGION_COLUMNS, REGION_ROWS, Plane
from handscore.kinds.shared.settings import Setting
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import Row
from handscore.kinds.shared.variants import Draw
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
class _Trained:
    training: list[Sample]
    plane: Plane
    candidates: list[tuple[Sample, int]]
    """Samples that the model never saw, with its call, and then the rule of thumb's."""


def prepare(spec: DrillSpec, choosing: Random, make: Callable[..., Exercise]) -> Draw:
    if spec.model == BASELINE:
        raise InputError("The baseline takes part in this drill anyway. Choose another model.")
    labelling = spec.skill == "be-the-classifier"
    classes = classes_of(spec, 3 if spec.difficulty is Difficulty.HARD else 2, 2, 3)
    size = within(spec.size, _SIZES[spec.difficulty] + (0 if labelling else 1), 6, 12, "samples")
    setting = choose_setting(spec, classes, choosing)
    model, seed = choose_model(spec, choosing), choosing.randrange(2**32)
    labels, column = setting.labels[:classes], choosing.randrange(2)
    features, codes = population(setting, classes, seed)
    commonest = 1 if setting.lopsided else choosing.randrange(classes)
    splits = _SPLITS[classes] if labelling else _SPLITS[classes][:1]
    fitting = (
        _fit(setting, model, features, codes, _training(codes, commonest, split, choosing), column)
        for split in splits
    )
    fits = [next(fitting)]
    hits = [sample.actual == sample.predicted for sample, _ in fits[0].candidates]
    if not spec.setting and sum(hits) < _LEARNABLE * len(hits):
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

    def draw(random: Random) -> Exercise | None:
        fit = random.choice(fits)
        picked = _spread_out(fit, size, random)
        if not labelling:
            # In order of a measurement, every variant's column of calls would look alike.
            random.shuffle(picked)
        actual = [sample.actual or 0 for sample, _ in picked]
        if len(picked) < size or min(map(actual.count, range(classes))) < 2:
            return None
        hits = [call for sample, call in picked if call == sample.actual]
        # A rule that is mostly wrong, or finds next to nothing, would not be worth scoring.
        if not labelling and (hits.count(0) < 2 or len(hits) * 2 <= size):
            return None
        return make(
            **setting.fields,
            story=story,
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
) -> _Trained:
    fitted = MODELS[model].fit(features[train], codes[train], 0)
    x, y = setting.x.range, setting.y.range
    regions = regions_of(fitted, x, y, REGION_COLUMNS // 2, REGION_ROWS // 2)
    plane = Plane(setting.x.name, setting.y.name, x, y, regions)
    plot, unseen = plane.scatter(()), np.setdiff1d(np.arange(len(codes)), train)[:_CANDIDATES]
    by_rule = calls_by_one_feature(features[train], codes[train], features[unseen], column)
    columns = (codes[unseen], fitted.predict(features[unseen]), *features[unseen].T)
    samples = map(Sample, *(each.tolist() for each in columns))
    return _Trained(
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


def _spread_out(fit: _Trained, size: int, random: Random) -> list[tuple[Sample, int]]:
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
