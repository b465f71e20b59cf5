"""A question as the HTML of a student's page. It holds no answers: the page fills those in."""

from collections.abc import Mapping
from html import escape
from importlib.resources import files
from itertools import groupby, zip_longest

from handscore.question.debrief import Debrief, Slider
from handscore.question.glossary import GLOSSARY
from handscore.question.hints import Picture, Terms
from handscore.question.reading import LONGEST_ANSWER
from handscore.question.sample_table import table_instead_of
from handscore.question.symbols import MOST_DRAWN_CLASSES, marker
from handscore.question.task import (
    ArrayRow,
    Blank,
    Block,
    Cell,
    Crowd,
    LinePlot,
    Scatter,
    Swatch,
    Table,
    Task,
)
from handscore.question.text import capitalised
from handscore.web.html import HtmlWriter
from handscore.web.marks import colours_of
from handscore.web.svg import legend, plot_svg, swatch_svg

SHEET_FILES = files("handscore.web") / "page"
# A phone's number pads have no slash, so `5/8` needs the whole keyboard.
_TYPING = (
    f'type="text" inputmode="text" enterkeyhint="go" maxlength="{LONGEST_ANSWER}" '
    'autocomplete="off" autocorrect="off" autocapitalize="none" spellcheck="false"'
)


def sheet_html() -> str:
    """The frame that the sheet component fills."""
    return (SHEET_FILES / "sheet.html").read_text("utf-8")


def glossary_html() -> str:
    return "".join(
        f"<dt>{escape(term.name)}</dt><dd>{escape(term.meaning)}"
        + (f" <small>Also: {escape(term.other_names)}.</small>" if term.other_names else "")
        + "</dd>"
        for term in GLOSSARY
    )


class PageWriter(HtmlWriter):
    def __init__(self, task: Task) -> None:
        self._task = task
        self._numbers = {blank: number for number, blank in enumerate(task.blanks)}

    def blank(self, blank: Blank) -> str:
        named = f'id="blank-{self._numbers[blank.id]}" aria-label="{_label(blank)}"'
        control = (
            f'<button type="button" {named}></button>'
            if blank.choices
            else f"<input {named} {_TYPING}>"
        )
        options = f"<template>{_options(blank)}</template>" if blank.choices else ""
        return self._holder("span", blank, "blank", control + options)

    def alone(self, blank: Blank) -> str:
        if blank.choices:
            # A tap on an option answers, so asking for a hint cannot wait for one.
            hint = (
                '<div class="help"><button type="button" class="working link">Show the working'
                '</button><button type="button" class="hint link">Hint</button></div>'
            )
            inside = f"<legend>{_label(blank)}</legend>{_options(blank)}{hint}"
            return self._holder("fieldset", blank, "blank choice", inside)
        label = f'<label for="blank-{self._numbers[blank.id]}">{_label(blank)}</label>'
        return f'<div class="alone">{label}{self.blank(blank)}</div>'

    def block(self, block: Block) -> str:
        if isinstance(block, ArrayRow):
            pieces = (
                f'<span class="named" data-pair="{pair[0]},{pair[1]}">{text}</span>'
                if pair
                else escape(text)
                for text, pair in block.pieces
            )
            return f'<div class="array">{"".join(pieces)}</div>'
        if not isinstance(block, Crowd):
            return super().block(block)
        ink = colours_of(self._task.classes, block.actual).marker
        groups = "".join(
            f'<svg class="swatch" viewBox="0 0 100 12" fill="{ink}">'
            f'<text y="10" font-size="11" textLength="{10 * count}">'
            f"{marker(block.actual) * count}</text></svg>"
            for count in block.tens
        )
        return f'{super().block(block)}<div class="crowd" aria-hidden="true">{groups}</div>'

    def _holder(self, tag: str, blank: Blank, classes: str, inside: str) -> str:
        sample = "" if blank.sample is None else f' data-about="{blank.sample}"'
        focus = "" if blank.focus is None else f' data-focus="{blank.focus}"'
        data = f'data-blank="{escape(blank.id)}" data-label="{_label(blank)}"{sample}{focus}'
        return f'<{tag} class="{classes}" {data}>{inside}</{tag}>'

    def swatch(self, swatch: Swatch) -> str:
        known = {"is": swatch.actual, "called": swatch.predicted}
        pair = "".join(f' data-{name}="{k}"' for name, k in known.items() if k is not None)
        if None not in known.values():
            pair += f' data-pair="{swatch.actual},{swatch.predicted}"'
        symbol = swatch_svg(swatch, self._task.classes)
        return f'<span class="named"{pair}>{symbol}<span>{escape(swatch.text)}</span></span>'

    def table(self, table: Table) -> str:
        header = table.header
        # Such a table is a list of names and boxes, which a phone can set in fewer columns.
        pairs = " data-pairs" * (len(header) > 2 and header == header[:2] * (len(header) // 2))
        return f'<div class="table"{pairs}>{super().table(table)}</div>'

    def plot(self, plot: Scatter | LinePlot) -> str:
        task = self._task
        if isinstance(plot, Scatter):
            lines = groupby(legend(plot, task.classes), lambda key: key.actual is None)
            keys = "".join(f"<div>{''.join(map(self.swatch, line))}</div>" for _, line in lines)
            caption = f"<figcaption>{keys}</figcaption>"
            # Where no view lists the samples, a screen reader still needs them.
            numbers = "" if task.lists_samples else self.table(table_instead_of(plot, task))
        else:
            caption = ""
            rows = [(s.name, f"{x:.3g}", f"{y:.3g}") for s in plot.series for x, y in s.points]
            numbers = self.table(Table(("", plot.x.name, plot.y.name), tuple(rows)))
        numbers = numbers and f"<details><summary>The plot as a table</summary>{numbers}</details>"
        return f"<figure>{plot_svg(plot, task)}{caption}</figure>{numbers}"

    def tally(self) -> str:
        """Counts of the samples that are ticked off, where there are any to count."""
        task, classes = self._task, list(enumerate(self._task.classes))
        if not task.can_be_tallied or len(classes) > MOST_DRAWN_CLASSES:
            return ""
        header = ("is", *(name for _, name in classes))
        rows: list[tuple[Cell, ...]] = [
            (name, *(Swatch("0", a, p) for p, _ in classes)) for a, name in classes
        ]
        return self.table(Table(header, tuple(rows), across="called"))

    def picture(self, picture: Picture) -> str:
        """A hint's text says the same in words, so screen readers pass over this."""

        def side(terms: Terms) -> str:
            drawn = (self.swatch(t) if isinstance(t, Swatch) else escape(t) for t in terms)
            return f"<span>{''.join(drawn)}</span>"

        sides = "".join(map(side, filter(None, (picture.above, picture.below))))
        return f'<b>{escape(picture.name)} =</b><span class="fraction">{sides}</span>'


class DebriefWriter(PageWriter):
    def __init__(self, task: Task, answers: Mapping[str, str]) -> None:
        super().__init__(task)
        self._answers = answers

    def blank(self, blank: Blank) -> str:
        return escape(self._answers.get(blank.id, ""))

    def alone(self, blank: Blank) -> str:
        return HtmlWriter.alone(self, blank)

    def debrief(self, debrief: Debrief) -> str:
        parts = [
            f"<p>{escape(debrief.meaning)}</p>",
            self._slider(debrief.slider) if debrief.slider else "",
            debrief.printout and f"<h3>scikit-learn prints</h3>{_printout(debrief.printout)}",
            self.blocks(debrief.blocks),
            debrief.code
            and f"<details><summary>The Python</summary>{_code(debrief.code)}</details>",
        ]
        return "".join(parts)

    def _slider(self, slider: Slider) -> str:
        control = f'<input type="range" max="{len(slider.frames) - 1}" value="{slider.start}">'
        frames = "".join(
            f"<template><p>{escape(frame.caption)}</p>{self.blocks(frame.blocks)}</template>"
            for frame in slider.frames
        )
        label = f"<label>{escape(capitalised(slider.name))}{control}</label>"
        return f'<div class="slider">{label}<div class="frame"></div>{frames}</div>'


def _label(blank: Blank) -> str:
    return escape(capitalised(blank.label))


def _options(blank: Blank) -> str:
    buttons = (
        f'<button type="button" value="{escape(text)}">{escape(text)}</button>'
        for text in blank.choices
    )
    return f'<div class="options">{"".join(buttons)}</div>'


def _code(text: str) -> str:
    return f'<pre tabindex="0">{escape(text)}</pre>'


def _printout(text: str) -> str:
    """A phone gets the same columns, set closer."""
    lines = text.splitlines()
    empty = [not "".join(column).strip() for column in zip_longest(*lines, fillvalue="")]
    spare = {at for at, is_empty in enumerate(empty) if is_empty and (not at or empty[at - 1])}
    close = "\n".join("".join(c for at, c in enumerate(line) if at not in spare) for line in lines)
    return f'<div class="wide">{_code(text)}</div><div class="narrow">{_code(close)}</div>'
