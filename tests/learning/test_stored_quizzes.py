"""Quizzes in progress, papers and hand-ins open as each release stored them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from handscore.attempt.task_fields import task_fields, task_from_fields
from handscore.catalogue.course import bundled_course
from handscore.learning.learner import Learner
from handscore.learning.quiz_choice import choose
from handscore.tui.quiz.opening import QuizOpening
from tests.support.cli import handscore
from tests.support.pilot import running
from tests.support.quizzes import SWAPPED, edit, lines

FORMATS = Path(__file__).parents[1] / "formats"
pytestmark = pytest.mark.usefixtures("here")


def restore(home, version):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.sqlite")) as log:
        log.executescript((FORMATS / f"quiz-runs-{version}.sql").read_text("utf-8"))


def paper(version):
    return next((FORMATS / f"terminal-{version}" / "students").iterdir())


@pytest.mark.parametrize("version", [1, 2])
def test_a_half_done_paper_is_finished_and_graded_and_shows_no_marks(home, version):
    restore(home, version)
    out = handscore("quiz", paper(version), typed=lines(*SWAPPED[2:], "hand in", "yes")).out
    assert "Carrying on: 2 of" in out
    assert Learner().mastery.skills == {}
    copy = FORMATS / f"terminal-{version}" / "instructor-copy.json"
    assert "mean 6," in handscore("grade", "--copy", copy, "--out", "book.csv").out


def test_a_half_done_quiz_of_the_first_version_carries_on_until_it_is_restarted(home):
    restore(home, 1)
    assert "Carrying on: 2 of 17 answered" in handscore("quiz", "basics").out
    assert "Carrying on: 2 of 17 answered" in handscore("quiz", "basics").out
    handscore("quiz", "basics", "--restart", typed=lines("hand in", "yes"))
    assert "Carrying on" not in handscore("quiz", "basics").out


def test_the_second_versions_hand_in_is_graded_with_its_resit():
    said = handscore("grade", FORMATS / "terminal-2", "--out", "book.csv").out
    assert "mean 6," in said
    assert "Ada Lovelace (s1): Resit" in said


async def test_every_block_of_the_second_versions_paper_is_drawn():
    async with running(lambda learner: QuizOpening(choose(learner, str(paper(2))))) as user:
        for shown in ("TP for cat", "grès", "shape: what it is", "validation", "5/5"):
            await user.sees(shown)
            await user.press(">")


def test_a_paper_from_a_later_release_asks_for_an_upgrade():
    (later := Path("later.quiz")).write_bytes(paper(2).read_bytes())
    edit(later, format=99)
    assert "Upgrade" in handscore("quiz", later).err


def test_every_task_comes_back_from_a_file_as_it_was():
    for name in bundled_course().lesson_of:
        task = bundled_course().exercise(name).task()
        assert task_from_fields(json.loads(json.dumps(task_fields(task)))) == task
