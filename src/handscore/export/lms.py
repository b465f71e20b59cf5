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
from handscore.question.task import Blank, LinePlot, Scatter, Task
from handscore.question.text import printable
from handscore.web.html import HtmlWriter
from handscore.web.svg import description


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
    for paper in papers:
        for number, question in enumerate(paper.questions, 1):
            if not question.scored:
                raise InputError(
                    f'Question {number}, "{question.task.title}", has no blank that is marked. '
                    "Leave it out, or export to pdf or terminal."
                )
            if number not in first or first[number] != question:
                first.setdefault(number, question)
                yield paper, number, question


class QuestionWriter(HtmlWriter):
    """A platform says where its pictures lie, and how a marked blank is written."""

    table_style = "border-collapse:collapse;margin:0.8em 0"
    cell_style = "border:1px solid #bbb;padding:4px 10px;text-align:center"
    picture_folder: str
    gap_opener: str
    """The sign with which users' text could pass for a gap."""
    typing_advice: str

    def __init__(self, question: Question, gallery: Gallery) -> None:
        self.question = question
        self.pictures: list[str] = []
        self._gallery = gallery

    def gap(self, blank: Blank) -> str:
        raise NotImplementedError

    def blank(self, blank: Blank) -> str:
        return self.gap(blank) if blank.scored else f"<em>({contents.OWN_CALL})</em>"

    def text(self, text: str) -> str:
        return html.escape(printable(text)).replace(self.gap_opener, f"&#{ord(self.gap_opener)};")

    def plot(self, plot: Scatter | LinePlot) -> str:
        task = self.question.task
        self.pictures.append(self._gallery.file_for(plot, task))
        return (
            f'<p><img src="{self.picture_folder}/{self.pictures[-1]}" width="520" '
            f'alt="{self.text(description(plot, task))}" style="max-width:100%;height:auto"/></p>'
        )

    def asking(self) -> str:
        task = self.question.task
        data = contents.data_blocks(task)
        plotted = [table_instead_of(plot, task) for plot in data if isinstance(plot, Scatter)]
        advice = contents.rounding_advice(self.question)
        parts = [
            f"<h4>{self.text(task.title)}</h4>",
            *(f"<p>{self.text(part)}</p>" for part in task.story.split("\n\n") if part),
            self.blocks(data),
            # For those who cannot see the plot.
            *(
                f"<details><summary>The plot as a table</summary>{self.table(table)}</details>"
                for table in plotted
            ),
            advice and f"<p><em>{advice} {self.typing_advice}</em></p>",
            self.blocks(task.questions),
            task.credit and f"<p><small>{self.text(task.credit)}</small></p>",
        ]
        return "\n".join(filter(None, parts))

    def solution(self) -> str:
        key = self.question.key
        steps = (f"{key[blank].worked} {key[blank].undefined}" for blank in self.question.scored)
        return f"<ul>{''.join(f'<li>{self.text(step.strip())}</li>' for step in steps)}</ul>"
