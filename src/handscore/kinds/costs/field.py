"""The models in the running, and what each one's errors cost."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from handscore.kinds.report.confusion import Confusion
from handscore.question.key import Spotlight
from handscore.question.task import Blank

MEASURES = ("precision", "recall", "cost")
SCORE, WINNER = "score", "winner"
SCORES = ("precision", "recall", "accuracy")


@dataclass(frozen=True)
class Field:
    """The first class of each model's matrix is the positive one."""

    models: Mapping[str, Confusion]
    miss: int
    false_alarm: int
    unit: str

    @property
    def data(self) -> Confusion:
        """Any model's matrix: they share their labels and their true classes."""
        return next(iter(self.models.values()))

    @property
    def prices(self) -> str:
        """The unit is a plural, so it goes with the larger price, which cannot be 1."""
        if self.miss == self.false_alarm:
            return f"a miss and a false alarm each cost {self.miss:,}"
        if self.miss > self.false_alarm:
            return f"a miss costs {self.miss:,} {self.unit} and a false alarm {self.false_alarm:,}"
        return f"a false alarm costs {self.false_alarm:,} {self.unit} and a miss {self.miss:,}"

    def errors(self, name: str) -> tuple[int, int]:
        """Misses, then false alarms."""
        counts = self.models[name].counts[0]
        return counts["fn"], counts["fp"]

    def cost(self, name: str) -> int:
        misses, false_alarms = self.errors(name)
        return self.miss * misses + self.false_alarm * false_alarms

    def swapped_cost(self, name: str) -> int:
        misses, false_alarms = self.errors(name)
        return self.false_alarm * misses + self.miss * false_alarms

    def lowest(self, measure: Callable[[str], float]) -> list[str]:
        least = min(map(measure, self.models))
        return [name for name in self.models if measure(name) == least]

    @property
    def cheapest(self) -> list[str]:
        return self.lowest(self.cost)

    @property
    def most_accurate(self) -> list[str]:
        return self.lowest(lambda name: sum(self.errors(name)))

    @property
    def score_that_matters(self) -> str:
        if self.miss == self.false_alarm:
            return "accuracy"
        return "recall" if self.miss > self.false_alarm else "precision"

    def lit(self, *names: str) -> Spotlight:
        """Rows of the table of models."""
        return Spotlight.on(map(list(self.models).index, names))

    def blank(self, name: str, measure: str, digits: int = 2) -> Blank:
        if measure == "cost":
            size = max(4, len(str(max(map(self.cost, self.models)))))
            return Blank(f"{name}.cost", f"cost of the errors of {name}", size=size)
        label = f"{measure} of {name} for {self.data.labels[0]}"
        return Blank(f"{name}.{measure}", label, size=digits + 2)

    @property
    def score_blank(self) -> Blank:
        return Blank(SCORE, "the score to watch at these costs", SCORES, size=9)

    @property
    def winner_blank(self) -> Blank:
        return Blank(WINNER, "the model to use at these costs", tuple(self.models), size=9)
