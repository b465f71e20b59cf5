"""Mastery by skill, the trend, and habits and slips, each a key away from a drill."""

from collections.abc import Iterable
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Horizontal

from handscore.catalogue.course import bundled_quizzes
from handscore.learning.progress import progress_of, read_quiz_date
from handscore.question.text import capitalised, counted
from handscore.tui.commands import Command, Letter
from handscore.tui.dialogs import Menu, Question
from handscore.tui.drawing.line_plot import draw_line_plot
from handscore.tui.drawing.lines import (
    Drawing,
    Line,
    Span,
    centred,
    fitted,
    gap,
    wrapped,
)
from handscore.tui.drawing.lists import list_row
from handscore.tui.drawing.palette import style
from handscore.tui.page import PageScreen
from handscore.tui.pane import STEPS, Pane
from handscore.tui.screen import TutorScreen

if TYPE_CHECKING:
    from handscore.catalogue.quizzes import Quiz
    from handscore.learning.readiness import Readiness

# Below this, the room goes to the skills' names.
_NARROWEST_TREND = 24


class ProgressScreen(TutorScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self._at = 0
        """The cursor's place among the skills and then the mistakes."""
        self._estimating = False

    def heading(self) -> tuple[str, Line]:
        answers = counted(self._progress.answers, "answer")
        return "Progress", [Span(answers, style(self.palette.muted))]

    def body(self) -> ComposeResult:
        self.on_screen_resume()
        skills = Pane(self._draw_skills, self.picked, id="skills")
        skills.follow(lambda target: target == self._at)
        yield Pane(self._draw_summary, id="summary")
        yield Horizontal(skills, Pane(self._draw_trend))
        yield Pane(self._draw_mistakes, self.picked, id="mistakes")

    def on_screen_resume(self) -> None:
        self._progress = progress = progress_of(self.tutor.learner)
        drill = self.tutor.open_drill_on
        self._drills = [partial(drill, skill=each) for each in progress.skills]
        self._drills += [partial(drill, mistake=m.id) for m in progress.mistakes]

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "drill it", lambda: self._drills[self._at]())
        for number, drill in enumerate(self._drills[len(self._progress.skills) :], 1):
            yield Command(str(number), "", drill)
        yield Command(Letter.DRILL, "drill", self.tutor.open_drill_on)
        yield Command(Letter.QUIZ, "ready for a quiz?", self._ask_quiz)
        yield Command(Letter.QUIZ_DATE, "quiz date", self._ask_date)
        yield Command(Letter.HOME, "", self.leave)
        yield self.glossary_command()

    def escape(self) -> Command:
        return Command("esc", "back", self.leave)

    def other_key(self, key: str, character: str) -> None:
        step = STEPS.get(key, 0)
        self._at = (self._at + step) % len(self._drills)

    def picked(self, target: Any) -> None:
        if isinstance(target, int):
            self._at = target
            self._drills[target]()
        super().picked(target)

    def _ask_quiz(self) -> None:
        from handscore.catalogue.quizzes import load_quiz

        quizzes = enumerate(map(load_quiz, bundled_quizzes().values()), 1)
        items = [
            Command(str(n), "", partial(self._estimate, quiz), quiz.title) for n, quiz in quizzes
        ]
        self.app.push_screen(Menu(items, "Am I ready for…"), self.picked)

    def _estimate(self, quiz: "Quiz") -> None:
        from handscore.learning.readiness import readiness

        self._estimating = True
        work = partial(readiness, deepcopy(self.tutor.learner.mastery), quiz)
        self.tutor.in_background(work, self._estimated)

    def _estimated(self, found: "Readiness") -> None:
        self._estimating = False
        if self.is_attached and self.app.screen is self:
            onward = [Command("enter", "back", self.redraw)]
            for gain in found.gains[:1]:
                drill = partial(self.tutor.open_drill_on, gain.skill, gain.mistake)
                onward.append(Command(Letter.DRILL, "drill the first", drill))
            self.app.push_screen(PageScreen([found.page], onward), self.picked)

    def _ask_date(self) -> None:
        learner = self.tutor.learner

        def accept(text: str) -> None:
            learner.quiz_date = read_quiz_date(text, learner.today)

        prompt = (
            "When is your next quiz? Reviews are brought forward to the two days before it. Type "
            "a weekday, tomorrow, a date as YYYY-MM-DD, or none."
        )
        self.app.push_screen(Question("Quiz date", prompt, accept))

    def _row(self, index: int, left: Line, right: Line, width: int) -> Line:
        return list_row(self.palette, index, index == self._at, left, right, width)

    def _draw_summary(self, width: int, _: int) -> Drawing:
        text = self.tutor.learner.log.warning or self._progress.summary
        text = "Sitting the quiz as you would…" if self._estimating else text
        return Drawing([*wrapped([Span(text, style(bold=True))], width), []])

    def _draw_skills(self, width: int, _: int) -> Drawing:
        palette = self.palette
        colours = {
            "mastered": palette.good,
            "due": palette.near,
            "learning": palette.accent,
            "shaky": palette.bad,
        }
        lines = [[Span("  Three right in a row masters a skill", style(palette.muted))]]
        for index, skill in enumerate(self._progress.skills.values()):
            look = style(colours.get(skill.state, palette.muted))
            state = fitted([Span(f"{skill.pips} {skill.state}", look)], 12)
            lines.append(self._row(index, [Span(capitalised(skill.name))], state, width))
        return Drawing([fitted(line, width) for line in lines], frozen_rows=1)

    def _draw_trend(self, width: int, height: int) -> Drawing:
        if width < _NARROWEST_TREND:
            return Drawing([])
        if plot := self._progress.trend_plot():
            return Drawing(draw_line_plot(plot, self.palette, width, min(height, 18)))
        note = Span("Your trend shows after some more answers.", style(self.palette.muted))
        return Drawing(centred(wrapped([note], width), width, height))

    def _draw_mistakes(self, width: int, _: int) -> Drawing:
        palette, progress = self.palette, self._progress
        muted = style(palette.muted)
        lines = [[], [Span("  Your habits and slips: press a number to drill one", muted)]]
        if not progress.mistakes:
            lines[1] = [Span("  No mistakes with a name so far.", muted)]
        for number, mistake in enumerate(progress.mistakes, 1):
            left = [
                Span(f"{number} ", style(palette.accent, bold=True)),
                Span(f"You {mistake.name}"),
            ]
            colour = (
                palette.bad
                if mistake.state == "habit"
                else palette.near
                if mistake.recurring
                else palette.muted
            )
            state = Span(
                f"{mistake.state}  ", style(palette.good if mistake.state == "cured" else colour)
            )
            right = [state, *fitted([Span(mistake.tally, muted)], 17, 1), gap(1)]
            lines.append(self._row(len(progress.skills) + number - 1, left, right, min(width, 78)))
        return Drawing([fitted(line, width) for line in lines])
