"""Fits a picture that was drawn in characters into a narrower window."""

from itertools import groupby, zip_longest

_GUTTER = 2


def narrowed(picture: str, width: int) -> list[str]:
    """Its widest gaps close up. If that is not enough, its right part goes under its left."""
    lines = picture.splitlines()
    columns = ["".join(column) for column in zip_longest(*lines, fillvalue=" ")]
    if len(columns) <= width:
        return lines
    if len(closer := _closed_up(columns, width)) <= width:
        return _lines(closer)
    gutters = [
        at
        for at in range(len(columns) // 3, len(columns))
        if columns[at].strip() and not "".join(columns[at - _GUTTER : at]).strip()
    ]
    for at in sorted(gutters, key=lambda at: abs(2 * at - len(columns))):
        left, right = _closed_up(columns[: at - _GUTTER], width), _closed_up(columns[at:], width)
        if max(len(left), len(right)) <= width:
            return [*_lines(left), "", *_lines(right)]
    return _lines(closer)


def _closed_up(columns: list[str], width: int) -> list[str]:
    """A column of spaces and rules can go where the next is the same."""
    runs = [[*run] for _, run in groupby(columns)]
    gaps = [run for run in runs if not run[0].strip(" ─")]
    for _ in range(len(columns) - width):
        if len(widest := max(gaps, key=len, default=[])) > 1:
            widest.pop()
    return [column for run in runs for column in run]


def _lines(columns: list[str]) -> list[str]:
    rows = ("".join(row).rstrip() for row in zip(*columns, strict=True))
    return "\n".join(rows).strip("\n").splitlines()
