"""The projector in a led class: the question, the spread of answers, and the worked solution."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from handscore.attempt.feedback import worked_step
from handscore.kinds.shared.exercise import Exercise
from handscore.question.hints import Hint
from handscore.question.task import Block, Paragraph
from handscore.question.text import capitalised, counted
from handscore.teaching.room.entries import Stage
from handscore.teaching.room.led import LedRoom, Round
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.blanks import Filling
from handscore.tui.drawing.blocks import LONGEST_LINE, draw_blocks, is_plot
from handscore.tui.drawing.lines import Line, Span, beside, centred, spread, widest, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.drawing.working import draw_hint
from handscore.tui.pane import LEAPS
from handscore.tui.room.bars import bar, draw_spread
from handscore.tui.room.invitation import Invitation
from handscore.tui.room.screen import Page, RoomScreen
from handscore.tui.sheet.layout import side_width
from handscore.tui.sheet.side import draw_side

_STAGES = {
    Stage.ANSWERING: ("Answer on your own", "close answers"),
    Stage.DISCUSSING: ("Convince someone who disagrees", "answer again"),
    Stage.AGAIN: ("Answer again", "close answers"),
    Stage.COMPARING: ("Before and after", "reveal"),
    Stage.REVEALING: ("The solution", "next step"),
}
_LEAST_DATA_ROWS = 10
_LEAST_BARS, _STEADY_ROWS = 5, 7


class LedScreen(RoomScreen):
    room: LedRoom

    def __init__(
        self, room: LedRoom, invitation: Invitation, save_results: Callable[[], list[str]]
    ) -> None:
        super().__init__(room, invitation, save_results)
        self._making = False
        self._view = self._scrolled = 0
        self._blank = ""
        if room.rounds and not room.ended:
            self._settle()

    @property
    def _round(self) -> Round:
        return self.room.rounds[-1]

    def leading(self) -> Iterable[Command]:
        room = self.room
        if self._making:
            return
        if not room.rounds:
            yield Command("enter", "first question", lambda: self._ask(0, fresh=False))
            return
        if self.page is not Page.QUESTION:
            yield from self.turning("enter", Page.QUESTION, "question", "Back to the question")
            return
        latest, following = self._round, room.next_item
        closed = not latest.stage.takes_answers
        fresh = Command(
            Letter.AGAIN,
            "",
            lambda: self._ask(latest.item, fresh=True),
            "A similar, fresh question",
        )
        if latest.is_solved:
            yield replace(fresh, key="enter", word="similar question", meaning="")
        else:
            yield Command("enter", _STAGES[latest.stage][1], self._advance)
        if latest.can_go_back:
            yield Command("backspace", "back", self._go_back, "Back one stage")
        if closed and len(self._steppable) > 1:
            yield Command("← →", "blank", lambda: self._step(1))
        if latest.stage is Stage.DISCUSSING:
            yield Command(
                Letter.REVEAL, "reveal", lambda: self._reveal(1), "Reveal without a second answer"
            )
        if closed and not latest.is_solved:
            word = "all steps" if latest.steps else ""
            yield Command(
                Letter.FINISH, word, lambda: self._reveal(len(latest.blanks)), "Reveal every step"
            )
        if closed:
            yield fresh
        if closed and following is not None:
            word = "next question" if latest.is_solved else ""
            yield Command(
                Letter.NEXT, word, lambda: self._ask(following, False), "The quiz's next question"
            )
        if len(latest.question.task.views) > 1:
            yield Command(Letter.VIEW, "view", self._next_view, "Next view of the data")

    def ending_choice(self) -> str:
        room = self.room
        if room.stage is Stage.ANSWERING and self._round not in room.graded_rounds:
            return "End it; the open question is not graded"
        return super().ending_choice()

    def other_key(self, key: str, character: str) -> None:
        if self.page is Page.QUESTION and key in ("left", "right"):
            self._step(1 if key == "right" else -1)
        elif self.page is Page.QUESTION and key in LEAPS:
            self._scrolled += LEAPS[key]
        else:
            super().other_key(key, character)

    @property
    def _steppable(self) -> list[str]:
        return self._round.revealed or self._round.blanks

    def _step(self, direction: int) -> None:
        blanks = self._steppable
        self._blank = blanks[(blanks.index(self._blank) + direction) % len(blanks)]

    def _next_view(self) -> None:
        self._view, self._scrolled = self._view + 1, 0

    def _advance(self) -> None:
        self.room.advance()
        self._settle()

    def _go_back(self) -> None:
        self.room.go_back()
        self._settle()

    def _reveal(self, steps: int) -> None:
        self.room.reveal(steps)
        self._settle()

    def _settle(self) -> None:
        """Turn to the blank that matters most at this stage."""
        latest = self._round
        if latest.revealed:
            self._blank = latest.revealed[-1]
        elif latest.stage is Stage.DISCUSSING or self._blank not in latest.blanks:
            self._blank = self.room.hardest_blank(latest)
        self.turn_to(Page.QUESTION)

    def _ask(self, item: int, fresh: bool) -> None:
        def made(exercise: Exercise) -> None:
            self._making, self._view = False, 0
            with self.reporting():
                if not self.room.ended:
                    self.room.ask(item, fresh, exercise)
                    self._settle()
            self.redraw()

        def failed(error: Exception) -> None:
            self._making = False
            self.tutor.report(error)

        self._making = True
        self.tutor.in_background(self.room.maker(item, fresh), made, failed)

    def draw_page(self, width: int, height: int) -> list[Line]:
        if self._making:
            return centred([[Span("Making the question…")]], width, height)
        if self.page is not Page.QUESTION:
            return super().draw_page(width, height)
        palette, latest = self.palette, self._round
        name = latest.question.task.title
        name = "" if name == self.room.quiz.title else f": {name}"
        title = [Span(f"Question {latest.sheet_id}{name}", style(bold=True))]
        top = [
            spread(title, [Span(_STAGES[latest.stage][0], style(palette.near, bold=True))], width)
        ]
        roomy = height >= 30
        if latest.stage.takes_answers:
            below = self._questions(width, height - 4 - 5 * roomy) + self._waiting(width)
            if roomy:
                top += wrapped([Span(latest.question.task.story, style(palette.muted))], width)[:3]
        else:
            below = self._answers(width, height - 2 - self._least_rows(width) - 2 * roomy)
        top += [[]] * roomy
        rows = height - len(top) - len(below) - 1
        return [*top, *self._data(width, rows), [], *below]

    def _least_rows(self, width: int) -> int:
        """A short table leaves more of the screen to the answers than a plot does."""
        task = self._round.question.task
        blocks = task.views[self._view % len(task.views)].blocks if task.views else ()
        if any(map(is_plot, blocks)):
            return _LEAST_DATA_ROWS + 2
        lines = draw_blocks(blocks, Pen(self.palette, task), Filling(), width).lines
        return max(4, min(_LEAST_DATA_ROWS, len(lines)))

    def _worked(self) -> Hint:
        question, blank = self._round.question, self._blank
        if not self._round.revealed:
            return Hint("")
        return worked_step(question.task.blanks[blank], question.key[blank], is_last_word=True)

    def _data(self, width: int, height: int) -> list[Line]:
        """Exactly `height` rows. A long table is set in columns, or else scrolls."""
        latest, worked = self._round, self._worked()
        task = latest.question.task
        view = task.views[self._view % len(task.views)] if task.views else None
        asked_about = None if latest.stage.takes_answers else task.blanks[self._blank].sample
        pen = Pen(
            self.palette,
            task,
            worked.spotlight,
            pointer=asked_about,
            masked=bool(view and not latest.opens(view)),
        )
        side = []
        if view and width > 60:
            side = draw_side(pen, view, worked.picture, [], side_width(width), height)
        room = width - (side_width(width) + 1 if side else 0)
        blocks = view.blocks if view else (Paragraph(task.story),)
        lines = draw_blocks(blocks, pen, Filling(), room, height).lines
        if widest(lines) > room:
            side, room = [], width
        if len(lines) > height:
            side, room = [], width
            lines = self._in_columns(blocks, pen, width, height) or self._window(lines, height)
        lines = beside(centred(lines, room, height), side, room + bool(side))
        return (lines + [[]] * height)[: max(0, height)]

    def _in_columns(self, blocks: Sequence[Block], pen: Pen, width: int, height: int) -> list[Line]:
        """Empty if they do not fit."""
        tight = draw_blocks(blocks, pen, Filling(), width // 2 - 1)
        head, body = tight.lines[: tight.frozen_rows], tight.lines[tight.frozen_rows :]
        half, across = (len(body) + 1) // 2, widest(tight.lines) + 2
        if not head or len(head) + half > height or 2 * across - 2 > width:
            return []
        return beside(head + body[:half], head + body[half:], across)

    def _window(self, lines: list[Line], height: int) -> list[Line]:
        rows = max(0, height - 1)
        self._scrolled = max(0, min(self._scrolled, len(lines) - rows))
        more = Span(f"↑ ↓ for {len(lines) - rows} more lines", style(self.palette.muted))
        return [*lines[self._scrolled :][:rows], [more]]

    def _questions(self, width: int, height: int) -> list[Line]:
        """Students have them on their own screens, so they show only where the data leaves room."""
        task = self._round.question.task
        lines = draw_blocks(task.questions, Pen(self.palette, task), Filling(), width).lines
        fits = len(lines) + _LEAST_DATA_ROWS + 2 <= height and widest(lines) <= width
        return [*centred(lines, width), []] if fits else []

    def _waiting(self, width: int) -> list[Line]:
        """Only how many have answered: anything more would steer those who have not."""
        room, palette = self.room, self.palette
        progress = [room.progress(seat) for seat in room.seats]
        done = sum(done for done, _ in progress) / max(1, sum(blanks for _, blanks in progress))
        finished = sum(done == blanks for done, blanks in progress)
        text = f"{finished} of {len(progress)} have answered all {len(self._round.blanks)}"
        if self._round.stage is Stage.AGAIN:
            text = f"{counted(room.changed_minds(), 'student')} changed an answer"
            done = room.changed_minds() / max(1, len(progress))
        figure = Span(f" {text}", style(bold=True))
        return [[*bar(done, max(1, width - len(figure.text)), palette.good, palette), figure]]

    def _answers(self, width: int, height: int) -> list[Line]:
        latest, palette = self._round, self.palette
        blank = latest.question.task.blanks[self._blank]
        place = f"{latest.blanks.index(blank.id) + 1} of {len(latest.blanks)}"
        label = Span(capitalised(blank.label), style(palette.accent, bold=True))
        lines = wrapped([label, Span(f"  {place}", style(palette.muted))], width)
        lines += draw_hint(self._worked(), width)
        bars, rows = self.room.spread(latest, blank.id), max(_LEAST_BARS, height - len(lines))
        lines += draw_spread(
            bars, latest.is_compared, palette, min(width, LONGEST_LINE), min(10, rows)
        )
        # Much the same height for every blank, so that the plot holds still.
        return lines + [[]] * (min(_STEADY_ROWS + height // 4, height) - len(lines))
