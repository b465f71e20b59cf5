"""A labelled confusion matrix, and which of its cells play which role for a class."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

from handscore.question.hints import Spotlight
from handscore.question.lazy import lazy
from handscore.question.symbols import MOST_DRAWN_CLASSES

Matrix = tuple[tuple[int, ...], ...]
ROLES = ("tp", "fp", "fn", "tn")


def role_of(actual: int, predicted: int, positive: int) -> str:
    """Which of TP, FP, FN and TN a sample is, when one class is set against the rest."""
    if predicted == positive:
        return "tp" if actual == positive else "fp"
    return "fn" if actual == positive else "tn"


def name_of(measure: str) -> str:
    """A measure as it is written: TP, F1, recall."""
    return measure.upper() if len(measure) <= 3 else measure.replace("-", " ")


def matrix_of(pairs: Iterable[tuple[int, int]], classes: int) -> Matrix:
    counts = [[0] * classes for _ in range(classes)]
    for actual, predicted in pairs:
        counts[actual][predicted] += 1
    return tuple(map(tuple, counts))


@dataclass(frozen=True)
class Confusion:
    labels: tuple[str, ...]
    matrix: Matrix
    """Rows are true, columns predicted."""
    noun: str = "sample"
    plural: str = "samples"

    @property
    def classes(self) -> range:
        return range(len(self.labels))

    @lazy
    def total(self) -> int:
        return sum(map(sum, self.matrix))

    @lazy
    def hits(self) -> int:
        return sum(self.matrix[k][k] for k in self.classes)

    @lazy
    def counts(self) -> tuple[dict[str, int], ...]:
        """TP, FP, FN and TN for each class."""
        called = [sum(column) for column in zip(*self.matrix, strict=True)]
        return tuple(
            {
                "tp": row[k],
                "fp": called[k] - row[k],
                "fn": sum(row) - row[k],
                "tn": self.total - sum(row) - called[k] + row[k],
            }
            for k, row in enumerate(self.matrix)
        )

    @property
    def has_unseen_class(self) -> bool:
        """One that nothing is, and that nothing was called."""
        return any(counts["tn"] == self.total for counts in self.counts)

    def support(self, k: int) -> int:
        return self.counts[k]["tp"] + self.counts[k]["fn"]

    def others(self, k: int) -> list[int]:
        return [other for other in self.classes if other != k]

    def rest(self, k: int) -> str:
        """What to call every class but one."""
        return self.labels[1 - k] if len(self.labels) == 2 else "something else"

    def cells(self, k: int, *roles: str) -> list[tuple[int, int]]:
        others = self.others(k)
        sides = {"tp": ([k], [k]), "fp": (others, [k]), "fn": ([k], others), "tn": (others, others)}
        return [cell for role in dict.fromkeys(roles) for cell in product(*sides[role])]

    def lit(self, k: int, *roles: str) -> Spotlight:
        # The TN cells grow with the square of the classes, and fill the screen long before.
        if "tn" in roles and len(self.labels) > 4 * MOST_DRAWN_CLASSES:
            return Spotlight()
        return Spotlight(frozenset(self.cells(k, *roles)))

    def rivals(self, k: int) -> list[int]:
        """The classes that may be answered for instead. Of many, some would fit any number."""
        few = len(self.labels) <= MOST_DRAWN_CLASSES
        return [other for other in self.others(k) if few or abs(other - k) == 1]

    def described(self, k: int, role: str) -> str:
        """The samples of a role, in words: "rocks called dolomite that are sandstone"."""
        label, rest = self.labels[k], self.rest(k)
        return (
            f"{self.plural} "
            + {
                "tp": f"that are {label} and were called {label}",
                "fp": f"called {label} that are really {rest}",
                "fn": f"that are {label} but were called {rest}",
                "tn": f"that are not {label} and were not called {label}",
            }[role]
        )
