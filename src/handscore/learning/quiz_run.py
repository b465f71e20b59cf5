"""One learner's way through one paper. It is stored as it goes, so that a crash loses nothing."""

import math
import time
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from handscore.attempt.attempt import QUIZ, Attempt
from handscore.attempt.grading import Result, grade
from handscore.attempt.paper_files import (
    HAND_IN_SUFFIX,
    HandIn,
    hand_in_bytes,
    paper_fields,
    paper_from_fields,
)
from handscore.attempt.papers import Paper
from handscore.catalogue.saving import file_stem, save_as_new
from handscore.learning.learner import QUIZ_SOURCE, Learner
from handscore.learning.mastery import AttemptHeader
from handscore.question.errors import InputError
from handscore.question.reading import why_unreadable
from handscore.question.text import counted

# Each run is a setting of the answer log. The number is the version of `RunState`.
_SETTING = "quiz-run-1 "
_SECONDS_BETWEEN_SAVES = 3


class Candidate(msgspec.Struct, frozen=True):
    """Who sits an instructor's paper, and where their hand-in goes."""

    name: str
    student_id: str = ""
    folder: str = "."


class RunState(msgspec.Struct):
    slot: str
    """What was asked for. A slot holds one run, the latest."""
    title: str
    paper: dict[str, Any]
    minutes: float | None
    candidate: Candidate | None = None
    sittings: dict[int, AttemptHeader] = {}
    """By question; the answers are in the log under these."""
    seconds: float = 0.0
    question: int = 0
    touched: float = 0.0
    handed_in: str = ""
    """When, in ISO 8601."""


def stored_runs(learner: Learner) -> list[RunState]:
    """The latest first. One that cannot be read is passed over, and is replaced in time."""
    states = []
    for (text,) in learner.log.read("SELECT value FROM settings WHERE name LIKE ?", f"{_SETTING}%"):
        try:
            states.append(msgspec.json.decode(text, type=RunState))
        except (msgspec.DecodeError, TypeError):
            continue
    return sorted(states, key=lambda state: -state.touched)


class QuizRun:
    """The clock runs only while the quiz is open, so a crash costs no time."""

    def __init__(self, learner: Learner, state: RunState) -> None:
        self.learner, self.state = learner, state
        self.paper = paper_from_fields(state.paper)
        self.resumed = bool(state.sittings)
        self.attempts = [self._attempt(index) for index in range(len(self.paper.questions))]
        self.hand_in_path: Path | None = None
        self._started = time.monotonic() - state.seconds
        self.store()

    @classmethod
    def begin(
        cls, learner: Learner, slot: str, paper: Paper, candidate: Candidate | None = None
    ) -> "QuizRun":
        state = RunState(slot, paper.title, paper_fields(paper), paper.minutes, candidate)
        return cls(learner, state)

    def _attempt(self, index: int) -> Attempt:
        learner, sitting = self.learner, self.state.sittings.get(index)
        # The log has nothing of a question until something is typed in it.
        attempt = (sitting and learner.resume(sitting, QUIZ)) or learner.begin(
            self.paper.questions[index].exercise, QUIZ_SOURCE, policy=QUIZ
        )
        self.state.sittings[index] = learner.header_of(attempt)
        return attempt

    def store(self) -> None:
        state = self.state
        state.seconds, state.touched = self.seconds_used, self.learner.clock()
        self.learner.log.set(_SETTING + state.slot, msgspec.json.encode(state).decode())

    def tick(self) -> None:
        if self.seconds_used - self.state.seconds >= _SECONDS_BETWEEN_SAVES:
            self.store()

    def set_minutes(self, minutes: float) -> None:
        """0 switches the timer off."""
        if not self.state.handed_in:
            self.state.minutes = minutes or None
            self.store()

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
        """A student who saw the answers could sit the paper again, or tell a neighbour."""
        return self.state.candidate is None or self.paper.review

    def progress(self, *attempts: Attempt) -> str:
        """Of the given questions, or of them all."""
        typed = [
            (attempt.texts.get(blank, ""), attempt.task.blanks[blank], attempt.texts)
            for attempt in attempts or self.attempts
            for blank in attempt.asked
        ]
        text = f"{sum(bool(text) for text, *_ in typed)} of {len(typed)} answered"
        unreadable = sum(bool(why_unreadable(*answer)) for answer in typed)
        return f"{text}, {unreadable} unreadable" if unreadable else text

    @property
    def terms(self) -> str:
        """The size of the paper, in a line."""
        parts = [counted(len(self.attempts), "question"), counted(self.paper.points, "point")]
        minutes = self.state.minutes
        return ", ".join([*parts, counted(minutes, "minute") if minutes else "no time limit"])

    @property
    def whose(self) -> str:
        """For whoever resumes an instructor's paper, since students may share a computer."""
        who = self.state.candidate
        return (
            f"These are {who.name}'s answers. If that is not you, quit and add --name."
            if who
            else ""
        )

    def hand_in(self) -> None:
        """Safe to repeat, which finishes what a crash cut short and replaces a lost file."""
        self.store()
        now = datetime.fromtimestamp(self.learner.clock(), UTC).isoformat(timespec="microseconds")
        self.state.handed_in = self.state.handed_in or now
        self.store()
        if self.state.candidate:
            self.hand_in_path = self._write_hand_in(self.state.candidate)
        for attempt in self.attempts:
            attempt.finish()

    @cached_property
    def result(self) -> Result:
        return grade(self.paper, [attempt.texts for attempt in self.attempts])

    def _write_hand_in(self, candidate: Candidate) -> Path:
        paper, state = self.paper, self.state
        answers = tuple({b: each.texts.get(b, "") for b in each.asked} for each in self.attempts)
        content = hand_in_bytes(
            HandIn(
                paper.id, candidate.name, answers, candidate.student_id, paper.title,
                state.handed_in, None if state.minutes == paper.minutes else state.minutes or 0,
            )
        )  # fmt: skip
        stem = file_stem(candidate.name, candidate.student_id, paper.quiz_id)
        try:
            return save_as_new(Path(candidate.folder) / f"{stem}{HAND_IN_SUFFIX}", content)
        except (InputError, OSError) as error:
            raise InputError(
                f"The hand-in file could not be written. {error} Your answers are kept: run the "
                "same command with --out and another folder."
            ) from error


def clock_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))
