"""What the last move did."""

from dataclasses import dataclass

from handscore.catalogue.missions import Measure
from handscore.lab.reading import Reading
from handscore.question.lazy import lazy
from handscore.question.text import capitalised, counted, listed

_WORDS: dict[Measure, tuple[str, str]] = {
    "FN": ("miss", "misses"),
    "FP": ("false alarm", "false alarms"),
}


@dataclass(frozen=True)
class Change:
    before: Reading
    after: Reading

    def of(self, measure: Measure, side: str = "") -> float:
        """As it is shown, so no arrow stands by a figure that reads the same."""
        before, after = (each.sides[side] if side else each for each in (self.before, self.after))
        return float(after.text(measure)) - float(before.text(measure))

    @lazy
    def crossed(self) -> frozenset[int]:
        """The samples that changed sides."""
        before, after = self.before.calls, self.after.calls
        # A removal renumbers the samples.
        pairs = zip(before, after, strict=False) if len(before) <= len(after) else ()
        return frozenset(index for index, (was, now) in enumerate(pairs) if was != now)

    def __str__(self) -> str:
        before, after, noun = self.before, self.after, self.after.samples.noun
        errors = listed(
            [
                counted(abs(by), *(f"{'more' if by > 0 else 'fewer'} {word}" for word in words))
                for measure, words in _WORDS.items()
                if (by := self.of(measure))
            ]
        )
        if before.rarity != after.rarity:
            times = f"{after.rarity} times" if after.rarity > 1 else "once"
            opening = f"Each {after.labels[1]} {noun} now counts {times}"
        elif self.crossed:
            opening = f"{counted(len(self.crossed), noun, after.samples.plural)} changed sides"
        elif (before.miss, before.alarm) != (after.miss, after.alarm):
            opening = "The calls stay the same; only their cost changes"
        else:
            opening = "" if errors or before.points != after.points else f"No {noun} changed sides"
        said = capitalised(": ".join(filter(None, (opening, errors)))) or "No error came or went"
        return f"{said}." + " Precision is 0/0, which counts as 0." * (not any(after.calls))
