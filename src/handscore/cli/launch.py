"""Opens a course or an exercise in the front end that suits."""

import os
import sys
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handscore.catalogue.course import Course
    from handscore.kinds.shared.exercise import Exercise


def wants_plain(plain: bool) -> bool:
    """Without a terminal, a full-screen app would spin on a core and show nothing."""
    # Textual draws on standard error.
    has_terminal = all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return plain or not has_terminal or os.environ.get("TERM") == "dumb"


def follow_course(
    course: "Course | None" = None, plain: bool = False, restart: bool = False
) -> None:
    """Home, or in plain mode the course's next step."""
    from handscore.catalogue.course import bundled_course
    from handscore.learning.learner import Learner
    from handscore.learning.next_step import next_step

    course, learner = course or bundled_course(), Learner()
    if not wants_plain(plain):
        from handscore.tui.app import TutorApp

        TutorApp(learner, course).run()
    elif (step := next_step(learner, course)).exercise_id:
        if not learner.mastery.answers and course is bundled_course():
            print("Know some of this already? Run: handscore drill --test-me\n")
        if step.opens_lesson:
            teaching = course.lesson_of[step.exercise_id].teaching
            lab = [f"To see it happen: handscore lab --mission {teaching.mission}"]
            print(teaching.title, *teaching.paragraphs, *lab * bool(teaching.mission), "", sep="\n")
        play_exercise(course.exercise(step.exercise_id), course.name, True, restart)
    else:
        from handscore.learning.drilling import Driller, any_drill
        from handscore.plain.practice import Practice

        spec = replace(any_drill(), preferred=course.settings)
        Practice(learner).drill(Driller(learner, spec))


def play_exercise(exercise: "Exercise", source: str, plain: bool, restart: bool) -> None:
    from handscore.catalogue.course import bundled_course
    from handscore.learning.learner import Learner

    learner = Learner()
    attempt = learner.open(exercise, source, restart)
    if wants_plain(plain):
        from handscore.plain.practice import Practice

        Practice(learner).play(attempt)
    else:
        from handscore.tui.app import TutorApp
        from handscore.tui.practice.play import PlayScreen

        TutorApp(learner, bundled_course(), lambda: PlayScreen(attempt)).run()
