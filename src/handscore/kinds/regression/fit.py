"""Measured and predicted values in exact fractions, and the formulas over them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from handscore.kinds.report.formulas import mean
from handscore.question.text import trimmed


def mean_absolute(errors: Sequence[Fraction]) -> Fraction:
    return mean([abs(error) for error in errors])


def mean_squared(errors: Sequence[Fraction]) -> Fraction:
    return mean([error * error for error in errors])


def r_squared(pair: Sequence[Fraction]) -> Fraction | None:
    """From the model's MSE and the baseline's."""
    return 1 - pair[0] / pair[1] if pair[1] else None


def written(value: Fraction | float) -> str:
    """With no more decimals than it needs, up to three, and a true minus sign."""
    return trimmed(f"{float(value):.3f}").replace("-", "−")


@dataclass(frozen=True)
class Fit:
    noun: str
    measured: tuple[Fraction, ...]
    predicted: tuple[Fraction, ...]

    @cached_property
    def places(self) -> int:
        """The decimals that the values are given to: none or one."""
        return int(any(value.denominator > 1 for value in (*self.measured, *self.predicted)))

    @cached_property
    def errors(self) -> list[Fraction]:
        return [real - said for real, said in zip(self.measured, self.predicted, strict=True)]

    @cached_property
    def mean(self) -> Fraction:
        return mean(self.measured)

    def errors_about(self, constant: Fraction) -> list[Fraction]:
        return [real - constant for real in self.measured]

    def errors_of(self, who: str) -> list[Fraction]:
        """`who` is model or baseline."""
        return self.errors if who == "model" else self.errors_about(self.mean)
