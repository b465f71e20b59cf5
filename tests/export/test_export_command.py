from pathlib import Path

import pytest

from handscore.kinds.shared.bundled import bundled_folder
from tests.support.cli import handscore
from tests.support.disk import files_in
from tests.support.exporting import toml_file

pytestmark = pytest.mark.usefixtures("here")
FORMATS = ["pdf", "moodle", "canvas", "terminal"]


def test_files_are_named_after_the_quiz_unless_out_names_one(here):
    for form in FORMATS:
        assert "Wrote 1 variant of" in handscore("export", form, "inbox").out
    handscore("export", "PDF", "inbox", "--out", "week/3")
    assert sorted(path.name for path in here.iterdir()) == [
        "inbox", "inbox-canvas.zip", "inbox-key.pdf", "inbox-moodle.xml", "inbox.pdf", "week"
    ]  # fmt: skip
    assert sorted(files_in(here / "week")) == [
        Path("week/3", f"inbox{end}.pdf") for end in ("-key", "")
    ]


@pytest.mark.parametrize("form", FORMATS)
def test_nothing_is_replaced_unasked(here, form):
    handscore("export", form, "inbox")
    for path in files_in(here):
        path.write_bytes(b"mine")
    refused = handscore("export", form, "inbox")
    assert refused.status == 2 and "--force" in refused.err
    assert set(files_in(here).values()) == {b"mine"}
    assert handscore("export", form, "inbox", "--force").status == 0
    assert b"mine" not in files_in(here).values()


def test_an_old_key_stops_the_worksheets_too(here):
    Path("inbox-key.pdf").write_bytes(b"mine")
    assert "inbox-key.pdf exists" in handscore("export", "pdf", "inbox").err
    assert list(files_in(here).values()) == [b"mine"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["word", "basics"], "moodle"),
        (["pdf", "basic"], 'Did you mean "basics"?'),
        (["pdf", "basics", "--variants", "0"], "--variants"),
        (["pdf", "basics", "--variants", "1001"], "1000"),
        (["moodle", "basics", "--answers"], "are for pdf"),
    ],
)
def test_bad_usage_is_explained(here, arguments, said):
    outcome = handscore("export", *arguments)
    assert outcome.status == 2 and said in outcome.err
    assert files_in(here) == {}


def test_variants_that_cannot_differ_are_pointed_out():
    assert "all alike" in handscore("export", "terminal", "inbox", "--variants", 2).out
    assert "all alike" not in handscore("export", "terminal", "basics", "--variants", 2).out


@pytest.mark.parametrize("form", FORMATS)
def test_an_export_says_which_questions_are_the_same_for_everyone(here, form):
    entries = [{"exercise": "inbox"}, {"skill": "recall"}, {"exercise": "halfway"}]
    quiz = toml_file(here / "q.toml", title="T", question=entries)
    said = handscore("export", form, quiz, "--variants", 2).out
    assert "Questions 1 and 3 are the same for everyone" in said


def test_replacing_a_terminal_export_clears_old_papers_but_never_strands_hand_ins(tmp_path):
    def export(variants):
        return handscore(
            "export", "terminal", "basics", "--variants", variants, "--out", tmp_path, "--force"
        )

    assert [export(3).status, export(2).status] == [0, 0]
    assert len(list(tmp_path.rglob("*.quiz"))) == 2
    (tmp_path / "hand-ins" / "ada.handin").touch()
    copy = (tmp_path / "instructor-copy.json").read_bytes()
    assert "holds hand-ins" in export(1).err
    assert (tmp_path / "instructor-copy.json").read_bytes() == copy


def test_a_lesson_folder_is_a_quiz_and_a_table_points_to_new(tmp_path):
    lesson = bundled_folder() / "02-precision-and-recall"
    assert (
        '"Precision and recall"' in handscore("export", "terminal", lesson, "--out", tmp_path).out
    )
    assert "handscore new" in handscore("export", "pdf", "predictions.csv").err
    assert "handscore quiz" in handscore("play", next(tmp_path.rglob("*.quiz"))).err
