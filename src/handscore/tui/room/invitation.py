"""How to join: the link, the code, and a QR code that carries both."""

from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

import segno

from handscore.teaching.room.admission import spaced
from handscore.tui.drawing.lines import Line, Span, beside, centred, widest, wrapped
from handscore.tui.drawing.palette import Palette, style

# Scanners want dark on light, whatever the theme.
_INK, _PAPER = "#000000", "#ffffff"
_QUIET_ZONES = (4, 2, 1)
_LEAST_TEXT = 22
# Three rows of half blocks for each character of a code.
_LARGE = {
    "C": "▄▀▀▀|█   | ▀▀▀", "D": "█▀▀▄|█  █|▀▀▀ ", "F": "█▀▀▀|█▀▀ |▀   ",
    "G": "▄▀▀▀|█ ▀█| ▀▀▀", "H": "█  █|█▀▀█|▀  ▀", "J": "   █|▄  █| ▀▀ ",
    "K": "█ ▄▀|█▀▄ |▀  ▀", "M": "█▄ ▄█|█ ▀ █|▀   ▀", "N": "█▄ █|█ ▀█|▀  ▀",
    "P": "█▀▀▄|█▀▀ |▀   ", "Q": "▄▀▀▄|█ ▄▀| ▀ ▀", "R": "█▀▀▄|█▀█ |▀  ▀",
    "T": "▀▀█▀▀|  █  |  ▀  ", "V": "█   █|▀▄ ▄▀|  ▀  ", "W": "█   █|█ █ █| ▀ ▀ ",
    "X": "▀▄ ▄▀| ▄▀▄ |▀   ▀", "Y": "▀▄ ▄▀|  █  |  ▀  ", "2": "▀▀▀▄|▄▀▀ |▀▀▀▀",
    "3": "▀▀▀▄| ▀▀▄|▀▀▀ ", "4": "█  █|▀▀▀█|   ▀", "6": "▄▀▀ |█▀▀▄| ▀▀ ",
    "7": "▀▀▀█| ▄▀ | ▀  ", "9": "▄▀▀▄| ▀▀█| ▀▀ ", " ": " | | ",
}  # fmt: skip


@dataclass(frozen=True)
class Invitation:
    link: str
    code: str
    key: str
    listening: str
    """The address that the server is on, which behind a proxy is not the link's."""
    others: tuple[str, ...] = ()
    """This computer's other addresses."""
    slips: str = ""
    """Where the personal codes are. A class that has those has no `code` or `key`."""

    @property
    def direct_link(self) -> str:
        return f"{self.link}#{self.key}" if self.key else self.link

    @property
    def _typed_link(self) -> str:
        """Only a proxy's path needs its last slash."""
        return self.link.removesuffix("/") if self.link.count("/") == 3 else self.link

    @cached_property
    def qr(self) -> segno.QRCode:
        return segno.make_qr(self.direct_link, error="L")

    def draw(self, palette: Palette, news: list[Line], width: int, height: int) -> list[Line]:
        qr = self._largest_qr(width - _LEAST_TEXT - 3, height)
        left = widest(qr) + 3 * bool(qr)
        text = self._text(palette, news, min(56, width - left))
        if len(text) < len(qr):
            text = [[]] * ((len(qr) - len(text)) // 2) + text
        return centred(beside(qr, text, left), width, height)

    def _text(self, palette: Palette, news: list[Line], width: int) -> list[Line]:
        muted, strong = style(palette.muted), style(palette.accent, bold=True)
        rows = zip(*(_LARGE[each].split("|") for each in spaced(self.code)), strict=True)
        large = [[Span(" ".join(row), strong)] for row in rows]
        asking, code = [Span("and type the code ", muted)], [Span(spaced(self.code), strong)]
        if self.slips:
            code = [Span("on your slip", muted)]
        others = f" This computer is also at {', '.join(self.others)}." if self.others else ""
        return [
            [Span("Open", muted)],
            *wrapped([Span(self._typed_link, strong)], width),
            [],
            *([asking + code] if widest([asking + code]) <= width else [asking, code]),
            *([[], *large] if self.code and widest(large) <= width else []),
            [],
            *(part for line in news for part in wrapped(line, width)),
            [],
            *(wrapped([Span(f"Codes: {self.slips}", muted)], width) if self.slips else []),
            *wrapped([Span(f"Listening on {self.listening}.{others}", muted)], width),
        ]

    def _largest_qr(self, width: int, height: int) -> list[Line]:
        """Empty where there is no room. A cell holds two modules, one above the other."""
        for scale in (3, 2, 1):
            for border in _QUIET_ZONES[: None if scale == 1 else -1]:
                side = int(self.qr.symbol_size(scale, border)[0])
                if side <= min(width, 2 * height):
                    return self._qr_lines(scale, border, side)
        return []

    def _qr_lines(self, scale: int, border: int, side: int) -> list[Line]:
        rows = [
            [_INK if dark else _PAPER for dark in r] for r in self.qr.matrix_iter(scale, border)
        ]
        # Painted as backgrounds where it can be, so that gaps between lines do not cut it up.
        return [
            [_cell(upper, lower) for upper, lower in zip(above, below, strict=True)]
            for above, below in zip_longest(rows[::2], rows[1::2], fillvalue=[_PAPER] * side)
        ]


def _cell(upper: str, lower: str) -> Span:
    """Its character alone draws it too, for terminals without colour."""
    if upper == lower:
        return Span(" " if upper == _INK else "█", style(_PAPER, upper))
    return Span("▄" if upper == _INK else "▀", style(_PAPER, _INK))
