import json
import re
import subprocess
import time
from pathlib import Path
from unittest import mock

import pytest

from handscore.attempt.events import Action
from handscore.learning.learner import Learner
from handscore.learning.quiz_choice import Terms, choose
from handscore.plain import dialogue
from tests.support.cli import handscore
from tests.support.quizzes import RIGHT, SWAPPED, Room, lines, write_quiz
from tests.support.terminal import HANDSCORE


@pytest.fixture
def quiz(tmp_path):
    return write_quiz(tmp_path)


def test_nothing_is_given_away_before_handing_in(quiz):
    def transcript(first):
        typed = lines(first, "?", "glossary", "view", *RIGHT[1:], "quit")
        return handscore("quiz", quiz, "--restart", "--minutes", 0, typed=typed).out

    right = transcript("6")
    assert right.replace("TP for cat: 6", "TP for cat: 9") == transcript("9")
    assert right.count("There are no hints in a quiz.") == 2
    assert "Columns: predicted" not in right.partition("Question 2 of 2")[0]
    assert handscore("progress", "--json").json["answers"] == 0


def test_the_review_names_the_mistake_and_a_slip_costs_once(quiz):
    out = " ".join(handscore("quiz", quiz, typed=lines(*SWAPPED, "yes")).out.split())
    assert "You swapped FP and FN: cost" in out.partition("✗ FP for cat: 3, wrong")[0]
    assert "↳ Precision for cat: 6/9, carried" in out
    assert "FP = samples called cat that are really dog = 1" in out
    assert "Telling FP from FN 0 of 2" in out
    assert "6 of 10 points (60%)" in out
    assert handscore("progress", "--json").json["answers"] == 5
    assert Learner().mastery.habits.of["fp-fn-swapped"].count == 2


def test_one_key_drills_what_went_wrong(quiz):
    out = handscore("quiz", quiz, typed=lines(*SWAPPED, "yes", "d")).out
    assert "you swapped FP and FN" in out.partition("to end: d")[2]
    assert "Type d" not in handscore("quiz", quiz, typed=lines(*RIGHT, "yes")).out


def test_answers_can_be_given_in_any_order_changed_and_cleared(quiz):
    typed = lines("go 2", "0.7", "1", "5", "back", "6", "one", "1", "3", "0.2", "back", "clear")
    out = handscore("quiz", quiz, typed=typed + lines("go 7", "hand in", "yes")).out
    assert "Unreadable, so not kept" in out
    assert "This quiz has 2 questions." in out
    assert "· Precision for cat: no answer" in out
    assert "8 of 10 points" in out


def test_it_carries_on_after_being_killed(quiz):
    command = [*HANDSCORE, "quiz", str(quiz)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(lines(*RIGHT[:2]).encode())
        child.stdin.flush()
        seen = b""
        while b"FN for cat:" not in seen:
            seen += child.stdout.read1() or pytest.fail(seen.decode())
        child.kill()
    out = handscore("quiz", quiz, typed=lines(*RIGHT[2:], "yes")).out
    assert "Carrying on: 2 of 5 answered." in out
    assert "10 of 10 points" in out
    assert "Carrying on" not in handscore("quiz", quiz).out


def test_an_answer_typed_after_the_time_is_not_counted(quiz):
    ask, start = dialogue.ask, time.monotonic()
    with (
        mock.patch("time.monotonic", return_value=start) as clock,
        mock.patch.object(dialogue, "ask") as slow,
    ):

        def four_minutes_later(prompt):
            clock.return_value += 240
            return ask(prompt)

        slow.side_effect = four_minutes_later
        out = handscore("quiz", quiz, typed=lines(*RIGHT)).out
    assert "Time is up." in out
    assert "4 of 10 points (40%) in 10:00" in out


def test_the_clock_stops_while_the_quiz_is_closed(quiz):
    with mock.patch("time.monotonic", return_value=0) as clock:
        choice = choose(Learner(), str(quiz))
        run = choice.begin(choice.make())
        clock.return_value = 100
        run.tick()
        clock.return_value = 9000
        assert choose(Learner(), str(quiz)).resumed().seconds_left == 500


def test_the_first_version_of_a_stored_run_still_opens(tmp_path):
    formats = Path(__file__).parents[1] / "formats"
    stored = (formats / "quiz-run-1.json").read_text("utf-8")
    log = Learner().log
    log.set(f"quiz-run-1 {json.loads(stored)['slot']}", stored)
    log.set("quiz-run-1 damaged", stored[:50])
    out = handscore("quiz", formats / "terminal-1/students/friday-1.quiz", "--out", tmp_path).out
    assert "These are Ada's answers." in out
    assert re.search(r"worth 8\. [78]:\d\d left", out)


def test_a_mock_is_fresh_and_keeps_to_the_skills_studied(quiz):
    assert "Mock quiz: the basics" in handscore("quiz").out
    handscore("play", quiz.with_name("rocks.toml"), typed="0.7\n")
    papers = [choose(Learner(), "", Terms(seed=seed)).make() for seed in (1, 1, 2)]
    assert papers[0] == papers[1] != papers[2]
    assert {q.key[blank].skill for q in papers[0].questions for blank in q.scored} == {"accuracy"}
    assert len(papers[0].questions) == 3


def test_an_instructors_paper_ends_in_raw_answers_and_no_review(tmp_path, monkeypatch):
    room = Room(tmp_path)
    monkeypatch.chdir(tmp_path)
    out = handscore("quiz", room.paper(), typed=lines("", "../Ada L", "s1", *SWAPPED, "y")).out
    assert "needs a name" in out
    assert not {*"✓✗↳"} & {*out}
    file = tmp_path / "ada-l-s1-friday.handin"
    assert str(file) in out
    first = file.read_bytes()
    assert json.loads(first)["answers"][1] == {"accuracy": "0.70"}

    file.unlink()
    assert "handed this in already" in handscore("quiz", room.paper(), "--name", "../ada l").out
    assert file.read_bytes() == first


def test_the_instructor_can_allow_the_review(tmp_path):
    room = Room(tmp_path, "review = true")
    typed = lines(*SWAPPED, "y")
    out = handscore("quiz", room.paper(), "--name", "Ada", "--out", tmp_path, typed=typed).out
    assert "6 of 10 points" in out


def test_students_can_take_turns_at_one_computer(tmp_path):
    room = Room(tmp_path)
    handscore("quiz", room.paper(), "--name", "Ada", typed="6\n")
    assert "Carrying on" not in handscore("quiz", room.paper(), "--name", "Bo").out
    out = handscore("quiz", room.paper(), "--name", "Ada").out
    assert "Carrying on: 1 of 5 answered" in out


def test_a_hand_in_that_cannot_be_written_is_not_lost(tmp_path):
    room = Room(tmp_path)
    command = ("quiz", room.paper(), "--name", "Ada", "--out")
    assert "cannot be saved" in handscore(*command, room.paper()).err
    with mock.patch("pathlib.Path.write_bytes", side_effect=OSError(28, "No space left")):
        failed = handscore(*command, tmp_path, typed=lines(*RIGHT, "y"))
    assert failed.status == 2
    assert "Your answers are kept" in failed.err
    handscore(*command, room.hand_ins)
    assert room.grade()[1][0]["Score"] == "10"


def test_a_file_that_is_no_paper_is_refused(tmp_path):
    room = Room(tmp_path)
    assert "not a paper to sit" in handscore("quiz", room.sit("Ada")).err
    assert 'Did you mean "basics"' in handscore("quiz", "basic").err


def two_windows(name):
    choices = [choose(Learner(), str(name)) for _ in range(2)]
    return [choice.begin(choice.make()) for choice in choices]


def test_closing_an_idle_window_last_loses_nothing(quiz):
    idle, busy = two_windows(quiz)
    busy.apply(0, Action.ANSWER, "cat.tp", "6")
    busy.store()
    idle.store()
    assert "Carrying on: 1 of 5 answered" in handscore("quiz", quiz).out


def test_either_window_hands_in_the_answers_of_both_and_only_once(quiz):
    one, other = two_windows(quiz)
    one.apply(0, Action.ANSWER, "cat.tp", "6")
    other.apply(1, Action.ANSWER, "accuracy", "0.70")
    one.hand_in()
    other.apply(0, Action.ANSWER, "cat.fp", "1")
    other.hand_in()
    assert (one.result.score, other.result.score) == (4, 4)
    assert handscore("progress", "--json").json["answers"] == 2


def test_an_old_window_does_not_undo_a_restart(quiz):
    old, _ = two_windows(quiz)
    handscore("quiz", quiz, "--restart", typed=lines("6", "1"))
    old.store()
    assert "Carrying on: 2 of 5 answered" in handscore("quiz", quiz).out


def test_a_quiz_says_how_to_round_before_the_first_answer(quiz):
    assert "10 minutes. Round to 2 decimals." in handscore("quiz", quiz, typed=lines("quit")).out
    for name, old, new in (("pets", ', "cat.precision"', ""), ("rocks", "accuracy", "grès.tp")):
        path = quiz.with_name(f"{name}.toml")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    counts_only = handscore("quiz", quiz, "--restart", typed=lines("quit")).out
    assert "10 minutes.\n" in counts_only
