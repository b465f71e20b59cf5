"""Exercise files as people type them, and their own folders of lessons."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.cli import handscore
from tests.support.tables import LABELS, MATRIX, counts, refusal

FILE = 'title = "Core 7"\nlabels = ["grès", "shale"]\nmatrix = [[4, 1], [2, 3]]\n'


def report(folder, content, name="core.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return handscore("report", folder / name, "--json")


@pytest.mark.parametrize(
    "content",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("cp1252"),
        FILE.replace("\n", "\r"),
        FILE.replace(" ", "\xa0"),
        FILE.replace("è", "e\u0300"),
        FILE.replace("title", "Title").replace("4", '"4"').replace("3", "3.0"),
        re.sub('"(.*?)"', r"“\1”", FILE) + "story = ‘Ana’s core’\n",
        f"```toml\n{FILE}```\n",
        FILE + 'ask = "recall"\n',
    ],
)
def test_a_file_as_people_type_it_gives_the_clean_result(tmp_path, content):
    assert counts(report(tmp_path, content)) == (LABELS, MATRIX)


@pytest.mark.parametrize("name", ["CORE.TOML", "core.toml.txt", "core.txt"])
def test_whatever_an_editor_calls_it(tmp_path, name):
    assert counts(report(tmp_path, FILE, name)) == (LABELS, MATRIX)


def test_text_in_quotes_is_left_as_typed(tmp_path):
    content = FILE.replace('"grès"', '"“True”, #1"').replace('"shale"', "'‘a’] False'")
    assert counts(report(tmp_path, content))[0] == ["“True”, #1", "‘a’] False"]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"Core 7"', "Core 7", "line 1 is not valid TOML: title = Core 7\n  Give a value. Text"),
        ('"Core 7"', '"Core 7', "Close the text"),
        ("Core 7", "C:\\data", "backslash"),
        ("title =", "title:", "name = value"),
        ("[4, 1],", "[4, 1]", "lacks a comma"),
        ('"shale"]', '"shale"', "closing bracket"),
        ("labels", 'title = "x"\nlabels', "twice"),
        ("labels", 'Title = "x"\nlabels', "twice"),
        ("labels", "lables", 'Did you mean "labels"'),
        ("[2, 3]", "[2]", "2 rows of 2 counts"),
        ("4", "4" * 5000, "digits"),
    ],
    ids=lambda value: value[:15],
)
def test_a_slip_is_named_with_its_way_out(tmp_path, right, wrong, said):
    assert said in refusal(report(tmp_path, FILE.replace(right, wrong)))


def test_escape_sequences_never_reach_the_terminal(tmp_path):
    content = FILE.replace("shale", "\\u001b[2J") + 'story = "\\u001b]0;x\\u0007 \\u009b"'
    report(tmp_path, content)
    outcome = handscore("play", tmp_path / "core.toml")
    assert "[2J" in outcome.out
    assert not re.search("[\x1b\x07\x9b]", outcome.out)


@settings(max_examples=50)
@given(
    st.integers(0, len(FILE)), st.integers(0, 5), st.text("\"'“”‘’[]{}\\#=,.\n\x1b 1a", max_size=5)
)
def test_any_damage_is_read_or_refused(tmp_path, at, cut, typed):
    outcome = report(tmp_path, FILE[:at] + typed + FILE[at + cut :])
    assert outcome.status in (0, 2)
    assert "\x1b" not in outcome.out + outcome.err


@settings(max_examples=40)
@given(st.sampled_from(["any.toml", "any.quiz", "lesson.toml"]), st.binary(max_size=80))
def test_any_bytes_are_refused_by_every_command_that_reads_a_file(tmp_path, name, content):
    (file := tmp_path / name).write_bytes(content)
    for command in ("play", "quiz", "report"):
        outcome = handscore(command, file)
        assert (outcome.status, name in outcome.err) == (2, True)
    assert handscore("check", file).status in (0, 1)


def test_a_folder_of_lessons_is_listed_and_followed_in_order(tmp_path):
    course = tmp_path / "geo"
    for name in ("10-later/1-c.toml", "2-first/1-a.toml", "2-first/2-b.TOML"):
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        content = FILE.replace("Core 7", name) + 'ask = ["accuracy"]'
        (course / name).write_text(content, encoding="utf-8")
    (course / "2-first/lesson.toml").write_text('title = "Week 1"\ntext = "Read this."')
    assert [entry["id"] for entry in handscore("list", course, "--json").json] == ["a", "b", "c"]
    first = handscore("play", course, typed="0.7\n").out
    assert "Read this." in first
    assert "1-a.toml" in first
    assert "2-b.TOML" in handscore("play", course).out
    assert "is a folder" in refusal(handscore("report", course))
    assert "no exercise files" in refusal(handscore("play", tmp_path / "home"))


def test_the_first_format_of_lessons_and_exercises_opens():
    folder = Path(__file__).parents[1] / "formats/course-1"
    assert "Pick one class" in handscore("play", folder).out
    assert counts(handscore("report", folder / "1-plugs.toml", "--json"))[1] == [[2, 1], [1, 2]]


@pytest.mark.parametrize(("stray", "status"), [("shael", 1), ("sand", 0)])
def test_check_finds_a_class_that_a_typo_has_made(tmp_path, stray, status):
    samples = [["shale", "shale"], ["grès", "grès"], [stray, "shale"]]
    (tmp_path / "core.toml").write_text(f'title = "Core"\nsamples = {samples}', encoding="utf-8")
    outcome = handscore("check", tmp_path)
    assert (outcome.status, 'much like "shale"' in outcome.out) == (status, status)
