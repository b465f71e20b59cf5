"""Drill after drill. The next one is fitted while the learner works on this one."""

from collections.abc import Iterable

from textual.app import ComposeResult

from handscore.question.errors import InputError
from handscore.study.attempt import Attempt
from handscore.study.drilling import Drill, Driller
from handscore.tui.drawing.lines import Drawing, Line, Span, centred
from handscore.tui.drawing.palette import style
from handscore.tui.pane import Pane
from handscore.tui.practice.play import PlayScreen
from handscore.tui.screen import Command, TutorScreen


class DrillScreen(TutorScreen[None]):
    """Stands in until the first drill is ready."""

    def __init__(self, driller: Driller, count: int | None = None) -> None:
        super().__init__()
        self._driller, self._count = driller, count
        self._first: Attempt | None = None

    def heading(self) -> tuple[str, Line]:
        return "Drill", []

    def body(self) -> ComposeResult:
        text = [[Span("Fitting a classifier…", style(self.palette.muted))]]
        yield Pane(lambda width, height: Drawing(centred(text, width, height)))

    def commands(self) -> Iterable[Command]:
        yield Command("h", "home", self.leave, "Home")

    def on_mount(self) -> None:
        self.call_after_refresh(self._fetch)

    def on_screen_resume(self) -> None:
        self._hand_over()

    def _fetch(self) -> None:
        self._first = self._driller.resumed()
        self._hand_over()
        if self._first is None:
            self.tutor.in_background(self._driller.upcoming().result, self._arrived, self._failed)

    def _arrived(self, drill: Drill) -> None:
        self._first = self._driller.begin(drill)
        self._hand_over()

    def _hand_over(self) -> None:
        if self._first and self.is_attached and self.app.screen is self:
            self.app.switch_screen(DrillSheet(self._first, self._driller, self._count))

    def _failed(self, error: Exception) -> None:
        if isinstance(error, InputError) and not self.tutor.has_screen_below:
            self.app.exit(str(error))
            return
        if self.is_attached and self.app.screen is self:
            self.leave()
        self.tutor.report(error)


class DrillSheet(PlayScreen):
    def __init__(self, attempt: Attempt, driller: Driller, count: int | None) -> None:
        super().__init__(attempt)
        self._driller, self._count = driller, count
        self._number = 1
        self._fetching = False

    def position(self) -> str:
        return f"Drill {self._number}" + (f" of {self._count}" if self._count else "")

    def aside(self) -> str:
        return "fitting the next…" if self._fetching else super().aside()

    def following(self) -> Command:
        if self._number == self._count:
            return Command("enter", "home", self.leave)
        return Command("enter", "next drill", self._next, "Next drill")

    def key_is_ready(self) -> None:
        self._driller.foresee(self.attempt)

    def check(self) -> None:
        super().check()
        # After the verdict is painted, since fitting competes with the screen.
        self.call_after_refresh(self._driller.foresee, self.attempt)

    def _next(self) -> None:
        future = self._driller.upcoming()
        if future.done() and not future.exception():
            self._arrived(future.result())
        elif not self._fetching:
            self._fetching = True
            self.tutor.in_background(future.result, self._arrived, self._not_fetched)

    def _arrived(self, drill: Drill) -> None:
        self._fetching = False
        if self.is_attached:
            self._number += 1
            self.start(self._driller.begin(drill))

    def _not_fetched(self, error: Exception) -> None:
        self._fetching = False
        self.tutor.report(error)
