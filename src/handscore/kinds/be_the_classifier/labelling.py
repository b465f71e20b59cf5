"""The first half: the learner calls each lettered sample, and works out the bar to beat."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import msgspec

from handscore import models
from handscore.kinds.shared.exercise import by_id
from handscore.kinds.shared.validation_set import Label
from handscore.question.formula import Number
from handscore.question.hints import Spotlight
from handscore.question.step import Step, Wrong, choice
from handscore.question.task import Block, Sample, Scatter, Table
from handscore.question.text import listed
from handscore.scores.mistakes import wrong

_CALLS_IN_A_ROW = 4
_NEIGHBOURS = 3


class Example(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One training example in a file: ["dolomite", 41, 2.62]."""

    actual: Label
    x: float
    y: float


def call_id(sample: Sample) -> str:
    return f"call-{sample.name}"


@dataclass(frozen=True)
class Labelling:
    labels: tuple[str, ...]
    noun: str
    plural: str
    training: tuple[Sample, ...]
    unknown: tuple[Sample, ...]
    """Lettered, and with the true classes that the learner is not shown."""

    @property
    def shown(self) -> tuple[Sample, ...]:
        return (*self.training, *(Sample(None, None, s.x, s.y, s.name) for s in self.unknown))

    @property
    def members(self) -> list[int]:
        """How many training examples each class has."""
        return [sum(s.actual == k for s in self.training) for k in range(len(self.labels))]

    @property
    def majority(self) -> int:
        """A tie goes to the first class, as in scikit-learn."""
        return self.members.index(max(self.members))

    def questions(self, steps: Mapping[str, Step]) -> tuple[Block, ...]:
        pairs = [(f"{s.name}:", steps[call_id(s)].cell()) for s in self.unknown]
        across = math.ceil(len(pairs) / math.ceil(len(pairs) / _CALLS_IN_A_ROW))
        pairs += [("", "")] * (-len(pairs) % across)
        rows = tuple(
            tuple(cell for pair in pairs[start : start + across] for cell in pair)
            for start in range(0, len(pairs), across)
        )
        return Table(("", "your call") * across, rows), steps["baseline.accuracy"].blank

    def steps(self, plot: Scatter) -> dict[str, Step]:
        return by_id([*(self._call(sample, plot) for sample in self.unknown), self._baseline()])

    def _call(self, sample: Sample, plot: Scatter) -> Step:
        def distance(index: int) -> float:
            other = self.training[index]
            return math.dist(*((plot.x.share(s.x), plot.y.share(s.y)) for s in (sample, other)))

        nearest = sorted(range(len(self.training)), key=distance)[:_NEIGHBOURS]
        votes = Counter(self.labels[self.training[index].actual or 0] for index in nearest)
        tally = listed([f"{count} {label}" for label, count in votes.most_common()])
        return choice(
            self.labels,
            self.labels[sample.actual or 0],
            id=call_id(sample),
            label=f"your call for {self.noun} {sample.name}",
            skill="be-the-classifier",
            idea="No call is marked yet. Decide as a model must, from the examples alone.",
            rule="Imagine a line that parts the classes, or let the nearest examples vote.",
            pointer=f"The examples nearest to {sample.name} are lit.",
            lit=Spotlight.on(nearest),
            worked=f"The nearest examples are {tally}, so {votes.most_common()[0][0]} is a fair "
            "call. It may still be wrong.",
            also_right=self.labels,
            sample=len(self.training) + self.unknown.index(sample),
            size=min(10, max(map(len, self.labels))),
            scored=False,
        )

    def _baseline(self) -> Step:
        k, examples = self.majority, Number(len(self.training), "all examples")
        commonest, codes = (
            Number(self.members[k], "commonest class"),
            [s.actual or 0 for s in self.training],
        )

        def mistakes() -> Iterator[Wrong]:
            for label, count in zip(self.labels, self.members, strict=True):
                if count < commonest.value:
                    said = f"That is the share of {label}."
                    yield wrong("baseline-from-rare-class", count / examples, said)
            said = "That is what picking a class at random would get."
            yield wrong("baseline-as-guessing", 1 / len(self.labels), said)
            said = f"That divides by the lettered {self.plural} too. Only the labelled ones count."
            yield wrong("unlabelled-counted", commonest / (examples + len(self.unknown)), said)

        return Step(
            id="baseline.accuracy",
            name="accuracy",
            label="accuracy of the majority baseline on the examples",
            skill="be-the-classifier",
            formula=commonest / examples,
            judge=lambda: models.simple_rules.majority_accuracy(codes),
            wrong=mistakes,
            idea="The baseline never looks. It calls everything the examples' commonest class.",
            rule=f"The lettered {self.plural} are not examples.",
            pointer=f"The {self.labels[k]} examples are lit. What share of all are they?",
            lit=Spotlight.on(i for i, code in enumerate(codes) if code == k),
            worked=f"It always says {self.labels[k]}.",
            reminder="The baseline always says the commonest class.",
            note="That is the bar to beat.",
        )
