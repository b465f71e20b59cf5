"""The lab: its controls, its samples and the mission in hand. Front ends decide nothing."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from handscore.catalogue.missions import (
    EDITING,
    Controls,
    Mission,
    Outcome,
    Point,
    SampleSets,
    missions,
    stored_samples,
)
from handscore.lab.change import Change
from handscore.lab.fitting import MODEL_NAMES, TUNED_BY, Fit, Recipe, fit
from handscore.lab.prediction import record_prediction
from handscore.lab.reading import THRESHOLDS, Reading
from handscore.learning.learner import Learner
from handscore.question.errors import InputError, require_known
from handscore.question.text import listed, trimmed

MOST_SAMPLES = 500
_COSTS = (1, 2, 3, 5, 10, 20, 50, 100)
_STOPS: dict[str, Sequence[Any]] = {
    "threshold": THRESHOLDS,
    "rarity": (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50),
    "miss": _COSTS,
    "alarm": _COSTS,
    "model": tuple(MODEL_NAMES),
    "depth": range(1, 11),
}
_LARGEST_K = 40
_THRESHOLD_STRIDE = 5
_PREDICTED, _MET = "predicted", "met"


class Lab:
    """Moves are instant, and `observe` works out what they led to.

    A move may leave the fit behind. Until `take` is given `fit(lab.recipe)`, readings are of the
    earlier model and its samples.
    """

    def __init__(self, learner: Learner, own: SampleSets | None = None, mission: str = "") -> None:
        """`own` are the samples for free play, if not those of the first mission."""
        own = own or stored_samples()[next(iter(missions().values())).samples]
        self._learner = learner
        self._own = own
        self._free_play = own, _opening_controls(own)
        self.mission: Mission | None = None
        self._reading: Reading | None = None
        self.change: Change | None = None
        self.begin(mission)
        self._fit = fit(self.recipe)

    def begin(self, name: str) -> None:
        """A mission, or with no name, free play as it was left."""
        if name:
            require_known("mission", name, missions())
        if self._reading and not self.mission:
            self._free_play = self.samples, self.controls
        self.mission_name = name
        self.mission = mission = missions().get(name)
        self.samples: SampleSets
        self.controls: Controls
        self.samples, self.controls = (
            (stored_samples()[mission.samples], mission.start) if mission else self._free_play
        )
        self.prediction: Outcome | None = None
        self.is_met = False
        self._is_new = True

    def start_again(self) -> None:
        if not self.mission:
            self.samples, self.controls = self._own, _opening_controls(self._own)
        self.begin(self.mission_name)

    # Missions

    @property
    def is_predicting(self) -> bool:
        return bool(self.mission and not self.prediction)

    def predict(self, outcome: Outcome) -> None:
        """Only the first prediction counts: after it, the lab has shown the answer."""
        assert self.mission
        self.prediction = outcome
        if not self._progress(self.mission_name):
            record_prediction(self._learner, self.mission_name, self.mission, outcome)
            self._learner.log.set(f"mission {self.mission_name}", _PREDICTED)

    def was_met(self, name: str) -> bool:
        return self._progress(name) == _MET

    def _progress(self, name: str) -> str:
        return self._learner.log.value(f"mission {name}")

    def next_mission(self) -> str:
        """The next that was never met, or failing that, the next."""
        names = [*missions()]
        at = names.index(self.mission_name) + 1 if self.mission else 0
        ahead = names[at:] + names[:at]
        return next((n for n in ahead if not self.was_met(n) and n != self.mission_name), ahead[0])

    def is_free(self, name: str) -> bool:
        mission = self.mission
        return not mission or self.is_met or (name in mission.free and not self.is_predicting)

    def require_free(self, name: str) -> None:
        if self.is_predicting:
            raise InputError("Predict first.")
        if not self.is_free(name):
            assert self.mission
            free = ["the samples" if each == EDITING else each for each in self.mission.free]
            raise InputError(f"Until its goal is met, this mission changes only {listed(free)}.")

    # Controls

    @property
    def control_names(self) -> list[str]:
        """Those that mean something just now."""
        tuning = TUNED_BY.get(self.controls.model)
        idle = {*TUNED_BY.values(), "" if self.samples.validation_set else "show"} - {tuning}
        return [name for name in Controls.__struct_fields__ if name not in idle]

    def stops(self, name: str) -> Sequence[Any]:
        """The values that a control can take."""
        match name:
            case "k":
                return range(1, min(_LARGEST_K, len(self.samples.training_set)) + 1)
            case "show":
                return ("validation", "training")
            case "positive":
                return _classes_in(self.samples)
        return _STOPS[name]

    def described(self, name: str) -> tuple[str, str]:
        """A control's label and its value, in words."""
        value, labels = getattr(self.controls, name), self.samples.labels
        match name:
            case "threshold":
                return name, f"{value:.2f}"
            case "rarity":
                found = sum(point.actual == self.controls.positive for point in self.points)
                one_in = 1 + value * (len(self.points) - found) / found
                return name, f"1 in {trimmed(f'{one_in:.{int(one_in < 10)}f}')}"
            case "miss" | "alarm":
                return f"{name} cost", str(value)
            case "positive":
                return name, labels[value]
            case "model":
                return name, MODEL_NAMES[value]
        return name, str(value)

    def set(self, name: str, value: Any) -> None:
        """`value` is one of the control's stops."""
        self.require_free(name)
        self.controls = structs.replace(self.controls, **{name: value})

    def step(self, name: str, direction: int, finely: bool = False) -> None:
        stops, value = self.stops(name), getattr(self.controls, name)
        stride = _THRESHOLD_STRIDE if name == "threshold" and not finely else 1
        at = stops.index(value) if value in stops else len(stops)
        # To the next whole stride.
        at += direction * (-direction * at % stride or stride)
        self.set(name, stops[max(0, min(len(stops) - 1, at))])

    # Samples. Those that are shown are those that are edited.

    @property
    def points(self) -> tuple[Point, ...]:
        points: tuple[Point, ...] = getattr(self.samples, f"{self.controls.show}_set")
        return points

    def add(self, actual: int, x: float, y: float) -> None:
        if len(self.points) >= MOST_SAMPLES:
            raise InputError(f"The lab holds {MOST_SAMPLES} samples in a set. Remove one first.")
        self._splice(len(self.points), Point(actual, x, y))

    def move(self, index: int, x: float, y: float) -> None:
        self._splice(index, self.points[index]._replace(x=x, y=y))

    def relabel(self, index: int) -> None:
        """To the positive class, or out of it."""
        point, positive = self.points[index], self.controls.positive
        other = next(k for k in self.stops("positive") if k != positive)
        self._splice(index, point._replace(actual=other if point.actual == positive else positive))

    def remove(self, index: int) -> None:
        self._splice(index)

    def _splice(self, index: int, *new: Point) -> None:
        self.require_free(EDITING)
        samples, points = self.samples, (*self.points[:index], *new, *self.points[index + 1 :])
        for point in new:
            for axis, value in ((samples.x, point.x), (samples.y, point.y)):
                if not axis.low <= value <= axis.high:
                    raise InputError(f"Give {axis.name} from {axis.low:g} to {axis.high:g}.")
        if lost := {point.actual for point in self.points} - {point.actual for point in points}:
            last = f"{samples.labels[lost.pop()]} {samples.noun}"
            raise InputError(f"That is the last {last}, and scores need one. Add another first.")
        self.samples = structs.replace(samples, **{f"{self.controls.show}_set": points})

    # What it all leads to

    @property
    def recipe(self) -> Recipe:
        controls, name = self.controls, TUNED_BY.get(self.controls.model)
        tuning = (name, getattr(controls, name)) if name else None
        return Recipe(self.samples, controls.positive, controls.model, tuning)

    @property
    def needs_fit(self) -> bool:
        return self._fit.recipe != self.recipe

    def take(self, fitted: Fit) -> None:
        self._fit = fitted

    def go_back_to_fit(self) -> None:
        """Undo the moves that could not be fitted."""
        self.samples, positive, model, tuning = self._fit.recipe
        show = self.controls.show if self.samples.validation_set else "training"
        self.controls = structs.replace(
            self.controls,
            positive=positive,
            model=model,
            show=show,
            **dict([tuning] if tuning else []),
        )

    def observe(self) -> Reading:
        """The present reading. `change` is then how it differs from the last that was observed."""
        controls, before = self.controls, self._reading
        now = Reading(
            self._fit, controls.show, controls.threshold, controls.rarity, controls.miss,
            controls.alarm,
        )  # fmt: skip
        if before and self._is_new and self.needs_fit:
            # New controls mean nothing to the old samples.
            return before
        if before is None or self._is_new or now != before:
            alike = before and (before.of, before.positive) == (now.of, now.positive)
            self.change = Change(before, now) if before and alike and not self._is_new else None
            self._reading, self._is_new = now, False
        else:
            now = before
        trying = self.mission and self.prediction and not (self.is_met or self.needs_fit)
        if self.mission and trying and all(map(now.meets, self.mission.goal)):
            self.is_met = True
            self._learner.log.set(f"mission {self.mission_name}", _MET)
        return now


def _classes_in(samples: SampleSets) -> list[int]:
    sets = filter(None, (samples.training_set, samples.validation_set))
    return sorted(set.intersection(*({point.actual for point in points} for points in sets)))


def _opening_controls(samples: SampleSets) -> Controls:
    return Controls(
        show="validation" if samples.validation_set else "training",
        positive=_classes_in(samples)[0],
        k=min(Controls().k, len(samples.training_set)),
    )
