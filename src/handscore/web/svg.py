"""Plots and swatches as SVG: no style attribute and no script, so any page may hold them."""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape

from handscore.question.symbols import HUES, MOST_DRAWN_CLASSES, ticks
from handscore.question.task import REST, Axis, LinePlot, Sample, Scatter, Swatch, Task
from handscore.question.text import counted, listed, one_line, with_same_decimals
from handscore.web.marks import (
    COLOURS,
    FAINT,
    FARTHEST_CORNER,
    INK,
    MUTED,
    colours_of,
    marker,
    path,
    texture,
)
from handscore.web.regions import HEIGHT, WIDTH, marker_places, outlines

_FONT_SIZE = 14
_CHARACTER_WIDTH = 0.6 * _FONT_SIZE
_LETTER_RADIUS = 9
_DASHES = ("none", "7 4", "2 4", "10 4 2 4", "12 7")


def plot_svg(plot: Scatter | LinePlot, task: Task) -> str:
    """The plot and its axes. A scatter plot's legend is left to the page: see `legend`."""
    if isinstance(plot, Scatter):
        return _framed(plot, description(plot, task), _scatter(plot, task))
    named = sum(bool(series.name) for series in plot.series)
    return _framed(plot, description(plot, task), _lines(plot), below=20 * named)


@lru_cache(maxsize=1024)
def swatch_svg(swatch: Swatch, classes: tuple[str, ...]) -> str:
    """The swatch's marker, ground, or one on the other, without its text. May be empty."""
    actual, predicted = swatch.actual, swatch.predicted
    if (actual is None and predicted is None) or len(classes) > MOST_DRAWN_CLASSES:
        return ""
    width, parts = 18 if predicted is None else 30, []
    if predicted is not None:
        colours, box = colours_of(classes, predicted), 'x="0.5" y="0.5" width="29" height="17"'
        # Dots are closer and heavier than in a plot, or too few would show beside a marker.
        scale, weight = (0.5, 1.7) if predicted == 1 else (0.8, 1)
        dashes = ' stroke-dasharray="3 2"' * (predicted == REST)
        parts += [
            f'<rect {box} fill="{colours.ground}"/>',
            f'<g transform="scale({scale})">{texture(predicted, MUTED, 2 * width, 36, weight)}</g>',
            f'<rect {box} fill="none" stroke="{MUTED}" stroke-width="0.8"{dashes}/>',
        ]
    if actual is not None:
        # A triangle reaches further up than down.
        centre = complex(width / 2, 10.4 if actual == 1 else 9)
        parts.append(marker(actual, colours_of(classes, actual).marker, centre, 5.2))
    return _svg(width, 18, 'class="swatch" aria-hidden="true"', "".join(parts))


def legend(plot: Scatter, classes: Sequence[str]) -> list[Swatch]:
    """What each marker and each ground of a plot stands for."""
    actual = {sample.actual for sample in plot.samples}
    called = {s.predicted for s in plot.samples} | set(map(int, set("".join(plot.regions))))
    return [Swatch(f"is {name}", k) for k, name in enumerate(classes) if k in actual] + [
        Swatch(f"called {name}", predicted=k) for k, name in enumerate(classes) if k in called
    ]


def description(plot: Scatter | LinePlot, task: Task) -> str:
    """The plot in a sentence, for those who cannot see it. It gives no answer away."""
    axes = f"{plot.y.name} against {plot.x.name}"
    if isinstance(plot, LinePlot):
        names = listed([series.name for series in plot.series if series.name])
        return f"Line plot of {axes}{names and ', showing ' + names}."
    ground = ", and the ground under it what it was called" if plot.regions else ""
    return (
        f"Scatter plot of {counted(len(plot.samples), task.noun)}: {axes}. "
        f"A marker shows what a {task.noun} is{ground}."
    )


def _scatter(plot: Scatter, task: Task) -> Iterator[str]:
    radius = 6.5 if len(plot.samples) <= 40 else 5 if len(plot.samples) <= 150 else 3.5
    lettered = any(sample.actual is None for sample in plot.samples)
    extent = max(radius * FARTHEST_CORNER, _LETTER_RADIUS * lettered)
    places = marker_places(plot, extent)
    shapes = {
        predicted: "".join(path(loop) + "Z" for loop in loops)
        for predicted, loops in outlines(plot, places, extent).items()
    }
    for predicted, shape in shapes.items():
        colours = colours_of(task.classes, predicted)
        called, fill = f'data-called="{predicted}"', f'fill="{colours.ground}" fill-rule="evenodd"'
        yield f'<path class="ground" {called} d="{shape}" {fill}/>'
        if strokes := texture(predicted, colours.texture, WIDTH, HEIGHT):
            # Named after its shape, so that two plots on a page do not share a clip.
            clip = f"ground-{zlib.crc32(shape.encode()):x}"
            yield f'<clipPath id="{clip}"><path d="{shape}" clip-rule="evenodd"/></clipPath>'
            yield f'<g class="texture" {called} clip-path="url(#{clip})">{strokes}</g>'
    for predicted, shape in shapes.items():
        called = f'data-called="{predicted}"'
        yield f'<path class="outline" {called} d="{shape}" fill="none" stroke="{MUTED}"/>'
    if not shapes:
        yield _grid(plot)
    yield from _axes(plot)
    for index, (sample, at) in enumerate(zip(plot.samples, places, strict=True)):
        yield (
            f'<g class="sample" data-sample="{index}"><title>{_told(sample, task)}</title>'
            f'<circle class="halo" cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius + 4}" '
            f'fill="none" pointer-events="all"/>{_sample(sample, task, at, radius)}</g>'
        )


def _sample(sample: Sample, task: Task, at: complex, radius: float) -> str:
    if sample.actual is not None:
        return marker(sample.actual, colours_of(task.classes, sample.actual).marker, at, radius)
    name = _text(sample.name or "?", at + 4.3j, "middle", 'font-size="12" font-weight="bold"')
    return marker(REST, "#ffffff", at, _LETTER_RADIUS) + name


def _told(sample: Sample, task: Task) -> str:
    facts = [
        f"{verb} {'another class' if index == REST else task.classes[index]}"
        for verb, index in (("is", sample.actual), ("called", sample.predicted))
        if index is not None
    ]
    return escape(one_line(", ".join(filter(None, [sample.name, *facts]))))


def _lines(plot: LinePlot) -> Iterator[str]:
    yield _grid(plot)
    yield from _axes(plot)
    entry = complex(0, HEIGHT + 58)
    for number, series in enumerate(plot.series):
        look = number % len(HUES)
        colour = COLOURS[HUES[look]].marker
        stroke = f'fill="none" stroke="{colour}" stroke-width="2.2" stroke-linejoin="round"'
        points = [
            complex(plot.x.share(x) * WIDTH, (1 - plot.y.share(y)) * HEIGHT)
            for x, y in series.points
        ]
        strokes = [points] if series.joined and points else []
        if series.name:
            strokes += [[entry, entry + 36]] if series.joined else []
            points = [*points, entry + 18]
            yield _text(series.name, entry + 44 + 5j, "start", room=WIDTH - 44)
            entry += 20j
        for line in strokes:
            yield f'<path d="{path(line)}" {stroke} stroke-dasharray="{_DASHES[look]}"/>'
        yield from (marker(look, colour, at, 4.5) for at in points if series.is_marked)


def _grid(plot: Scatter | LinePlot) -> str:
    lines = [f"M{share * WIDTH:.1f},0V{HEIGHT}" for share, _ in _labelled(plot.x)]
    lines += [f"M0,{(1 - share) * HEIGHT:.1f}H{WIDTH}" for share, _ in _labelled(plot.y)]
    return f'<path d="{"".join(lines)}" fill="none" stroke="{FAINT}"/>'


def _axes(plot: Scatter | LinePlot) -> Iterator[str]:
    strokes = f"M0,0H{WIDTH}V{HEIGHT}H0Z"
    for share, label in _labelled(plot.x):
        strokes += f"M{share * WIDTH:.1f},{HEIGHT}v4"
        yield _text(label, complex(share * WIDTH, HEIGHT + 19), "middle")
    for share, label in _labelled(plot.y):
        strokes += f"M0,{(1 - share) * HEIGHT:.1f}h-4"
        yield _text(label, complex(-8, (1 - share) * HEIGHT + 5), "end")
    yield f'<path d="{strokes}" fill="none" stroke="{INK}"/>'
    yield _text(plot.x.name, complex(WIDTH / 2, HEIGHT + 39), "middle")
    along = complex(-HEIGHT / 2, 15 - _margin(plot.y))
    yield _text(plot.y.name, along, "middle", 'transform="rotate(-90)"', room=HEIGHT)


@lru_cache(maxsize=64)
def _labelled(axis: Axis) -> list[tuple[float, str]]:
    """Each tick's share of the axis, and its label. Long labels get fewer ticks."""
    for most in (8, 6, 4):
        values = ticks(axis, most)
        labels = with_same_decimals(values, most=6, figures=10)
        if sum(len(label) + 1 for label in labels) * _CHARACTER_WIDTH < WIDTH:
            break
    return list(zip(map(axis.share, values), labels, strict=True))


def _margin(y: Axis) -> int:
    return round(30 + _CHARACTER_WIDTH * max((len(label) for _, label in _labelled(y)), default=0))


def _text(text: str, at: complex, anchor: str, extra: str = "", room: float = WIDTH) -> str:
    text = one_line(text)
    if (length := len(text) * _CHARACTER_WIDTH * 0.9) > room:
        extra += f' font-size="{_FONT_SIZE * room / length:.1f}"'
    place = f'x="{at.real:.1f}" y="{at.imag:.1f}" text-anchor="{anchor}"'
    return f"<text {place} {extra}>{escape(text)}</text>"


def _framed(plot: Scatter | LinePlot, label: str, parts: Iterator[str], below: int = 0) -> str:
    left = _margin(plot.y)
    inside = (
        '<rect class="paper" width="100%" height="100%" rx="6" fill="#ffffff"/>'
        f'<g transform="translate({left} 10)" fill="{INK}" font-size="{_FONT_SIZE}">'
        f"{''.join(parts)}</g>"
    )
    about = f'class="plot" role="img" aria-label="{escape(one_line(label))}"'
    return _svg(left + WIDTH + 16, HEIGHT + 56 + below, about, inside)


def _svg(width: int, height: int, attributes: str, inside: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" {attributes}>{inside}</svg>'
    )
