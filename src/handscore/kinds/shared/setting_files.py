"""A setting as its file states it, bundled or a user's, and what fills in all that is left out."""

import cmath
import math
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from handscore.kinds.shared.plane import trimmed_range
from handscore.kinds.shared.settings import (
    SYNTHETIC,
    Cloud,
    Costlier,
    Feature,
    Name,
    Prose,
    Setting,
    drill_content,
    plural_of,
)
from handscore.question.errors import InputError
from handscore.question.symbols import MOST_DRAWN_CLASSES
from handscore.question.text import class_names, listed, one_line

FEWEST_MEASURED = 20
"""Of each class: enough to fit a model on some, and to score it on others."""
_COSTLIER: dict[str, Costlier] = {"": "", "misses": "misses", "false alarms": "false alarms"}
_CLASSES_OF_DATASET = {"wine": 3, "iris": 3, "breast_cancer": 2, "digits": 10}
# In spreads: how far apart neighbouring classes are put, so that a model errs on about one sample
# in seven, and how far a plot reaches beyond a class's mean.
_APART, _REACH = 2.2, 2.3
_NEAREST, _FURTHEST, _OUT_OF_REACH = 0.9, 3.5, 5
# A plot's axis has at least this many different values.
_STEPS = 40
_MOST_DECIMALS = 6

Number = Annotated[float, Meta(ge=-1e11, le=1e11)]
Positive = Annotated[float, Meta(gt=0, le=1e11)]
Correlation = Annotated[float, Meta(ge=-0.95, le=0.95)]
Points = tuple[tuple[float, float], ...]


class FeatureFields(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(max_length=60)] = ""
    column: str = ""
    mean: tuple[Number, ...] = ()
    spread: Positive | tuple[Positive, ...] = ()
    range: tuple[Number, Number] | None = None
    decimals: Annotated[int, Meta(ge=0, le=_MOST_DECIMALS)] | None = None


class SettingFile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    title: Name
    noun: Name
    plural: Prose = ""
    labels: tuple[str | int, ...]
    story: Prose = ""
    stakes: Prose = ""
    credit: Prose = ""
    costlier: str = ""
    to_find: bool = False
    shares: tuple[Positive, ...] = ()
    correlation: Correlation | tuple[Correlation, ...] = 0.0
    x: FeatureFields = FeatureFields()
    y: FeatureFields = FeatureFields()
    table: str = ""
    column: str = ""
    """The table's column of classes."""
    dataset: Literal["", "wine", "iris", "breast_cancer", "digits"] = ""
    codes: tuple[int, ...] = ()
    """Each label's code in `dataset`."""

    def __post_init__(self) -> None:
        if not 2 <= len(self.labels) <= MOST_DRAWN_CLASSES:
            raise InputError(
                f"labels: a setting takes 2 to {MOST_DRAWN_CLASSES} classes, and this has "
                f'{len(self.labels)}. Write, say, labels = ["warbler", "sparrow"].'
            )
        if self.costlier.lower() not in _COSTLIER:
            raise InputError(
                f'costlier: write "misses" or "false alarms": the error about {self.classes[0]} '
                "that hurts more."
            )
        source = "table" if self.table else "dataset" if self.dataset else ""
        needless: dict[str, object] = {}
        needless |= {"shares": self.shares, "correlation": self.correlation} if source else {}
        needless |= {"codes": self.codes, "dataset": self.dataset} if source != "dataset" else {}
        columns = {"column": self.column}
        for axis, feature in (("x", self.x), ("y", self.y)):
            columns[f"{axis}.column"] = feature.column
            if source:
                needless |= {f"{axis}.mean": feature.mean, f"{axis}.spread": feature.spread}
        for field in filter(needless.get, needless):
            why = f"the {source} settles this" if source else "it goes with a dataset"
            raise InputError(f"{field}: {why}. Leave {field} out.")
        for field in filter(columns.get, () if self.table else columns):
            raise InputError(f'{field}: there is no table. Add one, such as table = "birds.csv".')

    @property
    def classes(self) -> tuple[str, ...]:
        return class_names(self.labels)

    def setting(self, measured: tuple[Points, ...] = ()) -> Setting:
        """`measured` is each class's samples in the file's table, if it names one."""
        shares = [*map(len, measured)] or self._for_each("shares", self.shares or 1)
        sources: tuple[Cloud | int | Points, ...]
        if measured:
            x, y = (self._measured(axis, measured) for axis in (0, 1))
            sources = measured
            self._check_reach([*map(_cloud_of, measured)], "choose other columns for x and y")
        elif self.dataset:
            self._check_dataset()
            x, y, sources = self._feature(0, (0, 0)), self._feature(1, (0, 0)), self.codes
        else:
            (x, across), (y, up) = self._invented(0), self._invented(1)
            correlations = self._for_each("correlation", self.correlation)
            sources = clouds = tuple(map(Cloud, across, up, correlations))
            self._check_overlap(*clouds[:2])
            self._check_reach(clouds, "give it a mean nearer to theirs, or a larger spread")
        noun, is_real = one_line(self.noun), bool(measured or self.dataset)
        return Setting(
            title=one_line(self.title),
            noun=noun,
            plural=one_line(self.plural) or plural_of(noun),
            labels=self.classes,
            story=_sentence(self.story),
            stakes=_sentence(self.stakes),
            credit=one_line(self.credit if is_real else f"{SYNTHETIC} {self.credit}"),
            costlier=_COSTLIER[self.costlier.lower()],
            to_find=self.to_find,
            shares=tuple(share / sum(shares) for share in shares),
            x=x,
            y=y,
            sources=sources,
            dataset=self.dataset,
        )

    def _for_each(self, field: str, given: float | tuple[float, ...]) -> list[float]:
        count = len(self.labels)
        if not isinstance(given, tuple):
            return [given] * count
        if len(given) != count:
            raise InputError(
                f"{field}: give {count} numbers, one for each label in order, not {len(given)}."
            )
        return [*given]

    def _check_overlap(self, one: Cloud, other: Cloud) -> None:
        """Every drill has the first two classes, and needs a model to mix them up at times."""
        apart, pair = _apart(one, other), f"{self.classes[0]} and {self.classes[1]}"
        if apart > _FURTHEST:
            raise InputError(
                f"x.spread, y.spread: {pair} hardly overlap, so a model would make no errors to "
                f"count. Make both spreads {apart / _APART:.1f} times as large, or leave them out."
            )
        if apart < _NEAREST:
            raise InputError(
                f"x.mean, y.mean: {pair} overlap so much that a model could only guess. Move "
                "their means apart, or give smaller spreads."
            )

    def _check_reach(self, clouds: Sequence[Cloud], fix: str) -> None:
        """A class that is never mistaken has a precision and a recall of 1, which tell nothing."""
        for k in range(1, len(clouds)):
            if min(_apart(clouds[k], earlier) for earlier in clouds[:k]) > _OUT_OF_REACH:
                raise InputError(
                    f'labels: "{self.classes[k]}" lies so far from {listed(self.classes[:k])} that '
                    f"a model would never confuse them. Move or remove that label, or {fix}."
                )

    def _check_dataset(self) -> None:
        known = range(_CLASSES_OF_DATASET[self.dataset])
        if not len(self.labels) == len(self.codes) == len({*self.codes} & {*known}):
            raise InputError(f"codes: give each label its own code, from 0 to {known[-1]}.")

    def _feature(self, axis: int, usual: tuple[float, float]) -> Feature:
        given = (self.x, self.y)[axis]
        low, high = map(float, given.range or usual)
        where = "xy"[axis]
        if not high - low >= max(abs(low) * 1e-6, _STEPS / 10**_MOST_DECIMALS):
            raise InputError(
                f"{where}.range: give the plot's lower and upper end, such as [0, 120]. Where they "
                "are very close together, change the unit."
            )
        decimals = max(0, math.ceil(math.log10(_STEPS / (high - low))))
        if given.decimals is not None and (high - low) * 10**given.decimals < 8:
            raise InputError(f"{where}.decimals: that leaves too few values. Try {decimals}.")
        name = one_line(given.name or given.column) or f"measurement {axis + 1}"
        return Feature(name, (low, high), decimals if given.decimals is None else given.decimals)

    def _measured(self, axis: int, measured: tuple[Points, ...]) -> Feature:
        values = [point[axis] for points in measured for point in points]
        feature = self._feature(axis, trimmed_range(values))
        low, high = feature.range
        for label, points in zip(self.classes, measured, strict=True):
            if sum(low < point[axis] < high for point in points) < 0.75 * FEWEST_MEASURED:
                raise InputError(
                    f'{"xy"[axis]}.range: few samples of "{label}" lie from {low:g} to {high:g}. '
                    "Give a wider range."
                )
        if (self.x, self.y)[axis].decimals is not None:
            return feature
        # Never more decimals than were measured.
        exact = (n for n in range(feature.decimals + 1) if all(round(v, n) == v for v in values))
        return msgspec.structs.replace(feature, decimals=next(exact, feature.decimals))

    def _invented(self, axis: int) -> tuple[Feature, list[tuple[float, float]]]:
        """The feature, and each class's mean and spread. Classes overlap unless told not to."""
        given, where, count = (self.x, self.y)[axis], "xy"[axis], len(self.labels)
        if given.mean:
            means = self._for_each(f"{where}.mean", given.mean)
            gap = max((max(means) - min(means)) / (count - 1), 0.7 * abs(means[0] - means[1]))
            spread = gap / _APART * math.sqrt(2)
            if not (spread or given.spread):
                raise InputError(f"{where}.spread: with equal means, say how far samples stray.")
        else:
            # The classes stand in a ring, in the middle of the plot.
            low, high = self._feature(axis, (0, 10)).range
            radius = _APART / 2 / math.sin(math.pi / count)
            spread = (high - low) / 2 / (radius + _REACH)
            ring = [cmath.rect(radius, math.tau * (k / count + 3 / 8)) for k in range(count)]
            means = [(low + high) / 2 + spread * (at.real, at.imag)[axis] for at in ring]
        spreads = self._for_each(f"{where}.spread", given.spread or spread)
        pairs = [*zip(means, spreads, strict=True)]
        low = min(mean - _REACH * spread for mean, spread in pairs)
        high = max(mean + _REACH * spread for mean, spread in pairs)
        places = 1 - math.floor(math.log10(max(high - low, 1e-9)))
        # A length or a mass must not come out negative.
        usual = round(max(low, 0) if min(means) > 0 else low, places), round(high, places)
        feature = self._feature(axis, usual if given.mean else (0, 10))
        low, high = feature.range
        if not all(low <= mean <= high for mean in means):
            raise InputError(f"{where}.range: a mean lies outside it. Widen it, or leave it out.")
        if max(spreads) > high - low:
            raise InputError(f"{where}.spread: it is wider than the plot. Make it smaller.")
        return feature, pairs


def _apart(one: Cloud, other: Cloud) -> float:
    """In spreads: the Mahalanobis distance between their means."""
    x, y = (
        (a - b) / max(math.hypot(s, t), 1e-12) * math.sqrt(2)
        for (a, s), (b, t) in ((one.x, other.x), (one.y, other.y))
    )
    r = max(-0.95, min(0.95, (one.correlation + other.correlation) / 2))
    return math.sqrt((x * x - 2 * r * x * y + y * y) / (1 - r * r))


def _cloud_of(points: Points) -> Cloud:
    x, y = (sum(point[axis] for point in points) / len(points) for axis in (0, 1))
    s, t = (
        math.hypot(*(point[axis] - mean for point in points)) for axis, mean in enumerate((x, y))
    )
    together, root = sum((a - x) * (b - y) for a, b in points), math.sqrt(len(points))
    return Cloud((x, s / root), (y, t / root), together / (s * t) if s and t else 0)


def _sentence(text: str) -> str:
    """It is run together with the kind's own sentences."""
    text = one_line(text)
    return f"{text}." if text[-1:].isalnum() else text


@cache
def bundled_settings() -> dict[str, Setting]:
    return {name: file.setting() for name, file in drill_content("settings", SettingFile).items()}
