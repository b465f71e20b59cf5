"""The lab's matrix, report and cost, with an arrow on whatever the last move changed."""

from dataclasses import dataclass

from rich.cells import cell_len

from handscore.catalogue.missions import Measure
from handscore.lab.change import Change
from handscore.lab.reading import COUNTS, SCORES, Reading
from handscore.question.task import Swatch
from handscore.tui.drawing.lines import Line, Span, fitted, gap, spread, width_of
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen

_EIGHTHS = " ▏▎▍▌▋▊▉"
_BETTER_LOW = ("FP", "FN", "cost")
_NAME, _FIGURE = 10, 7


@dataclass(frozen=True)
class Figures:
    reading: Reading
    change: Change | None
    pen: Pen
    width: int

    def lines(self, watched: tuple[Measure, ...], height: int) -> list[Line]:
        lines = [*self._matrix(), [], *self._report((*SCORES, *watched)), [], self._cost()]
        while len(lines) > height and [] in lines:
            lines.remove([])
        return lines

    def _arrow(self, measure: Measure, side: str = "", with_size: bool = False) -> Span:
        by, palette = self.change.of(measure, side) if self.change else 0, self.pen.palette
        colour = palette.good if (by < 0) == (measure in _BETTER_LOW) else palette.bad
        text = ("↑" if by > 0 else "↓") + f"{abs(by):.0f}" * with_size
        return Span(text if by else " ", style(colour, bold=True))

    def _matrix(self) -> list[Line]:
        reading, pen = self.reading, self.pen
        muted, strong = style(pen.palette.muted), style(pen.palette.text, bold=True)
        classes = [*zip((reading.positive, reading.negative), reading.labels, strict=True)]
        cell = min(22, (self.width - _NAME - (self.width > 40) * 4) // 2)
        first = self.width - 2 * cell
        digits = max(len(reading.text(count)) for count in COUNTS)
        lines = [fitted([Span("called →", muted)], first)]
        spare = cell - 2 - max(cell_len(label) for _, label in classes)
        swatch = min(2, max(int(cell > 10), spare))
        for k, label in classes:
            ground = [pen.ground(k, swatch), gap(1)] * (swatch > 0)
            lines[0] += [gap(1), *fitted([*ground, Span(label, style(pen.colour(k)))], cell - 1)]
        for row, (actual, label) in enumerate(classes):
            times = [Span(f"×{reading.rarity}", strong)] if row and reading.rarity > 1 else []
            line = fitted(pen.swatch(Swatch(label, actual)), first - width_of(times)) + times
            for (called, _), count in zip(classes, COUNTS[2 * row :], strict=False):
                under = pen.palette.ground(pen.colour(called))
                figure = [
                    Span(f" {count} " if cell > digits + 6 else f"{count} ", muted),
                    Span(f"{reading.text(count):>{digits}}" + " " * (cell > digits + 7), strong),
                    self._arrow(count, with_size=cell >= 2 * digits + 7),
                ]
                boxed = fitted(figure, cell - 1)
                line += [gap(1), *(s._replace(style=style(None, under) + s.style) for s in boxed)]
            lines.append(line)
        return lines

    def _report(self, measures: tuple[Measure, ...]) -> list[Line]:
        """The set that is plotted has the bars, and the other stands beside it."""
        reading, palette = self.reading, self.pen.palette
        muted, strong = style(palette.muted), style(palette.text, bold=True)
        shown, aside = sorted(reading.sides, key=lambda name: reading.sides[name].of != reading.of)
        length = self.width - _NAME - _FIGURE - len(aside) - 1
        heading = fitted([Span(shown, strong)], _NAME + length + 5, 1)
        lines = [spread(heading, [Span(aside, muted)], self.width)]
        for row, measure in enumerate(measures):
            whole, part = divmod(round(8 * length * reading.value(measure)), 8)
            bar = ("█" * whole + _EIGHTHS[part]).ljust(length)[:length]
            # In two shades, so that each bar stands apart from the next.
            ink = palette.tint(palette.accent, 0.7 if row % 2 else 1)
            left = [
                Span(measure.ljust(_NAME)),
                Span(bar, style(ink, palette.panel)),
                Span(f" {reading.text(measure)} ", strong),
                self._arrow(measure),
            ]
            other = Span(f"{reading.sides[aside].text(measure)} ", muted)
            lines.append(spread(left, [other, self._arrow(measure, aside)], self.width))
        return lines

    def _cost(self) -> Line:
        reading, palette = self.reading, self.pen.palette
        total = Span(f"{reading.text('cost')} ", style(palette.text, bold=True))
        fn, fp = reading.counts["FN"], reading.counts["FP"]
        for name, working in (
            ("cost".ljust(_NAME), f"{fn} FN × {reading.miss} + {fp} FP × {reading.alarm} = "),
            ("cost ", f"{fn} FN×{reading.miss} + {fp} FP×{reading.alarm} = "),
            ("cost ", f"{fn}×{reading.miss} + {fp}×{reading.alarm} = "),
            ("cost".ljust(_NAME), ""),
        ):
            line = [Span(name), Span(working, style(palette.muted)), total, self._arrow("cost")]
            if width_of(line) <= self.width:
                break
        return line
