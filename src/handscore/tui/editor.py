"""One line of text being typed."""

from rich.cells import cell_len

from handscore.question.reading import LONGEST_ANSWER
from handscore.question.text import printable
from handscore.tui.drawing.lines import Line, Span
from handscore.tui.drawing.palette import Palette, style


class Editor:
    def __init__(self, text: str = "", selected: bool = False) -> None:
        self.text = text
        self.selected = selected and bool(text)
        """The next character replaces the whole text."""
        self._at = len(text)

    def insert(self, typed: str) -> None:
        if self.selected:
            self.text, self._at, self.selected = "", 0, False
        # One character over the limit is kept, so that the marker can say what the limit is.
        typed = printable(typed).replace("\n", " ")[: max(0, LONGEST_ANSWER + 1 - len(self.text))]
        self.text = self.text[: self._at] + typed + self.text[self._at :]
        self._at += len(typed)

    def press(self, key: str, character: str) -> bool:
        """Whether the key did anything here. An arrow at the end of the text does not."""
        if character:
            self.insert(character)
            return True
        text, at = self.text, self._at
        if self.selected and key in ("left", "right"):
            return False
        after = {
            "backspace": (text[: max(0, at - 1)] + text[at:], max(0, at - 1)),
            "delete": ("", 0) if self.selected else (text[:at] + text[at + 1 :], at),
            "ctrl+u": ("", 0),
            "left": (text, max(0, at - 1)),
            "right": (text, min(len(text), at + 1)),
            "home": (text, 0),
            "end": (text, len(text)),
        }
        if key not in after:
            return False
        (self.text, self._at), self.selected = after[key], False
        return (self.text, self._at) != (text, at)

    def entry(self, palette: Palette, width: int) -> Line:
        """On a line of its own."""
        return [Span("› ", style(palette.accent)), *self.draw(palette, width - 2)]

    def draw(self, palette: Palette, width: int) -> Line:
        before, after = self.text[: self._at], f"{self.text[self._at :]} "
        while before and cell_len(before) > width - 2:
            before = before[1:]
        look = style(palette.text, palette.field if self.selected else None, bold=True)
        caret = style(palette.background, palette.accent)
        return [Span(before, look), Span(after[0], caret), Span(after[1:], look)]
