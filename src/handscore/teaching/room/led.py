"""A class that the instructor leads: one question for all, answered, discussed and revealed."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

from handscore.attempt.attempt import QUIZ
from handscore.attempt.papers import Paper, Question
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.catalogue.quizzes import MOST_QUESTIONS, Quiz
from handscore.kinds import generate
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import DrillSpec
from handscore.question.errors import InputError
from handscore.question.marking import Mark, Verdict, mark
from handscore.question.task import View
from handscore.teaching.room import entries
from handscore.teaching.room.entries import Entry, Stage
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.members import Member, Sheet
from handscore.teaching.room.room import Room, no_such_sheet, prepared
from handscore.teaching.room.tally import Bar, Tally, spread_of

# A stored paper with a question worth more could not be read again.
_MOST_POINTS = 1000
_AFTER = {
    Stage.ANSWERING: Stage.DISCUSSING,
    Stage.DISCUSSING: Stage.AGAIN,
    Stage.AGAIN: Stage.COMPARING,
}


@dataclass(eq=False)
class Round:
    number: int
    """From 1. It also names the round's sheet."""
    item: int
    fresh: bool
    question: Question
    stage: Stage = Stage.ANSWERING
    steps: int = 0
    twice: bool = False
    """Whether it has been opened for a second answer."""
    answered: bool = False
    _marked: dict[frozenset[tuple[str, str]], dict[str, Mark]] = field(default_factory=dict)

    @property
    def blanks(self) -> list[str]:
        return list(self.question.task.blanks)

    @property
    def revealed(self) -> list[str]:
        return self.blanks[: self.steps]

    @property
    def is_solved(self) -> bool:
        return self.steps >= len(self.question.task.blanks)

    def opens(self, view: View) -> bool:
        return set(view.opens_after) <= set(self.revealed)

    def marks(self, texts: Mapping[str, str]) -> dict[str, Mark]:
        """Marked together, as a later answer can change what an earlier one follows from."""
        alike = frozenset(texts.items())
        if alike not in self._marked:
            self._marked[alike] = mark(self.question.key, texts)
        return self._marked[alike]


class LedRoom(Room):
    mode = "led"
    policy = QUIZ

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
        asked = self.quiz.items[item]
        variant = 1 + sum(each.item == item for each in self.rounds)
        if asked.varies or not fresh:
            return lambda: _made(asked.exercise(variant))
        latest = self.rounds[-1]
        task, key = latest.question.task, latest.question.key
        skill = key[self.hardest_blank(latest)].skill
        order = DrillSpec(int(self.opened.at), variant, skill)
        return partial(_made, replace(order, classes=len(task.classes) or None), order)

    def ask(self, item: int, fresh: bool, exercise: Exercise) -> None:
        if len(self.rounds) >= MOST_QUESTIONS:
            raise InputError(f"A class has at most {MOST_QUESTIONS} questions. End this one.")
        self._happen(entries.Asked(item, fresh, fields_of(exercise)))

    def advance(self) -> None:
        """Close the question, open it again, close it again, then reveal a step at a time."""
        latest = self.rounds[-1]
        if latest.stage in _AFTER:
            self._happen(entries.Staged(_AFTER[latest.stage]))
        else:
            self.reveal(latest.steps + 1)

    def reveal(self, steps: int) -> None:
        self._happen(entries.Staged(Stage.REVEALING, min(steps, len(self.rounds[-1].blanks))))

    def texts(self, member: Member, round_: Round, last: bool = True) -> dict[str, str]:
        """A student's first answers, or their last: a first one stands until it is changed."""
        names = (str(round_.number), f"{round_.number}b")[: 1 + (last and round_.twice)]
        attempts = (self._attempt(member, name, round_.question) for name in names)
        return {blank: text for each in attempts for blank, text in each.texts.items() if text}

    def spread(self, round_: Round, blank: str) -> list[Bar]:
        def answers(last: bool) -> list[tuple[str, Mark]]:
            typed = (self.texts(member, round_, last) for member in self.students)
            return [(each[blank], round_.marks(each)[blank]) for each in typed if blank in each]

        after = answers(last=True) if round_.twice and round_.stage is not Stage.AGAIN else []
        return spread_of(round_.question.key[blank], answers(last=False), after)

    def hardest_blank(self, round_: Round) -> str:
        """The one that most students got wrong at first."""
        marked = [round_.marks(self.texts(each, round_, last=False)) for each in self.students]
        wrong = [b for marks in marked for b in marks if marks[b].verdict is Verdict.WRONG]
        return max(round_.question.scored or round_.blanks, key=wrong.count)

    def sheet_ids(self, member: Member) -> list[str]:
        return [str(each.number) for each in self.rounds[0 if self.ended else -1 :]]

    def sheet(self, member: Member, sheet_id: str) -> Sheet:
        round_ = next((each for each in self.rounds if str(each.number) == sheet_id), None)
        if round_ is None:
            raise no_such_sheet()
        question, texts = round_.question, self.texts(member, round_)
        revealed = round_.blanks if self.ended else round_.revealed
        marks = {b: round_.marks(texts)[b] for b in revealed if b in texts}
        outcome = ""
        if self.ended or round_.is_solved:
            right = sum(marks[b].verdict is Verdict.CORRECT for b in question.scored if b in marks)
            outcome = f"{right} of {len(question.scored)} right."
        return Sheet(
            sheet_id,
            question,
            texts,
            marks,
            views=[view for view in question.task.views if self.ended or round_.opens(view)],
            takes_answers=round_ is self.rounds[-1] and self.stage.takes_answers,
            worked=revealed,
            outcome=outcome if question.scored or not outcome else "Your calls are recorded.",
        )

    def progress(self, member: Member) -> tuple[int, int]:
        if not self.rounds:
            return 0, 0
        return len(self.texts(member, self.rounds[-1])), len(self.rounds[-1].blanks)

    def changed_minds(self) -> int:
        """How many students have changed an answer since the question was opened again."""
        latest = self.rounds[-1]
        return sum(self.texts(m, latest) != self.texts(m, latest, False) for m in self.students)

    def tally(self) -> Tally:
        """Of first answers, once they are all in."""
        tally = Tally()
        for round_ in self.rounds:
            if round_.stage is Stage.ANSWERING and not (
                self.ended and round_ in self.graded_rounds
            ):
                continue
            for member in self.students:
                marks = round_.marks(self.texts(member, round_, last=False))
                for position, blank in enumerate(round_.question.task.blanks.values()):
                    if blank.scored and (found := marks.get(blank.id)):
                        wrong = found.verdict is Verdict.WRONG
                        tally.count_try(str(round_.number), position, blank.label, wrong)
                        tally.count_mistakes(member.number, found.mistakes[:1])
        return tally

    @property
    def graded_rounds(self) -> list[Round]:
        """Those that anyone answered. One that was never closed counts only if it is alone."""
        answered = [each for each in self.rounds if each.answered]
        return [each for each in answered if each.stage is not Stage.ANSWERING] or answered

    def handed_in(self, member: Member) -> tuple[Paper, Sequence[Mapping[str, str]]] | None:
        """Last answers count."""
        if not (rounds := self.graded_rounds):
            return None
        paper = _paper(self.quiz.id, self.quiz.title, tuple(rounds))
        return paper, [self.texts(member, each) for each in rounds]

    def _answer(self, member: Member, sheet_id: str, blank: str, text: str) -> None:
        latest = self.rounds[-1]
        attempt = self._attempt(member, sheet_id + "b" * latest.twice, latest.question)
        # The second time, an emptied blank falls back on the first answer.
        attempt.draft(blank, text)

    def _weighed(self, item: int, exercise: Exercise) -> Question:
        """A similar question's blanks are each worth what those of the quiz's own were."""
        question = Question(exercise, self.quiz.items[item].points)
        first = next((each.question for each in self.rounds if each.item == item), None)
        if not (first and first.scored and question.scored):
            return question
        points = first.points * len(question.scored) / len(first.scored)
        return replace(question, points=min(points, _MOST_POINTS))

    def _apply(self, entry: Entry) -> None:
        super()._apply(entry)
        if isinstance(entry, entries.Asked):
            question = self._weighed(entry.item, exercise_from_fields(entry.exercise))
            self.rounds.append(Round(len(self.rounds) + 1, entry.item, entry.fresh, question))
        elif isinstance(entry, entries.Staged):
            latest = self.rounds[-1]
            latest.stage, latest.steps = entry.stage, entry.steps
            latest.twice |= entry.stage is Stage.AGAIN
        elif isinstance(entry, entries.Worked):
            self.rounds[-1].answered = True


def _made(wanted: Exercise | DrillSpec, otherwise: DrillSpec | None = None) -> Exercise:
    if otherwise:
        # A set exercise may have more classes than any drill on its skill.
        with suppress(InputError):
            return _made(wanted)
        return _made(otherwise)
    exercise = generate(wanted) if isinstance(wanted, DrillSpec) else wanted
    return prepared(Question(exercise, 0)).exercise


@lru_cache(maxsize=1)
def _paper(quiz_id: str, title: str, rounds: tuple[Round, ...]) -> Paper:
    return Paper(quiz_id, title, 1, tuple(each.question for each in rounds))
