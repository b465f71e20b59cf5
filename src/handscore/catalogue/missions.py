"""The lab's missions and the samples that they run on. See `exercises/drills/missions/`."""

from functools import cache
from typing import Literal, NamedTuple

import msgspec

from handscore.kinds.shared.settings import drill_content
from handscore.question.errors import InputError, require_known
from handscore.question.task import Axis
from handscore.scores.mistakes import MISTAKES
from handscore.scores.skills import SKILLS

Measure = Literal[
    "TP", "FP", "FN", "TN", "precision", "recall", "F1", "accuracy", "mean", "mean − F1", "FPR",
    "AUC", "cost", "cost above the cheapest", "training accuracy",
]  # fmt: skip
EDITING = "editing"


class Point(NamedTuple):
    actual: int
    x: float
    y: float


class SampleSets(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    title: str
    noun: str = "sample"
    plural: str = "samples"
    credit: str = ""
    labels: tuple[str, ...]
    x: Axis
    y: Axis
    training_set: tuple[Point, ...]
    validation_set: tuple[Point, ...] = ()
    """Without one, the training set is cross-validated."""


class Controls(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    threshold: float = 0.5
    rarity: int = 1
    """How many samples each negative one stands for."""
    miss: int = 1
    alarm: int = 1
    """What a miss and a false alarm cost."""
    show: Literal["validation", "training"] = "validation"
    positive: int = 0
    model: str = "logistic"
    k: int = 5
    depth: int = 3


class Condition(NamedTuple):
    measure: Measure
    sign: Literal["≥", "≤", "="]
    value: float


class Outcome(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Something that the learner may predict."""

    text: str
    right: bool = False
    mistake: str = ""


class Mission(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    title: str
    samples: str = "landslides"
    start: Controls = Controls()
    curves: bool = False
    """Open on the curves, not the plot."""
    skill: str
    question: str
    outcomes: tuple[Outcome, ...]
    task: str
    free: tuple[str, ...]
    """The controls that may be moved until the goal is met, and `EDITING` if samples may."""
    goal: tuple[Condition, ...]
    watch: tuple[Measure, ...] = ()
    """Scores to add to the report."""
    lesson: str

    def __post_init__(self) -> None:
        require_known("skill", self.skill, SKILLS)
        for name in self.free:
            require_known("control", name, (*Controls.__struct_fields__, EDITING))
        for outcome in self.outcomes:
            if outcome.mistake:
                require_known("mistake", outcome.mistake, MISTAKES)
        if sum(outcome.right for outcome in self.outcomes) != 1:
            raise InputError("Mark exactly one outcome with right = true.")


@cache
def missions() -> dict[str, Mission]:
    return drill_content("missions", Mission)


@cache
def stored_samples() -> dict[str, SampleSets]:
    return drill_content("samples", SampleSets)
