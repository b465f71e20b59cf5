"""One learner's way through one exercise. It owns the rules behind every front end."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from handscore.attempt.events import HELD_BACK, SOLVED, Action, Event, Evidence, Support
from handscore.attempt.feedback import (
    graded_outcome,
    held_back,
    practice_outcome,
    with_offer_of_a_hint,
    worked_step,
)
from handscore.attempt.policies import PRACTICE, Policy
from handscore.attempt.sheet import Help, Sheet
from handscore.attempt.work import EMPTY, Answer, Work
from handscore.kinds.shared.exercise import Exercise
from handscore.question.errors import InputError
from handscore.question.hints import Hint
from handscore.question.key import Key
from handscore.question.marking import Mark, Verdict, mark_one
from handscore.question.task import Task

if TYPE_CHECKING:
    from handscore.attempt.papers import Question

Recorder = Callable[[Sequence[Event]], None]


class NotAllowed(InputError):
    """The policy has no such action, or the attempt is over."""


class Attempt:
    """Each event goes to `record` before its sheet is returned, so nothing shown is unsaved.

    A question lends its task and key to all who have it. A bare task has no key, and is not marked.
    `habits` gives the learner's past mistakes, commonest first, for where several fit an answer.
    """

    def __init__(
        self,
        source: Exercise | Question | Task,
        policy: Policy = PRACTICE,
        support: Support | None = None,
        history: Iterable[Event] = (),
        record: Recorder | None = None,
        habits: Callable[[], Sequence[str]] = tuple,
    ) -> None:
        self.policy = policy
        self.support = support or Support()
        self.work = Work(policy, history, self.support.given)
        self._source, self._record, self._habits = source, record, habits
        self._reviews = not isinstance(source, Task)
        self._key: Key | None = None
        self._just_marked: dict[Event, Mark] = {}
        self._graded: dict[str, Answer] | None = None

    @property
    def exercise(self) -> Exercise:
        source = self._source
        if isinstance(source, Task):
            raise NotAllowed("This paper holds no answers.")
        return source if isinstance(source, Exercise) else source.exercise

    @cached_property
    def task(self) -> Task:
        source = self._source
        if isinstance(source, Task):
            return source
        return source.task() if isinstance(source, Exercise) else source.task

    @property
    def key(self) -> Key:
        if self._key is None:
            self._key = self._new_key()
        return self._key

    def _new_key(self) -> Key:
        source = self._source
        return self.exercise.key() if isinstance(source, Exercise | Task) else source.key

    def prepare(self) -> None:
        """Work out the key, which may load scikit-learn. Safe to call from another thread.

        Until then a replayed sheet has its texts and verdicts, but no hints or worked steps.
        """
        key = self._new_key() if self._key is None else self._key
        for blank in self.task.blanks:
            key[blank]
        self._key = key

    @cached_property
    def asked(self) -> tuple[str, ...]:
        return tuple(blank for blank in self.task.blanks if blank not in self.support.given)

    @property
    def graded(self) -> Mapping[str, Answer]:
        if self._graded is None:
            self._graded = self.work.graded(self.task, self.key)
        return self._graded

    @property
    def answered(self) -> int:
        """How many blanks hold something, or are past answering."""
        texts = self.work.texts
        return sum(self.work.finished or bool(texts.get(blank)) for blank in self.asked)

    def apply(self, action: Action, blank: str = "", text: str = "") -> Sheet:
        """The text of a tick is from `ticks_text`. An action that changes nothing is not stored."""
        if self.work.finished and action is not Action.FINISH:
            raise NotAllowed("The question is finished, so that does not count.")
        if events := self._events_of(action, blank, text):
            if self._record:
                self._record(events)
            self._graded = None
            for event in events:
                self.work.take(event, self._just_marked.pop(event, None))
        return self.sheet

    def _events_of(self, action: Action, blank: str, text: str) -> list[Event]:
        work, policy = self.work, self.policy
        match action:
            case Action.FINISH if not policy.finishes:
                raise NotAllowed("Your instructor closes the question.")
            case Action.FINISH:
                return [] if work.finished else self._finishing()
            case Action.TICK:
                same = work.ticked == frozenset(map(int, text.split()))
                return [] if same else [Event(action, text=text)]
            case Action.HINT | Action.WORKED if not policy.hints:
                raise NotAllowed("There are no hints here.")
            case Action.HINT | Action.WORKED:
                return [self._helping(blank, action)]
            case _ if work.is_done(blank):
                return []
            case Action.ANSWER if policy.instant and text.strip():
                return self._checking(blank, text)
        return [] if text == work.texts.get(blank, "") else [Event(Action.DRAFT, blank, text)]

    def _checking(self, blank: str, text: str) -> list[Event]:
        event = self._answer(blank, {**self.work.beside(), blank: text})
        others = (self.work.is_done(each) for each in self.asked if each != blank)
        solves = event.verdict == Verdict.CORRECT and all(others)
        return [event, Event(Action.FINISH, text=SOLVED)] if solves else [event]

    def _finishing(self) -> list[Event]:
        """Whatever is typed and unchecked gets its verdict."""
        if not self._reviews:
            return [Event(Action.FINISH)]
        work, beside, events = self.work, self.work.beside(), []
        for blank in self.asked:
            if work.texts.get(blank, "").strip() and not work.is_checked(blank):
                beside[blank] = work.texts[blank]
                events.append(self._answer(blank, beside))
        right = {event.blank for event in events if event.verdict == Verdict.CORRECT}
        solved = all(blank in right or work.is_done(blank) for blank in self.asked)
        return [*events, Event(Action.FINISH, text=SOLVED if solved else "")]

    def _answer(self, blank: str, texts: Mapping[str, str]) -> Event:
        if joint := self.key.steps[blank].joint:
            # Two boxes that were found wrong would each stand in the way of mending the other.
            rejected = {each for each in joint.blanks if each != blank and self._is_rejected(each)}
            texts = {each: text for each, text in texts.items() if each not in rejected}
        found, evidence = mark_one(self.key, texts, blank, self._habits()), Evidence.NONE
        if self._is_first_try(blank) and found.verdict is Verdict.CORRECT:
            evidence = Evidence.AIDED if self.support.example else Evidence.UNAIDED
        elif self._is_first_try(blank) and found.verdict is Verdict.WRONG:
            evidence = Evidence.MISSED
        event = Event(
            Action.ANSWER, blank, texts[blank], found.verdict, found.mistakes, found.feedback,
            self.key[blank].skill, evidence,
        )  # fmt: skip
        self._just_marked[event] = found
        return event

    def _is_rejected(self, blank: str) -> bool:
        return self.work.is_checked(blank) and not self.work.is_done(blank)

    def _is_first_try(self, blank: str) -> bool:
        tried = blank in self.work.first_tries or self.work.is_done(blank)
        return self.task.blanks[blank].scored and not tried

    def _helping(self, blank: str, action: Action) -> Event:
        """Hints go round. Only in practice does the worked step follow the last unasked."""
        expected, last = self.key[blank], self.work.helped.get(blank)
        rungs = [*map(str, range(1, len(expected.hints) + 1)), Action.WORKED]
        at = rungs.index(last.text) + 1 if last and last.text in rungs else 0
        if action is Action.WORKED:
            at = len(rungs) - 1
        elif at >= len(rungs) - self.policy.counts:
            at = 0
        if self.policy.counts and (spoilt := self._spoilt_by(expected.ladder[at], blank)):
            labels = [self.task.blanks[each].label for each in spoilt]
            return Event(Action.HINT, blank, HELD_BACK, feedback=held_back(labels, action))
        evidence = Evidence.HINTED if self._is_first_try(blank) else Evidence.NONE
        return Event(Action.HINT, blank, str(rungs[at]), skill=expected.skill, evidence=evidence)

    def _spoilt_by(self, hint: Hint, own: str) -> list[str]:
        """The other blanks that are still open, and whose answers the hint shows."""
        shown = (each for each in self.asked if each in hint.shows and each != own)
        return [each for each in shown if not (self.work.is_done(each) or each in self.work.shown)]

    @property
    def sheet(self) -> Sheet:
        return self.sheet_in_class(closed=False)

    def sheet_in_class(self, closed: bool, revealed: Collection[str] = ()) -> Sheet:
        """The instructor may have closed it, and `revealed` blanks: those show what was graded."""
        work, task, key = self.work, self.task, self._key
        reviewed = work.finished and self._reviews
        texts = dict(work.texts)
        marks = {b: work.checks[b].mark(key) for b in work.checks if work.is_checked(b)}
        takes_answers = not (closed or work.finished)
        if key is not None and self.policy.counts and self.policy.instant:
            marks |= work.unforgiven(task, key)
        if takes_answers and self.policy.hints:
            marks = {blank: with_offer_of_a_hint(each) for blank, each in marks.items()}
        if reviewed:
            marks = {blank: marks.get(blank, EMPTY) for blank in self.asked}
            revealed = revealed or (
                self.asked if key is not None and not self.policy.instant else ()
            )
        for blank in revealed:
            texts[blank], marks[blank] = self.graded[blank]
        done = frozenset(filter(work.is_done, task.blanks))
        told, known = self.asked if reviewed and key is not None else revealed, {*done, *revealed}
        return Sheet(
            task=task,
            asked=self.asked,
            texts=texts,
            marks=marks,
            done=done,
            hints={} if key is None else dict(self._helps(key)),
            worked={b: worked_step(task.blanks[b], self.key[b], b in revealed) for b in told},
            views=tuple(v for v in task.views if reviewed or known.issuperset(v.opens_after)),
            ticked=work.ticked,
            mistakes_made=tuple(work.mistakes_made),
            takes_answers=takes_answers,
            finished=work.finished,
            may_help=self.policy.hints or reviewed,
            next_blank=self._next_blank(marks) if takes_answers else None,
            outcome=self._outcome(marks, len(revealed) == len(self.asked), reviewed),
            sequel=self.exercise.sequel(work.texts) if reviewed else None,
        )

    def _helps(self, key: Key) -> Iterator[tuple[str, Help]]:
        for blank, event in self.work.helped.items():
            expected, count = key[blank], len(key[blank].hints)
            if event.text == HELD_BACK:
                yield blank, Help("Not yet.", Hint(event.feedback), 0)
            elif event.text == Action.WORKED:
                yield blank, Help("Worked step.", expected.ladder[-1], None)
            else:
                at = min(int(event.text), count)
                yield blank, Help(f"Hint {at} of {count}.", expected.ladder[at - 1], count - at)

    def _next_blank(self, marks: Mapping[str, Mark]) -> str | None:
        work, asked = self.work, self.asked
        if not self.policy.instant:
            return next((blank for blank in asked if not work.texts.get(blank)), None)
        last = work.last_checked
        if last in marks and marks[last].slip in asked and not work.is_done(marks[last].slip):
            return marks[last].slip
        start = asked.index(last) if last in asked else 0
        return next((b for b in asked[start:] + asked[:start] if not work.is_done(b)), None)

    def _outcome(self, marks: Mapping[str, Mark], is_graded: bool, is_reviewed: bool) -> str:
        scored = [blank for blank in self.asked if self.task.blanks[blank].scored]
        if not (is_graded or is_reviewed):
            return ""
        if not scored:
            return "Your calls are recorded."
        if is_graded:
            return graded_outcome([marks[blank] for blank in scored])
        clean = (Evidence.UNAIDED, Evidence.AIDED)
        first = sum(self.work.first_tries.get(blank) in clean for blank in scored)
        return practice_outcome(len(scored), sum(map(self.work.is_done, scored)), first)
