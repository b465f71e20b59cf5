import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from handscore.attempt.events import Action
from handscore.catalogue.course import find_exercise
from handscore.learning.learner import FILE, Learner
from tests.support.cli import handscore
from tests.support.disk import disk_full
from tests.support.terminal import HANDSCORE, Terminal

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def answers():
    return handscore("progress", "--json").json["answers"]


def practise():
    return handscore("play", "count-the-tags", typed="3\n1\n")


@posix_only
@pytest.mark.parametrize(("options", "verdict"), [([], "Wrong"), (["--plain"], "wrong")])
def test_answers_typed_at_once_survive_a_kill_straight_after_the_verdict(options, verdict):
    with Terminal([*HANDSCORE, "play", "dolomite-sandstone", *options]) as terminal:
        # Before anything is on the screen, let alone scikit-learn loaded.
        terminal.type("24\r1\r1\r")
        terminal.wait_for(verdict)
        terminal.child.kill(9)
    assert answers() == 3
    assert "Carrying on: 2 of 25" in handscore("play", "dolomite-sandstone").out


def test_a_drill_resumes_from_the_logs_own_copy():
    first = handscore("drill", typed="?\n").out
    assert handscore("drill").out.splitlines()[:12] == first.splitlines()[:12]


def test_two_windows_both_keep_their_answers():
    windows = [
        subprocess.Popen(
            [*HANDSCORE, "play", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        for name in ("dolomite-sandstone", "three-lithologies")
    ]
    for window in windows:
        window.stdin.write(b"99\n" * 40)
        window.stdin.flush()
    assert [window.communicate()[1] for window in windows] == [b"", b""]
    assert answers() == 80


def newer(path):
    with closing(sqlite3.connect(path)) as log:
        log.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as log:
        log.execute("CREATE TABLE recipes (name)")


def scribbled(path):
    content = path.read_bytes()
    path.write_bytes(content[:4096] + b"\xff" * 4096 + content[8192:])


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (scribbled, "damaged"),
        (foreign, "damaged"),
        (newer, "newer handscore"),
    ],
)
def test_a_damaged_or_newer_log_is_left_alone_and_practice_goes_on(home, harm, message):
    handscore("play", "ten-rocks", typed="tp\n")
    path = home / "progress.sqlite"
    harm(path)
    before = path.read_bytes()
    outcome = practise()
    assert (outcome.status, outcome.out.count("✓ correct")) == (0, 2)
    assert message in outcome.err
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_written_is_reported_and_practice_goes_on(tmp_path, monkeypatch):
    # A file in the way stops even root, whom permissions do not.
    (tmp_path / "file").touch()
    monkeypatch.setenv("HANDSCORE_HOME", str(tmp_path / "file" / "home"))
    outcome = practise()
    assert "not being saved" in outcome.err
    assert "HANDSCORE_HOME" in outcome.err
    assert outcome.out.count("✓ correct") == 2


def test_answers_given_while_the_disk_is_full_are_written_once_it_is_not():
    learner = Learner()
    attempt = learner.begin(find_exercise("count-the-tags"), FILE)
    attempt.prepare()
    with disk_full():
        verdict = attempt.apply(Action.ANSWER, "dolomite.tp", "3").marks["dolomite.tp"].verdict
    assert verdict == "correct"
    assert "not being saved" in learner.log.warning
    attempt.apply(Action.ANSWER, "dolomite.fp", "1")
    assert (learner.log.warning, answers()) == ("", 2)


def test_the_log_cannot_be_rewritten(home):
    practise()
    with closing(sqlite3.connect(home / "progress.sqlite")) as log:
        for statement in ("DELETE FROM events", "UPDATE sittings SET title = ''"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                log.execute(statement)


def test_mastery_is_the_same_when_derived_afresh(home):
    handscore("play", "dolomite-sandstone", typed="99\n" * 120 + "24\n1\n")
    before = handscore("progress", "--json").json
    with closing(sqlite3.connect(home / "progress.sqlite")) as log, log:
        assert log.execute("DELETE FROM settings WHERE name LIKE 'mastery%'").rowcount == 1
    assert handscore("progress", "--json").json == before


def test_the_first_version_of_the_log_opens_whole(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.sqlite")) as log:
        log.executescript((Path(__file__).parents[1] / "formats/progress-1.sql").read_text("utf-8"))
    standing = handscore("progress", "--json").json
    assert standing["answers"] == 13
    assert standing["skills"]["recall"]["streak"] == 3
    assert standing["mistakes"][0]["id"] == "fp-fn-swapped"
    assert Learner().mastery.solved == {"course": {"halfway"}}
    resumed = handscore("drill").out
    assert "Left half done" in resumed
    assert "Carrying on: 1 of 5" in resumed
