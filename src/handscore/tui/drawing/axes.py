"""The named, ticked frame round a plot."""

from dataclasses import dataclass
from functools import cached_property

from handscore.question.symbols import ticks
from handscore.question.task import Axis
from handscore.question.text import with_same_decimals
from handscore.tui.drawing.lines import Line, Span, clipped, fitted, gap, spread
from handscore.tui.drawing.palette import Palette, style

SHORTEST_PLOT = 7
_ROOMY = 14


@dataclass(frozen=True)
class Axes:
    x: Axis
    y: Axis
    width: int
    height: int

    @property
    def rows(self) -> int:
        """A short plot names both axes in its top line, to leave a row more for samples."""
        return max(1, self.height - (3 if self.height >= _ROOMY else 2))

    @property
    def columns(self) -> int:
        return max(1, self.width - self._margin - 1)

    def around(self, inside: list[Line], palette: Palette) -> list[Line]:
        muted, faint = style(palette.muted), style(palette.faint)
        y_name, x_name = [Span(f"↑ {self.y.name}", muted)], [Span(f"  {self.x.name} →", muted)]
        roomy = self.height >= _ROOMY
        lines = [clipped(y_name, self.width) if roomy else spread(y_name, x_name, self.width)]
        for row, line in enumerate(inside):
            label = self._y_labels.get(row, "")
            edge = Span("┤" if label else "│", faint)
            lines.append([Span(label.rjust(self._margin), muted), edge, *line])
        base, used = [gap(self._margin), Span("└", faint)], 0
        for value, label in _labelled(self.x, max(3, self.columns // 7)):
            centre = int(self.x.share(value) * self.columns)
            start = max(0, min(self.columns - len(label), centre - len(label) // 2))
            if start > used or not used:
                base += [Span("─" * (start - used), faint), Span(label, muted)]
                used = start + len(label)
        lines.append([*base, Span("─" * (self.columns - used), faint)])
        return [*lines, fitted(x_name, self.width, 1)] if roomy else lines

    @cached_property
    def _y_labels(self) -> dict[int, str]:
        labels = {
            min(self.rows - 1, int((1 - self.y.share(value)) * self.rows)): label
            for value, label in _labelled(self.y, max(3, min(10, self.rows // 2 + 1)))
        }
        # A label at the very end of the axis is half a row out, and would crowd its neighbour.
        for end, neighbour in ((0, 1), (self.rows - 1, self.rows - 2)):
            if neighbour in labels and len(labels) > 3:
                labels.pop(end, None)
        return labels

    @property
    def _margin(self) -> int:
        return max(map(len, self._y_labels.values()), default=0)


def _labelled(axis: Axis, most: int) -> list[tuple[float, str]]:
    values = ticks(axis, most)
    return list(zip(values, with_same_decimals(values, most=4, figures=3), strict=True))
