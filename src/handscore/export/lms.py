"""What the Moodle and Canvas exports share: a question as HTML, with its plots as PNG files."""

import hashlib
import html
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from handscore.attempt.papers import Paper, Question
from handscore.export import contents
from handscore.export.print_blocks import BlockPrinter
from handscore.export.typesetting import Press, typeset_pngs
from handscore.question.errors import InputError
from handscore.question.sample_table import table_instead_of
from handscore.question.task import Blank, Block, Form, LinePlot, Scatter, Table, Task
from handscore.question.text import capitalised, printable
from handscore.web.html import HtmlWriter
from handscore.web.svg import description

_TYPING_ADVICE = "Type just the number, with no working or unit."
_DECIMALS_ADVICE = "Type just the number, such as 0.25 or 0,25, with no fraction, working or unit."


class Gallery(Press[list[bytes]]):
    """Each different plot as a PNG file."""

    def __init__(self) -> None:
        super().__init__(partial(typeset_pngs, "plots"))
        self._names: dict[str, None] = {}

    def file_for(self, plot: Scatter | LinePlot, task: Task) -> str:
        """Its name is ASCII, and unlike that of any other picture."""
        data = BlockPrinter(task).plot(plot)
        name = f"plot-{digest(data)}.png"
        if name not in self._names:
            self._names[name] = None
            self.add(data)
        return name

    def files(self) -> dict[str, bytes]:
        return dict(zip(self._names, chain(*self.results()), strict=True))


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def distinct_questions(papers: Iterable[Paper]) -> Iterator[tuple[Paper, int, Question]]:
    """Each question with its number. One that is the same in every variant comes once."""
    first: dict[int, Question] = {}
    for paper in contents.with_keys(papers):
        for number, question in enumerate(paper.questions, 1):
            if not question.scored:
                raise InputError(
                    f'Question {number}, "{question.task.title}", has no blank that is marked. '
                    "Leave it out, or export to pdf or terminal."
                )
            if any(question.key.steps[blank].joint for blank in question.scored):
                raise InputError(
                    f'Question {number}, "{question.task.title}", has many right answers that '
                    "depend on each other, and Moodle and Canvas mark each box alone. Leave it "
                    "out, or export to pdf or terminal."
                )
            if number not in first or first[number] != question:
                first.setdefault(number, question)
                yield paper, number, question


def narrowed(blocks: Iterable[Block], most_boxes: int) -> Iterator[Block]:
    """With each wide table of boxes in parts, counts apart from scores. A matrix stays whole."""
    for block in blocks:
        if isinstance(block, Table) and not block.across:
            columns = enumerate(zip(*block.rows, strict=True))
            forms = {at: c.form for at, cells in columns for c in cells if isinstance(c, Blank)}
            if len(forms) > most_boxes:
                scores = (at for at, form in forms.items() if form is not Form.COUNT)
                cut = next(scores, 1) if forms[min(forms)] is Form.COUNT else 1
                yield from contents.in_parts(block, most_boxes, cut)
                continue
        yield block


class QuestionWriter(HtmlWriter):
    """A platform says where its pictures lie, and how a marked blank is written."""

    picture_folder: str
    most_boxes: int
    """Side by side, in a question's column of about 650 px."""

    def __init__(self, question: Question, gallery: Gallery) -> None:
        self.question = question
        self.pictures: list[str] = []
        self._gallery = gallery

    def gap(self, blank: Blank) -> str:
        raise NotImplementedError

    def blank(self, blank: Blank) -> str:
        return self.gap(blank) if blank.scored else f"<em>({contents.OWN_CALL})</em>"

    def text(self, text: str) -> str:
        return html.escape(printable(text))

    def table(self, table: Table) -> str:
        """Its look is stated once and not on each cell, since Canvas counts the characters."""
        look = (
            'border="1" cellpadding="6" '
            'style="border-collapse:collapse;border-color:#bbb;text-align:center"'
        )
        ruled = super().table(table).replace("<table", f"<table {look}", 1)
        return f'<div style="overflow-x:auto;margin:1em 0">{ruled}</div>'

    def _element(self, tag: str, inside: str, **attributes: str) -> str:
        kept = {name: value for name, value in attributes.items() if not name.startswith("data")}
        return super()._element(tag, inside, **kept)

    def plot(self, plot: Scatter | LinePlot) -> str:
        task = self.question.task
        self.pictures.append(self._gallery.file_for(plot, task))
        return (
            f'<p><img src="{self.picture_folder}/{self.pictures[-1]}" width="480" '
            f'alt="{self.text(description(plot, task))}" style="max-width:100%;height:auto"/></p>'
        )

    def asking(self) -> str:
        task = self.question.task
        data = contents.data_blocks(task)
        plotted = [table_instead_of(plot, task) for plot in data if isinstance(plot, Scatter)]
        parts = [
            f'<h4 dir="auto">{self.text(task.title)}</h4>',
            *(f'<p dir="auto">{self.text(part)}</p>' for part in task.story.split("\n\n") if part),
            self.blocks(data),
            # For those who cannot see the plot.
            *(
                f"<details><summary>The plot as a table</summary>{self.table(table)}</details>"
                for table in plotted
            ),
            self._advice(),
            self.blocks(narrowed(task.questions, self.most_boxes)),
            task.credit and f"<p><small>{self.text(task.credit)}</small></p>",
        ]
        return "\n".join(filter(None, parts))

    def _advice(self) -> str:
        if rounding := contents.rounding_advice(self.question):
            return f"<p><em>{rounding} {_DECIMALS_ADVICE}</em></p>"
        counts = any(not self.question.key[blank].choices for blank in self.question.scored)
        return f"<p><em>{_TYPING_ADVICE}</em></p>" if counts else ""

    def solution(self) -> str:
        return "\n".join(map(self._step, self.question.scored))

    def _step(self, blank: str) -> str:
        """Its lines are aligned on the sign, and a long right side hangs."""
        expected, label = self.question.key[blank], self.question.task.blanks[blank].label
        step = expected.worked_step
        rows = "".join(
            f'<tr valign="top"><td align="right" style="white-space:nowrap">{self.text(left)}</td>'
            f'<td style="padding:0 .4em">{self.text(sign)}</td><td>{self.text(right)}</td></tr>'
            for left, sign, right in step.lines
        )
        parts = [
            f"<strong>{self.text(capitalised(label))}</strong>",
            step.text and f"<div>{self.text(step.text)}</div>",
            rows and f'<table role="presentation">{rows}</table>',
            expected.undefined and f"<div>{self.text(expected.undefined)}</div>",
        ]
        return f'<div style="margin-bottom:1em">{"".join(parts)}</div>'
