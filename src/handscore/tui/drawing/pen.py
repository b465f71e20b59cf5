"""How a task's classes and samples look just now."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from handscore.question import symbols
from handscore.question.hints import DARK, Spotlight
from handscore.question.task import REST, Sample, Swatch, Task
from handscore.tui.drawing.lines import Line, Span
from handscore.tui.drawing.palette import Palette, style


@dataclass(frozen=True)
class Pen:
    palette: Palette
    task: Task
    spotlight: Spotlight = DARK
    against: int | None = None
    """The class that is set against the rest, which are then all drawn alike."""
    ticked: Collection[int] = ()
    pointer: int | None = None
    """The sample that the learner is on, or is being asked about."""
    masked: bool = False
    """Hide the counts of a matrix that would give answers away."""

    @cached_property
    def colours(self) -> list[str]:
        """Empty where there are too many classes to draw."""
        return [self.palette.hue(name) for name in symbols.hues(self.task.classes)]

    def colour(self, k: int | None) -> str:
        k = self._seen_as(k)
        return self.palette.muted if k is None or k == REST else self.colours[k]

    def ground(self, predicted: int | None, width: int = 1) -> Span:
        texture = symbols.ground(self._seen_as(predicted))
        # The shade character covers far more of its cell than a dot does.
        ink = self.palette.texture(self.colour(predicted), 0.14 if texture == "░" else 0.31)
        return Span(texture * width, style(ink, self._under(predicted)))

    def marker(self, actual: int, predicted: int | None = None) -> Span:
        look = style(self.colour(actual), self._under(predicted))
        return Span(symbols.marker(self._seen_as(actual) or 0), look)

    def sample(self, index: int, sample: Sample) -> Span:
        """A sample's own cell: lit, dimmed or ticked off as the case may be."""
        palette, colour = self.palette, self.colour(sample.actual)
        if sample.actual is None:
            glyph, colour = sample.name or "?", palette.text
        else:
            glyph = self.marker(sample.actual).text
        if index in self.ticked:
            glyph = "✓"
        if self.spotlight.covers(index, sample):
            return Span(glyph, style(palette.text, palette.tint(colour, 0.55), bold=True), index)
        if self.spotlight or index in self.ticked:
            colour = palette.tint(colour, 0.55)
        return Span(glyph, style(colour, self._under(sample.predicted), bold=True), index)

    def swatch(self, swatch: Swatch) -> Line:
        actual, predicted, palette = swatch.actual, swatch.predicted, self.palette
        if not self.colours:
            symbol = []
        elif actual is None:
            symbol = [] if predicted is None else [self.ground(predicted, 3)]
        elif predicted is None:
            symbol = [self.marker(actual)]
        else:
            symbol = [
                self.ground(predicted),
                self.marker(actual, predicted),
                self.ground(predicted),
            ]
        if not swatch.text:
            return symbol
        if actual is None or predicted is None:
            named = predicted if actual is None else actual
            text = Span(swatch.text, style(self.colour(named)) if symbol else None)
        elif (actual, predicted) in self.spotlight.pairs:
            text = Span("?" if self.masked else swatch.text, palette.lit)
        else:
            plain = style(
                palette.muted if self.spotlight else palette.text, bold=not self.spotlight
            )
            text = Span("?" if self.masked else swatch.text, plain)
        return [*symbol, Span(" "), text] if symbol else [text]

    def _seen_as(self, k: int | None) -> int | None:
        return k if self.against in (None, k) or k is None else REST

    def _under(self, predicted: int | None) -> str | None:
        return None if predicted is None else self.palette.ground(self.colour(predicted))
