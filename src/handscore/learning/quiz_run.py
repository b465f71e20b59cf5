"""One learner's way through one paper. The log is the truth, so no crash or window loses any."""

import math
import os
import time
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from handscore.attempt.events import Action
from handscore.attempt.grading import Result, grade
from handscore.attempt.paper_files import (
    HAND_IN_SUFFIX,
    HandIn,
    any_paper_from_fields,
    hand_in_bytes,
    paper_fields,
)
from handscore.attempt.papers import KeylessPaper, Paper, Question
from handscore.attempt.sheet import Sheet
from handscore.catalogue.saving import file_stem, save_as_new
from handscore.learning.learner import Learner, new_header
from handscore.learning.mastery import QUIZ_SOURCE
from handscore.learning.quiz_state import RunState, Signature, store_run, stored_run
from handscore.question.errors import InputError
from handscore.question.reading import why_unreadable
from handscore.question.task import Task
from handscore.question.text import counted

_SECONDS_BETWEEN_SAVES = 3


class QuizRun:
    """The clock runs only while the quiz is open, so a crash costs no time."""

    def __init__(self, learner: Learner, state: RunState, resumed: bool = True) -> None:
        self.learner, self.state, self.resumed = learner, state, resumed
        paper = any_paper_from_fields(state.paper)
        # Papers of the first format held their exercises, review or no review.
        self.paper = paper.for_student() if state.signature and isinstance(paper, Paper) else paper
        self.hand_in_path: Path | None = None
        self._started = time.monotonic() - state.seconds
        self._touched = state.touched
        self._replay()

    @classmethod
    def begin(
        cls, learner: Learner, slot: str, paper: Paper | KeylessPaper, **terms: Any
    ) -> "QuizRun":
        """`terms` are fields of the `RunState`."""
        asked = (q.exercise if isinstance(q, Question) else q.task for q in paper.questions)
        state = RunState(
            id=os.urandom(8).hex(), slot=slot, title=paper.title, paper=paper_fields(paper),
            attempts=tuple(new_header(each, QUIZ_SOURCE) for each in asked), minutes=paper.minutes,
            touched=learner.clock(), **terms,
        )  # fmt: skip
        store_run(learner.log, state)
        return cls(learner, state, resumed=False)

    def _replay(self) -> None:
        self._seen = self.learner.log.others_writes
        asked = (each if isinstance(each, Question) else each.task for each in self.paper.questions)
        self._attempts = [*map(self.learner.in_quiz, self.state.attempts, asked)]
        self.sheets = [attempt.sheet for attempt in self._attempts]

    def catch_up(self) -> None:
        """Take in what another window has done."""
        log = self.learner.log
        settled = self.state.handed_in or log.is_behind or log.abandoned
        if settled or log.others_writes == self._seen:
            return
        self._replay()
        if stored := stored_run(log, self.state.id):
            self._started = min(self._started, time.monotonic() - stored.seconds)
            self.state = replace(stored, folder=self.state.folder)

    def store(self, **changes: Any) -> None:
        """The clock, and any `changes` to the state's fields."""
        self.catch_up()
        if not self.state.handed_in:
            touched = max(self._touched, self.state.touched)
            self.state = replace(self.state, seconds=self.seconds_used, touched=touched, **changes)
            store_run(self.learner.log, self.state)

    def tick(self) -> None:
        self.catch_up()
        if self.seconds_used - self.state.seconds >= _SECONDS_BETWEEN_SAVES:
            self.store()

    def apply(self, index: int, action: Action, blank: str = "", text: str = "") -> Sheet:
        """On the question at `index`. What comes too late changes nothing."""
        self.catch_up()
        if not self.is_over:
            self._apply(index, action, blank, text)
        return self.sheets[index]

    def _apply(self, index: int, action: Action, blank: str = "", text: str = "") -> None:
        self.sheets[index] = self._attempts[index].apply(action, blank, text)
        if blank:
            self._touched = self.learner.clock()

    def prepare(self) -> None:
        """Load what marking needs, so that handing in does not wait. Safe on another thread."""
        if self.shows_review:
            self._attempts[0].prepare()

    def set_minutes(self, minutes: float) -> None:
        """0 switches the timer off."""
        self.store(minutes=minutes or None)

    @property
    def seconds_used(self) -> float:
        state = self.state
        if state.handed_in:
            return state.seconds
        return min(time.monotonic() - self._started, (state.minutes or math.inf) * 60)

    @property
    def seconds_left(self) -> float:
        minutes = self.state.minutes
        return max(0.0, minutes * 60 - self.seconds_used) if minutes else math.inf

    @property
    def is_over(self) -> bool:
        """Nothing more can be answered."""
        return bool(self.state.handed_in) or not self.seconds_left

    @property
    def shows_review(self) -> bool:
        return isinstance(self.paper, Paper)

    @cached_property
    def places(self) -> list[tuple[int, str]]:
        """Every blank in the order of asking, with its question's index."""
        return [(index, blank) for index, sheet in enumerate(self.sheets) for blank in sheet.asked]

    def progress(self, *sheets: Sheet) -> str:
        """Of the given questions, or of them all."""
        sheets = sheets or tuple(self.sheets)
        asked = [(sheet, blank) for sheet in sheets for blank in sheet.asked]
        text = f"{sum(sheet.answered for sheet in sheets)} of {len(asked)} answered"
        unreadable = sum(
            bool(why_unreadable(sheet.texts.get(blank, ""), sheet.task.blanks[blank], sheet.texts))
            for sheet, blank in asked
        )
        return f"{text}, {unreadable} unreadable" if unreadable else text

    @property
    def terms(self) -> str:
        """The size of the paper and how to round, in a line. A prompt names any other rounding."""
        points, minutes = sum(each.points for each in self.paper.questions), self.state.minutes
        parts = [counted(len(self.sheets), "question"), counted(points, "point")]
        size = ", ".join([*parts, counted(minutes, "minute") if minutes else "no time limit"])
        rounds = any(
            sheet.task.blanks[blank].form.is_rounded and sheet.task.digits == Task.digits
            for sheet in self.sheets
            for blank in sheet.asked
        )
        return f"{size}. Round to {Task.digits} decimals" if rounds else size

    @property
    def whose(self) -> str:
        """Students may share a computer, or be given the wrong file."""
        if self.paper.student:
            return f"This paper is for {self.paper.student}."
        if self.resumed and (who := self.state.signature):
            return f"These are {who.name}'s answers. If that is not you, quit and add --name."
        return ""

    def hand_in(self, typing: tuple[int, str, str] | None = None) -> None:
        """Safe to repeat, which finishes what a crash cut short and replaces a lost file.

        `typing` is the question, blank and text that were being typed when the time ran out.
        """
        self.catch_up()
        if typing and not self.state.handed_in:
            self._apply(typing[0], Action.DRAFT, *typing[1:])
        self.store(handed_in=datetime.fromtimestamp(self.learner.clock(), UTC).isoformat())
        if self.state.signature:
            self.hand_in_path = self._write_hand_in(self.state.signature)
        for index, attempt in enumerate(self._attempts):
            if self.shows_review:
                attempt.prepare()
            self._apply(index, Action.FINISH)

    @cached_property
    def result(self) -> Result:
        assert isinstance(self.paper, Paper), "only a paper with a review can be marked here"
        return grade(self.paper, [sheet.texts for sheet in self.sheets])

    def _write_hand_in(self, who: Signature) -> Path:
        paper, state = self.paper, self.state
        answers = tuple({b: each.texts.get(b, "") for b in each.asked} for each in self.sheets)
        hand_in = HandIn(
            paper.id, who.name, answers, who.student_id, paper.title, state.handed_in,
            minutes=state.minutes or 0, run=state.id, restarts=state.restarts,
        )  # fmt: skip
        stem = file_stem(who.name, who.student_id, paper.quiz_id)
        try:
            path = Path(state.folder) / f"{stem}{HAND_IN_SUFFIX}"
            return save_as_new(path, hand_in_bytes(hand_in))
        except (InputError, OSError) as error:
            raise InputError(
                f"The hand-in file could not be written. {error} Your answers are kept: run the "
                "same command with --out and another folder."
            ) from error


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
