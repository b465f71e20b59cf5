"""What every export shows of a task, where nothing can be opened, lit or asked for."""

import math
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from handscore.attempt.papers import Paper, Question, expect_keys
from handscore.question.hints import Picture
from handscore.question.sample_table import sample_table
from handscore.question.task import Blank, Block, Cell, Form, Scatter, Swatch, Table, Task
from handscore.question.text import counted, listed

OWN_CALL = "your own call, not marked"
_SCORED_TOGETHER = 16


class Formula(NamedTuple):
    words: str
    picture: Picture
    focus: int | None
    """The class that it is spelled out for."""
    identity: Hashable
    """Alike for the same formula in another question."""


def with_keys(papers: Iterable[Paper]) -> Iterator[Paper]:
    """The same papers, a few at a time: scikit-learn scores many as quickly as one."""
    remaining = iter(papers)
    while batch := list(islice(remaining, _SCORED_TOGETHER)):
        expect_keys(question for paper in batch for question in paper.questions)
        yield from batch


def data_blocks(task: Task) -> list[Block]:
    """The best view. One that opens after some blanks would give them away."""
    blocks = list(next((view.blocks for view in task.views if not view.opens_after), ()))
    asked = [blank.sample for blank in task.blanks.values() if blank.sample is not None]
    for plot in [block for block in blocks if isinstance(block, Scatter)]:
        # A screen points at the sample in question. Here it needs a number.
        if not all(plot.samples[index].name for index in asked):
            blocks.append(sample_table(plot.samples, task.classes, task.noun))
    return blocks


def in_parts(table: Table, most_columns: int, cut: int = 1) -> Iterator[Table]:
    """A table too wide for the page goes on below, with the rows' names again.

    A part starts at the column `cut` in any case.
    """
    for run in filter(None, (range(1, cut), range(cut, max(2, len(table.header))))):
        step = math.ceil(len(run) / math.ceil(len(run) / most_columns))
        for start in run[::step]:
            part = slice(start, min(start + step, run.stop))
            rows = (row for row in table.rows if any(row[part]) or not any(row[1:]))
            header = (table.header[0], *table.header[part])
            yield replace(table, header=header, rows=tuple((row[0], *row[part]) for row in rows))


def formulas(question: Question) -> Iterator[Formula]:
    """Each formula once, from the first hint that pictures it."""
    seen: set[Hashable] = set()
    for blank_id in question.scored:
        blank, expected = question.task.blanks[blank_id], question.key[blank_id]
        for hint, picture in [(hint, hint.picture) for hint in expected.hints if hint.picture][:1]:
            terms = (*picture.above, *picture.below)
            written = " ".join(term if isinstance(term, str) else term.text for term in terms)
            is_drawn = any(isinstance(term, Swatch) for term in terms)
            name = (picture.name, blank.focus is None)
            # "This rock" or "this cell" is about one blank, and no formula.
            if not {name, picture} & seen and not picture.name.startswith("this "):
                seen |= {name, picture}
                if not {*hint.shows} & {*question.scored}:
                    # The markers are a question's own, but other costs make another formula.
                    same = (name, *re.findall(r"[\d.]+", written)) if is_drawn else picture
                    words = hint.text if is_drawn else expected.step.rule
                    yield Formula(words, picture, blank.focus, same)


def menus(table: Table) -> dict[tuple[str, ...], str]:
    """Each set of choices in a table, and the rows that it is for if it is not the usual one."""
    rows: dict[tuple[str, ...], list[str]] = {}
    for row in table.rows:
        for cell in row:
            if isinstance(cell, Blank) and cell.choices:
                rows.setdefault(cell.choices, []).append(text_in(row[0]))
    usual, *others = sorted(rows, key=lambda choices: -len(rows[choices])) or [()]
    named = {each: listed([f'"{name}"' for name in dict.fromkeys(rows[each])]) for each in others}
    return {usual: ""} | named if usual else {}


def choice_advice(verb: str, choices: Sequence[str], rows: str = "") -> str:
    """Choices such as "up or same" need quotes to be told apart."""
    quote = '"' * any(" " in choice for choice in choices)
    said = listed([f"{quote}{choice}{quote}" for choice in choices], "or")
    return f"For {rows}, {verb.lower()} {said}." if rows else f"{verb} {said}."


def text_in(cell: Cell) -> str:
    return "" if isinstance(cell, Blank) else cell if isinstance(cell, str) else cell.text


def rounding_advice(question: Question) -> str:
    """It reads the same whatever the answers are, so it gives none away."""
    rounded = [
        expected
        for expected in (question.key[blank] for blank in question.scored)
        if expected.is_rounded
    ]
    if not rounded:
        return ""
    advice = f"Round to {counted(max(expected.digits for expected in rounded), 'decimal')}."
    if any(expected.form is Form.SCORE for expected in rounded):
        advice += " For a score that is 0/0, write 0."
    return advice
