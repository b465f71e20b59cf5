"""The one thing that a learner should do next."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from handscore.catalogue.course import Course, bundled_course
from handscore.kinds import all_mistakes, all_skills
from handscore.learning.learner import DRILL, QUIZ_SOURCE, Learner
from handscore.learning.planning import due_skills, habits_in_repair, retests_due
from handscore.question.text import listed

if TYPE_CHECKING:
    from handscore.learning.quiz_state import RunState

PLACED_AT = "placed-at"
"""The log's name for the exercise from which a test has the learner start."""


@dataclass(frozen=True)
class Step:
    title: str
    detail: str
    exercise_id: str = ""
    """Empty when the step is a drill or a quiz."""
    opens_lesson: bool = False
    quiz: "RunState | None" = None


def quiz_to_finish(learner: Learner) -> Step | None:
    """A quiz that is not handed in, if it is the last thing that the learner worked on."""
    latest = next(reversed(learner.mastery.unfinished.values()), None)
    if not latest or latest.source != QUIZ_SOURCE:
        return None
    from handscore.learning.quiz_state import stored_runs

    for run in stored_runs(learner.log):
        if latest in run.attempts and not run.handed_in:
            return Step(f"Carry on: {run.title}", "A quiz, not handed in", quiz=run)
    return None


def next_step(learner: Learner, course: Course) -> Step:
    """Unfinished work, then a habit to break, then reviews, then the course, then drills.

    A learner who opened an instructor's own course came for that, so there it comes first.
    """
    own = course is not bundled_course()
    begun = learner.latest_unfinished(course.name, *([] if own else [DRILL]))
    if begun and begun.source == DRILL:
        return Step(f"Carry on: {begun.title}", "A drill that you left half done")
    if begun and (lesson := course.lesson_of.get(begun.exercise_id)):
        return Step(
            f"Carry on: {begun.title}", lesson.position(begun.exercise_id), begun.exercise_id
        )
    onward = _in_course(learner, course)
    if own and onward:
        return onward
    return _pressing(learner) or onward or Step("Drill your weakest skills", "The course is done")


def _pressing(learner: Learner) -> Step | None:
    mastery = learner.mastery
    if habits := habits_in_repair(mastery):
        return Step("Break a habit", f"You {all_mistakes()[habits[0]].name}")
    if retests_due(mastery, learner.clock()):
        return Step("A few drills", "One of them will show whether a habit has gone")
    if due := due_skills(learner.mastery, learner.clock(), learner.quiz_date):
        return Step("Review what is due", listed([all_skills()[skill].name for skill in due]))
    return None


def _in_course(learner: Learner, course: Course) -> Step | None:
    solved = learner.mastery.solved.get(course.name, set())
    placed = (
        course.lesson_of.get(learner.log.value(PLACED_AT)) if course is bundled_course() else None
    )
    for lesson in course.lessons[placed.number - 1 if placed else 0 :]:
        if not lesson.files.keys() <= solved:
            entry = next(entry for entry in lesson.entries if entry.id not in solved)
            fresh = lesson.has_teaching and not solved & lesson.files.keys()
            detail = f"{lesson.position(entry.id)} · {lesson.title}"
            return Step(entry.title if solved else f"Start: {entry.title}", detail, entry.id, fresh)
    return None
