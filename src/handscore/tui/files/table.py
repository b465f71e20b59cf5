"""Reads a table, and asks whatever it leaves open, over a preview of its rows."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.screen import Screen

from handscore.catalogue.sources import TableFile
from handscore.learning.learner import FILE
from handscore.question.errors import InputError
from handscore.question.text import counted, listed, one_line
from handscore.tables.cells import number_in
from handscore.tables.choices import Answer, Choices, Preview, Undecided
from handscore.tables.exercises import backwards_exercise, can_plot, table_exercise
from handscore.tables.reading import Tally, read_table
from handscore.tables.sampling import usual_sample
from handscore.tables.worksheet import padded
from handscore.tui.commands import Command
from handscore.tui.drawing.lines import Drawing, Line, Span, aimed, fitted, gap, wrapped
from handscore.tui.drawing.lists import choice_row
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.editor import Editor
from handscore.tui.pane import STEPS, Pane, snug
from handscore.tui.screen import TutorScreen

_WIDEST_COLUMN = 22
_COLUMN_OPTIONS = ("true", "pred")
_NO_PREDICTIONS = "If none does, handscore new FILE --out DIR fits a classifier."


@dataclass(frozen=True)
class Request:
    table: TableFile
    choices: Choices
    sample: int | None = None
    seed: int = 0
    restart: bool = False
    back: Callable[[], Screen[None]] | None = None
    """The screen on which it was chosen, unless it was named on the command line."""


class _Way(NamedTuple):
    name: str
    remark: str
    sample: int | None


class _Abandoned(Exception):
    """Stops a reading that nobody is waiting for any more."""


class TableScreen(TutorScreen[None]):
    def __init__(self, request: Request) -> None:
        super().__init__()
        self._request, self._table = request, request.table
        self._history = [request.choices]
        self._state: Undecided | Tally | Exception | None = None
        """None while reading."""
        self._reading, self._share, self._started = object(), 0.0, 0.0
        self._at, self._editor = 0, Editor()
        self._asked = snug(Pane(self._draw_question, self.picked))
        self._preview = Pane(self._draw_preview, self.picked)
        for pane in (self._asked, self._preview):
            pane.follow(lambda target: target == self._at)

    def heading(self) -> tuple[str, Line]:
        choices = self._history[-1]
        chosen = [f"true: {choices.true}"] * bool(choices.true)
        chosen += [f"predicted: {', '.join(choices.pred)}"] * bool(choices.pred)
        return self._table.name, [Span(one_line(" · ".join(chosen)), style(self.palette.muted))]

    def body(self) -> ComposeResult:
        yield self._asked
        yield self._preview

    def on_mount(self) -> None:
        self.set_interval(0.2, lambda: None if self._state else self.redraw())
        self._read()

    def on_unmount(self) -> None:
        self._reading = object()

    def commands(self) -> Iterable[Command]:
        if isinstance(self._state, Undecided | Tally):
            word = "play" if isinstance(self._state, Tally) else "choose"
            yield Command("enter", word, lambda: self.picked(self._at))
        if len(self._answers()) > 1:
            arrows = "←→" if self._picks_column else "↑↓"
            yield Command(arrows, "move", lambda: self.other_key("tab", ""))

    def escape(self) -> Command:
        return Command("esc", "back", self._back)

    def other_key(self, key: str, character: str) -> None:
        step = (STEPS | {"right": 1, "left": -1}).get(key, 0)
        if key in ("pageup", "pagedown"):
            self._preview.scroll_by_key(key)
        elif answers := self._answers():
            self._at = (self._at + step) % len(answers)
        else:
            self._editor.press(key, character)

    def picked(self, target: Any) -> None:
        state = self._state
        if isinstance(target, int) and isinstance(state, Tally):
            self._play(state, self._ways(state)[target].sample)
        elif isinstance(target, int) and isinstance(state, Undecided):
            if state.answers:
                self._answer(state.answers[target])
            elif (number := number_in(self._editor.text)) is not None:
                self._answer(Answer(self._editor.text, state.option, number))
            else:
                self._editor = Editor(self._editor.text, selected=True)
        super().picked(target)

    def _answer(self, answer: Answer) -> None:
        self._history.append(self._history[-1].answering(answer))
        self._read()

    def _back(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._read()
        elif self._request.back:
            self.app.switch_screen(self._request.back())
        else:
            self.tutor.go_home()
            self.tutor.open_files()

    def _read(self) -> None:
        reading = self._reading = object()
        choices = self._history[-1]
        self._state, self._share, self._started = None, 0, time.monotonic()

        def progress(share: float) -> None:
            if reading is not self._reading:
                raise _Abandoned
            self._share = share

        def work() -> Tally:
            with self._table.opened() as path:
                return read_table(path, choices, progress)

        def done(outcome: Tally | Exception) -> None:
            if reading is self._reading and self.is_attached:
                self._show(outcome)

        self.tutor.in_background(work, done, done)

    def _show(self, outcome: Tally | Exception) -> None:
        if isinstance(outcome, InputError) and isinstance(outcome.__cause__, Undecided):
            outcome = outcome.__cause__
        elif isinstance(outcome, InputError) and not self._request.back and len(self._history) == 1:
            self.app.exit(str(outcome))
        self._state = outcome
        self._at = outcome.likeliest if isinstance(outcome, Undecided) else 0
        self._editor = Editor("0.5", selected=True)
        self._preview.rewind()
        if (
            isinstance(outcome, Tally)
            and len(ways := self._ways(outcome)) == 1
            and not outcome.notes
        ):
            self._play(outcome, ways[0].sample)
        self.redraw()

    def _ways(self, tally: Tally) -> list[_Way]:
        size, total = (
            self._request.sample or usual_sample(len(tally.labels)),
            counted(tally.total, "sample"),
        )
        few = _Way(
            f"Count a sample of {size}",
            "on a plot" if can_plot(tally) else "every class is in it",
            size,
        )
        if self._request.sample:
            return [few]
        if tally.samples:
            return [_Way(f"Count all {total}", "", None)]
        whole = _Way(f"Score all {total}", "from their confusion matrix", None)
        if backwards_exercise(tally, self._table.id, self._table.name):
            return [_Way("Work back from the report to its counts", "", None)]
        return [whole, few] if size < tally.total else [whole]

    def _play(self, tally: Tally, sample: int | None) -> None:
        request, table = self._request, self._table
        try:
            exercise = table_exercise(tally, table.id, table.name, sample, request.seed, [])
        except InputError as error:
            self._state = error
        else:
            attempt = self.tutor.learner.open(exercise, FILE, request.restart)
            self.tutor.practise(attempt)

    @property
    def _picks_column(self) -> bool:
        return isinstance(self._state, Undecided) and self._state.option in _COLUMN_OPTIONS

    def _answers(self) -> list[tuple[str, str]]:
        state = self._state
        if isinstance(state, Tally):
            return [(way.name, way.remark) for way in self._ways(state)]
        if isinstance(state, Undecided):
            return [(one_line(each.wording), each.remark) for each in state.answers]
        return []

    def _draw_question(self, width: int, _: int) -> Drawing:
        palette, state = self.palette, self._state
        strong = style(palette.text, bold=True)
        if state is None:
            done = round(self._share * 30)
            bar = [
                Span("━" * done, style(palette.accent)),
                Span("━" * (30 - done), style(palette.faint)),
            ]
            slow = time.monotonic() - self._started > 0.3
            return Drawing([[], [Span("  Reading  "), *bar, Span(f" {self._share:.0%}")] * slow])
        if isinstance(state, Tally):
            classes = counted(len(state.labels), "class", "classes")
            names = f": {listed(state.labels)}" if len(state.labels) < 9 else ""
            said = Span(f"{counted(state.total, 'sample')} in {classes}{names}.", strong)
        elif isinstance(state, Undecided):
            said = Span(one_line(state.question), strong)
        else:
            text = str(state) if isinstance(state, InputError) else repr(state)
            said = Span(one_line(text), style(palette.bad))
        lines = [[], *wrapped([said], width, gap(2)), []]
        if isinstance(state, Undecided) and state.option == "pred":
            lines[-1:-1] = wrapped([Span(_NO_PREDICTIONS, style(palette.muted))], width, gap(2))
        if isinstance(state, Undecided) and not state.answers:
            lines += [self._editor.entry(palette, width), []]
        elif not self._picks_column:
            lines += [
                choice_row(palette, *each, k, self._at, width)
                for k, each in enumerate(self._answers())
            ]
            lines.append([])
        return Drawing(lines)

    def _draw_preview(self, width: int, height: int) -> Drawing:
        palette, state = self.palette, self._state
        if isinstance(state, Tally):
            lead = Span("  ! ", style(palette.near))
            return Drawing(
                [
                    line
                    for note in state.notes
                    for line in wrapped([Span(one_line(note))], width, lead)
                ]
            )
        if not isinstance(state, Undecided) or not state.preview:
            return Drawing([])
        offered = [each.wording for each in state.answers] if self._picks_column else []
        return Drawing(
            _preview_lines(palette, state.preview, max(2, height - 1), offered, self._at)
        )


def _preview_lines(
    palette: Palette, table: Preview, height: int, offered: list[str], at: int
) -> list[Line]:
    """Each offered column can be picked by its place among the offered."""
    shown = [*[(0, [*table.header])] * bool(table.header), *table.rows][:height]
    width, places = max(len(row) for _, row in shown), {x: k for k, x in enumerate(offered)}
    rows, digits = [padded(row, width) for _, row in shown], len(str(shown[-1][0]))
    lines: list[Line] = [
        [Span(f"? {line:{digits}}", style(palette.near, bold=True))]
        if line in table.marked
        else [Span(f"  {line or '':{digits}}" if table.marked else " ", style(palette.faint))]
        for line, _ in shown
    ]
    for column in range(width):
        room = min(_WIDEST_COLUMN, max(cell_len(row[column]) for row in rows))
        index = places.get(rows[0][column])
        for (line, _), row, drawn in zip(shown, rows, lines, strict=True):
            is_pointed_at, is_marked = index == at and not line, line in table.marked
            colour = palette.faint if offered and index is None else palette.text
            colour = palette.accent if is_pointed_at else palette.near if is_marked else colour
            look = style(colour, palette.field if index == at or is_marked else None, not line)
            cell = [Span("▸" if is_pointed_at else " ", look), Span(row[column], look)]
            drawn += aimed([*fitted(cell, room + 1, 0, look), Span(" ", look)], index)
    return lines
