"""Drill after drill. The next one is fitted while the learner works on this one."""

from handscore.attempt.attempt import Attempt
from handscore.learning.drilling import Drill, Driller
from handscore.tui.commands import Command
from handscore.tui.practice.play import PlayScreen
from handscore.tui.waiting import WaitingScreen


class DrillOpening(WaitingScreen):
    def __init__(self, driller: Driller, count: int | None = None) -> None:
        super().__init__("Drill", "Fitting a classifier…")
        self._driller, self._count = driller, count

    def fetch(self) -> None:
        driller = self._driller
        if resumed := driller.resumed():
            self._open(resumed)
        else:
            made = driller.upcoming().result
            self.tutor.in_background(
                made, lambda drill: self._open(driller.begin(drill)), self.failed
            )

    def _open(self, attempt: Attempt) -> None:
        self.make_way_for(lambda: DrillScreen(attempt, self._driller, self._count))


class DrillScreen(PlayScreen):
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
        self._look_ahead()

    def check(self) -> None:
        super().check()
        self._look_ahead()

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
            self._number += 1
            self.start(self._driller.begin(drill))

    def _not_fetched(self, error: Exception) -> None:
        self._fetching = False
        self.tutor.report(error)
