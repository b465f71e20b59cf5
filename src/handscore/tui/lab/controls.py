"""What lies under the lab's plot: the controls, the goal, and a mission's question."""

from typing import Any, NamedTuple

from handscore.lab.lab import Lab
from handscore.lab.reading import Reading, written
from handscore.tui.drawing.lines import Line, Span, aimed, beside, clipped, fitted, wrapped
from handscore.tui.drawing.lists import list_row, shaded
from handscore.tui.drawing.palette import Palette, style

CONTROL_ROWS = 4
_VALUE = 9
_CHOSEN_BY_NAME = ("show", "positive", "model")


class Stop(NamedTuple):
    """What a click on a control picks. No value only chooses the control."""

    control: str
    value: Any = None


def draw_controls(lab: Lab, current: str, palette: Palette, width: int) -> list[Line]:
    half, names = width // 2, lab.control_names
    left, right = (
        [_control(lab, name, name == current, palette, half - 1, label_width) for name in column]
        for column, label_width in ((names[:CONTROL_ROWS], 11), (names[CONTROL_ROWS:], 9))
    )
    return beside(left, right, width - half + 1)


def _control(
    lab: Lab, name: str, current: bool, palette: Palette, width: int, label_width: int
) -> Line:
    is_free, stops, value = lab.is_free(name), lab.stops(name), getattr(lab.controls, name)
    faint = style(palette.faint)
    ink = style(palette.accent if current else palette.text, bold=current) if is_free else faint
    label, said = lab.described(name)
    label = f"{'▸' if current else ' '} {label:<{label_width}}"
    line = aimed([Span(label, ink)], Stop(name))
    at, last = stops.index(value) if value in stops else len(stops) - 1, len(stops) - 1
    room = width - len(label)
    if name in _CHOSEN_BY_NAME:
        back, on = (Stop(name, stops[(at + step) % len(stops)]) for step in (-1, 1))
        edge = style(palette.muted) if is_free else faint
        shown = clipped([Span(said, ink, on)], room - 4)
        return [*line, Span("‹ ", edge, back), *shown, Span(" ›", edge, on)]
    length = max(2, room - _VALUE)
    knob = round(at / max(1, last) * (length - 1))
    for cell in range(length):
        stop = Stop(name, value if cell == knob else stops[round(cell / (length - 1) * last)])
        glyph = "○●"[is_free] if cell == knob else "━" if cell < knob and is_free else "─"
        line.append(Span(glyph, ink if cell == knob or (cell < knob and current) else faint, stop))
    return [*line, Span(f" {said}", ink)]


def draw_goal(lab: Lab, reading: Reading, palette: Palette, width: int) -> Line:
    """The bar between the controls and the message."""
    mission, muted = lab.mission, style(palette.muted)
    accent, good = style(palette.accent, bold=True), style(palette.good, bold=True)
    if not mission:
        samples = f"{len(reading.points)} {reading.of} {reading.samples.plural}"
        line = [Span("Free play  ", accent), Span(samples, muted)]
    elif not lab.prediction:
        line = [Span("Predict first", accent)]
    elif lab.is_met:
        verdict = Span("✓ You predicted it.", good)
        if not lab.prediction.right:
            verdict = Span(f"✗ You predicted: {lab.prediction.text}", style(palette.bad, bold=True))
        line = [Span("✓ Goal met.  ", good), verdict]
    else:
        line = [Span("Goal", accent)]
        for condition in mission.goal:
            measure, sign, value = condition
            line.append(Span(f"  {measure} {sign} {written(measure, value)} "))
            now = Span(f"(now {reading.text(measure)})", muted)
            line.append(Span("✓", good) if reading.meets(condition) else now)
    return shaded(fitted(line, width), palette.panel)


def draw_question(lab: Lab, at: int, palette: Palette, width: int) -> list[Line]:
    assert lab.mission
    lines = wrapped([Span(lab.mission.question, style(palette.text, bold=True))], width)
    for number, outcome in enumerate(lab.mission.outcomes):
        option = [Span(f"{number + 1} ", style(palette.muted)), Span(outcome.text)]
        lines.append(list_row(palette, outcome, number == at, option, [], min(width, 58)))
    return lines
