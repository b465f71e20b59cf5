"""The projector in a led class: the question, the spread of answers, and the worked solution."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from handscore.kinds.shared.exercise import Exercise
from handscore.question.key import Hint
from handscore.question.task import Paragraph
from handscore.question.text import capitalised, counted
from handscore.teaching.room.entries import Stage
from handscore.teaching.room.led import LedRoom, Round
from handscore.tui.drawing.blanks import Filling
from handscore.tui.drawing.blocks import LONGEST_LINE, draw_blocks, is_plot
from handscore.tui.drawing.lines import Line, Span, beside, centred, spread, widest, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.pen import Pen
from handscore.tui.room.bars import bar, draw_spread
from handscore.tui.room.invitation import Invitation
from handscore.tui.room.screen import Page, RoomScreen
from handscore.tui.screen import Command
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


class LedScreen(RoomScreen):
    room: LedRoom

    def __init__(
        self, room: LedRoom, invitation: Invitation, save_results: Callable[[], list[str]]
    ) -> None:
        super().__init__(room, invitation, save_results)
        self._making = False
        self._view = 0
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
            "f", "", lambda: self._ask(latest.item, fresh=True), "A similar, fresh question"
        )
        if latest.is_solved:
            yield replace(fresh, key="enter", word="similar question", meaning="")
        else:
            yield Command("enter", _STAGES[latest.stage][1], self._advance)
        if closed and len(self._steppable) > 1:
            yield Command("← →", "blank", lambda: self._step(1))
        if latest.stage is Stage.DISCUSSING:
            yield Command("r", "reveal", lambda: self._reveal(1), "Reveal without a second answer")
        if closed and not latest.is_solved:
            word = "all steps" if latest.steps else ""
            yield Command("a", word, lambda: self._reveal(len(latest.blanks)), "Reveal every step")
        if closed:
            yield fresh
        if closed and following is not None:
            word = "next question" if latest.is_solved else ""
            yield Command(
                "n", word, lambda: self._ask(following, False), "The quiz's next question"
            )
        if len(latest.question.task.views) > 1:
            yield Command("v", "view", self._next_view, "Next view of the data")

    def ending_choice(self) -> str:
        room = self.room
        if room.stage is Stage.ANSWERING and self._round not in room.graded_rounds:
            return "End it; the open question is not graded"
        return super().ending_choice()

    def other_key(self, key: str, character: str) -> None:
        if self.page is Page.QUESTION and key in ("left", "right"):
            self._step(1 if key == "right" else -1)
        else:
            super().other_key(key, character)

    @property
    def _steppable(self) -> list[str]:
        return self._round.revealed or self._round.blanks

    def _step(self, direction: int) -> None:
        blanks = self._steppable
        self._blank = blanks[(blanks.index(self._blank) + direction) % len(blanks)]

    def _next_view(self) -> None:
        self._view += 1

    def _advance(self) -> None:
        self.room.advance()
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
        title = [Span(f"Question {latest.number}{name}", style(bold=True))]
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
        latest = self._round
        return latest.question.key[self._blank].ladder[-1] if latest.revealed else Hint("")

    def _data(self, width: int, height: int) -> list[Line]:
        """Exactly `height` rows. Students have all of a long table on their own screens."""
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
        side = draw_side(pen, worked.picture, [], side_width(width), height) if width > 60 else []
        room = width - (side_width(width) + 1 if side else 0)
        blocks = view.blocks if view else (Paragraph(task.story),)
        lines = draw_blocks(blocks, pen, Filling(), room, height).lines
        if widest(lines) > room:
            side, room = [], width
        if len(lines) > height:
            more = Span(f"… and {len(lines) - height + 1} more lines", style(self.palette.muted))
            lines = [*lines[: max(0, height - 1)], [more]]
        lines = beside(centred(lines, room, height), side, room + bool(side))
        return (lines + [[]] * height)[: max(0, height)]

    def _questions(self, width: int, height: int) -> list[Line]:
        """Students have them on their own screens, so they show only where the data leaves room."""
        task = self._round.question.task
        lines = draw_blocks(task.questions, Pen(self.palette, task), Filling(), width).lines
        fits = len(lines) + _LEAST_DATA_ROWS + 2 <= height and widest(lines) <= width
        return [*centred(lines, width), []] if fits else []

    def _waiting(self, width: int) -> list[Line]:
        """Only how many have answered: anything more would steer those who have not."""
        room, palette = self.room, self.palette
        progress = [room.progress(member) for member in room.students]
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
        revealed = bool(latest.revealed) and blank.scored
        if revealed:
            lines += wrapped([Span(self._worked().text)], width)
        bars = self.room.spread(latest, blank.id)
        rows = min(10, height - len(lines))
        lines += draw_spread(bars, latest.twice, revealed, palette, min(width, LONGEST_LINE), rows)
        # The same height for every blank, so that the plot holds still.
        return lines + [[]] * (min(13, height) - len(lines))
