"""The upper half of the sheet: the task's views, and ticking its samples off."""

from dataclasses import replace

from handscore.attempt.sheet import Sheet
from handscore.question.task import Paragraph, Table, View
from handscore.tui.drawing.blanks import Filling
from handscore.tui.drawing.blocks import draw_blocks, is_plot
from handscore.tui.drawing.lines import Drawing, Line, Span, centred, fitted, widest, wrapped
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.drawing.pen import Pen


class Viewer:
    def __init__(self, sheet: Sheet) -> None:
        task = sheet.task
        views = tuple(view for view in task.views if sheet.may_help or view in sheet.views)
        self.views = views or (View("story", (Paragraph(task.story),)),)
        self.view = self.views[0]
        self.one_against_rest = False
        self.counting = False
        self.ticked = sheet.ticked
        self.pointer = 0
        self._task = task
        self._tightest: dict[tuple[int, int], Drawing] = {}
        self._last: tuple[object, Drawing] | None = None

    @property
    def has_plot(self) -> bool:
        return any(is_plot(block) for view in self.views for block in view.blocks)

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

    def tightest(self, palette: Palette, width: int) -> Drawing:
        """The view with no room to spare, to measure it by."""
        if (id(self.view), width) not in self._tightest:
            tables = all(isinstance(block, Table) for block in self.view.blocks)
            pen, room = Pen(palette, self._task), width // 3 if tables else width
            drawing = draw_blocks(self.view.blocks, pen, Filling(), room)
            self._tightest[id(self.view), width] = drawing
        return self._tightest[id(self.view), width]

    def draw(self, sheet: Sheet, pen: Pen, width: int, height: int) -> Drawing:
        pen = replace(pen, masked=self.view in self._task.views and self.view not in sheet.views)
        # Typing changes nothing up here, and a large matrix is slow to draw.
        if self._last is None or self._last[0] != (pen, self.view, width, height):
            self._last = (pen, self.view, width, height), self._drawn(pen, width, height)
        return self._last[1]

    def _drawn(self, pen: Pen, width: int, height: int) -> Drawing:
        drawing = draw_blocks(self.view.blocks, pen, Filling(), width, height)
        lines = drawing.lines
        is_matrix = all(isinstance(block, Table) and block.across for block in self.view.blocks)
        if is_matrix and 2 * len(lines) + 2 <= height:
            lines = [line for each in lines for line in ([], each)][1:]
        if pen.masked:
            note = Span("It opens when every count below is done.", style(pen.palette.muted))
            room = min(width, widest(lines))
            lines = [*lines, [], *(fitted(line, room, 0.5) for line in wrapped([note], room))]
        if len(lines) > height or widest(lines) > width:
            return replace(drawing, lines=lines)
        return Drawing(centred(lines, width, height))
