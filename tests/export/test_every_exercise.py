"""Every bundled exercise, a drill of every kind, and awkward labels, through each export."""

import re

import pytest
import typst

from handscore.catalogue.course import bundled_course
from handscore.kinds import all_kinds
from handscore.question.task import Blank
from tests.support.agreement import check_canvas, check_moodle
from tests.support.canvas import read_canvas
from tests.support.exporting import exported, holds_step, pages_of, squeezed, toml_file
from tests.support.moodle import read_moodle

AWKWARD = ["[UNK]", "[0, 5)", "<b>", "=1+1", "grès", "accuracy", "{1:NM:=1}", "a~b\\", "#eval $x$"]
if any("CJK" in family for family in typst.Fonts().families()):
    AWKWARD.append("砂岩")
ENTRIES = [
    *({"exercise": exercise} for exercise in bundled_course().lesson_of),
    *({"skill": kind.skills[0].id} for kind in all_kinds()),
]
PARTS = 4
# Moodle and Canvas refuse these: see tests/kinds/test_build_a_classifier.py.
JOINT = ({"skill": "build-a-classifier"}, {"exercise": "build-a-useless-model"})


def through_pdf(quiz, folder):
    [paper] = exported("pdf", quiz, folder / "q.pdf", "--answers", "--worked")
    sheet, key = (squeezed("".join(pages_of(folder / name))) for name in ("q.pdf", "q-key.pdf"))
    for question in paper.questions:
        assert squeezed(question.task.story) in sheet
        for block in question.task.questions:
            if isinstance(block, Blank):
                assert all(squeezed(choice) in sheet for choice in block.choices)
        assert all(holds_step(key, question.key[blank]) for blank in question.scored)
    return sheet


def through_moodle(quiz, folder):
    [paper] = exported("moodle", quiz, folder / "q.xml")
    clozes = read_moodle(folder / "q.xml")
    for cloze, question in zip(clozes, paper.questions, strict=True):
        check_moodle(cloze, question)
    return squeezed("".join(cloze.text for cloze in clozes))


def through_canvas(quiz, folder):
    [paper] = exported("canvas", quiz, folder / "q.zip")
    items = [group.items[0] for group in read_canvas(folder / "q.zip").groups]
    for item, question in zip(items, paper.questions, strict=True):
        check_canvas(item, question)
    return squeezed("".join(item.text for item in items))


each_export = pytest.mark.parametrize("through", [through_pdf, through_moodle, through_canvas])


@each_export
@pytest.mark.parametrize("part", range(PARTS))
def test_every_exercise_and_kind(tmp_path, through, part):
    entries = [each for each in ENTRIES[part::PARTS] if through is through_pdf or each not in JOINT]
    quiz = toml_file(tmp_path / "q.toml", title="All", question=entries)
    assert through(quiz, tmp_path)


@each_export
def test_awkward_labels_come_through_as_typed(tmp_path, through):
    groups = [AWKWARD[:5], AWKWARD[5:]]
    for number, labels in enumerate(groups):
        samples = [[label, label, n, 0] for n, label in enumerate(labels)]
        toml_file(
            tmp_path / f"{number}.toml",
            title=f"{labels[0]} ]]> & \x1b[31m",
            story=" ".join(labels),
            samples=[*samples, [labels[0], labels[1], 1, 1]],
            tag=[labels[2]],
            ask=["fp", "recall"],
            plot={"x": labels[1], "y": labels[2]},
        )
    entries = [{"exercise": f"{number}.toml"} for number in range(len(groups))]
    shown = through(toml_file(tmp_path / "q.toml", title="<i>&", question=entries), tmp_path)
    # In the story, the table of samples and the table to fill in, at the least.
    assert [label for label in AWKWARD if shown.count(squeezed(label)) < 3] == []
    assert "\x1b" not in shown


@pytest.mark.parametrize("through", [through_pdf, through_canvas])
def test_choices_to_write_in_a_table_can_be_told_apart(tmp_path, through):
    entries = [{"skill": "direction"}] * 4
    shown = through(toml_file(tmp_path / "q.toml", title="T", seed=1, question=entries), tmp_path)
    assert squeezed('"up or same", "down or same", "same" or "cannot tell".') in shown
    assert re.search(r'mostlikely",(write|type)upordown\.', shown)
