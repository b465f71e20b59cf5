"""What the projector shows in any class: how to join, how the room is doing, and the summary."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from textual.app import ComposeResult

from handscore.question.text import counted, printable
from handscore.teaching.room.admission import spaced
from handscore.teaching.room.room import Room
from handscore.tui.commands import QUIT, Command, Letter
from handscore.tui.dialogs import Menu
from handscore.tui.drawing.lines import Drawing, Line, Span, clipped, gap, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.pane import Pane
from handscore.tui.room.bars import bar, draw_statistics, heading
from handscore.tui.room.base import SteadyScreen
from handscore.tui.room.invitation import Invitation
from handscore.tui.room.students import StudentList

_REFRESH_SECONDS = 0.5
_WIDEST = 120
_CELLS_LABEL = "each student "
_LEVELS = "·▁▂▃▄▅▆▇█"


class Page(StrEnum):
    JOIN = "join"
    QUESTION = "question"
    ROOM = "room"
    SUMMARY = "summary"


class RoomScreen(SteadyScreen[None]):
    """All that a self-paced class needs. `save_results` writes them and returns their summary."""

    def __init__(
        self, room: Room, invitation: Invitation, save_results: Callable[[], list[str]]
    ) -> None:
        super().__init__()
        self.room = room
        self.invitation = invitation
        self.page = Page.ROOM if room.ended else Page.JOIN
        self.pane = Pane(self._draw, self.picked)
        self._save_results = save_results
        self._summary: list[str] = []
        self._summarised = 0
        self._drawn: object = None

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        if self._drawn != (now := (self.room.changes, self.room.journal.warning)):
            self._drawn = now
            # Text that was on its way at the end still counts.
            if self.page is Page.SUMMARY and self._summarised != self.room.changes:
                with self.reporting():
                    self.turn_to(Page.SUMMARY)
            self.redraw()

    def heading(self) -> tuple[str, Line]:
        palette, invitation = self.palette, self.invitation
        strong = style(palette.accent, bold=True)
        aside = [Span(counted(len(self.room.seats), "student"), style(palette.muted))]
        if self.room.locked:
            aside += [Span("  door locked", style(palette.near))]
        elif self.page is not Page.JOIN and not self.room.ended:
            # For whoever comes late.
            link = invitation.link.removeprefix("http://").rstrip("/")
            aside = [Span(link, strong), Span(f"  {spaced(invitation.code)}".rstrip(), strong)]
        return self.room.quiz.title, aside

    def body(self) -> ComposeResult:
        yield self.pane

    def commands(self) -> Iterable[Command]:
        room = self.room
        if room.ended:
            yield from self.turning("enter", Page.SUMMARY, "summary", "The summary")
            yield Command(QUIT, "quit", self.tutor.save_and_exit)
        else:
            yield from self.leading()
            yield from self.turning(
                Letter.JOIN, Page.JOIN, "join", "The link, the code and the QR code"
            )
        yield from self.turning(
            Letter.WHOLE_ROOM, Page.ROOM, "whole room", "Progress, and what went wrong"
        )
        yield Command(Letter.STUDENTS, "students", self._list_students, "Students: names, removal")
        if not room.ended:
            yield Command(Letter.END, "end", self._confirm_end, "End the class")
            word = "unlock" if room.locked else "lock"
            yield Command(
                "ctrl+l",
                word,
                lambda: room.lock(not room.locked),
                f"{word.capitalize()} the door",
            )

    def leading(self) -> Iterable[Command]:
        """What moves the class on."""
        if self.page is Page.JOIN:
            yield Command("enter", "watch the room", lambda: self.turn_to(Page.ROOM))

    def turning(self, key: str, page: Page, word: str, meaning: str) -> Iterable[Command]:
        if self.page is not page:
            yield Command(key, word, lambda: self.turn_to(page), meaning)

    def turn_to(self, page: Page) -> None:
        if page is Page.SUMMARY:
            self._summarised = self.room.changes
            self._summary = self._save_results()
        self.page = page
        self.pane.rewind()

    def other_key(self, key: str, character: str) -> None:
        self.pane.scroll_by_key(key)

    def draw_page(self, width: int, height: int) -> list[Line]:
        if self.page is Page.JOIN:
            return self.invitation.draw(self.palette, self._news(), width, height)
        inner = min(_WIDEST, width)
        lines = self._room(inner, height) if self.page is Page.ROOM else self._ending(inner)
        return [[gap((width - inner) // 2), *line] for line in lines]

    def _draw(self, width: int, height: int) -> Drawing:
        warning = self.room.journal.warning
        alarm = wrapped([Span(warning, style(self.palette.bad))], width) if warning else []
        return Drawing(alarm + self.draw_page(width, height - len(alarm)))

    def _news(self) -> list[Line]:
        students, palette = len(self.room.seats), self.palette
        joined = f"{counted(students, 'student')} joined" if students else "Nobody has joined yet"
        joined += f", of {len(self.room.roster)}" if students and self.room.roster else ""
        news = [[Span(joined, style(palette.good if students else None, bold=True))]]
        if self.room.locked:
            news.append([Span("The door is locked: Ctrl+L unlocks it.", style(palette.near))])
        if self.room.resumed:
            news.append([Span("Resumed. For another class, add --new.", style(palette.near))])
        return news

    def _room(self, width: int, height: int) -> list[Line]:
        top = [[], *self.draw_progress(width, max(1, height // 8)), []]
        return top + self.draw_trouble(width, height - len(top))

    def draw_trouble(self, width: int, height: int) -> list[Line]:
        results = self.room.results() if self.room.may_show_mistakes else []
        return draw_statistics(results, self.palette, width, height)

    def draw_progress(self, width: int, rows: int) -> list[Line]:
        """A bar for the room, and a cell for each student in order of progress, not of seat."""
        palette = self.palette
        progress = [self.room.progress(seat) for seat in self.room.seats]
        shares = sorted((done / max(1, blanks) for done, blanks in progress), reverse=True)
        finished, started = shares.count(1), sum(seat.has_started for seat in self.room.seats)
        counts = f"{len(shares)} joined · {started} started · {finished} finished"
        share = sum(shares) / max(1, len(shares))
        # A large room is thinned out evenly.
        across = max(1, width - len(_CELLS_LABEL))
        kept = min(len(shares), across * rows)
        places = (n * len(shares) // kept for n in range(kept))
        cells = [self._student_cell(shares[place], place < started) for place in places]
        label, indent = Span(_CELLS_LABEL, style(palette.muted)), gap(len(_CELLS_LABEL))
        return [
            clipped(heading("How far the room is", palette, counts), width),
            [*bar(share, max(1, width - 5), palette.good, palette), Span(f" {share:>4.0%}")],
            *(
                clipped([indent if start else label, *cells[start : start + across]], width)
                for start in range(0, kept, across)
            ),
        ]

    def _student_cell(self, share: float, started: bool) -> Span:
        level = _LEVELS[max(started, int(share * (len(_LEVELS) - 1)))]
        return Span(level, style(self.palette.accent if started else self.palette.muted))

    def _ending(self, width: int) -> list[Line]:
        palette, lines = self.palette, [Line()]
        for before, text in zip(["", *self._summary], self._summary, strict=False):
            indent = Span(text[: len(text) - len(text.lstrip())])
            look = None if before else style(palette.accent, bold=True)
            lines += wrapped([Span(printable(text), look)], width, indent)
        return lines

    def _list_students(self) -> None:
        self.app.push_screen(StudentList(self.room))

    def ending_choice(self) -> str:
        return "End it, show everyone the answers, and grade"

    def _confirm_end(self) -> None:
        choices = [
            Command("", "", lambda: None, "Carry on"),
            Command(Letter.YES, "", self._end, self.ending_choice()),
        ]
        self.app.push_screen(Menu(choices, "End the class?"), self.picked)

    def _end(self) -> None:
        self.room.end()
        self.turn_to(Page.SUMMARY)
