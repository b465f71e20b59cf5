"""How the sheet looks: its panes, and what each draws. `screen.py` adds what keys do to it."""

from dataclasses import replace
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from handscore.attempt.sheet import Sheet
from handscore.question.choices import spelt_out
from handscore.question.task import Blank, LinePlot, Scatter, Table, blanks_in
from handscore.tui.drawing.blanks import Option, filling_of
from handscore.tui.drawing.blocks import LONGEST_LINE, draw_blocks
from handscore.tui.drawing.lines import Drawing, Line, Span, centred, spread, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.scatter import scatter_fits
from handscore.tui.editor import Editor
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen
from handscore.tui.sheet.layout import STORY_FROM_HEIGHT, Rows, share_rows, side_width
from handscore.tui.sheet.message import Message
from handscore.tui.sheet.prompt import draw_options, draw_prompt
from handscore.tui.sheet.side import draw_side, draw_tally
from handscore.tui.sheet.viewer import Viewer

_LEAST_PLOT_ROWS = 9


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
        self.view_pane = Pane(self._draw_view, self.picked, self.swept, id="view")
        self.question_pane = Pane(self._draw_questions, self.picked, id="questions")
        self.message_pane = Pane(self._draw_message, id="message")
        self._side_pane = Pane(self._draw_side, id="side")
        self._story_pane = Pane(self._draw_story, id="story")
        self._prompt_pane = Pane(self._draw_prompt, self.picked, id="prompt")
        self.question_pane.follow(self._is_current)

    def position(self) -> str:
        """Where this task stands among others, for the title bar."""
        return ""

    def aside(self) -> str:
        """A few words at the end of the prompt line."""
        return ""

    def opening(self) -> Message:
        """What stands under the sheet until something is said."""
        task = self.sheet.task
        story_is_up = not task.views or self.app.size.height >= STORY_FROM_HEIGHT
        return Message("" if story_is_up else task.story)

    def swept(self, target: Any) -> None:
        """The mouse was dragged over something in the view."""

    def heading(self) -> tuple[str, Line]:
        position = Span(f"  {self.position()}", style(self.palette.muted))
        return self.sheet.task.title, [*self.viewer.tabs(self.palette), position]

    def body(self) -> ComposeResult:
        self._arrange()
        yield self._story_pane
        yield Horizontal(self.view_pane, self._side_pane)
        yield self.question_pane
        yield self._prompt_pane
        yield self.message_pane

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._arrange()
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
        task, inner = self.sheet.task, width - 2
        tables = [block for block in task.questions if isinstance(block, Table)]
        questions = len(self._questions(inner).lines)
        if len(tables) < len(task.questions):
            # Room for the longest list of choices, so that moving between blanks moves nothing.
            alone = [b for b in task.questions if isinstance(b, Blank) and b.choices]
            heights = (len(self._questions(inner, each.id).lines) for each in alone)
            questions = max(heights, default=questions)
        wanted = Rows(
            story=len(self._draw_story(inner, 0).lines) if task.views else 0,
            # A row of air above and below, where the view can spare it.
            questions=questions + 2 * (height - questions >= 20),
            prompt=1 + any(blank.choices for blank in blanks_in(tables)),
            message=len(self._draw_message(inner, 0).lines),
        )
        natural = self._natural_view(inner)
        least = min(_LEAST_PLOT_ROWS, height // 3 + 1)
        rows = share_rows(height, wanted, min(least, len(natural.lines)) if natural else least)
        panes = (self._story_pane, self.question_pane, self._prompt_pane, self.message_pane)
        for pane, tall in zip(panes, vars(rows).values(), strict=True):
            pane.display, pane.styles.height = bool(tall), tall
        self._side_pane.display = self._has_side(inner, side_width(width), rows.view_in(height))
        self._side_pane.styles.width = side_width(width)

    def _has_side(self, width: int, side: int, height: int) -> bool:
        """A table names its own classes, so it gets a legend only where there is room to spare.

        A plot gives its legend up sooner than become a table.
        """
        viewer = self.viewer
        if viewer.counting or viewer.ticked or (self.message and self.message.picture):
            return True
        if not self.pen.colours or any(isinstance(block, LinePlot) for block in viewer.view.blocks):
            return False
        if plots := [block for block in viewer.view.blocks if isinstance(block, Scatter)]:
            return scatter_fits(plots[0], width - side, height)
        return viewer.tightest(self.palette, width).width <= (width - side) * 0.7

    def _natural_view(self, width: int) -> Drawing | None:
        """The view at its tightest; None where a plot will fill whatever room there is."""
        return None if self.viewer.has_plot else self.viewer.tightest(self.palette, width)

    def _is_current(self, target: Any) -> bool:
        blank = target.blank if isinstance(target, Option) else target
        return isinstance(blank, Blank) and blank.id == self.blank.id

    def _questions(self, width: int, cursor: str = "") -> Drawing:
        sheet, blank = self.sheet, self.blank.id
        marks = dict(sheet.marks)
        if self.editor.text != sheet.texts.get(blank, ""):
            marks.pop(blank, None)
        listed = () if self.listed_inline else self.blank.choices
        texts = {**sheet.texts, blank: spelt_out(self.editor.text, listed)}
        filling = replace(filling_of(sheet), texts=texts, marks=marks, cursor=cursor or blank)
        # Laying out and painting both ask for this.
        state = (sheet.task, filling, self.palette, width)
        if self._drawn is None or self._drawn[0] != state:
            pen = Pen(self.palette, sheet.task)
            self._drawn = state, draw_blocks(sheet.task.questions, pen, filling, width)
        return self._drawn[1]

    def _draw_questions(self, width: int, height: int) -> Drawing:
        drawing = self._questions(width)
        if len(drawing.lines) > height or drawing.width > width:
            return drawing
        if all(isinstance(block, Table) for block in self.sheet.task.questions):
            return Drawing(centred(drawing.lines, width, height))
        return drawing

    def _draw_view(self, width: int, height: int) -> Drawing:
        return self.viewer.draw(self.sheet, self.pen, width, height)

    def _draw_side(self, width: int, height: int) -> Drawing:
        picture = self.message.picture if self.message else None
        pen, tally = self.pen, []
        if self.viewer.counting or self.viewer.ticked:
            # Sorted into its cells, a full tally is the confusion matrix.
            tally = draw_tally(pen, width)[: None if self.sheet.may_help else 1]
        return Drawing(draw_side(pen, picture, tally, width, height))

    def _draw_story(self, width: int, _: int) -> Drawing:
        story = [Span(self.sheet.task.story, style(self.palette.muted))]
        return Drawing([[], *wrapped(story, min(width, LONGEST_LINE + 20))[:4], []])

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

    def _draw_message(self, width: int, _: int) -> Drawing:
        lines = (self.message or self.opening()).draw(self.palette, width)
        if warning := self.tutor.learner.log.warning:
            lines += wrapped([Span(warning, style(self.palette.near))], width)
        return Drawing(lines)
