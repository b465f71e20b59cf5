"""One learner's way through one exercise, the same behind every front end."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from handscore.attempt.events import SOLVED, Action, Event, Evidence, Support
from handscore.kinds.shared.exercise import Exercise
from handscore.question.key import Hint, Key
from handscore.question.marking import Mark, Verdict, mark, mark_one
from handscore.question.task import Task, View

_FREE_RETRIES = (Verdict.IMPRECISE, Verdict.UNREADABLE, Verdict.EMPTY)


@dataclass(frozen=True)
class Policy:
    hints: bool
    instant: bool
    """Each answer is marked as it is given, not when the attempt is handed in."""


PRACTICE = Policy(hints=True, instant=True)
QUIZ = Policy(hints=False, instant=False)
Recorder = Callable[[Sequence[Event]], None]


class Attempt:
    """Each event goes to `record` before its result is returned, so nothing shown is unsaved."""

    def __init__(
        self,
        exercise: Exercise,
        policy: Policy = PRACTICE,
        support: Support | None = None,
        history: Iterable[Event] = (),
        record: Recorder | None = None,
    ) -> None:
        self.exercise = exercise
        self.policy = policy
        self.support = support or Support()
        self.texts: dict[str, str] = dict(self.support.given)
        """What stands in each blank, marked or not."""
        self.marks: dict[str, Mark] = {}
        """The marks of the texts as they now stand."""
        self.hints_taken: dict[str, int] = {}
        self.first_tries: dict[str, Evidence] = {}
        self.mistakes_made: list[str] = []
        self.ticked: frozenset[int] = frozenset()
        """The samples that the learner has counted off."""
        self.finished = False
        self._record = record
        for event in history:
            self._apply(event)

    @cached_property
    def task(self) -> Task:
        return self.exercise.task()

    @cached_property
    def key(self) -> Key:
        return self.exercise.key()

    def prepare(self) -> None:
        """Work out the key, which may load scikit-learn. Safe to call from another thread."""
        for blank in self.task.blanks:
            self.key[blank]

    @cached_property
    def asked(self) -> list[str]:
        """The blanks that are the learner's to fill."""
        return [blank for blank in self.task.blanks if blank not in self.support.given]

    def is_done(self, blank: str) -> bool:
        found = self.marks.get(blank)
        return blank in self.support.given or bool(found and found.verdict is Verdict.CORRECT)

    @property
    def solved(self) -> bool:
        return all(map(self.is_done, self.asked))

    @property
    def may_help(self) -> bool:
        """Whether formulas and tallies may be shown: in a quiz, not until it is handed in."""
        return self.policy.hints or self.finished

    def is_open(self, view: View) -> bool:
        return self.finished or all(map(self.is_done, view.opens_after))

    def next_open(self, after: str = "") -> str | None:
        """The next blank that is not right yet, going round."""
        start = self.asked.index(after) + 1 if after in self.asked else 0
        ahead = self.asked[start:] + self.asked[:start]
        return next((blank for blank in ahead if not self.is_done(blank)), None)

    def draft(self, blank: str, text: str) -> None:
        """Keep what is typed, without marking it."""
        if text != self.texts.get(blank, ""):
            self._happen(Event(Action.DRAFT, blank, text))

    def tick(self, samples: frozenset[int]) -> None:
        if samples != self.ticked and not self.finished:
            self._happen(Event(Action.TICK, text=" ".join(map(str, sorted(samples)))))

    def submit(self, blank: str, text: str) -> Mark:
        """Mark an answer now."""
        result = mark_one(self.key, {**self.texts, blank: text}, blank)
        if result.verdict is not Verdict.EMPTY:
            self._happen(self._answer_event(blank, text, result))
            self.marks[blank] = result
        return result

    def hint(self, blank: str) -> tuple[int, Hint]:
        """The next hint and its number. After the worked step they start again."""
        ladder = self.key[blank].ladder
        step = self.hints_taken.get(blank, 0) % len(ladder)
        first = blank not in self.first_tries and not self.is_done(blank)
        evidence = Evidence.HINTED if first and self.task.blanks[blank].scored else Evidence.NONE
        self._happen(Event(Action.HINT, blank, skill=self.key[blank].skill, evidence=evidence))
        return step + 1, ladder[step]

    def finish(self) -> None:
        """Mark whatever is typed and unmarked, and close the attempt."""
        if self.finished:
            return
        results = mark(self.key, {blank: self.texts.get(blank, "") for blank in self.task.blanks})
        fresh = {blank: results[blank] for blank in self.asked if blank not in self.marks}
        events = [
            self._answer_event(blank, self.texts[blank], result)
            for blank, result in fresh.items()
            if result.verdict is not Verdict.EMPTY
        ]
        solved = all(each.verdict is Verdict.CORRECT for each in (self.marks | fresh).values())
        self._happen(*events, Event(Action.FINISH, text=SOLVED if solved else ""))
        self.marks |= fresh

    @property
    def outcome(self) -> str:
        """How it went, in a line."""
        scored = [blank for blank in self.asked if self.task.blanks[blank].scored]
        if not scored:
            return "Your calls are recorded."
        right = sum(map(self.is_done, scored))
        clean = (Evidence.UNAIDED, Evidence.AIDED)
        first = sum(self.first_tries.get(blank) in clean for blank in scored)
        if first == len(scored):
            return f"All {first} right first time." if first > 1 else "Right first time."
        unaided = f", {first} of them first time without a hint" if first < right else ""
        return f"{right} of {len(scored)} right{unaided}."

    def _answer_event(self, blank: str, text: str, result: Mark) -> Event:
        evidence = Evidence.NONE
        if blank not in self.first_tries and self.task.blanks[blank].scored:
            if result.verdict is Verdict.CORRECT:
                evidence = Evidence.AIDED if self.support.example else Evidence.UNAIDED
            elif result.verdict is Verdict.WRONG:
                evidence = Evidence.MISSED
        skill = self.key[blank].skill
        return Event(
            Action.ANSWER, blank, text, result.verdict, result.mistakes, result.feedback, skill,
            evidence,
        )  # fmt: skip

    def _happen(self, *events: Event) -> None:
        if self._record:
            self._record(events)
        for event in events:
            self._apply(event)

    def _apply(self, event: Event) -> None:
        blank = event.blank
        if event.action is Action.FINISH:
            self.finished = True
        elif event.action is Action.HINT:
            self.hints_taken[blank] = self.hints_taken.get(blank, 0) + 1
            self.first_tries.setdefault(blank, event.evidence)
        elif event.action is Action.TICK:
            self.ticked = frozenset(map(int, event.text.split()))
        elif event.action is Action.DRAFT:
            self.texts[blank] = event.text
            self.marks.pop(blank, None)
        else:
            verdict = Verdict(event.verdict)
            self.texts[blank] = event.text
            self.marks[blank] = Mark(verdict, event.mistakes, event.feedback)
            self.mistakes_made += event.mistakes[:1]
            if verdict not in _FREE_RETRIES:
                self.first_tries.setdefault(blank, event.evidence)
