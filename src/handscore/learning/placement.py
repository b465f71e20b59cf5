"""Test me: a few short questions that find a learner's habits, and their place in the course."""

from dataclasses import replace

from handscore.attempt.attempt import Attempt
from handscore.attempt.policies import QUIZ
from handscore.catalogue.course import Lesson, bundled_course
from handscore.kinds import all_skills
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.changes import habit_remarks, next_remark
from handscore.learning.drill_making import Drill
from handscore.learning.drilling import Driller
from handscore.learning.learner import Learner
from handscore.learning.mastery import TEST, Mastery
from handscore.learning.next_step import PLACED_AT
from handscore.learning.pages import Page, Remark, Tone
from handscore.learning.planning import DrillTarget, probes
from handscore.question.hints import Hint
from handscore.question.text import capitalised, listed

MOST_QUESTIONS = 12
# Each skill that is tested, and the commonest mistake that its question must show.
_PLAN = {
    "tp-tn": "wrong-class",
    "fp-fn": "fp-fn-swapped",
    "precision": "precision-recall-swapped",
    "recall": "accuracy-instead",
    "f1": "arithmetic-mean",
    "accuracy": "",
    "macro-avg": "macro-weighted-swapped",
    "weighted-avg": "macro-weighted-swapped",
}
_MOST_LEFT_EMPTY = 2


class Placement(Driller):
    """Nothing is marked on the way, since a correction would hide a habit from then on."""

    def __init__(self, learner: Learner, seed: int) -> None:
        super().__init__(learner, DrillSpec(seed))
        self._attempts: list[Attempt] = []

    @property
    def _is_usual(self) -> bool:
        return False

    def pages_before(self, drill: Drill) -> list[Page]:
        if self._done:
            return []
        parts = (
            Remark(f"At most {MOST_QUESTIONS} short questions, in about five minutes."),
            "They find what you know already, and any habit that would cost you marks. You are "
            "told how it went at the end.",
            "Type a number such as 7, 0.63 or 5/8. If you have not learnt something yet, just "
            "press Enter: that tells more than a guess.",
        )
        return [Page("Test me", parts)]

    @property
    def position(self) -> str:
        return f"Test me · {len(self._done)} of at most {MOST_QUESTIONS}"

    @property
    def is_over(self) -> bool:
        return not self._targets(self.learner.mastery)

    @property
    def can_go_on(self) -> bool:
        return False

    def summary(self) -> Page:
        """Also moves the learner's place in the course."""
        mastery = self.learner.mastery
        known = [skill for skill in _PLAN if self._knows(mastery, skill)]
        self.learner.log.set(PLACED_AT, next(iter(_first_lesson_needed(known).files)))
        parts = [
            Remark(
                heading,
                tone,
                Hint(capitalised(listed([all_skills()[s].name for s in skills])) + "."),
            )
            for heading, tone, skills in (
                ("You can do", Tone.GOOD, known),
                ("Still to learn", Tone.HEADING, [s for s in _PLAN if s not in known]),
            )
            if skills
        ]
        habits = [*habit_remarks(mastery, mastery)] or [
            Remark("No habit showed.", Tone.GOOD)
        ] * bool(known)
        return Page("Where you stand", (*parts, *habits, next_remark(self.learner)))

    def _knows(self, mastery: Mastery, skill: str) -> bool:
        record = mastery.skill(skill)
        was_right = record.right > self._before.skill(skill).right
        return was_right and not record.missed_in and not mastery.is_shaky(skill)

    def _attempt(self, drill: Drill) -> Attempt:
        self._attempts.append(self.learner.begin(drill.exercise, TEST, drill.support, QUIZ))
        return self._attempts[-1]

    def _targets(self, mastery: Mastery) -> list[DrillTarget]:
        """Every skill, then whatever might be a habit, then a second chance after a slip."""
        plan = [
            DrillTarget(skill, expose=mistake, is_easy=True, most_blanks=2)
            for skill, mistake in _PLAN.items()
        ]
        latest = self._attempts[-_MOST_LEFT_EMPTY:]
        empty = sum(
            each.work.finished and not any(each.work.texts.get(b) for b in each.asked)
            for each in latest
        )
        gave_up = empty == _MOST_LEFT_EMPTY or any(target not in plan for target in self._done)
        checks = [replace(target, reason="") for target in probes(mastery) if target.skill in _PLAN]
        slips = [
            replace(target, most_blanks=1)
            for target in plan
            if mastery.skill(target.skill).missed_in and not mastery.is_shaky(target.skill)
        ]
        waiting = [target for target in plan if target not in self._done and not gave_up]
        waiting += [target for target in checks if self._done.count(target) < 2]
        waiting += [target for target in slips if target not in self._done]
        return waiting if len(self._done) < MOST_QUESTIONS else []


def _first_lesson_needed(known: list[str]) -> Lesson:
    """The first that teaches a tested skill which is not known, or else the one after them all."""
    course, untaught = bundled_course(), set(_PLAN)
    for lesson in course.lessons:
        exercises = map(course.exercise, lesson.files)
        skills = {step.skill for each in exercises for step in each.asked_steps()}
        if not untaught or (skills & untaught).difference(known):
            return lesson
        untaught -= skills
    return course.lessons[-1]
