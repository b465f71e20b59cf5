"""After handing in: the score, what cost marks and why, and the score by skill."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from textual.app import ComposeResult

from handscore.attempt.grading import SkillScore, points_text
from handscore.learning import review
from handscore.learning.quiz_run import QuizRun
from handscore.question.text import capitalised
from handscore.tui.commands import QUIT, Command, Letter
from handscore.tui.drawing.blocks import LONGEST_LINE
from handscore.tui.drawing.lines import (
    Drawing,
    Line,
    Span,
    aimed,
    centred,
    fitted,
    spread,
    wrapped,
)
from handscore.tui.drawing.palette import style
from handscore.tui.drawing.working import draw_hint
from handscore.tui.pane import Pane
from handscore.tui.screen import TutorScreen
from handscore.tui.tutor import Tutor

_BAR = 20


def drill_command(tutor: Tutor, run: QuizRun) -> Iterator[Command]:
    """None after full marks."""

    def drill() -> None:
        if drills := review.drills_after(run):
            tutor.open_drills(drills)

    if any(mark.credit < 1 for *_, mark in run.result.scored_marks()):
        yield Command(Letter.DRILL, "drill what went wrong", drill, "Drill what went wrong")


class ReviewScreen(TutorScreen[Command]):
    """Closes with the command that was chosen, for the sheet underneath to run."""

    def __init__(
        self, run: QuizRun, show: Callable[[int, str], None], leave: Callable[[], None]
    ) -> None:
        """`show` puts a question's blank on the sheet."""
        super().__init__()
        self._run, self._show_blank, self._leave = run, show, leave
        self._causes = review.causes(run)
        self._pane = Pane(self._draw, self.picked)

    def heading(self) -> tuple[str, Line]:
        return self._run.paper.title, [Span("review", style(self.palette.muted))]

    def body(self) -> ComposeResult:
        yield self._pane

    def commands(self) -> Iterable[Command]:
        lost = [place for cause in self._causes for place in cause.places]
        yield from drill_command(self.tutor, self._run)
        yield Command("↓", "more", lambda: self._pane.page(1))
        view = self._viewing(*(lost[0] if lost else (0, "")))
        yield Command(Letter.VIEW, "view the sheets", view.run, "See each answer beside its data")
        yield Command(
            Letter.HOME, "home", partial(self.dismiss, Command("", "", self._leave)), "Home"
        )
        yield self.glossary_command()

    def other_key(self, key: str, character: str) -> None:
        self._pane.scroll_by_key(key)

    def _viewing(self, index: int, blank: str) -> Command:
        show = Command("", "", partial(self._show_blank, index, blank))
        return Command("", "", partial(self.dismiss, show))

    def _draw(self, width: int, _: int) -> Drawing:
        run, palette, width = self._run, self.palette, min(width, LONGEST_LINE)
        score = Span(review.headline(run), style(self._colour(run.result.share), bold=True))
        lines = [[], *wrapped([score, Span(f" {review.remarks(run)}")], width)]
        if receipt := review.receipt(run):
            lines += wrapped([Span(receipt, style(palette.accent, bold=True))], width)
        for cause in self._causes:
            lines += [[], self._title(cause.heading, cause.cost, width)]
            for index, blank in cause.places:
                lines += self._answer(index, blank, width)
                said = review.explanation(run.sheets[index], blank, cause)
                lines += draw_hint(said, width, indent=4)
        lines += [[], self._title("By skill", "", width)]
        lines += (self._skill(each, width) for each in run.result.skills)
        kept = review.kept_marks(run)
        for index, question in enumerate(run.result.paper.questions):
            title = f"{index + 1}. {question.task.title}"
            lines += [[], self._title(title, review.score_on(run, index), width)]
            lines += (
                line for at, blank in kept if at == index for line in self._answer(at, blank, width)
            )
        return Drawing(lines)

    def _colour(self, share: float) -> str:
        palette = self.palette
        return palette.good if share >= 0.8 else palette.near if share >= 0.5 else palette.bad

    def _skill(self, score: SkillScore, width: int) -> Line:
        share, bar = score.right / score.asked, min(_BAR, width // 4)
        names = max(len(each.skill.name) for each in self._run.result.skills)
        full = round(bar * share)
        return [
            *fitted([Span(capitalised(score.skill.name))], min(names + 2, width // 2)),
            Span("━" * full, style(self._colour(share))),
            Span("─" * (bar - full), style(self.palette.faint)),
            Span(f"  {points_text(score.right)} of {score.asked}", style(self.palette.muted)),
        ]

    def _title(self, left: str, right: str, width: int) -> Line:
        strong = style(self.palette.accent, bold=True)
        return spread([Span(left, strong)], [Span(right, strong)], width)

    def _answer(self, index: int, blank: str, width: int) -> list[Line]:
        verdict = self._run.sheets[index].marks[blank].verdict
        look = style(self.palette.of_verdict(verdict), bold=True)
        text = Span(review.judged(self._run, index, blank))
        lines = wrapped([text], width, Span(f"{verdict.symbol} ", look))
        return [aimed(line, self._viewing(index, blank)) for line in lines]


class ReceiptScreen(TutorScreen[None]):
    """The end of an instructor's paper, whose answers stay hidden."""

    def __init__(self, run: QuizRun) -> None:
        super().__init__()
        self._run = run

    def heading(self) -> tuple[str, Line]:
        return self._run.paper.title, []

    def body(self) -> ComposeResult:
        yield Pane(self._draw)

    def commands(self) -> Iterable[Command]:
        yield Command(QUIT, "quit", self.tutor.save_and_exit)
        yield Command(Letter.HOME, "home", self.leave, "Home")

    def _draw(self, width: int, height: int) -> Drawing:
        run, room = self._run, min(width, 72)
        opening = "Handed in" if run.seconds_left else "Time is up, and your paper is handed in"
        done = Span(f"✓ {opening}: {run.progress()}.", style(self.palette.good, bold=True))
        lines = [*wrapped([done], room), [], *wrapped([Span(review.receipt(run))], room)]
        return Drawing(centred(lines, width, height))
