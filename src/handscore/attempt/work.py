"""What an attempt's events add up to, and which of its answers are graded."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from handscore.attempt.events import HELD_BACK, Action, Event, Evidence
from handscore.attempt.policies import Policy
from handscore.question.credit import with_credit
from handscore.question.key import Key
from handscore.question.marking import Mark, Verdict, mark, mark_one
from handscore.question.task import Task

EMPTY = Mark(Verdict.EMPTY, feedback="No answer was given.")
_FREE_RETRIES = (Verdict.IMPRECISE, Verdict.UNREADABLE, Verdict.EMPTY)
_FORGIVABLE = (Verdict.CARRIED, Verdict.IMPRECISE)
# A hint that was stored without its number went round three hints and the worked step.
_UNNUMBERED = ("1", "2", "3", Action.WORKED)


class Answer(NamedTuple):
    text: str
    mark: Mark


@dataclass(eq=False, slots=True)
class Check:
    """An answer that was given a verdict."""

    event: Event
    beside: Mapping[str, str]
    """What the other boxes held at the time."""
    marked: Mark | None = None

    def mark(self, key: Key | None) -> Mark:
        """The verdict that was shown. The key adds what is not stored, such as what to light."""
        event = self.event
        if self.marked:
            return self.marked
        event = self.event
        shown = Mark(Verdict(event.verdict), event.mistakes, event.feedback)
        if key is None:
            return shown
        texts = {**self.beside, event.blank: event.text}
        again = mark_one(key, texts, event.blank)
        if again.unsure and again.feedback != shown.feedback:
            # The learner's record decided it then.
            again = mark_one(key, texts, event.blank, habits=event.mistakes[:1])
        alike = (again.verdict, again.mistakes[:1]) == (shown.verdict, shown.mistakes[:1])
        self.marked = (
            replace(again, mistakes=shown.mistakes) if alike else replace(shown, value=again.value)
        )
        return self.marked


class Work:
    """Taking an event needs no key, so an attempt is on screen before scikit-learn has loaded."""

    def __init__(
        self, policy: Policy, events: Iterable[Event], given: Mapping[str, str] | None = None
    ) -> None:
        self._policy = policy
        self._given = given or {}
        self.texts = dict(self._given)
        """What stands in each box, checked or not."""
        self.checks: dict[str, Check] = {}
        """The latest of each blank."""
        self.helped: dict[str, Event] = {}
        """Each blank's latest hint."""
        self.shown: list[str] = []
        """The blanks whose worked steps have been seen."""
        self.first_tries: dict[str, Evidence] = {}
        self.mistakes_made: list[str] = []
        self.ticked: frozenset[int] = frozenset()
        self.finished = False
        self.last_checked = ""
        self.events: list[Event] = []
        self._counted: dict[str, Check] = {}
        self._before_shown: dict[str, dict[str, str]] = {}
        for event in events:
            self.take(event)

    def is_done(self, blank: str) -> bool:
        check = self.checks.get(blank)
        return blank in self._given or bool(check and check.event.verdict == Verdict.CORRECT)

    def is_checked(self, blank: str) -> bool:
        """Whether the text that stands in the box has its verdict."""
        return blank in self.checks and self.checks[blank].event.text == self.texts[blank]

    def beside(self) -> dict[str, str]:
        """What an answer may follow from.

        Where marks count, not from an unchecked box: "carried" would be a free verdict on it.
        """
        if self._policy.counts and self._policy.instant:
            return {blank: check.event.text for blank, check in self.checks.items()}
        return dict(self.texts)

    def take(self, event: Event, marked: Mark | None = None) -> None:
        """An answer that has just been `marked` need not be marked again."""
        self.events.append(event)
        match event.action:
            case Action.FINISH:
                self.finished = True
            case Action.TICK:
                self.ticked = frozenset(map(int, event.text.split()))
            case Action.HINT:
                self._take_hint(event)
            case Action.ANSWER:
                self._take_answer(Check(event, self.beside(), marked))
            case Action.DRAFT if not self.is_done(event.blank):
                self.texts[event.blank] = event.text

    def _take_hint(self, event: Event) -> None:
        blank = event.blank
        if not event.text:
            taken = sum((e.action, e.blank) == (Action.HINT, blank) for e in self.events) - 1
            event = Event(Action.HINT, blank, _UNNUMBERED[taken % 4], evidence=event.evidence)
        self.helped[blank] = event
        if event.text != HELD_BACK:
            self.first_tries.setdefault(blank, event.evidence)
        if event.text == Action.WORKED and blank not in self.shown:
            self.shown.append(blank)
            self._before_shown[blank] = dict(self.texts)

    def _take_answer(self, check: Check) -> None:
        event, blank = check.event, check.event.blank
        replaces = event.verdict != Verdict.UNREADABLE or blank not in self._counted
        if replaces and blank not in self.shown and not self._is_settled(blank):
            self._counted[blank] = check
        self.texts[blank], self.checks[blank], self.last_checked = event.text, check, blank
        self.mistakes_made += event.mistakes[:1]
        if event.verdict not in _FREE_RETRIES:
            self.first_tries.setdefault(blank, event.evidence)
        # What a hint waited for may have come.
        self.helped = {b: hint for b, hint in self.helped.items() if hint.text != HELD_BACK}

    def _is_settled(self, blank: str) -> bool:
        return blank in self._counted and self._counted[blank].event.verdict not in _FREE_RETRIES

    def unforgiven(self, task: Task, key: Key) -> dict[str, Mark]:
        """Verdicts on show that would earn marks, but for too many slips among those checked."""
        standing = [b for b in self._counted if self._counted[b] is self.checks[b]]
        if not any(self.checks[blank].event.verdict in _FORGIVABLE for blank in standing):
            return {}
        checked = {blank: check.mark(key) for blank, check in self._counted.items()}
        marks = with_credit(key, {blank: checked.get(blank, EMPTY) for blank in task.blanks})
        return {b: marks[b] for b in standing if self.is_checked(b) and not marks[b].forgiven}

    def graded(self, task: Task, key: Key) -> dict[str, Answer]:
        """The answer that counts in every blank. Each score, review and summary comes from this.

        It is the first that was checked, with the verdict that it got. One that was only imprecise
        or unreadable gives way to the next, or to unchecked text that earns as much. Nothing that
        comes after a blank's worked step counts.
        """
        boxes = {blank: self.texts.get(blank, "") for blank in task.blanks}
        together, answers = cache(lambda: mark(key, boxes)), {}
        for blank in boxes:
            check, then = self._counted.get(blank), self._before_shown.get(blank, boxes)
            answer = Answer(check.event.text, check.mark(key)) if check else Answer("", EMPTY)
            text = then.get(blank, "")
            if text not in ("", answer.text) and not self._is_settled(blank):
                at_once = then is boxes and not self.checks
                found = together()[blank] if at_once else mark_one(key, then, blank)
                if found.credit >= answer.mark.credit:
                    answer = Answer(text, found)
            answers[blank] = answer
        marks = with_credit(key, {blank: answer.mark for blank, answer in answers.items()})
        return {blank: Answer(answers[blank].text, marks[blank]) for blank in boxes}
