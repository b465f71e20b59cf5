"""Worksheets, and their key."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from handscore.attempt.papers import Paper, Question
from handscore.export import answers, contents
from handscore.export.answer_lines import AnswerLines
from handscore.export.print_blocks import BlockPrinter, Data, wording
from handscore.export.typesetting import Booklet, Press, joined, typeset_booklet
from handscore.question.key import Expected
from handscore.question.rounding import shown
from handscore.question.task import REST, Swatch, Table, blanks_in
from handscore.question.text import capitalised, counted, listed

_MOST_PITFALLS = 2
_STORY_STEP = 200


@dataclass(frozen=True)
class PrintOptions:
    letter: bool = False
    """US Letter, and not A4."""
    formulas: bool = True
    answers: bool = False
    """Upside down at the foot."""
    duplex: bool = False
    """Each variant starts on a new sheet when printed on both sides."""
    worked: bool = False
    """The key goes on to each variant's worked solutions."""


def worksheets_and_key(papers: Iterable[Paper], options: PrintOptions) -> tuple[bytes, bytes]:
    def press(template: str) -> Press[Booklet]:
        return Press(lambda batch: typeset_booklet(template, {"options": options, "papers": batch}))

    lines = AnswerLines()
    with press("worksheets") as sheets, press("worked") as solutions:
        for paper in contents.with_keys(papers):
            minutes = [f"{paper.minutes:g} min"] if paper.minutes else []
            title, facts = wording(paper.title), [*minutes, counted(paper.points, "point")]
            about = {"title": title, "variant": paper.variant, "facts": facts}
            given: dict[Hashable, int] = {}
            asked = [_asked(n, each, options, given) for n, each in enumerate(paper.questions, 1)]
            sheets.add(
                about | {"questions": asked, "out_of": f"{paper.points:g}", "shape": _shape(asked)}
            )
            lines.add(paper)
            if options.worked:
                solutions.add(about | {"questions": [*map(_solved, paper.questions)]})
        key = typeset_booklet("key", about | lines.printed() | {"options": options})
        return joined(sheets.results(), title), joined([key, *solutions.results()], f"{title}: key")


def _asked(
    number: int, question: Question, options: PrintOptions, given: dict[Hashable, int]
) -> Data:
    """`given` has the question in which each formula of this paper was printed, and is added to."""
    task, printer = question.task, BlockPrinter(question.task)
    boxes = any(not blank.choices for blank in task.blanks.values())
    formulas = [*contents.formulas(question)] if options.formulas else []
    earlier = [
        *map(str, sorted({given.setdefault(f.identity, number) for f in formulas} - {number}))
    ]
    new = [each for each in formulas if given[each.identity] == number]
    where = "questions" if len(earlier) > 1 else "question"
    advice = [
        "Fill in the boxes." * boxes,
        contents.rounding_advice(question),
        f"{'More' if new else 'The'} formulas are in {where} {listed(earlier)}." * bool(earlier),
    ]
    solutions = _answers(question) if options.answers else {}
    return {
        "number": number,
        "title": wording(task.title),
        "out_of": f"{question.points:g}",
        "story": wording(task.story),
        "credit": wording(task.credit),
        "data": printer.blocks(contents.data_blocks(task)),
        "formulas": _formulas(new, printer),
        "advice": " ".join(filter(None, advice)),
        "blocks": printer.blocks(task.questions),
        "working": boxes,
        "answers": [
            (wording(task.blanks[blank].label), wording(listed(right, "or")))
            for blank, right in solutions.items()
        ],
    }


def _shape(questions: list[Data]) -> list[object]:
    """Alike for papers whose questions are about as high."""
    return [
        (
            len(question["story"]) // _STORY_STEP,
            len(question["formulas"]["entries"]) if question["formulas"] else 0,
            [
                len(block.get("rows") or block.get("choices", ()))
                for block in question["data"] + question["blocks"]
            ],
        )
        for question in questions
    ]


def _formulas(formulas: list[contents.Formula], printer: BlockPrinter) -> Data | None:
    if not formulas:
        return None
    classes = {formula.focus for formula in formulas} - {None}
    focus = classes.pop() if len(classes) == 1 else None
    with_rest = any(formula.picture.shows_the_rest for formula in formulas)
    return {
        "example": "" if focus is None else wording(printer.task.classes[focus]),
        "rest": printer.cell(Swatch("any other class", REST, REST)) if with_rest else None,
        "entries": [
            {
                "words": wording(words),
                "picture": {
                    "name": wording(picture.name),
                    "above": [*map(printer.cell, picture.above)],
                    "below": [*map(printer.cell, picture.below)],
                },
            }
            for words, picture, *_ in formulas
        ],
    }


def _answers(question: Question) -> dict[str, list[str]]:
    return {blank: answers.right_answers(question.key[blank]) for blank in question.scored}


def _solved(question: Question) -> Data:
    task, key, solutions = question.task, question.key, _answers(question)
    written = {blank: listed(right, "or") for blank, right in solutions.items()}
    printer = BlockPrinter(task, written)
    marked = [block for block in task.questions if any(b.scored for b in blanks_in([block]))]
    return {
        "title": wording(task.title),
        "points": counted(question.points, "point"),
        "blanks": counted(len(question.scored), "blank"),
        "tables": printer.blocks(block for block in marked if isinstance(block, Table)),
        "steps": [
            {
                "label": wording(capitalised(task.blanks[blank].label)),
                "answer": wording(written[blank]),
                "text": wording(key[blank].worked_step.text),
                "lines": [[*map(wording, line)] for line in key[blank].worked_step.lines],
                "undefined": wording(key[blank].undefined),
                "pitfalls": _pitfalls(key[blank], right),
            }
            for blank, right in solutions.items()
        ],
    }


def _pitfalls(expected: Expected, right: list[str]) -> list[tuple[str, str]]:
    """The likeliest wrong answers and their names, for whoever marks by hand."""
    named: dict[str, str] = {}
    for mistake in expected.mistakes:
        if mistake.value is None or mistake.type.name in named.values():
            continue
        value, places = mistake.value, expected.places
        written = value if isinstance(value, str) else shown(value, places)
        if written not in right:
            named.setdefault(written, mistake.type.name)
        if len(named) == _MOST_PITFALLS:
            break
    return [(wording(written), name) for written, name in named.items()]
