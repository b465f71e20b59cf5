"""A sitting of drills. The next one is fitted while the learner works on this one."""

from collections.abc import Iterable, Sequence

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Action
from handscore.learning.drill_making import Drill
from handscore.learning.drilling import Driller
from handscore.learning.pages import Page
from handscore.question.reading import why_unreadable
from handscore.tui.commands import Command, Letter
from handscore.tui.page import PageScreen
from handscore.tui.practice.play import PlayScreen
from handscore.tui.sheet.message import Message
from handscore.tui.waiting import WaitingScreen


class DrillOpening(WaitingScreen):
    def __init__(self, driller: Driller) -> None:
        super().__init__("Drill", "Fitting a classifier…")
        self._driller = driller

    def fetch(self) -> None:
        if resumed := self._driller.resumed():
            self._open(resumed, [])
        else:
            self.tutor.in_background(self._driller.upcoming().result, self._arrived, self.failed)

    def _arrived(self, drill: Drill) -> None:
        pages = self._driller.pages_before(drill)
        self._open(self._driller.begin(drill), pages)

    def _open(self, attempt: Attempt, pages: Sequence[Page]) -> None:
        screen = DrillScreen if attempt.policy.instant else UnmarkedScreen
        self.make_way_for(lambda: screen(attempt, self._driller, pages))


class DrillScreen(PlayScreen):
    def __init__(self, attempt: Attempt, driller: Driller, pages: Sequence[Page]) -> None:
        super().__init__(attempt)
        self._driller, self._first_pages = driller, pages
        self._fetching = False

    def on_mount(self) -> None:
        self._read(self._first_pages)

    def position(self) -> str:
        return self._driller.position

    def aside(self) -> str:
        return "fitting the next…" if self._fetching else super().aside()

    def following(self) -> Command:
        if self._driller.is_over:
            return Command("enter", "sum up", self._sum_up, "What this sitting changed")
        return Command(
            "enter", "go on" if self._driller.is_brief else "next drill", self._next, "Next drill"
        )

    def answer_commands(self) -> Iterable[Command]:
        if self.sheet.solved and self.sheet.finished and self._driller.is_brief:
            yield self.following()
        else:
            yield from super().answer_commands()

    def menu(self) -> Iterable[Command]:
        yield Command(Letter.END, "", self._sum_up, "End here, and see what has changed")
        yield from super().menu()

    def save(self) -> None:
        super().save()
        self._driller.keep_ahead()

    def key_is_ready(self) -> None:
        self._look_ahead()

    def check(self) -> None:
        super().check()
        self._look_ahead()

    def show_results(self) -> None:
        if not (self.sheet.solved and self._driller.is_brief):
            super().show_results()

    def _look_ahead(self) -> None:
        # Once the screen is painted, since fitting competes with it.
        self.set_timer(0.05, lambda: self._driller.foresee(self.attempt))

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
            pages = self._driller.pages_before(drill)
            self.start(self._driller.begin(drill))
            self._read(pages)

    def _not_fetched(self, error: Exception) -> None:
        self._fetching = False
        self.tutor.report(error)

    def _read(self, pages: Sequence[Page]) -> None:
        if pages:
            self.app.push_screen(PageScreen(pages))

    def _sum_up(self) -> None:
        self.save()
        onward = [Command("enter", "home", self.leave)]
        if self._driller.can_go_on:
            onward.append(Command(Letter.DRILL, "drill on", self._drill_on, "Another sitting"))
        self.app.push_screen(PageScreen([self._driller.summary()], onward), self.picked)

    def _drill_on(self) -> None:
        self._driller.go_on()
        if self.sheet.finished:
            self._next()


class UnmarkedScreen(DrillScreen):
    """Enter keeps an answer and moves on, and no verdict is shown."""

    def opening(self) -> Message:
        return Message("Enter keeps your answer. With the box empty, it skips the question.")

    def aside(self) -> str:
        return ""

    def answer_commands(self) -> Iterable[Command]:
        yield Command("enter", "keep and go on", lambda: self.when_ready("enter"))

    def menu(self) -> Iterable[Command]:
        return (command for command in super().menu() if command.key != Letter.FINISH)

    def press(self, key: str, character: str) -> None:
        if self._fetching:
            self.hold(key, character)
        else:
            super().press(key, character)

    def send(self, action: Action, blank: str = "", text: str = "") -> None:
        if not self.attempt.work.finished:
            super().send(action, blank, text)

    def check(self) -> None:
        if why := why_unreadable(self.typed_answer, self.blank, self.sheet.texts):
            self.message = Message(why, "Unreadable.")
            return
        self.message = None
        self.send_typed(Action.ANSWER)
        if self.blank.id != self.sheet.asked[-1]:
            self.step(1)
            return
        # The sheet that this returns is marked, so it is not drawn.
        self.attempt.apply(Action.FINISH)
        self.following().run()
