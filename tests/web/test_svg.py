import re
from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.question.task import REST, Axis, LinePlot, Sample, Scatter, Series, Swatch, Task
from handscore.web.marks import colours_of
from handscore.web.svg import legend, plot_svg, swatch_svg

CLASSES = ("<b>", "a & b", "grès", "砂岩", '"')
TASK = Task("T", "", (), (), CLASSES, noun="rock")
X, Y = Axis("<depth>", 0, 1), Axis("density", 0, 1)

classes = st.integers(0, 4)
samples = st.builds(Sample, classes, classes, st.floats(0, 1), st.floats(0, 1))
regions = st.integers(1, 12).flatmap(
    lambda width: st.lists(st.text("01234", min_size=width, max_size=width), max_size=8)
)


def centres(svg):
    halos = svg.iterfind(".//{*}g[@data-sample]/{*}circle[@class='halo']")
    return [complex(float(halo.get("cx")), float(halo.get("cy"))) for halo in halos]


def covers(outline, place):
    """By the even-odd rule."""
    crossings = 0
    for loop in re.findall("M([^Z]+)Z", outline):
        points = [tuple(map(float, point.split(","))) for point in loop.split()]
        for (x0, y0), (x1, y1) in zip(points, [*points[1:], points[0]], strict=True):
            if (y0 > place.imag) != (y1 > place.imag):
                crossings += place.real < x0 + (place.imag - y0) * (x1 - x0) / (y1 - y0)
    return crossings % 2 == 1


def sides(outline):
    for loop in re.findall("M([^Z]+)Z", outline):
        points = [complex(*map(float, point.split(","))) for point in loop.split()]
        yield from zip(points, [*points[1:], points[0]], strict=True)


def distance(place, start, end):
    share = ((place - start) / (end - start)).real if end != start else 0
    return abs(start + min(1, max(0, share)) * (end - start) - place)


@settings(max_examples=60)
@given(st.lists(samples, min_size=1, max_size=20), regions)
def test_every_sample_stands_apart_and_on_the_ground_of_its_prediction(samples, regions):
    svg = ElementTree.fromstring(plot_svg(Scatter(X, Y, tuple(samples), tuple(regions)), TASK))
    grounds, places = svg.findall(".//{*}path[@class='ground']"), centres(svg)
    assert all(abs(one - other) > 13 for one, other in combinations(places, 2))
    for sample, place in zip(samples, places, strict=True):
        under = [ground.get("fill") for ground in grounds if covers(ground.get("d"), place)]
        assert under == [colours_of(CLASSES, sample.predicted).ground]
    # A star's points reach 8.8 from its centre, and both lines have a width.
    lines = [outline.get("d") for outline in svg.findall(".//{*}path[@class='outline']")]
    for start, end in (side for line in lines for side in sides(line)):
        assert min(distance(place, start, end) for place in places) > 9.7


def test_a_scatter_plot_is_described_indexed_and_safe_under_a_strict_policy():
    plot = Scatter(X, Y, (Sample(0, 1, 0.25, 0.75), Sample(None, None, 0.5, 0.5, "Q")), ("11",))
    written = plot_svg(plot, TASK)
    svg = ElementTree.fromstring(written)
    assert svg.get("aria-label").startswith("Scatter plot of 2 rocks: density against <depth>.")
    marked = svg.findall(".//*[@data-sample]")
    assert [(each.get("data-sample"), each.findtext("{*}title")) for each in marked] == [
        ("0", "is <b>, called a & b"),
        ("1", "Q"),
    ]
    assert centres(svg) == [100 + 70j, 200 + 140j]
    assert "style" not in written and "script" not in written
    assert [swatch.text for swatch in legend(plot, CLASSES)] == ["is <b>", "called a & b"]


def test_classes_differ_without_colour():
    def uncoloured(swatch):
        return re.sub("#[0-9a-f]{6}", "", swatch_svg(swatch, CLASSES))

    assert len({uncoloured(Swatch(actual=k)) for k in range(5)}) == 5
    assert len({uncoloured(Swatch(predicted=k)) for k in range(5)}) == 5
    assert swatch_svg(Swatch("", REST, REST), CLASSES) != swatch_svg(Swatch("", 0, 0), CLASSES)
    assert swatch_svg(Swatch("text"), CLASSES) == swatch_svg(Swatch(actual=0), "abcdef") == ""


def test_lines_are_named_and_dashed_differently():
    series = (Series("<train>", ((0, 0), (1, 1))), Series("test", ((0, 1), (0.5, 0.5))))
    svg = ElementTree.fromstring(plot_svg(LinePlot(X, Y, series), TASK))
    dashes = {line.get("d"): line.get("stroke-dasharray") for line in svg.findall(".//{*}path")}
    assert dashes["M0.0,280.0 400.0,0.0"] != dashes["M0.0,0.0 200.0,140.0"]
    assert {"<train>", "test"} <= {text.text for text in svg.findall(".//{*}text")}
