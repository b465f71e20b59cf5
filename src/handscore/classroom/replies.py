"""What a student's browser is told. Of a question, that is what its `Sheet` holds."""

import math

from handscore.attempt.grading import points_text
from handscore.attempt.papers import Question
from handscore.attempt.sheet import Sheet
from handscore.teaching.room.room import Room
from handscore.teaching.room.seats import Seat
from handscore.web.sheets import Data, Rendered, whole


class Replies:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._rendered: dict[int, Rendered] = {}

    def rendered(self, question: Question) -> Rendered:
        # The entry keeps its question alive, so an id is never used twice.
        if id(question) not in self._rendered:
            self._rendered[id(question)] = Rendered(question)
        return self._rendered[id(question)]

    def state(self, seat: Seat, wanted: str) -> Data:
        """With the sheet that is wanted if it is the student's, or else the first one left."""
        room, policy = self._room, self._room.policy
        sheets = room.look(seat)
        unfinished = (sheet_id for sheet_id, sheet in sheets.items() if sheet.takes_answers)
        shown = wanted if wanted in sheets else next(unfinished, None) or next(iter(sheets), None)
        result, left = room.result(seat) if room.ended else None, room.seconds_left(seat)
        return {
            **news(room),
            "seat": seat_id(room, seat),
            "title": room.quiz.title,
            "name": seat.name,
            "mode": room.mode,
            "stage": room.stage,
            "policy": vars(policy),
            "seconds_left": None if room.ended or left == math.inf else max(0.0, round(left, 2)),
            "score": result and _out_of(result.score, result.paper.points),
            "sheets": [
                {
                    "id": sheet_id,
                    "over": bool(each.outcome),
                    "answered": each.answered,
                    "blanks": len(each.asked),
                }
                for sheet_id, each in sheets.items()
            ],
            "sheet": shown and self._sheet(seat, shown, sheets[shown]),
        }

    def _sheet(self, seat: Seat, sheet_id: str, sheet: Sheet) -> Data:
        question, points = self._room.questions(seat)[sheet_id], None
        if sheet.finished and question.points:
            graded = self._room.attempt(seat, sheet_id).graded
            score = question.score({blank: each.mark for blank, each in graded.items()})
            points = _out_of(score, question.points)
        return whole(sheet_id, sheet, self.rendered(question)) | {"points": points}


def news(room: Room) -> Data:
    """The time of opening tells one class from the next at the same address."""
    return {"class": f"{room.opened.at:.3f}", "revision": room.revision}


def seat_id(room: Room, seat: Seat) -> str:
    """It changes when the seat moves, so what an old browser still holds is nobody's."""
    return f"{room.opened.at:.3f}/{seat.number}/{seat.moves}"


def _out_of(score: float, points: float) -> str:
    return f"{points_text(score)} of {points_text(points)}"
