"""What a student's browser is told, as plain data. A `Sheet` decides how much that is."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from handscore.attempt.feedback import hint_headline, said_about
from handscore.attempt.grading import points_text
from handscore.attempt.papers import Question
from handscore.classroom.markup import DebriefWriter, PageWriter
from handscore.question.key import Spotlight
from handscore.question.marking import Mark, Verdict
from handscore.question.reading import why_unreadable
from handscore.question.task import Blank, Task
from handscore.question.text import capitalised
from handscore.teaching.room.members import Member, Sheet
from handscore.teaching.room.results import result_of
from handscore.teaching.room.room import Room

Reply = dict[str, Any]


class _Rendered:
    """A question's HTML, made once however many students have it."""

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


class Replies:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._rendered: dict[int, _Rendered] = {}

    def _render(self, question: Question) -> _Rendered:
        # The entry keeps its question alive, so an id is never used twice.
        if id(question) not in self._rendered:
            self._rendered[id(question)] = _Rendered(question)
        return self._rendered[id(question)]

    def debrief(self, question: Question) -> str:
        return self._render(question).debrief

    def state(self, member: Member, wanted: str) -> Reply:
        """With the sheet that is wanted if it is the student's, or else the first one left."""
        room = self._room
        sheets = {each: room.sheet(member, each) for each in room.sheet_ids(member)}
        shown = sheets.get(wanted) or room.current(member) or next(iter(sheets.values()), None)
        result = result_of(room, member) if room.ended else None
        return {
            **news(room),
            "title": room.quiz.title,
            "name": member.name,
            "mode": room.mode,
            "stage": room.stage,
            "score": result
            and f"{points_text(result.score)} of {points_text(result.paper.points)}",
            "sheets": [{"id": name, "over": bool(each.outcome)} for name, each in sheets.items()],
            "sheet": shown and self._sheet(shown),
        }

    def _sheet(self, sheet: Sheet) -> Reply:
        task, rendered = sheet.question.task, self._render(sheet.question)
        open_views = {view.name for view in sheet.views}
        return {
            **work(sheet, *task.blanks),
            "title": task.title,
            "story": task.story,
            "credit": task.credit,
            "noun": task.noun,
            "digits": task.digits,
            "samples": [(sample.actual, sample.predicted) for sample in task.samples],
            "views": [
                {"name": name, "html": html if name in open_views else None}
                for name, html in rendered.views.items()
            ],
            "tally": rendered.tally,
            "questions": rendered.questions,
            "outcome": sheet.outcome,
            "debrief": rendered.debrief if sheet.outcome and not sheet.leads_on else "",
        }


def news(room: Room) -> Reply:
    """The time of opening tells one class from the next at the same address."""
    return {"class": f"{room.opened.at:.3f}", "revision": room.revision}


def work(sheet: Sheet, *blanks: str) -> Reply:
    """`layout` changes when the page has more to fetch: a view has opened, or all is over."""
    task = sheet.question.task
    return {
        "id": sheet.id,
        "layout": f"{sheet.id} {len(sheet.views)} {bool(sheet.outcome):d}",
        "open": sheet.takes_answers,
        "blanks": [dict(_blank(sheet, task.blanks[b])) for b in blanks if b in task.blanks],
    }


def _blank(sheet: Sheet, blank: Blank) -> Iterator[tuple[str, Any]]:
    task, text = sheet.question.task, sheet.texts.get(blank.id, "")
    yield from (("id", blank.id), ("text", text))
    if mark := sheet.marks.get(blank.id) or _unreadable(blank, text, sheet.texts):
        yield "mark", _mark(blank, text, mark, task)
    if number := sheet.hints.get(blank.id):
        expected = sheet.question.key[blank.id]
        hint, lead = expected.ladder[number - 1], hint_headline(expected, number)
        picture = PageWriter(task).picture(hint.picture) if hint.picture else ""
        said = _said(lead, str(hint), hint.spotlight, task)
        yield "hint", {**said, "picture": picture, "left": len(expected.ladder) - number}
    if blank.id in sheet.worked and blank.scored:
        step = sheet.question.key[blank.id].ladder[-1]
        yield "worked", _said(*_headed(blank.label, str(step)), step.spotlight, task)


def _headed(label: str, step: str) -> tuple[str, str]:
    """A step that opens with its blank's label does not say it twice."""
    opening = re.match(rf"({re.escape(label)}[:,.?]?) (.*)", step, re.IGNORECASE | re.DOTALL)
    if opening:
        return capitalised(opening[1]), opening[2]
    return capitalised(label) + ("" if label.endswith((".", "?")) else "."), step


def _unreadable(blank: Blank, text: str, texts: Mapping[str, str]) -> Mark | None:
    """Whether an answer can be read is told even where its verdict is held back."""
    reason = why_unreadable(text, blank, texts)
    return Mark(Verdict.UNREADABLE, feedback=reason) if reason else None


def _mark(blank: Blank, text: str, mark: Mark, task: Task) -> Reply:
    said = said_about(blank, text, mark)
    about = {"verdict": said.verdict or "noted", "symbol": said.symbol, "mistakes": mark.mistakes}
    return _said(capitalised(said.headline), said.text, mark.spotlight, task) | about


def _said(lead: str, text: str, spotlight: Spotlight, task: Task) -> Reply:
    lit = {index for index, sample in enumerate(task.samples) if spotlight.covers(index, sample)}
    return {
        "headline": lead,
        "text": text,
        "samples": sorted(lit | spotlight.samples),
        "pairs": sorted(spotlight.pairs),
    }
