from datetime import date, datetime, timedelta

import pytest

from handscore.attempt.events import Action
from handscore.catalogue.course import bundled_course, open_course
from handscore.catalogue.exercise_files import save_exercises
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.drilling import Driller
from handscore.learning.learner import FILE, Learner
from handscore.learning.next_step import next_step
from handscore.learning.progress import progress_of, read_quiz_date
from tests.support.marking import report

MONDAY = datetime(2027, 3, 1, 12)


class Student:
    def __init__(self):
        self.now = MONDAY
        self.learner = Learner(clock=lambda: self.now.timestamp())

    def recall(self, hits, *answers, hint=False):
        """One exercise on recall, told apart from others by its hits."""
        attempt = self.learner.begin(report([[hits, 7], [1, 54]], ask=("a.recall",)), FILE)
        if hint:
            attempt.apply(Action.HINT, "a.recall")
        for answer in (*answers, f"{hits}/{hits + 7}"):
            attempt.apply(Action.ANSWER, "a.recall", answer)
        attempt.apply(Action.FINISH)

    def master_recall(self):
        for hits in (3, 4, 5):
            self.recall(hits)

    @property
    def skill(self):
        return progress_of(self.learner).skills["recall"]

    def drill(self, **options):
        driller = Driller(self.learner, DrillSpec(self.learner.mastery.answers, **options))
        return driller.begin(driller.upcoming().result())


@pytest.fixture
def student():
    return Student()


def solve(attempt):
    for blank in attempt.asked:
        attempt.apply(Action.ANSWER, blank, attempt.key[blank].answer)
    attempt.apply(Action.FINISH)


def test_three_first_tries_on_different_exercises_master_a_skill(student):
    for hits in (3, 3, 3, 4):
        student.recall(hits)
    assert (student.skill.state, student.skill.streak) == ("learning", 2)
    student.recall(14, "0.66", "what?")
    assert student.skill.state == "mastered"


@pytest.mark.parametrize(
    "stumble", [lambda s: s.recall(9, "0.11"), lambda s: s.recall(9, hint=True)]
)
def test_a_wrong_answer_or_a_hint_breaks_the_run(student, stumble):
    student.master_recall()
    stumble(student)
    assert (student.skill.state, student.skill.streak) == ("learning", 0)


def test_reviews_fall_due_and_then_spread_out(student):
    student.master_recall()
    gaps = []
    for hits in (6, 8):
        gaps.append(student.skill.next_review - student.now.date())
        student.now += gaps[-1] + timedelta(hours=1)
        assert student.skill.state == "due"
        assert next_step(student.learner, bundled_course()).title == "Review what is due"
        assert "Due for review: recall" in student.drill().support.reason
        student.recall(hits)
    assert timedelta(0) < gaps[0] < gaps[1]


def test_a_quiz_date_pulls_a_review_before_it(student):
    student.master_recall()
    student.now += timedelta(days=3)
    student.recall(6)
    quiz = student.now.date() + timedelta(days=5)
    assert student.skill.next_review > quiz
    student.learner.quiz_date = quiz
    assert student.now.date() < student.skill.next_review < quiz
    assert progress_of(student.learner).summary.startswith("Quiz in 5 days")


def test_help_fades_from_a_worked_example_to_a_blank_sheet(student):
    seen = []
    for _ in range(3):
        attempt = student.drill(skill="recall")
        seen.append((bool(attempt.support.example), bool(attempt.support.given)))
        solve(attempt)
    assert seen == [(True, True), (False, True), (False, False)]


def test_skills_that_the_options_rule_out_are_passed_over(student):
    for _ in range(14):
        attempt = student.drill(setting="spam")
        assert attempt.task.classes == ("spam", "wanted")
        solve(attempt)


@pytest.mark.parametrize(
    ("typed", "day"),
    [("Friday", 5), ("fri", 5), ("monday", 8), ("tomorrow", 2), ("2027-03-19", 19)],
)
def test_a_quiz_date_is_read_as_people_say_it(typed, day):
    assert read_quiz_date(typed, MONDAY.date()) == date(2027, 3, day)


def test_an_instructors_course_comes_before_the_learners_own_drills(student, tmp_path):
    student.recall(24, "24/25")
    student.recall(14, "14/15")
    save_exercises([report([[1, 2], [3, 4]], id="theirs")], tmp_path / "week-1")
    assert next_step(student.learner, open_course(tmp_path / "week-1")).exercise_id == "theirs"
