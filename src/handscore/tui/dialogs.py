"""Small screens over the current one: a menu, something to read, a line to type."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.containers import Vertical

from handscore.question.errors import InputError
from handscore.question.glossary import GLOSSARY
from handscore.tui.commands import Command
from handscore.tui.drawing.lines import Drawing, Line, Span, gap, wrapped
from handscore.tui.drawing.lists import list_row
from handscore.tui.drawing.palette import Palette, style
from handscore.tui.editor import Editor
from handscore.tui.pane import STEPS, Pane
from handscore.tui.screen import TutorScreen

Result = TypeVar("Result")
Writer = Callable[[Palette, int], list[Line]]


class Dialog(TutorScreen[Result]):
    def __init__(self, title: str) -> None:
        super().__init__(classes="dialog")
        self._heading = title
        self.pane = Pane(lambda width, _: Drawing(self.lines(width)), self.picked, id="text")

    def lines(self, width: int) -> list[Line]:
        raise NotImplementedError

    def heading(self) -> tuple[str, Line]:
        return self._heading, []

    def compose(self) -> ComposeResult:
        yield Vertical(*super().compose())

    def body(self) -> ComposeResult:
        yield self.pane

    def escape(self) -> Command:
        return Command("esc", "close", self.close)

    def close(self, result: Result | None = None) -> None:
        if self.app.screen is self:
            self.dismiss(result)

    def other_key(self, key: str, character: str) -> None:
        self.pane.scroll_by_key(key)

    def on_resize(self) -> None:
        self.pane.styles.max_height = max(1, self.app.size.height - 6)


class Menu(Dialog[Command]):
    def __init__(self, items: Sequence[Command], title: str = "Menu") -> None:
        super().__init__(title)
        self._items = items
        self._at = 0
        self.pane.follow(lambda target: target == self._at)

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "choose", lambda: self.close(self._items[self._at]))

    def other_key(self, key: str, character: str) -> None:
        step = STEPS.get(key, 0)
        self._at = (self._at + step) % len(self._items)
        if not step and (item := next((c for c in self._items if c.key == key), None)):
            self.close(item)

    def picked(self, target: Any) -> None:
        if isinstance(target, int):
            self.close(self._items[target])
        else:
            super().picked(target)

    def lines(self, width: int) -> list[Line]:
        palette, lines = self.palette, []
        for index, item in enumerate(self._items):
            name, key = [Span(item.meaning)], [Span(f"{item.key} ", style(palette.accent))]
            lines.append(list_row(palette, index, index == self._at, name, key, width))
        return lines


class Reader(Dialog[None]):
    def __init__(self, title: str, write: Writer) -> None:
        super().__init__(title)
        self._write = write

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "", self.close)
        if self.pane.max_scroll_y:
            yield Command("↓", "more", lambda: self.pane.page(1))

    def lines(self, width: int) -> list[Line]:
        return self._write(self.palette, width)

    def on_mount(self) -> None:
        # Whether there is more to scroll to is known only once it is laid out.
        self.call_after_refresh(self.redraw)


class Question(Dialog[None]):
    """Asks for a line, and stays open while `accept` refuses it."""

    def __init__(self, title: str, prompt: str, accept: Callable[[str], object]) -> None:
        super().__init__(title)
        self._prompt, self._accept = prompt, accept
        self._editor = Editor()
        self._complaint = ""

    def commands(self) -> Iterable[Command]:
        yield Command("enter", "done", self._submit)

    def other_key(self, key: str, character: str) -> None:
        self._editor.press(key, character)

    def on_paste(self, event: Any) -> None:
        self._editor.insert(event.text)
        self.redraw()

    def lines(self, width: int) -> list[Line]:
        entry = self._editor.entry(self.palette, width)
        complaint = [Span(self._complaint, style(self.palette.bad))]
        return [*wrapped([Span(self._prompt)], width), [], entry, *wrapped(complaint, width)]

    def _submit(self) -> None:
        try:
            self._accept(self._editor.text)
        except InputError as error:
            self._complaint = str(error)
        else:
            self.close()


def notice(title: str, *paragraphs: str) -> Reader:
    text = "\n\n".join(filter(None, paragraphs))
    return Reader(title, lambda _, width: wrapped([Span(text)], width))


def glossary() -> Reader:
    def write(palette: Palette, width: int) -> list[Line]:
        lines: list[Line] = []
        for term in GLOSSARY:
            also = Span(
                f"  also: {term.other_names}" * bool(term.other_names), style(palette.muted)
            )
            lines += wrapped([Span(term.name, style(palette.accent, bold=True)), also], width)
            lines += wrapped([Span(term.meaning)], width, gap(2))
        return lines

    return Reader("Glossary", write)
