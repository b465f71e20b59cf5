"""What help is made of: words, a picture, samples to light and lines of working."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handscore.question.task import REST, Sample, Swatch


@dataclass(frozen=True)
class Spotlight:
    """Samples to light: by index, or all those with a (true, predicted) pair of classes."""

    pairs: frozenset[tuple[int, int]] = frozenset()
    samples: frozenset[int] = frozenset()
    phrases: frozenset[str] = frozenset()
    """Words to light, wherever the data has them, with any row or column that they name."""
    inputs: frozenset[str] = frozenset()
    """Among the blanks: earlier answers by their ids, and given numbers by their column's name.

    They are not part of the data, so alone they leave the spotlight false.
    """

    @staticmethod
    def on(samples: Iterable[int]) -> "Spotlight":
        return Spotlight(samples=frozenset(samples))

    @staticmethod
    def joined(lights: Sequence["Spotlight"]) -> "Spotlight":
        pairs = frozenset(pair for light in lights for pair in light.pairs)
        samples = frozenset(index for light in lights for index in light.samples)
        return Spotlight(pairs, samples, frozenset(p for light in lights for p in light.phrases))

    def __bool__(self) -> bool:
        return bool(self.pairs or self.samples or self.phrases)

    def covers(self, index: int, sample: Sample) -> bool:
        return index in self.samples or (sample.actual, sample.predicted) in self.pairs


DARK = Spotlight()
Terms = tuple[str | Swatch, ...]


@dataclass(frozen=True)
class Picture:
    """A formula drawn with the plot's own markers: `name = above / below`."""

    name: str
    above: Terms
    below: Terms = ()

    @property
    def shows_the_rest(self) -> bool:
        """Whether it needs a legend for the marker of "any other class"."""
        swatches = (term for term in (*self.above, *self.below) if isinstance(term, Swatch))
        return any(REST in (swatch.actual, swatch.predicted) for swatch in swatches)


class Equation(NamedTuple):
    """One line of working. Front ends align the lines on the sign."""

    left: str
    """Empty where the line carries on from the one above."""
    sign: str
    right: str


def aligned(lines: Sequence[Equation]) -> list[str]:
    """For where all characters are equally wide."""
    width = max((len(line.left) for line in lines), default=0)
    return [f"{left:>{width}} {sign} {right}" for left, sign, right in lines]


@dataclass(frozen=True)
class Hint:
    text: str
    picture: Picture | None = None
    spotlight: Spotlight = DARK
    lines: tuple[Equation, ...] = ()
    """Working, which follows the text."""
    shows: tuple[str, ...] = ()
    """The other blanks whose answers it gives away."""

    def __str__(self) -> str:
        return "\n".join(filter(None, (self.text, *aligned(self.lines))))
