"""A sheet as the plain data that the page's sheet component draws."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from handscore.attempt.events import Action, ticks_text
from handscore.attempt.feedback import said_about
from handscore.attempt.papers import Question
from handscore.attempt.sheet import Sheet
from handscore.question.fraction_bars import terms_of
from handscore.question.hints import Hint, Spotlight
from handscore.question.marking import Mark, Verdict
from handscore.question.reading import why_unreadable
from handscore.question.task import Blank, Task
from handscore.question.text import capitalised
from handscore.web.markup import DebriefWriter, PageWriter

Data = dict[str, Any]


class Rendered:
    """A question's HTML, which is the same for all who have it."""

    def __init__(self, question: Question) -> None:
        self.question = question
        writer = PageWriter(question.task)
        self.views = {view.name: writer.blocks(view.blocks) for view in question.task.views}
        self.questions = writer.blocks(question.task.questions)
        self.tally = writer.tally()

    @cached_property
    def debrief(self) -> str:
        task, key = self.question.task, self.question.key
        writer = DebriefWriter(task, {blank: key[blank].answer for blank in task.blanks})
        return writer.debrief(self.question.exercise.debrief())


def whole(sheet_id: str, sheet: Sheet, rendered: Rendered) -> Data:
    task, open_views = sheet.task, {view.name for view in sheet.views}
    rounds = any(blank.form.is_rounded for blank in task.blanks.values())
    return {
        **_state(sheet_id, sheet),
        "blanks": [dict(_blank(sheet, blank)) for blank in task.blanks.values()],
        "title": task.title,
        "story": task.story,
        "credit": task.credit,
        "noun": task.noun,
        "classes": task.classes,
        "digits": task.digits if rounds else None,
        "samples": [(sample.actual, sample.predicted) for sample in task.samples],
        "ticks": ticks_text(sheet.ticked),
        "views": [
            {"name": name, "html": html if name in open_views else None}
            for name, html in rendered.views.items()
        ],
        "tally": rendered.tally,
        "questions": rendered.questions,
        "outcome": sheet.outcome,
        # It would give the sequel's answers away.
        "debrief": rendered.debrief if sheet.outcome and not sheet.sequel else "",
    }


def after(action: Action, blank: str, sheet_id: str, sheet: Sheet) -> Data:
    """What an action may have changed."""
    about = action not in (Action.TICK, Action.FINISH) and blank in sheet.task.blanks
    changed = [dict(_blank(sheet, sheet.task.blanks[blank]))] if about else []
    if action is Action.DRAFT:
        return {**_state(sheet_id, sheet), "blanks": [], "drafted": changed}
    return {**_state(sheet_id, sheet), "blanks": changed}


def _state(sheet_id: str, sheet: Sheet) -> Data:
    """`layout` changes when there is more to fetch: a view has opened, or all is over."""
    return {
        "id": sheet_id,
        "layout": f"{sheet_id} {len(sheet.views)} {bool(sheet.outcome):d}",
        "open": sheet.takes_answers,
        "next": sheet.next_blank,
    }


def _blank(sheet: Sheet, blank: Blank) -> Iterator[tuple[str, Any]]:
    task, text = sheet.task, sheet.texts.get(blank.id, "")
    yield from (("id", blank.id), ("text", text))
    if blank.id in sheet.done:
        yield "done", True
    if mark := sheet.marks.get(blank.id):
        yield "mark", _mark(blank, text, mark, task)
    elif not sheet.may_help and (reason := why_unreadable(text, blank, sheet.texts)):
        # Where verdicts are held back, this is the only warning that there will be.
        yield "mark", _mark(blank, text, Mark(Verdict.UNREADABLE, feedback=reason), task)
    if given := sheet.hints.get(blank.id):
        picture = PageWriter(task).picture(given.hint.picture) if given.hint.picture else ""
        yield (
            "hint",
            _hint(given.headline, given.hint, task) | {"picture": picture, "left": given.left},
        )
    if blank.id in sheet.worked and (blank.scored or not sheet.sequel):
        yield "worked", _hint(capitalised(blank.label), sheet.worked[blank.id], task)


def _mark(blank: Blank, text: str, mark: Mark, task: Task) -> Data:
    said = said_about(blank, text, mark)
    about = {"verdict": said.verdict or "noted", "symbol": said.symbol, "mistakes": mark.mistakes}
    return _said(capitalised(said.headline), said.text, mark.spotlight, task) | about


def _hint(headline: str, hint: Hint, task: Task) -> Data:
    terms = [terms_of(line.right) for line in hint.lines]
    return _said(headline, hint.text, hint.spotlight, task) | {"lines": hint.lines, "terms": terms}


def _said(headline: str, text: str, spotlight: Spotlight, task: Task) -> Data:
    samples = enumerate(task.samples if spotlight else ())
    lit = {index for index, sample in samples if spotlight.covers(index, sample)}
    return {
        "headline": headline,
        "text": text,
        "samples": sorted(lit | spotlight.samples),
        "pairs": sorted(spotlight.pairs),
        "phrases": sorted(spotlight.phrases),
        "inputs": sorted(spotlight.inputs),
    }
