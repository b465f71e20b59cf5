"""The upper half of the sheet: the task's views, and ticking its samples off."""

from dataclasses import replace

from handscore.attempt.sheet import Sheet
from handscore.question.task import Scatter, Table, View
from handscore.tui.drawing.blanks import Filling
from handscore.tui.drawing.blocks import draw_blocks, is_plot
from handscore.tui.drawing.lines import Drawing, Line, Span, wrapped
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.drawing.pen import Pen


class Viewer:
    def __init__(self, sheet: Sheet) -> None:
        task = sheet.task
        views = tuple(view for view in task.views if sheet.may_help or view in sheet.views)
        self.views = views or (View("", ()),)
        self.view = self.views[0]
        self.one_against_rest = False
        self.counting = False
        self.ticked = sheet.ticked
        self.pointer = 0
        self._task = task
        self._last: tuple[object, Drawing] | None = None

    @property
    def has_plot(self) -> bool:
        """A task that opens on a plot keeps that room for its other views."""
        return any(is_plot(block) for view in (self.views[0], self.view) for block in view.blocks)

    @property
    def scatter(self) -> Scatter | None:
        return next((block for block in self.view.blocks if isinstance(block, Scatter)), None)

    def tick(self, index: int) -> None:
        self.ticked ^= {index}
        self.pointer = index

    def tabs(self, palette: Palette) -> Line:
        if len(self.views) < 2:
            return []
        chosen, other = style(palette.accent, palette.field, bold=True), style(palette.muted)
        return [
            Span(f"[{view.name}]", chosen, view)
            if view is self.view
            else Span(f" {view.name} ", other, view)
            for view in self.views
        ]

    def draw(self, sheet: Sheet, view: View, pen: Pen, width: int, height: int) -> Drawing:
        """`view` is the current one, less what is drawn among the blanks."""
        pen = replace(pen, masked=self.view in self._task.views and self.view not in sheet.views)
        height *= self.has_plot
        # Typing changes nothing up here, and a large matrix is slow to draw.
        if self._last is None or self._last[0] != (pen, view, width, height):
            self._last = (pen, view, width, height), _drawn(view, pen, width, height)
        return self._last[1]


def _drawn(view: View, pen: Pen, width: int, height: int) -> Drawing:
    drawing = draw_blocks(view.blocks, pen, Filling(), width, height)
    lines = drawing.lines
    is_matrix = all(isinstance(block, Table) and block.across for block in view.blocks)
    if is_matrix and 2 * len(lines) + 2 <= height:
        lines = [line for each in lines for line in ([], each)]
    if pen.masked:
        note = Span("It opens when every count below is done.", style(pen.palette.muted))
        lines = [*lines, [], *wrapped([note], width)]
    return replace(drawing, lines=lines)
