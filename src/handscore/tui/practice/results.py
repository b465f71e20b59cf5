"""The end of an exercise: the learner's answers beside what scikit-learn prints."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.app import ComposeResult

from handscore.attempt.sheet import Sheet
from handscore.kinds import all_mistakes
from handscore.lab.samples import samples_of_task
from handscore.question.debrief import Debrief, Slider
from handscore.question.marking import Verdict
from handscore.question.one_table import in_one_table
from handscore.question.task import Blank, Cell
from handscore.question.text import capitalised
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.blanks import Filling, as_decimal, filling_of
from handscore.tui.drawing.blocks import LONGEST_LINE, draw_blocks
from handscore.tui.drawing.lines import (
    Drawing,
    Line,
    Span,
    beside,
    boxed,
    fitted,
    gap,
    widest,
    wrapped,
)
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.working import draw_hint
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen

_LEAST_PLOT_ROWS, _MOST_PLOT_ROWS, _WIDEST_PLOT = 11, 22, 100
_ROWS_FOR_STEPS = 30


class ResultsScreen(TutorScreen[Command]):
    """Closes with the command that was chosen, for the sheet underneath to run."""

    def __init__(
        self, sheet: Sheet, debrief: Debrief, last_blank: str, onward: Sequence[Command]
    ) -> None:
        super().__init__()
        self._sheet = sheet
        self._last_blank = last_blank
        self._onward = onward
        self._debrief = debrief
        self._frame = self._debrief.slider.start if self._debrief.slider else 0
        self._pane = Pane(self._draw, self.picked, self.picked)

    def heading(self) -> tuple[str, Line]:
        return self._sheet.task.title, [Span("results", style(self.palette.muted))]

    def body(self) -> ComposeResult:
        yield self._pane

    def commands(self) -> Iterable[Command]:
        first, *rest = (replace(c, run=partial(self.dismiss, c)) for c in self._onward)
        yield first
        if slider := self._debrief.slider:
            yield Command("← →", slider.name, lambda: self._slide(1))
        if samples := samples_of_task(self._sheet.task):
            open_lab = partial(self.tutor.open_lab, samples)
            yield Command(Letter.LAB, "lab", open_lab, "Take these samples to the lab")
        yield Command(Letter.VIEW, "view the sheet", self.dismiss, "Look back at the sheet")
        yield from (command for command in rest if command.word != first.word)
        if self._debrief.code:
            yield Command(
                Letter.CLIPBOARD, "copy code", self._copy, "Copy the Python to the clipboard"
            )
        yield self.glossary_command()

    def other_key(self, key: str, character: str) -> None:
        if self._debrief.slider and key in ("left", "right"):
            self._slide(1 if key == "right" else -1)
        else:
            self._pane.scroll_by_key(key)

    def picked(self, target: Any) -> None:
        if isinstance(target, int):
            self._frame = target
        super().picked(target)

    def _slide(self, step: int) -> None:
        assert self._debrief.slider
        self._frame = max(0, min(len(self._debrief.slider.frames) - 1, self._frame + step))

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._debrief.code)
        self.notify("Copied, if your terminal allows it.", timeout=2)

    def _draw(self, width: int, height: int) -> Drawing:
        sheet, debrief, palette = self._sheet, self._debrief, self.palette
        prose, muted = min(width, LONGEST_LINE), style(palette.muted)
        pen = Pen(palette, sheet.task)
        filling = filling_of(sheet)
        questions = in_one_table(sheet.task).questions
        answers = draw_blocks(questions, pen, filling, width)
        if answers.width > width:
            answers = draw_blocks(sheet.task.questions, pen, filling, width)
        comparison = self._comparison(width)
        missed = self._steps([blank for blank in sheet.asked if blank not in sheet.done], prose)
        code = [
            part
            for line in debrief.code.splitlines()
            for part in wrapped([Span(line, muted)], width, Span(line[: -len(line.lstrip())]))
        ]
        lines = self._outcome(prose)
        meaning, remark = wrapped([Span(debrief.meaning)], prose), self._last_remark(prose)
        # A plot is whole on the first screen, under what is said.
        said = sum(len(part) + 1 for part in (lines, meaning, remark) if part)
        room = max(_LEAST_PLOT_ROWS, min(_MOST_PLOT_ROWS, height - said - (height >= 30)))
        picture = draw_blocks(debrief.blocks, pen, filling, min(width, _WIDEST_PLOT), room).lines
        slider = self._slider(debrief.slider, pen, width, room) if debrief.slider else []
        if debrief.beside:
            parts = [slider, comparison, meaning, remark, picture, code, answers.lines, missed]
        elif missed and not slider:
            parts = [answers.lines, missed, meaning, remark, picture, comparison, code]
        else:
            parts = [meaning, remark, slider, picture, missed, comparison, answers.lines, code]
        for part in filter(None, parts):
            # A box brings its own margin.
            lines += part if part is comparison and debrief.beside and height < 30 else [[], *part]
        return Drawing([[], *lines] if height >= 30 else lines)

    def _steps(self, blanks: Sequence[str], width: int) -> list[Line]:
        """A few have room for fraction bars, where many would run to pages."""
        sheet, lines = self._sheet, list[Line]()
        for blank in blanks:
            label = Span(capitalised(sheet.task.blanks[blank].label), style(self.palette.muted))
            step = draw_hint(
                sheet.worked[blank], width, indent=2, height=_ROWS_FOR_STEPS // len(blanks)
            )
            lines += [[], *wrapped([label], width), *step]
        return lines[1:]

    def _last_remark(self, width: int) -> list[Line]:
        """The results come up before what was said of the last answer can be read."""
        sheet, blank = self._sheet, self._last_blank
        if blank not in sheet.done or not sheet.marks[blank].feedback:
            return []
        typed = sheet.texts[blank]
        typed = f'"{typed.rstrip(".")}"' if sheet.task.blanks[blank].choices else typed
        opening = Span(f"Your last answer, {typed}: ", style(self.palette.muted))
        return wrapped([opening, Span(sheet.marks[blank].feedback)], width)

    def _outcome(self, width: int) -> list[Line]:
        sheet, palette = self._sheet, self.palette
        strong = style(palette.good if sheet.solved else palette.near, bold=True)
        made = Counter(each for each in sheet.mistakes_made if each in all_mistakes())
        names = [all_mistakes()[each].name for each, _ in made.most_common(2)]
        remark = f"On the way you {', and '.join(names)}." if names else ""
        spans = [Span(f"{sheet.outcome} ", strong), Span(remark)]
        return wrapped(spans, width, Span("✓ " if sheet.solved else "· ", strong))

    def _comparison(self, width: int) -> list[Line]:
        debrief, palette = self._debrief, self.palette
        if not debrief.printout:
            return []
        frame, heading = style(palette.faint), style(palette.accent, bold=True)
        printed = [[Span(line)] for line in debrief.printout.rstrip("\n").split("\n")]
        theirs = boxed("scikit-learn prints", printed, frame, heading)
        if not debrief.beside:
            return theirs
        spare = width - widest(theirs) - 2
        least = self._sheet.task.digits + 4
        room = max(least, min(11, spare // len(debrief.beside[0])))
        rows = [
            [span for cell in row for span in fitted(self._answer(cell, room), room, 1)]
            for row in debrief.beside
        ]
        yours = boxed("you", rows, frame, heading)
        if widest(yours) > spare + 2:
            return theirs
        return beside(theirs, yours, widest(theirs) + (widest(yours) < spare + 2))

    def _answer(self, cell: Cell, room: int) -> Line:
        sheet, palette = self._sheet, self.palette
        if not isinstance(cell, Blank):
            text = cell if isinstance(cell, str) else cell.text
            return [
                Span(text if len(text) < room else f"{text[:4]}.", style(palette.muted)),
                gap(1),
            ]
        typed, mark = sheet.texts.get(cell.id, ""), sheet.marks.get(cell.id)
        digits = sheet.task.digits
        text = as_decimal(typed, cell, sheet.texts, digits, whole=False) or typed
        if mark is None or mark.verdict is Verdict.EMPTY:
            return [Span(text or "·", style(palette.muted)), gap(1)]
        return [Span(text + mark.verdict.symbol, style(palette.of_verdict(mark.verdict)))]

    def _slider(self, slider: Slider, pen: Pen, width: int, height: int) -> list[Line]:
        palette, frame = self.palette, slider.frames[self._frame]
        knob, rail = style(palette.accent, bold=True), style(palette.faint)
        step = max(1, min(3, (width - len(slider.name) - 2) // len(slider.frames)))
        track = [
            Span("●".center(step, "─"), knob, at)
            if at == self._frame
            else Span("─" * step, rail, at)
            for at in range(len(slider.frames))
        ]
        lines = [[Span(f"{slider.name} ", knob), *track], *wrapped([Span(frame.caption)], width)]
        tall = height - len(lines)
        return lines + draw_blocks(frame.blocks, pen, Filling(), width, tall).lines
