"""What every export shows of a task, where nothing can be opened, lit or asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from handscore.question.key import Form, Picture
from handscore.question.task import Block, Scatter, Table, Task
from handscore.question.text import counted
from handscore.study.papers import Question

OWN_CALL = "your own call, not marked"


class Formula(NamedTuple):
    words: str
    picture: Picture | None
    focus: int | None
    """The class that it is spelled out for."""


def data_blocks(task: Task) -> tuple[list[Block], list[Block]]:
    """The data that the questions need, and the tables that only repeat its plot.

    A view that opens after some blanks would give them away, so it is in neither.
    """
    blocks = [block for view in task.views if not view.opens_after for block in view.blocks]
    plotted = any(isinstance(block, Scatter) for block in blocks)
    by_number = any(blank.sample is not None for blank in task.blanks.values())
    needed: list[Block] = []
    spare: list[Block] = []
    for block in dict.fromkeys(blocks):
        repeats = plotted and not by_number and isinstance(block, Table) and block.lists_samples
        (spare if repeats else needed).append(block)
    return needed, spare


def locked_blocks(task: Task) -> list[Block]:
    """The views that belong with the solutions."""
    return [block for view in task.views if view.opens_after for block in view.blocks]


def formulas(question: Question) -> Iterator[Formula]:
    """Each formula once, from the hint that pictures it."""
    seen = set()
    for blank_id in question.scored:
        blank, expected = question.task.blanks[blank_id], question.key[blank_id]
        hint = next((hint for hint in expected.hints if hint.picture), None)
        if not hint or not hint.picture or blank.sample is not None:
            continue
        if (name := (hint.picture.name, blank.focus is None)) not in seen:
            seen.add(name)
            yield Formula(hint.text, hint.picture, blank.focus)


def rounding_advice(question: Question) -> str:
    """It reads the same whatever the answers are, so it gives none away."""
    rounded = [
        expected
        for expected in (question.key[blank] for blank in question.scored)
        if expected.form in (Form.SCORE, Form.NUMBER)
    ]
    if not rounded:
        return ""
    advice = f"Round to {counted(max(expected.digits for expected in rounded), 'decimal')}."
    if any(expected.form is Form.SCORE for expected in rounded):
        advice += " For a score that is 0/0, write 0."
    return advice


def points_text(points: float) -> str:
    return f"{points:.4g} point{'' if points == 1 else 's'}"
