"""A class's marks: the page, the gradebook, the summary and `grade` tell one story."""

import errno
from pathlib import Path

import pytest

from handscore.export.gradebook import gradebook
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.results import save_results
from tests.support.classroom import RIGHT, ROCKS, hosting, rows_of, written
from tests.support.cli import handscore


def graded_twice(hall, folder):
    """The summary, and the gradebook's rows, which `grade` must come to as well."""
    saved = save_results(hall.room, folder / "results", gradebook)
    assert handscore("grade", folder / "results", "--out", folder / "again.csv").status == 0
    assert rows_of(folder / "again.csv") == rows_of(saved.gradebook)
    return "\n".join(saved.summary), rows_of(saved.gradebook)


def bars(hall, blank):
    spread = hall.room.spread(hall.room.rounds[-1], f"dolomite.{blank}")
    return sorted((bar.answer, bar.mark and bar.mark.verdict) for bar in spread)


async def each_answers(hall, blank, *texts):
    for text in texts:
        await (await hall.join()).answer(f"dolomite.{blank}", text)


@pytest.mark.parametrize(
    ("blank", "calls", "secrets"),
    [
        ("macro-avg.precision", ["hint"] * 7, ["0.96", "0.89"]),
        ("dolomite.f1", ["worked"], ["24", "0.96", "0.77"]),
    ],
)
async def test_help_with_one_blank_gives_no_other_away(blank, calls, secrets):
    async with hosting("dolomite-sandstone") as hall:
        student = await hall.join()
        for call in calls:
            hint = (await student.post(call, blank=blank)).json()["blanks"][0]["hint"]
            assert not [each for each in secrets if each in str([hint["text"], hint["lines"]])]


async def test_what_the_page_called_carried_earns_its_mark(tmp_path):
    async with hosting("dolomite-sandstone") as hall:
        student = await hall.join()
        for blank, text in [("tp", "23"), ("tp", "22"), ("fp", "1"), ("fn", "7")]:
            await student.answer(f"dolomite.{blank}", text)
        for blank, text in [("precision", "22/23"), ("recall", "22/29")]:
            assert (await student.answer(f"dolomite.{blank}", text))["mark"]["verdict"] == "carried"
        hall.room.end()
        assert (await student.state())["score"] == "4 of 25"
        summary, rows = graded_twice(hall, tmp_path)
    assert (rows["Ada"]["Score"], "average of 4 out" in summary) == ("4", True)


async def test_unchecked_boxes_count_everywhere_and_an_empty_seat_in_no_average(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        ada, _ = await hall.join(), await hall.join("Idle")
        for blank, text in {"fp": "1", "precision": "6/9", "recall": "6/7"}.items():
            await ada.post("draft", blank=f"dolomite.{blank}", text=text)
        summary, rows = graded_twice(hall, tmp_path)
    assert "swapped precision and recall" in summary
    assert "swapped precision and recall" in rows["Ada"]["Mistakes"]
    assert "1 student, with an average of 1 out of 4" in summary


async def test_bars_show_what_was_typed_and_owe_nothing_to_the_key(tmp_path):
    # Recall is 5/8 and precision 5/6.
    quiz = written(tmp_path, ROCKS.replace("[6, 3]", "[5, 3]"))
    async with hosting(quiz, LedRoom) as hall:
        hall.ask()
        await each_answers(hall, "recall", "0.63", "0.62", "63", "83", "12/19")
        hall.room.advance()
        assert bars(hall, "recall") == [(each, None) for each in ("0.62", "0.63", "63", "83")]


async def test_one_number_with_two_verdicts_has_two_bars_at_the_reveal(tmp_path):
    async with hosting(written(tmp_path), LedRoom) as hall:
        hall.ask()
        ada = await hall.join()
        await ada.answer("dolomite.fn", "5")
        await ada.answer("dolomite.recall", "6/11")
        await each_answers(hall, "recall", "0.55")
        hall.room.reveal(4)
        assert bars(hall, "recall") == [("0.55", "carried"), ("0.55", "wrong")]
        sheet = (await ada.state())["sheet"]
        assert sheet["outcome"] == "1 of 4 right, counting 1 carried from a slip."


async def test_led_questions_keep_their_numbers_and_an_open_one_says_it_did_not_count(tmp_path):
    async with hosting(written(tmp_path), LedRoom) as hall:
        ada = await hall.join()
        for number in "1234":
            hall.ask()
            if number != "2":
                await ada.answer("dolomite.fp", "1", sheet=number)
            if number != "4":
                hall.room.advance()
        hall.room.end()
        state = await ada.state("4")
        _, rows = graded_twice(hall, tmp_path)
    assert [name for name in rows["Ada"] if "Question" in name] == ["Question 1", "Question 3"]
    assert (state["score"], "does not count" in state["sheet"]["outcome"]) == ("2 of 8", True)
    assert not any("mark" in blank for blank in state["sheet"]["blanks"])


async def test_similar_questions_have_new_answers(tmp_path):
    quiz = tmp_path / "small.toml"
    quiz.write_text('title = "S"\n[[question]]\nskill = "fp-fn"\nclasses = 2\nsize = 10\n', "utf-8")
    async with hosting(str(quiz), LedRoom) as hall:
        for number in range(6):
            hall.ask(fresh=bool(number))
    # So small a drill has few sets of answers.
    questions = [each.question for each in hall.room.rounds]
    answers = [tuple(q.key[blank].answer for blank in q.scored) for q in questions]
    assert all(len({*answers[start : start + 3]}) == 3 for start in range(4))


@pytest.fixture
def open_in_excel(monkeypatch):
    """On Windows, nothing can be moved over a file that Excel has open."""
    held, replace = set(), Path.replace

    def refusing(source, target):
        if Path(target) in held:
            raise PermissionError(errno.EACCES, "Access is denied", str(source))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)
    return held


@pytest.mark.parametrize("how", ["edited", "open in Excel"])
async def test_a_gradebook_in_the_instructors_hands_is_left_alone(how, open_in_excel, tmp_path):
    async with hosting(written(tmp_path)) as hall:
        ada = await hall.join()
        book = save_results(hall.room, tmp_path, gradebook).gradebook
        await ada.answer("dolomite.fp", "1")
        assert save_results(hall.room, tmp_path, gradebook).gradebook == book
        if how == "edited":
            book.write_bytes(book.read_bytes() + b"Bo,,1,4\n")
        else:
            open_in_excel.add(book)
            assert save_results(hall.room, tmp_path, gradebook).gradebook == book
        before = book.read_bytes()
        for blank, text in RIGHT.items():
            await ada.answer(blank, text)
            newer = save_results(hall.room, tmp_path, gradebook).gradebook
    assert (book.read_bytes(), newer.name) == (before, "gradebook-2.csv")
    assert rows_of(newer)["Ada"]["Score"] == "4"
