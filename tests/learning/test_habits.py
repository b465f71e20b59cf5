"""The tutor's loop: finding a habit, repairing it, and saying where the learner stands."""

import re
import sqlite3
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from statistics import fmean

import pytest

from benchmarks.simulation import Simulated, after_studying
from handscore.catalogue.contrast_files import contrasts, smallest_case
from handscore.catalogue.course import bundled_course
from handscore.catalogue.quizzes import Item, Quiz, find_quiz
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.drilling import Driller
from handscore.learning.learner import Learner
from handscore.learning.mastery import habits_showing
from handscore.learning.mocks import mock_paper, mock_quiz
from handscore.learning.next_step import next_step
from handscore.learning.placement import Placement
from handscore.learning.progress import progress_of
from handscore.learning.readiness import readiness
from tests.support.cli import handscore
from tests.support.habits import answer, swap_twice
from tests.support.marking import report

DAY = 24 * 3600


@pytest.fixture
def holding(home, monkeypatch):
    """A learner who always acts on these habits, and never slips."""
    monkeypatch.setattr("benchmarks.simulation.SLIPS", 0)
    monkeypatch.setattr("benchmarks.simulation.ACTS", 1)
    return lambda *habits: Simulated(habits, 0, home)


def sitting(student, most=99, **options):
    """Each drill's position, the pages before it, and its attempt."""
    driller, drills = Driller(student.learner, DrillSpec(1, **options)), []
    while len(drills) < most and not (drills and driller.is_over):
        drill = driller.upcoming().result()
        pages, attempt = driller.pages_before(drill), driller.begin(drill)
        drills.append((driller.position, pages, attempt))
        student.work(attempt)
    return drills, driller.summary()


def habits(learner):
    return progress_of(learner).habits


def test_a_habit_is_weighed_against_the_chances_that_it_had(tmp_path):
    often, seldom = Learner(tmp_path / "often"), Learner(tmp_path / "seldom")
    for hits in range(10, 40):
        right, plain_mean = (
            f"{2 * hits}/{2 * hits + 31}",
            f"({hits}/{hits + 1}+{hits}/{hits + 30})/2",
        )
        answer(seldom, [[hits, 30], [1, 54]], f1=plain_mean if hits in (20, 30, 39) else right)
        if hits < 12:
            answer(often, [[hits, 30], [1, 54]], f1=plain_mean)
    assert (habits(often), habits(seldom)) == (["arithmetic-mean"], [])
    slip = progress_of(seldom).mistakes[0]
    assert (slip.state, slip.tally) == ("slip", "3 of 30 chances")


@pytest.mark.parametrize("held", ["fp-fn-swapped", "wrong-class"])
def test_where_two_habits_fit_the_next_question_parts_them(holding, held):
    student = holding(held)
    # With two classes, one class's FN is the other's FP.
    answer(student.learner, [[9, 7], [1, 54]], fp="7")
    answer(student.learner, [[8, 5], [2, 40]], fp="5")
    assert habits(student.learner) == []
    sitting(student, most=2)
    assert habits(student.learner) == [held]
    assert [each.id for each in progress_of(student.learner).mistakes] == [held]


def test_a_habit_takes_mastery_from_its_own_skill_wherever_it_showed():
    learner = Learner()
    for errors in (3, 4, 5):
        answer(learner, [[9, errors], [1, 54]], fn=str(errors))
    assert progress_of(learner).skills["fp-fn"].state == "mastered"
    for misses in (4, 6, 8):
        answer(learner, [[9, misses, 3], [1, 54, 0], [0, 0, 20]], fp=str(misses + 3))
    skill = progress_of(learner).skills["fp-fn"]
    assert (skill.state, skill.streak, skill.next_review) == ("shaky", 0, None)


def test_a_repair_goes_step_by_step_and_is_cured_only_on_another_day(holding):
    student = holding()
    learner = student.learner
    swap_twice(learner)
    assert next_step(learner, bundled_course()).detail == "You swapped FP and FN"
    drills, summary = sitting(student)
    assert [position for position, *_ in drills[:6]] == [
        *(f"Habit · step {step} of 5" for step in range(1, 6)),
        "Drill 6",
    ]
    assert "FP for a: you put 7, and it is 1." in str(drills[0][1])
    assert [step.answer for step in drills[0][2].exercise.asked_steps()] == ["FP", "FN"]
    assert "lines is wrong" in drills[1][2].task.blanks["line"].label
    retests = [at for at, (*_, attempt) in enumerate(drills) if attempt.support.expose and at > 4]
    assert retests == [7]
    assert "swapped" not in drills[7][2].support.reason
    assert "Nearly cured: you swapped FP and FN." in str(summary)
    assert progress_of(learner).skills["fp-fn"].state == "shaky"
    counting = Quiz("counts", "Counts", (Item(report([[9, 7], [1, 54]], ask=("a.fp", "a.fn"))),))
    assert readiness(learner.mastery, counting).gains[0].mistake == "fp-fn-swapped"

    student.now += DAY
    drills, _ = sitting(student, most=2)
    assert [page.title for page in drills[1][1]] == ["Cured"]
    assert (habits(learner), progress_of(learner).mistakes[0].state) == ([], "cured")


@pytest.mark.parametrize("habit", ["arithmetic-mean", "missing-factor-two"])
def test_failing_again_never_brings_the_same_words_and_the_sitting_ends(holding, habit):
    student = holding(habit)
    drills, summary = sitting(student, skill="f1")
    pages = [page for _, pages, _ in drills for page in pages]
    openings = [page.parts[0] for page in pages]
    assert len(openings) == len(set(openings)) >= 5
    repairs = [attempt for position, _, attempt in drills if position.startswith("Habit")]
    assert {each.key[blank].skill for each in repairs for blank in each.asked} == {"f1"}
    assert "It has not given way yet" in str(summary)


def test_a_failed_retest_reopens_the_repair(holding):
    student = holding()
    swap_twice(student.learner)
    sitting(student, most=8)
    student.habits, student.now = {"fp-fn-swapped"}, student.now + DAY
    drills, _ = sitting(student, most=2)
    assert drills[1][0] == "Habit · step 4 of 5"
    assert drills[1][1][0].title == "Another way to see it"


def test_each_written_contrast_has_a_case_that_shows_its_mistake():
    assert len(contrasts()) == 10
    for mistake in contrasts():
        assert all(mistake in habits_showing(s) for s in smallest_case(mistake).asked_steps())
    [f1] = smallest_case("arithmetic-mean").asked_steps()
    assert (f1.answer, [each.answer for each in f1.inputs[:2]]) == ("0.04", ["0.02", "1.00"])


@pytest.mark.parametrize("skill", ["fp-fn", "multiclass-counts", "precision", "zero-denominator"])
def test_a_worked_example_has_a_zero_only_where_that_is_the_lesson(skill):
    for seed in range(4):
        spec = DrillSpec(seed, skill=skill, shape="skill")
        support = Driller(Learner(), spec).upcoming().result().support
        working = " ".join(line.right for line in support.working)
        assert working
        assert bool(re.search(r"\b0(\.00)?(?![\d.])", working)) == (skill == "zero-denominator")


def test_drills_and_mocks_keep_to_what_has_been_studied(holding):
    student = holding()
    student.study(lessons=4)
    studied = student.learner.mastery.studied
    drills, _ = sitting(student, most=10)
    paper = mock_paper(mock_quiz(student.learner.mastery, 1), 1)
    tasks = [attempt.task for *_, attempt in drills] + [each.task for each in paper.questions]
    assert max(len(task.classes) for task in tasks) == 2
    assert student.learner.mastery.studied == studied


def test_mirrored_counts_are_not_asked_once_they_are_mastered(holding):
    drills, _ = sitting(holding(), most=6, skill="fp-fn", classes=2)
    assert [len(attempt.asked) for *_, attempt in drills[2:]] == [4, 4, 2, 2]


def test_the_test_finds_a_habit_and_a_place_in_the_course(holding):
    student = holding("macro-weighted-swapped")
    test = Placement(student.learner, 1)
    assert student.sit(test) <= 12
    assert "A habit: you swapped macro and weighted averages." in str(test.summary())
    student.habits.clear()
    sitting(student, most=5)
    assert "The whole report" in next_step(student.learner, bundled_course()).detail


def test_the_test_stops_early_for_a_beginner():
    out = handscore("drill", "--test-me", "--seed", 1, typed="\n" * 30).out
    assert re.findall(r"Test me · (\d+)", out) == ["1", "2"]
    assert "Next: Ten rocks" in out
    assert "✗" not in out
    assert "Leave the other options out" in handscore("drill", "--test-me", "--count", 2).err


def test_the_expected_score_names_what_would_raise_it_most(holding):
    student = holding("precision-recall-swapped")
    student.study(lessons=3)
    expected = readiness(student.learner.mastery, find_quiz("basics"))
    # Four of the report's 13 blanks, which share 8 of the 10 points.
    assert expected.percent == pytest.approx(100 - 80 * 4 / 13, abs=6)
    assert expected.gains[0].mistake == "precision-recall-swapped"
    assert f"Expect about {expected.percent}%." in handscore("progress", "--ready", "basics").out
    assert handscore("progress", "--ready", "three-piles", "--json").json["percent"] < 50


def test_habits_are_rebuilt_from_the_log_alone_without_scikit_learn(holding, home):
    student = holding("fp-fn-swapped")
    student.study(lessons=1)
    sitting(student, most=3)
    before = handscore("progress", "--json").json
    assert before["habits"] == ["fp-fn-swapped"]
    with closing(sqlite3.connect(home / "progress.sqlite")) as log, log:
        log.execute("DELETE FROM settings WHERE name LIKE 'mastery%'")
    probe = (
        "import sys; from handscore.learning.learner import Learner; Learner().mastery; "
        "print([m for m in ('sklearn', 'handscore.kinds.report') if m in sys.modules])"
    )
    loaded = [subprocess.check_output([sys.executable, "-c", probe], text=True) for _ in range(2)]
    assert [each.strip() for each in loaded] == ["['handscore.kinds.report']", "[]"]
    assert handscore("progress", "--json").json["mistakes"] == before["mistakes"]


def test_the_simulations_claims_hold_for_a_few_learners(tmp_path):
    found = defaultdict(list)
    for seed, held in enumerate([(), ("wrong-class",), ("fp-fn-swapped", "arithmetic-mean")]):
        after_studying(held, seed, tmp_path / str(seed), found)
    shares = {claim: fmean(outcomes) for claim, outcomes in found.items()}
    assert shares["the leading habit on record is held"] == 1
    assert shares["told of a habit, holding none"] == 0
    assert shares["a skill read mastered while its habit was live"] == 0
    assert shares["a repair's blanks can show the habit"] >= 0.8
    assert shares["mean gap from the mean of the mocks"] <= 0.1


def test_the_next_drill_is_kept_for_the_next_sitting_and_used_once():
    def first_drill(seed):
        driller = Driller(Learner(), DrillSpec(seed))
        return driller, driller.upcoming().result()

    driller, made = first_drill(1)
    driller.keep_ahead()
    driller, again = first_drill(2)
    assert again == made
    driller.begin(again)
    assert first_drill(2)[1] != made
