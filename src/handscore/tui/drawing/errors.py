"""Each sample's error as a line from its truth to its prediction, all on one scale."""

from collections.abc import Sequence

from handscore.question.task import Axis
from handscore.tui.drawing.lines import Line, Span, fitted, gap, width_of
from handscore.tui.drawing.palette import Palette, style

_NARROWEST, _WIDEST = 12, 41
_TRUTH, _PREDICTION = "┃", "○"


def draw_errors(errors: Sequence[tuple[float, float]], palette: Palette, width: int) -> list[Line]:
    """A legend and then a line for each, or nothing where there is no room."""
    values, width = [value for pair in errors for value in pair], min(width - 1, _WIDEST)
    if width < _NARROWEST or len(set(values)) < 2:
        return []
    axis = Axis("", min(values), max(values))
    truth, model = Span(_TRUTH, style(palette.text)), Span(_PREDICTION, style(palette.near))
    muted, scale = style(palette.muted), style(palette.field)
    legend = [truth, Span(" true  ", muted), model, Span(" model", muted)]
    if width_of(legend) > width:
        legend = [truth, Span("true ", muted), model, Span("model", muted)]
    lines = [fitted(legend, width, 0.5)]
    for actual, predicted in errors:
        at, to = (round(axis.share(value) * (width - 1)) for value in (actual, predicted))
        left, right = (truth, model) if at <= to else (model, truth)
        between = [model._replace(text="─" * (abs(to - at) - 1)), right] if at != to else []
        before, after = (Span("·" * n, scale) for n in (min(at, to), width - 1 - max(at, to)))
        lines.append([before, left, *between, after])
    return [[gap(1), *line] for line in lines]
