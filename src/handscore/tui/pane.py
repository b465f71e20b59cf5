"""The one widget: it shows a drawing, scrolls it, and says what was clicked."""

from collections.abc import Callable
from typing import Any

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size, Spacing
from textual.scroll_view import ScrollView
from textual.strip import Strip

from handscore.tui.drawing.lines import Drawing

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
"""How keys move through a list."""
LEAPS = STEPS | {"pagedown": 10, "pageup": -10}


class Pane(ScrollView, can_focus=False):
    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Callable[[int, int], Drawing],
        pick: Callable[[Any], None] | None = None,
        sweep: Callable[[Any], None] | None = None,
        id: str | None = None,
    ) -> None:
        """`pick` is told of a target when it is pressed, `sweep` when it is dragged over."""
        super().__init__(id=id)
        self.drawing = Drawing([])
        self._draw, self._pick, self._sweep = draw, pick, sweep
        self._drawn_for = Size(0, 0)
        self._followed: Callable[[Any], bool] | None = None

    def redraw(self) -> None:
        width, height = self._drawn_for = self.content_size
        if width < 2 or height < 1:
            return
        # The last column is kept for a scrollbar, so that its coming and going moves nothing.
        drawing = self._draw(width - 1, height)
        if drawing is not self.drawing and drawing != self.drawing:
            self.drawing = drawing
            self.virtual_size = Size(drawing.width, len(drawing.lines))
            if len(drawing.lines) == height and self.virtual_size.width <= width:
                # Textual leaves an earlier scrollbar standing when the content fits exactly.
                self.show_vertical_scrollbar = self.show_horizontal_scrollbar = False
            self.refresh()
        self._keep_in_sight()

    def follow(self, wanted: Callable[[Any], bool] | None) -> None:
        """Keep the targets that `wanted` accepts in sight from the next redraw on."""
        self._followed = wanted

    def neighbour(self, current: Any, arrow: str, among: Callable[[Any], bool]) -> Any:
        """The nearest target in an arrow's direction, or `current` if there is none."""
        across, down = ARROWS[arrow]
        spans: dict[Any, list[tuple[float, int]]] = {}
        for target, column, row, width in self.drawing.targets:
            if among(target):
                spans.setdefault(target, []).extend([(column, row), (column + width, row)])
        places = {t: ((ends[0][0] + ends[-1][0]) / 2, ends[0][1]) for t, ends in spans.items()}
        if current not in places:
            return current
        costs = {}
        for target, (x, y) in places.items():
            # A row is about as tall as two columns are wide.
            dx, dy = x - places[current][0], 2 * (y - places[current][1])
            if (ahead := dx * across + dy * down) > 0:
                costs[target] = ahead + 4 * abs(dx * down + dy * across)
        return min(costs, key=costs.__getitem__, default=current)

    def page(self, direction: int) -> None:
        rows = max(1, self.content_size.height - self.drawing.frozen_rows - 1)
        self.scroll_relative(y=direction * rows, animate=False, immediate=True)

    def scroll_by_key(self, key: str) -> None:
        if key in ("pageup", "pagedown", "space"):
            self.page(-1 if key == "pageup" else 1)
        elif key in ARROWS:
            across, down = ARROWS[key]
            self.scroll_relative(8 * across, down, animate=False, immediate=True)

    def rewind(self) -> None:
        self.scroll_to(0, 0, animate=False, immediate=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._draw(max(2, width - 1), 1).lines)

    def render_lines(self, crop: Region) -> list[Strip]:
        # The Resize event comes only after the first frame, which would be empty.
        if self._drawn_for != self.content_size:
            self.redraw()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        drawing, width = self.drawing, self.content_size.width
        row = y if y < drawing.frozen_rows else y + self.scroll_offset.y
        spans = drawing.lines[row] if row < len(drawing.lines) else []
        strip = Strip([Segment(span.text, span.style) for span in spans if span.text])
        if self.max_scroll_x:
            frozen, left = drawing.frozen_columns, self.scroll_offset.x
            start, end = frozen + left, self.scrollable_content_region.width + left
            if len(whole := [edge for edge in drawing.edges if start <= edge <= end]) > 1:
                start, end = whole[0], whole[-1]
            hidden = Strip.blank(start - frozen - left)
            strip = strip.crop(0, frozen) + hidden + strip.crop(start, end)
        return strip.crop_extend(0, width, None).apply_style(self.rich_style)

    def on_resize(self) -> None:
        self._keep_in_sight()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._pick and (target := self._target_under(event)) is not None:
            self._pick(target)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._sweep and event.button and (target := self._target_under(event)) is not None:
            self._sweep(target)

    def _target_under(self, event: events.MouseEvent) -> Any:
        offset = event.get_content_offset(self)
        if offset is None:
            return None
        x = offset.x + (offset.x >= self.drawing.frozen_columns) * self.scroll_offset.x
        y = offset.y + (offset.y >= self.drawing.frozen_rows) * self.scroll_offset.y
        # A marker is one cell wide, so a press just beside it counts.
        near = [
            (max(column - x, x - column - width + 1), target)
            for target, column, row, width in self.drawing.targets
            if row == y and column - 1 <= x <= column + width
        ]
        return min(near, key=lambda each: each[0])[1] if near else None

    def _keep_in_sight(self) -> None:
        drawing, wanted = self.drawing, self._followed
        if wanted is None:
            return
        found = [Region(x, y, w, 1) for t, x, y, w in drawing.targets if wanted(t)]
        if not found:
            return
        region = Region.from_union(found)
        start = max((edge for edge in drawing.edges if edge <= region.x), default=region.x)
        end = min((edge for edge in drawing.edges if edge >= region.right), default=region.right)
        region = Region(start, region.y, end - start, region.height)
        frozen = Spacing(drawing.frozen_rows, 0, 0, drawing.frozen_columns)
        window = self.scrollable_content_region.at_offset(self.scroll_offset).shrink(frozen)
        step = Region.get_scroll_to_visible(window, region)
        # A whole row cannot be brought in sideways.
        across = step.x if region.x >= drawing.frozen_columns else 0
        if across or step.y:
            self.scroll_relative(across, step.y, animate=False, force=True)


def snug(pane: Pane) -> Pane:
    """As tall as what it shows, so that the pane below starts right under it."""
    pane.set_styles(height="auto", min_height=1, max_height="70%")
    return pane
