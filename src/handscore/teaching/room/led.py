"""A class that the instructor leads: one question for all, answered, discussed and revealed."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import Action
from handscore.attempt.papers import Paper, Question
from handscore.attempt.policies import LED
from handscore.attempt.sheet import Sheet
from handscore.attempt.work import Answer
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.catalogue.quizzes import MOST_QUESTIONS, Item, Quiz
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.question.marking import Verdict
from handscore.question.task import View
from handscore.teaching.room import entries
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.room import Room, prepared
from handscore.teaching.room.seats import Seat
from handscore.teaching.room.spread import Bar, spread_of

# A stored paper with a question worth more could not be read again.
_MOST_POINTS = 1000
_MOST_DRAWS = 40
_BEFORE_THE_REVEAL = (Stage.ANSWERING, Stage.DISCUSSING, Stage.AGAIN, Stage.COMPARING)
_NOT_GRADED = "This question does not count: it was still open at the end, or nobody answered."


@dataclass(eq=False)
class Round:
    item: int
    fresh: bool
    question: Question
    """Its number names the round's sheet."""
    stage: Stage = Stage.ANSWERING
    steps: int = 0
    answered: bool = False
    first: dict[Seat, Attempt] | None = None
    """Each attempt as it stood when the question was opened for a second answer."""

    @property
    def sheet_id(self) -> str:
        return str(self.question.number)

    @property
    def blanks(self) -> list[str]:
        return list(self.question.task.blanks)

    @property
    def revealed(self) -> list[str]:
        return self.blanks[: self.steps]

    @property
    def is_solved(self) -> bool:
        return self.steps >= len(self.question.task.blanks)

    @property
    def is_compared(self) -> bool:
        return self.first is not None and self.stage in (Stage.COMPARING, Stage.REVEALING)

    @property
    def can_go_back(self) -> bool:
        """What has been revealed cannot be unseen."""
        return self.stage in _BEFORE_THE_REVEAL[1:]

    def opens(self, view: View) -> bool:
        return set(view.opens_after) <= set(self.revealed)


class LedRoom(Room):
    mode = "led"
    policy = LED

    def __init__(self, quiz: Quiz, journal: Journal) -> None:
        self.rounds: list[Round] = []
        super().__init__(quiz, journal)

    @property
    def stage(self) -> Stage:
        if self.ended:
            return Stage.ENDED
        return self.rounds[-1].stage if self.rounds else Stage.WAITING

    @property
    def next_item(self) -> int | None:
        """The quiz's first question that has not been asked."""
        item = self.rounds[-1].item + 1 if self.rounds else 0
        return item if item < len(self.quiz.items) else None

    def maker(self, item: int, fresh: bool) -> Callable[[], Exercise]:
        """The slow half of asking, which another thread may do.

        After a set exercise, a fresh one is a drill on the skill that went worst.
        """
        sources = [self.quiz.items[item]]
        if fresh and not sources[0].varies:
            latest = self.rounds[-1].question
            skill = latest.key[self.hardest_blank(self.rounds[-1])].skill
            drill = DrillSpec(Random(self.secret).randrange(10**9), skill=skill)
            # A set exercise may have more classes than any drill on its skill.
            sources = [Item(replace(drill, classes=len(latest.task.classes) or None)), Item(drill)]
        earlier = [each.question.exercise for each in self.rounds if each.item == item]
        return partial(_unlike, earlier, sources)

    def ask(self, item: int, fresh: bool, exercise: Exercise) -> None:
        if len(self.rounds) >= MOST_QUESTIONS:
            raise InputError(f"A class has at most {MOST_QUESTIONS} questions. End this one.")
        self._happen(entries.Asked(item, fresh, fields_of(exercise)))

    def advance(self) -> None:
        """Close the question, open it again, close it again, then reveal a step at a time."""
        latest = self.rounds[-1]
        if latest.stage in _BEFORE_THE_REVEAL[:-1]:
            self._happen(entries.Staged(_BEFORE_THE_REVEAL[self._stages_passed + 1]))
        else:
            self.reveal(latest.steps + 1)

    def go_back(self) -> None:
        """Undo `advance`. Every answer stays as it is."""
        if self.rounds[-1].can_go_back:
            self._happen(entries.Staged(_BEFORE_THE_REVEAL[self._stages_passed - 1]))

    @property
    def _stages_passed(self) -> int:
        return _BEFORE_THE_REVEAL.index(self.rounds[-1].stage)

    def reveal(self, steps: int) -> None:
        self._happen(entries.Staged(Stage.REVEALING, min(steps, len(self.rounds[-1].blanks))))

    def questions(self, seat: Seat) -> dict[str, Question]:
        return {each.sheet_id: each.question for each in self.rounds[0 if self.ended else -1 :]}

    def _round(self, sheet_id: str) -> Round | None:
        return next((each for each in self.rounds if each.sheet_id == sheet_id), None)

    def _question(self, seat: Seat, sheet_id: str) -> Question | None:
        round_ = self._round(sheet_id)
        return round_.question if round_ else None

    def _is_current(self, sheet_id: str) -> bool:
        return sheet_id == self.rounds[-1].sheet_id

    def _revealed(self, sheet_id: str, attempt: Attempt) -> Collection[str]:
        round_ = self._round(sheet_id)
        return round_.revealed if round_ and not self.ended else attempt.asked

    def sheet(self, seat: Seat, sheet_id: str) -> Sheet:
        sheet = super().sheet(seat, sheet_id)
        if self.ended and self._round(sheet_id) not in self.graded_rounds:
            return replace(sheet, marks={}, outcome=_NOT_GRADED)
        return sheet

    def progress(self, seat: Seat) -> tuple[int, int]:
        if not self.rounds:
            return 0, 0
        attempt = self.attempt(seat, self.rounds[-1].sheet_id)
        return attempt.answered, len(attempt.asked)

    @property
    def may_show_mistakes(self) -> bool:
        return self.stage is not Stage.ANSWERING or self.rounds[-1] not in self.graded_rounds

    @property
    def graded_rounds(self) -> list[Round]:
        """Those that anyone answered. One that was never closed counts only if it is alone."""
        answered = [each for each in self.rounds if each.answered]
        return [each for each in answered if each.stage is not Stage.ANSWERING] or answered

    def graded_paper(self, seat: Seat) -> Paper | None:
        rounds = tuple(self.graded_rounds)
        return _paper(self.quiz.id, self.quiz.title, rounds) if rounds else None

    def _first_answers(self, round_: Round) -> list[Mapping[str, Answer]]:
        if round_.first is None:
            return self._last_answers(round_)
        return [attempt.graded for seat, attempt in round_.first.items() if not seat.removed]

    def _last_answers(self, round_: Round) -> list[Mapping[str, Answer]]:
        return [self.attempt(seat, round_.sheet_id).graded for seat in self.seats]

    def spread(self, round_: Round, blank: str) -> list[Bar]:
        after = self._last_answers(round_) if round_.is_compared else []
        before, revealed = self._first_answers(round_), blank in round_.revealed
        return spread_of(round_.question, blank, before, after, revealed)

    def hardest_blank(self, round_: Round) -> str:
        """The one that most students got wrong at first."""
        answers = self._first_answers(round_)
        return max(
            round_.question.scored or round_.blanks,
            key=lambda blank: sum(each[blank].mark.verdict is Verdict.WRONG for each in answers),
        )

    def changed_minds(self) -> int:
        """How many students have changed an answer since the question was opened again."""
        latest, changed = self.rounds[-1], 0
        for seat in self.seats:
            first = (latest.first or {}).get(seat)
            now = self.attempt(seat, latest.sheet_id).work.texts
            changed += _filled(now) != _filled(first.work.texts if first else {})
        return changed

    def _weighed(self, item: int, exercise: Exercise) -> Question:
        """A similar question's blanks are each worth what those of the quiz's own were."""
        question = Question(exercise, self.quiz.items[item].points, number=len(self.rounds) + 1)
        first = next((each.question for each in self.rounds if each.item == item), None)
        if not (first and first.scored and question.scored):
            return question
        points = first.points * len(question.scored) / len(first.scored)
        return replace(question, points=min(points, _MOST_POINTS))

    def _apply(self, entry: Entry) -> None:
        super()._apply(entry)
        if isinstance(entry, entries.Asked):
            question = self._weighed(entry.item, exercise_from_fields(entry.exercise))
            self.rounds.append(Round(entry.item, entry.fresh, question))
        elif isinstance(entry, entries.Staged):
            latest = self.rounds[-1]
            latest.stage, latest.steps = entry.stage, entry.steps
            if entry.stage is Stage.ANSWERING:
                latest.first = None
            elif entry.stage is Stage.AGAIN and latest.first is None:
                latest.first = {
                    seat: Attempt(latest.question, LED, history=seat.events[latest.sheet_id])
                    for seat in self.seats
                }
        elif isinstance(entry, entries.Worked):
            self.rounds[-1].answered |= any(e.action is Action.DRAFT for e in entry.events)


def _filled(texts: Mapping[str, str]) -> dict[str, str]:
    return {blank: text for blank, text in texts.items() if text}


def _unlike(earlier: list[Exercise], sources: list[Item]) -> Exercise:
    """From the first source that can be made: a variant with new answers, or else the oldest."""
    for source in sources[:-1]:
        with suppress(InputError):
            return _unlike(earlier, [source])
    last_asked = {tuple(each.answers()): number for number, each in enumerate(earlier, 1)}
    drawn = {}
    for variant in range(len(earlier) + 1, len(earlier) + 1 + _MOST_DRAWS):
        exercise = sources[-1].exercise(variant)
        drawn[last_asked.get(tuple(exercise.answers()), 0)] = exercise
        if 0 in drawn:
            break
    return prepared(Question(drawn[min(drawn)], 0)).exercise


@lru_cache(maxsize=1)
def _paper(quiz_id: str, title: str, rounds: tuple[Round, ...]) -> Paper:
    return Paper(quiz_id, title, 1, tuple(each.question for each in rounds))
