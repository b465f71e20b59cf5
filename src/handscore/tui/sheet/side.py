"""Beside the data: the legend, a formula's picture, and the running tally."""

from collections import Counter

from handscore.question.hints import Picture, Terms
from handscore.question.task import REST, Scatter, Swatch, View
from handscore.tui.drawing.lines import Line, Span, clipped, fitted, widest, width_of, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen


def draw_side(
    pen: Pen, view: View, picture: Picture | None, tally: list[Line], width: int, height: int
) -> list[Line]:
    """The legend shrinks, and then goes, to make room for the others."""
    parts = [part for part in (picture and draw_picture(picture, pen, width), tally) if part]
    if sum(len(part) + 1 for part in parts) - 1 > height:
        parts = parts[:1]
    room = height - sum(len(part) + 1 for part in parts)
    legend = next((each for each in _legends(pen, view) if len(each) <= room), [])
    if legend and len(legend) < room:
        legend = [[], *legend]
    lines = [line for part in (legend, *parts) if part for line in ([], *part)][1:]
    return [clipped(line, width) for line in lines]


def _classes(pen: Pen) -> list[tuple[int, str]]:
    classes = list(enumerate(pen.task.classes))
    return classes if pen.against is None else [classes[pen.against], (REST, "the rest")]


def _legends(pen: Pen, view: View) -> list[list[Line]]:
    """From the fullest to the shortest. Only a plot needs one: a table names its own classes."""
    if not (pen.colours and any(isinstance(block, Scatter) for block in view.blocks)):
        return []
    muted, classes = style(pen.palette.muted), _classes(pen)
    shapes = [[Span("  "), *pen.swatch(Swatch(f" {name}", actual=k))] for k, name in classes]
    grounds = [[Span(" "), *pen.swatch(Swatch(name, predicted=k))] for k, name in classes]
    shape_part = [[Span("shape: what it is", muted)], *shapes]
    if pen.task.samples and all(sample.predicted is None for sample in pen.task.samples):
        return [shape_part]
    both = [
        [Span(" "), pen.marker(k), Span("    "), *pen.swatch(Swatch(name, predicted=k))]
        for k, name in classes
    ]
    return [
        [*shape_part, [Span("ground: model's call", muted)], *grounds],
        [[Span("true  predicted", muted)], *both],
    ]


def draw_picture(picture: Picture, pen: Pen, width: int) -> list[Line]:
    def side(terms: Terms) -> Line:
        drawn = [pen.swatch(term) if isinstance(term, Swatch) else [Span(term)] for term in terms]
        line = [span for each in drawn for span in each]
        tight = [Span("+") if span.text == " + " else span for span in line]
        return line if width_of(line) <= width else tight

    name = [Span(f"{picture.name} = ", style(pen.palette.accent, bold=True))]
    above, below = side(picture.above), side(picture.below)
    bar = min(width, widest([above, below]))
    lines = wrapped(above, width) if width_of(above) > width else [above]
    if below:
        under = wrapped(below, width) if width_of(below) > width else [below]
        lines = [fitted(line, bar, 0.5) for line in (*lines, [Span("─" * bar)], *under)]
    if width_of(name) + bar > width:
        lines = [name, *lines]
    else:
        middle = len(lines) // 2
        lines = [
            [*fitted(name if row == middle else [], width_of(name)), *line]
            for row, line in enumerate(lines)
        ]
    if picture.shows_the_rest:
        lines.append(pen.swatch(Swatch("any other class", actual=REST)))
    return lines


def draw_tally(pen: Pen, width: int) -> list[Line]:
    classes, samples = [k for k, _ in _classes(pen)], pen.task.samples

    def seen_as(k: int | None) -> int | None:
        return k if k in classes else REST

    counts = Counter(
        (seen_as(samples[index].actual), seen_as(samples[index].predicted)) for index in pen.ticked
    )
    room = min(9, width // len(classes))

    def cell(actual: int, predicted: int) -> Line:
        count = counts[actual, predicted]
        look = style(pen.palette.text if count else pen.palette.faint, bold=bool(count))
        symbol = pen.swatch(Swatch("", actual, predicted))[-2 if room < 5 else 0 :]
        return fitted([*symbol, Span(f" {count}" if room > 5 else str(count), look)], room)

    title = Span(f"ticked {len(pen.ticked)} of {len(samples)}", style(pen.palette.muted))
    return [[title], *([span for p in classes for span in cell(a, p)] for a in classes)]
