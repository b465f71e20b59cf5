"""A task's blocks as semantic HTML, for the class's page and for learning platforms."""

import html
from collections.abc import Iterable
from typing import assert_never

from handscore.question.task import (
    Blank,
    Block,
    Cell,
    LinePlot,
    Paragraph,
    Scatter,
    Swatch,
    Table,
    blanks_in,
)
from handscore.question.text import capitalised


class HtmlWriter:
    """Subclasses say how a blank and a plot look. Every method returns HTML."""

    def blank(self, blank: Blank) -> str:
        """The box or the list to answer in, without its label."""
        raise NotImplementedError

    def plot(self, plot: Scatter | LinePlot) -> str:
        raise NotImplementedError

    def text(self, text: str) -> str:
        """All of a task's text goes through here."""
        return html.escape(text)

    def swatch(self, swatch: Swatch) -> str:
        return self.text(swatch.text)

    def alone(self, blank: Blank) -> str:
        """A blank that stands outside any table, with its label."""
        label = capitalised(blank.label)
        colon = "" if label.endswith(("?", ".", ":")) else ":"
        return f"<p>{self.text(label)}{colon} {self.blank(blank)}</p>"

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self.block, blocks))

    def block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f"<p>{self.text(block.text)}</p>"
            case Blank():
                return self.alone(block)
            case Table():
                return self.table(block)
            case Scatter() | LinePlot():
                return self.plot(block)
            case _:
                assert_never(block)

    def table(self, table: Table) -> str:
        """Rows of samples carry `data-sample`. Cells beside blanks carry `data-column`."""
        asks = any(blanks_in([table]))
        head = "".join(self._cell("th", cell, scope="col") for cell in table.header)
        head = f"<tr>{head}</tr>"
        if table.across:
            span = str(len(table.header) - 1)
            across = self._cell("th", table.across, scope="colgroup", colspan=span)
            head = f"<tr>{self._cell('td', '')}{across}</tr>{head}"
        names = [cell if isinstance(cell, str) else cell.text for cell in table.header]
        rows = []
        for index, (first, *rest) in enumerate(table.rows):
            cells = self._cell("th", first, scope="row") + "".join(
                self._cell("td", cell, data_column=name if asks else "")
                for name, cell in zip(names[1:], rest, strict=True)
            )
            rows.append(self._element("tr", cells, data_sample=str(index) * table.lists_samples))
        inside = f"<thead>{head}</thead><tbody>{''.join(rows)}</tbody>"
        return self._element("table", inside)

    def _cell(self, tag: str, cell: Cell, **attributes: str) -> str:
        if isinstance(cell, Blank):
            inside = self.blank(cell)
        else:
            inside = self.swatch(cell) if isinstance(cell, Swatch) else self.text(cell)
        if tag == "th" and not inside:
            # A screen reader would announce an empty heading for every cell under it.
            tag, attributes = "td", {}
        return self._element(tag, inside, **attributes)

    def _element(self, tag: str, inside: str, **attributes: str) -> str:
        written = "".join(
            f' {name.replace("_", "-")}="{self.text(value)}"'
            for name, value in attributes.items()
            if value
        )
        return f"<{tag}{written}>{inside}</{tag}>"
