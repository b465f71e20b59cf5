"""How the sheet looks: its panes, and what each draws. `screen.py` adds what keys do to it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal

from handscore.attempt.sheet import Sheet
from handscore.question.choices import spelt_out
from handscore.question.hints import DARK, Spotlight
from handscore.question.one_table import in_one_table
from handscore.question.task import Blank, Block, Scatter, Table, Task, View, blanks_in
from handscore.tui.drawing.blanks import Filling, Option, filling_of
from handscore.tui.drawing.blocks import LONGEST_LINE, draw_blocks
from handscore.tui.drawing.lines import Drawing, Line, Span, spread, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.scatter import scatter_fits
from handscore.tui.editor import Editor
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen
from handscore.tui.sheet.layout import Rows, around_a_plot, from_the_top, side_width
from handscore.tui.sheet.message import Message
from handscore.tui.sheet.prompt import draw_options, draw_prompt
from handscore.tui.sheet.side import draw_side, draw_tally
from handscore.tui.sheet.viewer import Viewer

_LEAST_QUESTION_ROWS, _LEAST_ROWS_WITH_DATA = 4, 11
_NO_BLANK = " "


class _Questions(NamedTuple):
    task: Task
    """As it is laid out, which may be with its data and its blanks in one table."""
    at_rest: int
    """The rows that they take with no choice open and none answered."""
    least: int
    """The rows for the longest list of choices, or for a few blanks."""


def _rows_for(drawing: Drawing, width: int) -> int:
    """What is too wide needs a row for its scrollbar."""
    return len(drawing.lines) + (drawing.width > width)


class SheetCanvas(TutorScreen[None]):
    sheet: Sheet
    viewer: Viewer
    blank: Blank
    editor: Editor
    message: Message | None
    """None until something is said, while the story stands in its place."""

    def __init__(self) -> None:
        super().__init__()
        self._drawn: tuple[object, Drawing] | None = None
        self._measured: tuple[Task, int, _Questions] | None = None
        self._story_is_up = False
        self._lit = DARK
        self.view_pane = Pane(self._draw_view, self.picked, self.swept, id="view")
        self.question_pane = Pane(self._draw_questions, self.picked, id="questions")
        self.message_pane = Pane(self._draw_message, id="message")
        self._side_pane = Pane(self._draw_side, id="side")
        self._story_pane = Pane(self._draw_story, id="story")
        self._prompt_pane = Pane(self._draw_prompt, self.picked, id="prompt")
        self._upper = Horizontal(self.view_pane, self._side_pane)
        self.question_pane.follow(self._is_current)

    def position(self) -> str:
        """Where this task stands among others, for the title bar."""
        return ""

    def aside(self) -> str:
        """A few words at the end of the prompt line."""
        return ""

    def opening(self) -> Message:
        """What stands under the sheet until something is said."""
        return Message("" if self._story_is_up else self.sheet.task.story)

    def swept(self, target: Any) -> None:
        """The mouse was dragged over something in the view."""

    def heading(self) -> tuple[str, Line]:
        position = Span(f"  {self.position()}", style(self.palette.muted))
        return self.sheet.task.title, [*self.viewer.tabs(self.palette), position]

    def body(self) -> ComposeResult:
        self._arrange()
        yield self._story_pane
        yield self._upper
        yield self.question_pane
        yield self._prompt_pane
        yield self.message_pane

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._arrange()
        before, self._lit = self._lit, (self.message or Message()).spotlight
        if (rows := self._lit.samples) and self._lit != before and not self.viewer.counting:
            # A long list scrolls to what has just been lit.
            self.view_pane.follow(lambda target: target == min(rows))
        super().redraw()

    @property
    def listed_inline(self) -> bool:
        """Whether the current blank's choices go under the prompt, not among the questions."""
        return bool(self.blank.choices) and self.blank not in self.sheet.task.questions

    @property
    def pen(self) -> Pen:
        viewer, blank = self.viewer, self.blank
        pen = Pen(
            self.palette,
            self.sheet.task,
            against=blank.focus if viewer.one_against_rest else None,
            ticked=viewer.ticked,
            pointer=viewer.pointer if viewer.counting else blank.sample,
        )
        return replace(pen, spotlight=self.message.spotlight) if self.message else pen

    def _arrange(self) -> None:
        width, height = self.app.size
        inner, has_plot = width - 2, self.viewer.has_plot
        task, at_rest, least = self._measure(inner)
        tables = [block for block in task.questions if isinstance(block, Table)]
        has_side = not has_plot and self._has_side(inner, height)
        room = inner - has_side * side_width(width)
        view = 0 if has_plot else _rows_for(self._draw_view(room, 0), room)
        wanted = Rows(
            story=len(self._story(inner)),
            view=max(view, has_side * (len(task.classes) + 1)),
            # Round a plot the rows stay as they are, whichever choice is open.
            questions=at_rest if has_plot else _rows_for(self._questions(inner), inner),
            prompt=1 + any(blank.choices for blank in blanks_in(tables)),
            message=1,
        )
        share = around_a_plot if has_plot else from_the_top
        rows = share(height, wanted, least)
        self._story_is_up = bool(rows.story)
        # The row for a list of choices is the message's while there is no list.
        unused = wanted.prompt - 1 - self.listed_inline
        said = self._draw_message(inner, rows.message + unused).lines
        message = max(1, len(said) - unused) * any(span.text.strip() for span in chain(*said))
        rows = share(height, replace(wanted, message=message), least)
        rows = replace(rows, prompt=rows.prompt - unused, message=rows.message + unused)
        panes = (
            self._story_pane, self._upper, self.question_pane, self._prompt_pane, self.message_pane
        )  # fmt: skip
        for pane, tall in zip(panes, vars(rows).values(), strict=True):
            pane.display, pane.styles.height = tall > 0, max(0, tall)
        self._side_pane.display = self._has_side(inner, rows.view)
        self._side_pane.styles.width = side_width(width)

    def _measure(self, width: int) -> _Questions:
        task = self.sheet.task
        if not self._measured or self._measured[0] is not task or self._measured[1] != width:
            pen = Pen(self.palette, task)

            def drawn(blocks: Sequence[Block], cursor: str = "") -> Drawing:
                return draw_blocks(blocks, pen, Filling(cursor=cursor), width)

            joined = task if self.viewer.has_plot else in_one_table(task)
            table = drawn(
                [b for b, own in zip(joined.questions, task.questions, strict=True) if b is not own]
            )
            headings = chain(*table.lines[: table.frozen_rows])
            if table.width > width or any(span.text.endswith("…") for span in headings):
                joined = task
            at_rest = _rows_for(drawn(joined.questions, _NO_BLANK), width)
            choices = (b for b in task.questions if isinstance(b, Blank) and b.choices)
            heights = [len(drawn([blank], blank.id).lines) for blank in choices]
            few = _LEAST_QUESTION_ROWS if joined is task else _LEAST_ROWS_WITH_DATA
            least = max([*heights, min(at_rest, few)])
            self._measured = task, width, _Questions(joined, at_rest, least)
        return self._measured[2]

    @property
    def _laid_out(self) -> Task:
        return self._measure(self.app.size.width - 2).task

    def _has_side(self, width: int, height: int) -> bool:
        """A plot gives its legend up sooner than become a table."""
        viewer = self.viewer
        if viewer.counting or viewer.ticked:
            return True
        if self.message and self.message.picture and self._picture_stands_aside:
            return True
        room = width - side_width(width + 2)
        return bool(viewer.scatter and scatter_fits(viewer.scatter, room, height))

    @property
    def _picture_stands_aside(self) -> bool:
        """Beside the samples whose markers it is made of; otherwise it goes with the message."""
        return any(isinstance(block, Scatter) for block in self.viewer.views[0].blocks)

    def _is_current(self, target: Any) -> bool:
        blank = target.blank if isinstance(target, Option) else target
        return isinstance(blank, Blank) and blank.id == self.blank.id

    def _questions(self, width: int) -> Drawing:
        sheet, blank, task = self.sheet, self.blank.id, self._laid_out
        marks, message = dict(sheet.marks), self.message or Message()
        if self.editor.text != sheet.texts.get(blank, ""):
            marks.pop(blank, None)
        listed = () if self.listed_inline else self.blank.choices
        texts = {**sheet.texts, blank: spelt_out(self.editor.text, listed)}
        lit = message.spotlight.inputs
        filling = replace(filling_of(sheet), texts=texts, marks=marks, cursor=blank, lit=lit)
        words = Spotlight(phrases=message.spotlight.phrases)
        pen = Pen(self.palette, task, words if task is sheet.task else message.spotlight)
        # Laying out and painting both ask for this.
        if self._drawn is None or self._drawn[0] != (pen, filling, width):
            self._drawn = (pen, filling, width), draw_blocks(task.questions, pen, filling, width)
        return self._drawn[1]

    def _draw_questions(self, width: int, height: int) -> Drawing:
        drawing = self._questions(width)
        has_air = (
            self.viewer.has_plot and height >= len(drawing.lines) + 2 and drawing.width <= width
        )
        return replace(drawing, lines=[[], *drawing.lines]) if has_air else drawing

    def _draw_view(self, width: int, height: int) -> Drawing:
        task = self._laid_out
        view: View = self.viewer.view if task is self.sheet.task else task.views[0]
        return self.viewer.draw(self.sheet, view, self.pen, width, height)

    def _draw_side(self, width: int, height: int) -> Drawing:
        picture = self.message.picture if self.message and self._picture_stands_aside else None
        pen, tally = self.pen, []
        if self.viewer.counting or self.viewer.ticked:
            # Sorted into its cells, a full tally is the confusion matrix.
            tally = draw_tally(pen, width)[: None if self.sheet.may_help else 1]
        return Drawing(draw_side(pen, self.viewer.view, picture, tally, width, height))

    def _story(self, width: int) -> list[Line]:
        if not (story := self.sheet.task.story):
            return []
        if self.viewer.has_plot:
            return wrapped([Span(story, style(self.palette.muted))], min(width, LONGEST_LINE + 20))
        return wrapped([Span(story)], min(width, LONGEST_LINE))

    def _draw_story(self, width: int, height: int) -> Drawing:
        lines = self._story(width)
        return Drawing([[], *lines] if height >= len(lines) + 2 else lines)

    def _draw_prompt(self, width: int, _: int) -> Drawing:
        blank, palette = self.blank, self.palette
        if blank.choices and not self.listed_inline:
            muted = style(palette.muted)
            line = [Span("Choose with ↑ ↓ or a click, then press Enter.", muted)]
            if self.editor.text and not self.editor.selected:
                line = self.editor.entry(palette, width)
            return Drawing([spread(line, [Span(self.aside(), muted)], width)])
        lines = [draw_prompt(blank, self.editor, self.aside(), self.sheet, palette, width)]
        return Drawing([*lines, draw_options(blank, self.editor.text, palette, width)])

    def _draw_message(self, width: int, height: int) -> Drawing:
        message = self.message or self.opening()
        if self._picture_stands_aside:
            lines = message.draw(self.palette, width, height)
        else:
            lines = message.draw_with_picture(self.pen, width, height)
        if warning := self.tutor.learner.log.warning:
            lines += wrapped([Span(warning, style(self.palette.near))], width)
        return Drawing(lines)
