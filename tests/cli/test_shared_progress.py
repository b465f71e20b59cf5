"""Learners share their progress, and an instructor grades a folder of it."""

import csv
import json
from pathlib import Path

import pytest

from handscore.attempt.events import Action
from handscore.catalogue.exercise_files import exercise_from_fields
from handscore.learning.learner import FILE, Learner
from tests.support.cli import handscore
from tests.support.quizzes import CANVAS
from tests.support.tables import refusal

SAMPLE = json.loads((Path(__file__).parents[1] / "formats/shared-progress-1.json").read_bytes())


@pytest.fixture
def monday(here):
    Path("monday").mkdir()

    def hand_in(file, **changes):
        Path("monday", file).write_text(json.dumps(SAMPLE | changes), encoding="utf-8")

    hand_in("renamed by the LMS.txt")
    hand_in("ada.progress", name="ada lovelace", student_id="", skills={"recall": "learning"})
    return hand_in


def rows(name="gradebook.csv"):
    return [*csv.reader(Path("monday", name).read_text("utf-8-sig").splitlines())]


def answer(blank, hits, *texts):
    fields = {"title": "T", "labels": ["a", "b"], "matrix": [[hits, 7], [1, 54]], "ask": blank}
    attempt = Learner().begin(exercise_from_fields(fields), FILE)
    for text in texts:
        attempt.apply(Action.ANSWER, blank, text)
    attempt.apply(Action.FINISH)


def test_a_learners_file_holds_what_they_are_told_and_is_graded(here):
    for hits in (3, 4, 5):
        answer("a.recall", hits, f"{hits}/{hits + 7}")
    for hits in (3, 4, 5):
        mean = (hits / (hits + 1) + hits / (hits + 7)) / 2
        answer("a.f1", hits, f"{mean:.2f}", f"{2 * hits}/{2 * hits + 8}")
    Path("monday").mkdir()
    outcome = handscore("progress", "--share", "monday", typed="Ada Lovelace\n00124\n")
    for said in ("Ada Lovelace, and ID, 00124", "1 skill mastered: recall", "1 habit", "on trust"):
        assert said in outcome.out
    file = json.loads(Path("monday/ada-lovelace.progress").read_bytes())
    assert file.keys() == SAMPLE.keys()
    assert file["skills"] == {"f1": "shaky", "recall": "mastered"}
    assert file["habits"] == ["arithmetic-mean"]
    assert handscore("grade", "monday", "--skill", "recall,f1").status == 0
    assert rows()[1][:7] == ["Ada Lovelace", "00124", "1", "2", "50", "mastered", "shaky"]


def test_sharing_needs_a_name_and_replaces_only_an_earlier_share(here):
    assert "--name" in handscore("progress", "--share", "me.progress").err
    for name in ("Ada", "Ada L"):
        assert handscore("progress", "--share", "me.progress", "--name", name).status == 0
    Path("thesis.txt").write_text("mine")
    assert "exists" in refusal(handscore("progress", "--share", "thesis.txt", "--name", "Ada"))
    assert Path("thesis.txt").read_text() == "mine"


def test_the_report_says_what_to_reteach_and_that_it_is_on_trust(monday):
    monday("late.progress", name="=Li", student_id="", skills={"recall": "due"}, habits=["new-one"])
    Path("monday/broken.progress").write_text("{")
    out = " ".join(handscore("grade", "monday", "--skill", "recall, precision").out.split())
    assert "Progress of 3 students. Mastered all 2 skills: 1. This is on trust" in out
    assert "1 of 3 precision 0 still learning, 2 not begun 2 of 3 recall 1 still learning" in out
    assert "Habits to reteach 2 of 3" in out
    assert "broken.progress: it is damaged" in out
    assert [row[:3] for row in rows()[1:]] == [
        ["'=Li", "", "1"],
        ["ada lovelace", "", "0"],
        ["José Núñez", "00123", "2"],
    ]


def test_without_skills_those_that_half_the_class_has_tried_count(monday):
    monday("li.progress", name="Li", student_id="", skills={"recall": "due", "precision": "due"})
    assert "half the class" in handscore("grade", "monday").out
    assert rows()[0][5:-3] == ["precision", "recall"]


def test_the_latest_file_counts_and_a_copy_is_pointed_out(monday):
    monday("a-later.progress", saved="2027-03-01T11:30:00Z", skills={"recall": "shaky"})
    monday("copy.progress", name="Li Wu", student_id="", skills={"recall": "learning"})
    out = handscore("grade", "monday", "--skill", "recall").out
    assert {row[0]: row[2] for row in rows()}["José Núñez"] == "0"
    assert "the latest counts" in out
    assert "Li Wu: Another student's file" in out


def test_a_roster_gives_a_canvas_gradebook_and_names_who_is_missing(monday):
    Path("canvas.csv").write_text(CANVAS, encoding="utf-8")
    options = ("--skill", "recall", "--roster", "canvas.csv", "--format", "canvas")
    assert "Nothing handed in\n  Wu, Li" in handscore("grade", "monday", *options).out
    assert [(row[0], row[1], row[-1]) for row in rows("gradebook-canvas.csv")] == [
        ("Student", "ID", "Skills mastered"),
        ("Points Possible", "", "1"),
        ("Núñez, José", "41", "1"),
        ("Lovelace, Ada", "42", "0"),
    ]


def test_what_cannot_be_graded_says_why(monday):
    assert 'Did you mean "recall"' in refusal(handscore("grade", "monday", "--skill", "recal"))
    monday("newer.progress", format=2)
    assert "Upgrade" in refusal(handscore("grade", "monday/newer.progress"))
