"""Am I ready? The score to expect on a quiz, from sitting it many times as the learner would."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean

from handscore.attempt.papers import Question, paper_of
from handscore.catalogue.quizzes import Quiz
from handscore.kinds import all_mistakes, all_skills
from handscore.learning.contrasts import done_wrongly, wrong_way
from handscore.learning.mastery import Mastery, habits_showing
from handscore.learning.pages import Page, Remark, Tone
from handscore.question.credit import with_credit
from handscore.question.formula import Variable
from handscore.question.hints import Hint
from handscore.question.marking import mark
from handscore.question.step import Step, inputs_of
from handscore.question.text import capitalised

# Practice variants, which no export hands out.
_VARIANTS, _SITTINGS = range(2 * 10**9, 2 * 10**9 + 3), 25
_RECENT_CHANCES = 8
_HABITS_USUAL_RATE = 0.85
_UNCURED_RATE = 0.3
"""Until it is cured, a habit is taken to show at least this often, however its repair went."""
_PRIOR_TRIES = 6
"""A skill's record is filled out with this many tries at the learner's overall rate."""
_WORTH_NAMING = 0.01


@dataclass(frozen=True)
class Gain:
    skill: str
    mistake: str
    advice: str
    percent: int
    """How much of the quiz it is expected to cost."""


@dataclass(frozen=True)
class Readiness:
    quiz: str
    percent: int
    gains: list[Gain]
    """The two things that would raise the score most."""

    @property
    def page(self) -> Page:
        tone = Tone.GOOD if self.percent >= 80 else Tone.HEADING
        gains = tuple(
            Remark(gain.advice, detail=Hint(f"It costs about {gain.percent}% of the marks."))
            for gain in self.gains
        )
        advice = (
            ("What would raise it most:", gains) if gains else ("Nothing stands out to work on.",)
        )
        caveat = (
            "This is an estimate from your recent first tries. It gives no marks for skills that "
            "you have not tried, and assumes that you have enough time."
        )
        headline = Remark(f"Expect about {self.percent}%.", tone, Hint(self.quiz))
        return Page("Am I ready?", (headline, *advice, Remark(caveat, Tone.QUIET)))


def readiness(mastery: Mastery, quiz: Quiz) -> Readiness:
    """Fits the quiz's models, so it is slow. Safe on another thread, given a copy of `mastery`."""
    learner, lost = _Likeness(mastery), defaultdict[tuple[str, str], float](float)
    # To practise a skill and to break its habit are one piece of advice.
    blamed = {(all_mistakes()[name].skill, ""): ("", name) for name in mastery.live_habits[::-1]}
    papers = [paper_of(quiz, variant) for variant in _VARIANTS[: None if quiz.varies else 1]]
    for paper in papers:
        for question in paper.questions:
            share = question.points / paper.points / len(question.scored) / len(papers) / _SITTINGS
            for _ in range(_SITTINGS):
                for cause, loss in learner.losses(question):
                    lost[blamed.get(cause, cause)] += loss * share
    gains = [
        Gain(*cause, _advice(mastery, *cause), round(100 * loss))
        for cause, loss in sorted(lost.items(), key=lambda each: -each[1])[:2]
        if loss >= _WORTH_NAMING
    ]
    return Readiness(quiz.title, round(100 * (1 - sum(lost.values()))), gains)


def _advice(mastery: Mastery, skill: str, mistake: str) -> str:
    if mistake:
        return f"Break a habit: you {all_mistakes()[mistake].name}."
    name = all_skills()[skill].name
    return (
        f"Practise {name}." if skill in mastery.skills else f"{capitalised(name)}: not tried yet."
    )


class _Likeness:
    """Answers as the learner's record says that they do."""

    def __init__(self, mastery: Mastery) -> None:
        self._random = Random(0)
        habits = mastery.habits
        self._habits = {
            name: habits.probability(name) * _HABITS_USUAL_RATE for name in habits.suspected
        }
        for name in mastery.live_habits:
            shown = [bool(chance.fitting) for chance in habits.of[name].recent[-_RECENT_CHANCES:]]
            self._habits[name] = max(_UNCURED_RATE, sum(shown) / (len(shown) + 0.5))
        explained = {*self._habits, *(name for name, habit in habits.of.items() if habit.stage)}
        # What a habit explains is no slip.
        tries = {
            skill: [each is None or not explained.isdisjoint(each) for each in record.recent]
            for skill, record in mastery.skills.items()
        }
        overall = fmean([*(right for each in tries.values() for right in each), 1, 0.5])
        self._right = {
            skill: (sum(each) + overall * _PRIOR_TRIES) / (len(each) + _PRIOR_TRIES)
            for skill, each in tries.items()
        }

    def losses(self, question: Question) -> Iterator[tuple[tuple[str, str], float]]:
        """On one sitting, the marks lost on each blank, and the skill or the habit to blame."""
        values: dict[Variable, float] = {}
        texts: dict[str, str] = {}
        causes: dict[str, tuple[str, str] | None] = {}
        for step in (question.key.steps[blank] for blank in question.scored):
            earlier = inputs_of(step.formula)
            texts[step.id], cause = self._answer(step, values)
            inherited = (causes[each.id] for each in earlier if causes.get(each.id))
            causes[step.id] = cause or next(inherited, None)
        for blank, each in with_credit(question.key, mark(question.key, texts)).items():
            if each.credit < 1:
                yield causes[blank] or (question.key[blank].skill, ""), 1 - each.credit

    def _answer(
        self, step: Step, values: dict[Variable, float]
    ) -> tuple[str, tuple[str, str] | None]:
        random, way, cause = self._random, step, None
        for name in habits_showing(step) if self._habits else ():
            if random.random() < self._habits.get(name, 0) and (wrong := wrong_way(step, name)):
                way, cause = done_wrongly(step, wrong), ("", name)
        own: dict[Variable, float] = {
            each: values.get(each, each.exact) for each in inputs_of(way.formula)
        }
        # A count that is taken for another is counted afresh, not copied from the sheet.
        value = way.formula.on(own) if own and (way is step or step.is_rounded) else way.exact
        value = value if value and value == value else 0
        if step.skill not in self._right:
            return random.choice(step.choices or ("",)), (step.skill, "")
        if random.random() > self._right[step.skill]:
            value, cause = _slipped(step, value), (step.skill, "")
        values[step] = value
        if step.choices:
            return step.choices[(int(value) - 1) % len(step.choices)], cause
        return f"{value:.{step.places}f}", cause


def _slipped(step: Step, value: float) -> float:
    """Any answer that is possible and wrong."""
    if step.choices:
        return value % len(step.choices) + 1
    return value / 2 + 0.6 * (value < 0.2) if step.is_rounded else value + 1
