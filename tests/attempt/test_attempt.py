"""The rules of an attempt, under each policy."""

from random import Random

import pytest

from handscore.attempt.attempt import Attempt, NotAllowed
from handscore.attempt.events import Action, Event
from handscore.attempt.policies import EXAM, PRACTICE, QUIZ, SELF_PACED
from handscore.catalogue.course import bundled_course
from handscore.learning.learner import FILE, Learner
from tests.support.course import ONE_OF_EACH_KIND

DRAFT, ANSWER, HINT, WORKED, TICK, FINISH = Action
# Dolomite has 24 hits, 1 false alarm and 7 misses; sandstone's precision is 54/61 = 0.885.
ROCKS = bundled_course().exercise("dolomite-sandstone")


def after(policy, *actions, source=ROCKS):
    attempt = Attempt(source, policy)
    for action in actions:
        attempt.apply(*action)
    return attempt


def checks(**texts):
    return [(ANSWER, f"dolomite.{blank}", text) for blank, text in texts.items()]


def credit(attempt):
    return sum(answer.mark.credit for answer in attempt.graded.values())


def test_a_verdict_that_was_shown_is_the_one_that_is_graded():
    actions = checks(tp="23") + checks(tp="22", fp="1", fn="7", precision="22/23", recall="22/29")
    attempt = after(SELF_PACED, *actions)
    assert attempt.sheet.marks["dolomite.recall"].verdict == "carried"
    assert attempt.graded["dolomite.tp"].text == "23"
    assert credit(attempt) == 4


@pytest.mark.parametrize(("left", "earned"), [("0.89", 1), ("0.2", 0.5), ("", 0.5)])
def test_an_imprecise_answer_gives_way_to_unchecked_text_that_is_better(left, earned):
    blank = "sandstone.precision"
    assert credit(after(SELF_PACED, (ANSWER, blank, "0.88"), (DRAFT, blank, left))) == earned


def test_an_unchecked_box_gets_no_verdict_by_way_of_another():
    actions = [(DRAFT, "dolomite.tp", "22"), *checks(precision="22/23")]
    assert after(SELF_PACED, *actions).sheet.marks["dolomite.precision"].verdict == "wrong"
    assert after(PRACTICE, *actions).sheet.marks["dolomite.precision"].verdict == "carried"


def test_a_carried_answer_that_earns_nothing_says_so_at_once():
    wrong = [(ANSWER, b, "13") for b in ROCKS.task().blanks if b.endswith((".tp", ".fp", ".fn"))]
    sheet = after(SELF_PACED, *wrong, *checks(precision="13/26")).sheet
    assert "earns no mark" in sheet.marks["dolomite.precision"].feedback


@pytest.mark.parametrize(
    ("policy", "fourth"), [(PRACTICE, "Worked step."), (SELF_PACED, "Hint 1 of 3.")]
)
def test_where_marks_count_hints_never_turn_into_the_worked_step(policy, fourth):
    attempt = after(policy, *[(HINT, "dolomite.tp")] * 4)
    assert attempt.sheet.hints["dolomite.tp"].headline == fourth


def test_what_stood_before_the_worked_step_counts_and_nothing_after():
    attempt = after(
        SELF_PACED,
        (DRAFT, "dolomite.fp", "1"), (WORKED, "dolomite.fp"), (DRAFT, "dolomite.fp", "9"),
        (WORKED, "dolomite.tp"), *checks(tp="24"),
    )  # fmt: skip
    assert {b: each.text for b, each in attempt.graded.items() if each.text} == {"dolomite.fp": "1"}


def test_help_that_shows_an_open_blank_waits_for_it_and_costs_nothing():
    attempt = after(SELF_PACED, (WORKED, "dolomite.precision"))
    held = attempt.sheet.hints["dolomite.precision"]
    assert "TP for dolomite" in held.hint.text
    assert "24" not in str(held.hint)
    for action in checks(tp="24", fp="1", precision="0.96", fn="7", support="31"):
        attempt.apply(*action)
    assert "24" in str(attempt.apply(WORKED, "dolomite.recall").hints["dolomite.recall"].hint)
    assert credit(attempt) == 5


def test_the_sheet_says_where_to_go_next():
    attempt = Attempt(ROCKS)
    places = [attempt.apply(*a).next_blank for a in checks(tp="24", fp="2", precision="24/26")]
    assert places == ["dolomite.fp", "dolomite.fp", "dolomite.fp"]
    assert attempt.apply(ANSWER, "dolomite.fp", "1").next_blank == "dolomite.fn"


def test_a_hint_is_offered_only_where_there_is_one():
    wrong = checks(tp="500")
    assert "hint may help" in after(PRACTICE, *wrong).sheet.marks["dolomite.tp"].feedback
    assert "hint may help" not in after(QUIZ, *wrong, [FINISH]).sheet.marks["dolomite.tp"].feedback


def test_the_last_right_answer_finishes_and_brings_the_sequel():
    attempt = Attempt(bundled_course().exercise("your-turn"))
    while blank := attempt.sheet.next_blank:
        assert attempt.sheet.sequel is None
        attempt.apply(ANSWER, blank, attempt.key[blank].answer)
    assert attempt.sheet.sequel.id == "your-turn-scored"
    with pytest.raises(NotAllowed):
        attempt.apply(DRAFT, attempt.asked[0], "1")


def test_a_task_with_no_key_can_be_sat_and_shows_nothing():
    actions = [*checks(tp="24"), (TICK, "", "0 3"), [FINISH]]
    sheet = after(QUIZ, *actions, source=ROCKS.task()).sheet
    assert (sheet.texts, sheet.ticked, sheet.finished) == ({"dolomite.tp": "24"}, {0, 3}, True)
    assert not (sheet.marks or sheet.worked or sheet.outcome or sheet.may_help)


@pytest.mark.parametrize("action", [HINT, WORKED, FINISH])
def test_an_exam_has_no_help_and_no_early_answers(action):
    with pytest.raises(NotAllowed):
        after(EXAM, (action, "dolomite.tp"))


def test_a_fourth_hint_stored_without_its_number_was_the_worked_step():
    history = [Event(HINT, "dolomite.tp")] * 4 + [Event(ANSWER, "dolomite.tp", "24", "correct")]
    assert credit(Attempt(ROCKS, SELF_PACED, history=history)) == 0
    assert credit(Attempt(ROCKS, SELF_PACED, history=history[1:])) == 1


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
@pytest.mark.parametrize("policy", [PRACTICE, SELF_PACED, QUIZ])
def test_replaying_the_events_gives_the_same_sheet(name, policy):
    random, events, exercise = Random(name), [], bundled_course().exercise(name)
    attempt = Attempt(exercise, policy, record=events.extend)
    actions = [DRAFT, ANSWER, ANSWER, *[HINT, WORKED] * policy.hints]
    for step in range(25):
        blank = random.choice(attempt.asked)
        expected = attempt.key[blank]
        texts = ["", "2", "?", expected.answer, *(each.answer for each in expected.mistakes[:2])]
        sheet = attempt.apply(
            random.choice(actions) if step < 24 else FINISH, blank, random.choice(texts)
        )
        if step % 6 == 0 or sheet.finished:
            replayed = Attempt(exercise, policy, history=events)
            replayed.prepare()
            assert (replayed.sheet, replayed.graded) == (sheet, attempt.graded)
        if sheet.finished:
            break


def test_the_learners_record_decides_between_mistakes_and_a_replay_says_the_same():
    # 7 is dolomite's FN, and also sandstone's FP.
    learner, blank = Learner(), "dolomite.fp"
    assert Attempt(ROCKS).apply(ANSWER, blank, "7").marks[blank].unsure
    learner.begin(ROCKS, FILE).apply(ANSWER, "dolomite.tp", "54")
    attempt = learner.begin(ROCKS, FILE)
    told = attempt.apply(ANSWER, blank, "7").marks[blank]
    assert (told.mistakes[0], told.unsure) == ("wrong-class", False)
    replayed = learner.resume(learner.header_of(attempt))
    replayed.prepare()
    assert replayed.sheet == attempt.sheet
