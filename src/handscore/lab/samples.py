"""The lab's samples, from a plotted exercise, a setting or a user's table.

Quick to import, since a results screen asks whether its exercise has any.
"""

from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec import structs

from handscore.catalogue.missions import Point, SampleSets
from handscore.kinds.shared.plane import padded
from handscore.kinds.shared.settings import Setting, plural_of
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.task import Axis, Scatter, Task

if TYPE_CHECKING:
    from handscore.models.classifiers import Codes, Features
    from handscore.tables.points import Points

# Of the training and the validation set: about as many as an 80×24 terminal can draw.
_SIZES = 40, 30
# How far beyond the bulk of a table an outlier lies, in widths of that bulk.
_FAR = 2


def samples_of_task(task: Task) -> SampleSets | None:
    """None without a plot of two classes. No exercise keeps what its classifier learnt from."""
    plots = (block for view in task.views for block in view.blocks if isinstance(block, Scatter))
    for plot in plots:
        points = tuple(Point(s.actual, s.x, s.y) for s in plot.samples if s.actual is not None)
        if len({point.actual for point in points}) > 1:
            return SampleSets(
                title=task.title,
                noun=task.noun,
                plural=plural_of(task.noun),
                credit=task.credit,
                labels=task.classes,
                x=plot.x,
                y=plot.y,
                training_set=points,
            )
    return None


def samples_of_setting(setting: Setting, seed: int) -> SampleSets:
    from handscore.kinds.shared.fitted import population

    labels = setting.labels[:MOST_DRAWN_CLASSES]
    points = _points(*population(setting, len(labels), seed % 2**32))
    by_class = sorted(points, key=attrgetter("actual"))
    return _drawn(
        (by_class[::2], by_class[1::2]),
        (setting.x.name, setting.y.name),
        seed,
        title=setting.title,
        labels=labels,
        noun=setting.noun,
        plural=setting.plural,
        credit=setting.credit,
    )


def samples_of_table(table: "Points", name: str, seed: int) -> SampleSets:
    """Without its far outliers, beside which the others would share a few cells."""
    import numpy as np

    features, codes = table.features, table.codes
    # Class by class, or a small class that lies apart would be taken for outliers.
    ends = np.vstack([np.quantile(features[codes == k], (0.1, 0.9), 0) for k in np.unique(codes)])
    low, high = ends.min(axis=0), ends.max(axis=0)
    beyond = np.maximum(low - features, features - high) > _FAR * (high - low)
    near = ~(beyond & (high > low)).any(axis=1)
    training, validation = (
        _points(features[half & near], codes[half & near])
        for half in (table.training, ~table.training)
    )
    pools = training, validation
    drawn = _drawn(pools, (table.x, table.y), seed, title=name, labels=table.labels)
    count, total = len(drawn.training_set + drawn.validation_set), len(table.codes)
    credit = f"The lab has {count} of the table's {total:,} samples."
    return structs.replace(drawn, credit=credit * (count < total))


def _points(features: "Features", codes: "Codes") -> list[Point]:
    return [*map(Point, codes.tolist(), *features.T.tolist())]


def _drawn(
    pools: tuple[list[Point], list[Point]], names: tuple[str, str], seed: int, **about: Any
) -> SampleSets:
    """A training and a validation set, each from its own pool."""
    if len({point.actual for point in pools[0]} & {point.actual for point in pools[1]}) < 2:
        raise InputError("The lab needs two classes with a few samples each. Give more samples.")
    random = Random(seed)
    training, validation = (_some(*each, random) for each in zip(pools, _SIZES, strict=True))
    _, across, up = zip(*training, *validation, strict=True)
    x, y = Axis(names[0], *padded(across)), Axis(names[1], *padded(up))
    return SampleSets(x=x, y=y, training_set=training, validation_set=validation, **about)


def _some(pool: list[Point], size: int, random: Random) -> tuple[Point, ...]:
    """At random, and then from left to right.

    Each class has its own share, but at least half of an even one: with two samples of a rare
    class there would be nothing to watch.
    """
    classes = sorted({point.actual for point in pool})
    fewest, drawn = size // (2 * len(classes)), []
    for k in classes:
        members = [point for point in pool if point.actual == k]
        wanted = min(round(size * len(members) / len(pool)), size - fewest * (len(classes) - 1))
        drawn += random.sample(members, min(max(fewest, wanted), len(members)))
    return tuple(sorted(drawn, key=attrgetter("x")))
