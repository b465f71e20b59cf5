"""The first half: the learner calls each lettered sample, and works out the bar to beat."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from handscore.kinds.be_the_classifier.names import CALLING, MISTAKE_TYPES
from handscore.kinds.shared.steps import Steps
from handscore.question.key import Expected, Hint, Mistake, Picture, Spotlight
from handscore.question.rounding import comes_to
from handscore.question.task import Blank, Block, Cell, Form, Sample, Scatter, Table
from handscore.question.text import listed

BASELINE_BLANK = "baseline.accuracy"
_CALLS_IN_A_ROW = 4
_NEIGHBOURS = 3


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

    def questions(self) -> tuple[Block, ...]:
        pairs: list[tuple[Cell, Cell]] = [(f"{s.name}:", self._call(s)) for s in self.unknown]
        across = math.ceil(len(pairs) / math.ceil(len(pairs) / _CALLS_IN_A_ROW))
        pairs += [("", "")] * (-len(pairs) % across)
        rows = tuple(
            tuple(cell for pair in pairs[start : start + across] for cell in pair)
            for start in range(0, len(pairs), across)
        )
        return Table(("", "your call") * across, rows), self._baseline_blank

    def steps(self, plot: Scatter) -> Steps:
        calls = {call_id(sample): self._call_step(sample, plot) for sample in self.unknown}
        return calls | {BASELINE_BLANK: self._baseline_step()}

    def _call(self, sample: Sample) -> Blank:
        return Blank(
            call_id(sample),
            f"your call for {self.noun} {sample.name}",
            self.labels,
            sample=len(self.training) + self.unknown.index(sample),
            size=min(10, max(map(len, self.labels))),
            scored=False,
        )

    @property
    def _baseline_blank(self) -> Blank:
        return Blank(BASELINE_BLANK, "accuracy of the majority baseline on the examples")

    def _call_step(self, sample: Sample, plot: Scatter) -> Expected:
        def distance(index: int) -> float:
            other = self.training[index]
            return math.dist(*((plot.x.share(s.x), plot.y.share(s.y)) for s in (sample, other)))

        assert sample.actual is not None
        nearest = sorted(range(len(self.training)), key=distance)[:_NEIGHBOURS]
        votes = Counter(self.labels[self.training[index].actual or 0] for index in nearest)
        tally = listed([f"{count} {label}" for label, count in votes.most_common()])
        return Expected(
            label=self._call(sample).label,
            form=Form.CHOICE,
            value=self.labels[sample.actual],
            skill=CALLING,
            hints=(
                Hint("No call is marked yet. Decide as a model must, from the examples alone."),
                Hint("Imagine a line that parts the classes, or let the nearest examples vote."),
                Hint(
                    f"The examples nearest to {sample.name} are lit.",
                    spotlight=Spotlight.on(nearest),
                ),
            ),
            worked=f"The nearest examples are {tally}, so {votes.most_common()[0][0]} is a fair "
            "call. It may still be wrong.",
            choices=self.labels,
            also_right=self.labels,
        )

    def _baseline_step(self) -> Expected:
        k, total = self.majority, len(self.training)
        label, count = self.labels[k], self.members[k]
        lit = Spotlight.on(i for i, s in enumerate(self.training) if s.actual == k)
        return Expected(
            label=self._baseline_blank.label,
            form=Form.SCORE,
            value=count / total,
            skill=CALLING,
            hints=(
                Hint(
                    "The baseline never looks. It calls everything the examples' commonest class."
                ),
                Hint(
                    "The majority baseline's accuracy is the number of examples in the commonest "
                    f"class, over all the examples. The lettered {self.plural} are not examples.",
                    Picture("accuracy", ("commonest class",), ("all examples",)),
                ),
                Hint(f"The {label} examples are lit. What share of all are they?", spotlight=lit),
            ),
            worked=f"It always says {label}, which is right for {count}/{total} "
            f"{comes_to(Fraction(count, total))} of the examples.",
            mistakes=tuple(
                Mistake(MISTAKE_TYPES[id_], value, said, lit)
                for id_, value, said in self._wrong_baselines()
            ),
            note="That is the bar to beat.",
        )

    def _wrong_baselines(self) -> Iterator[tuple[str, Fraction, str]]:
        total, most = len(self.training), max(self.members)
        asks = "The baseline always says the commonest class."
        for label, count in zip(self.labels, self.members, strict=True):
            if count < most:
                said = f"That is the share of {label}. {asks}"
                yield "baseline-from-rare-class", Fraction(count, total), said
        said = f"That is what picking a class at random would get. {asks}"
        yield "baseline-as-guessing", Fraction(1, len(self.labels)), said
        said = f"That divides by the lettered {self.plural} too. Only the labelled ones count."
        yield "unlabelled-counted", Fraction(most, total + len(self.unknown)), said
