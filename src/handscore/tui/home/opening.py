"""Ways from home into an exercise or a drill."""

from dataclasses import replace
from typing import TYPE_CHECKING

from handscore.learning.next_step import Step
from handscore.question.errors import InputError

if TYPE_CHECKING:
    from handscore.tui.app import TutorApp


def take_step(app: "TutorApp", step: Step) -> None:
    if step.exercise_id:
        open_exercise(app, step.exercise_id, step.opens_lesson)
    elif step.quiz:
        from handscore.tui.quiz.opening import carry_on

        carry_on(app, step.quiz)
    else:
        open_drill(app)


def open_exercise(app: "TutorApp", exercise_id: str, with_teaching: bool) -> None:
    from handscore.tui.home.lesson import LessonScreen
    from handscore.tui.practice.play import PlayScreen

    course = app.course
    try:
        attempt = app.learner.open(course.exercise(exercise_id), course.name)
    except InputError as error:
        app.report(error)
        return
    app.push_screen(PlayScreen(attempt))
    if with_teaching:
        app.push_screen(LessonScreen(course.lesson_of[exercise_id]))


def open_drill(app: "TutorApp", skill: str = "", mistake: str = "") -> None:
    from handscore.learning.drilling import Driller, Wishes
    from handscore.tui.practice.drill import DrillScreen

    wishes = Wishes(replace(Wishes.none().order, skill=skill, expose=mistake))
    app.push_screen(DrillScreen(Driller(app.learner, wishes)))
