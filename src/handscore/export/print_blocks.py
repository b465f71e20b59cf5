"""Blocks as the plain data that templates/blocks.typ sets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any, assert_never

from handscore.export.contents import OWN_CALL, choice_advice, in_parts, menus
from handscore.question.task import (
    Blank,
    Block,
    Cell,
    LinePlot,
    Paragraph,
    Scatter,
    Swatch,
    Table,
    Task,
    blanks_in,
)
from handscore.question.text import capitalised, printable
from handscore.web.svg import legend, plot_svg, swatch_svg

Data = dict[str, Any]
_MOST_COLUMNS = 11
_LONGEST_WORD = re.compile(r"\w{13}(?=\w{5})")
_SHORT_CHOICES = 50
_MOST_ROWS_BESIDE, _WIDEST_BESIDE = 16, 48


def wording(text: str) -> str:
    """Printable, with places to break in a word that is too long for a table's cell."""
    return _LONGEST_WORD.sub("\\g<0>\u200b", printable(text))


def letter(index: int) -> str:
    """a to z, and then aa."""
    return ascii_lowercase[index % 26] * (1 + index // 26)


def blank_letters(task: Task) -> dict[str, str]:
    """What the sheet and the key call each blank that stands outside a table."""
    alone = (block for block in task.questions if isinstance(block, Blank))
    return {blank.id: letter(index) for index, blank in enumerate(alone)}


def _width(table: Table) -> int:
    """Roughly, in characters."""

    def length(cell: Cell) -> int:
        if isinstance(cell, Blank):
            return cell.size
        return len(cell) if isinstance(cell, str) else len(cell.text) + 4

    return sum(
        max(map(length, column)) + 2 for column in zip(table.header, *table.rows, strict=True)
    )


@dataclass(frozen=True)
class BlockPrinter:
    task: Task
    answers: Mapping[str, str] = field(default_factory=dict)
    """What to write in the blanks."""

    def blocks(self, blocks: Iterable[Block]) -> list[Data]:
        return [data for block in blocks for data in self._block(block)]

    def cell(self, cell: Cell) -> str | Data:
        if isinstance(cell, Blank):
            size = max([cell.size, *map(len, cell.choices)])
            return {"answer": wording(self.answers.get(cell.id, "")), "size": size}
        if isinstance(cell, Swatch):
            return {"svg": swatch_svg(cell, self.task.classes), "text": wording(cell.text)}
        return wording(cell)

    def plot(self, plot: Scatter | LinePlot) -> Data:
        swatches = legend(plot, self.task.classes) if isinstance(plot, Scatter) else []
        rows = [
            [self.cell(each) for each in swatches if (each.actual is None) == grounds]
            for grounds in (False, True)
        ]
        return {"is": "plot", "svg": plot_svg(plot, self.task), "legend": [*filter(None, rows)]}

    def _block(self, block: Block) -> Iterator[Data]:
        match block:
            case Paragraph():
                yield {"is": "paragraph", "text": wording(block.text)}
            case Blank():
                label = capitalised(block.label) + ("" if block.scored else f" ({OWN_CALL})")
                yield {
                    "is": "blank",
                    "letter": blank_letters(self.task).get(block.id, ""),
                    "label": wording(label),
                    "box": self.cell(block),
                    "choices": [
                        (letter(n).upper(), wording(c)) for n, c in enumerate(block.choices)
                    ],
                    "stacked": sum(map(len, block.choices)) > _SHORT_CHOICES,
                }
            case Table():
                yield from map(self._table, in_parts(block, _MOST_COLUMNS))
            case Scatter() | LinePlot():
                yield self.plot(block)
            case _:
                assert_never(block)

    def _table(self, table: Table) -> Data:
        blanks = list(blanks_in([table]))
        asked = {} if self.answers else menus(table)
        advice = [choice_advice("Write", *menu) for menu in asked.items()]
        header, *rows = ([*map(self.cell, row)] for row in (table.header, *table.rows))
        return {
            "is": "table",
            "header": header,
            "rows": rows,
            "across": wording(table.across),
            "asks": bool(blanks),
            "samples": table.lists_samples,
            "narrow": len(rows) <= _MOST_ROWS_BESIDE and _width(table) <= _WIDEST_BESIDE,
            "advice": wording(" ".join(advice)),
        }
