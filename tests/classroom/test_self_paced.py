"""A self-paced class, through its HTTP interface."""

import asyncio
from contextlib import closing
from html.parser import HTMLParser

import pytest

from handscore.attempt.papers import papers_of
from handscore.catalogue.exercise_files import save_exercises
from handscore.catalogue.quizzes import find_quiz
from handscore.classroom.prefetch import prefetch
from handscore.classroom.replies import Replies
from handscore.export.gradebook import gradebook
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.results import save_results
from handscore.teaching.room.self_paced import SelfPacedRoom
from tests.support.classroom import RIGHT, hosting, open_room, rows_of, written
from tests.support.cli import handscore
from tests.support.course import ENTRIES
from tests.support.marking import report

LABELS = ["[UNK]", "[0, 5)", "<b>", "=1+1", "grès", "砂岩", "accuracy", '"><i>']


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.blanks, self.tags, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.blanks += [value for name, value in attributes if name == "data-blank"]

    def handle_data(self, data):
        self.text += data


async def work_through(hall, student):
    """Give the key's answers until no sheet is open, and return the sheets as they were."""
    sheets = []
    while (sheet := (await student.state())["sheet"])["open"]:
        key = hall.room.attempt(hall.room.seat_of(student.token), sheet["id"]).key
        assert Parsed(sheet["questions"]).blanks == [blank["id"] for blank in sheet["blanks"]]
        for blank in sheet["blanks"]:
            marked = await student.answer(blank["id"], key[blank["id"]].answer, sheet=sheet["id"])
            assert marked["mark"]["verdict"] in ("correct", "noted")
        sheets.append((await student.state(sheet["id"]))["sheet"])
    return sheets


@pytest.mark.parametrize("name", [entry.id for entry in ENTRIES])
async def test_every_bundled_exercise_can_be_finished_for_full_marks(name, tmp_path):
    async with hosting(name) as hall:
        student = await hall.join()
        first = (await student.state())["sheet"]["blanks"][0]["id"]
        hinted = (await student.post("hint", blank=first)).json()["blanks"][0]
        assert hinted["hint"]["text"]
        sheets = await work_through(hall, student)
        assert sheets[-1]["debrief"]
        assert all(view["html"] for view in sheets[-1]["views"])
        save_results(hall.room, tmp_path, gradebook)
    assert rows_of(tmp_path / "gradebook.csv")["Ada"]["Percent"] == "100"


@pytest.mark.parametrize("labels", [LABELS[:4], LABELS[4:]])
async def test_awkward_labels_stay_text(labels, tmp_path):
    matrix = [[5, 1, 0, 2], [0, 6, 1, 0], [3, 0, 7, 1], [0, 0, 2, 8]]
    [path] = save_exercises([report(matrix, labels, id="awkward", title=labels[0])], tmp_path)
    async with hosting(str(path)) as hall:
        [sheet] = await work_through(hall, await hall.join())
    for html in (sheet["questions"], sheet["views"][0]["html"], sheet["debrief"]):
        page = Parsed(html)
        assert all(label in page.text for label in labels)
        assert not page.tags & {"b", "i"}


async def test_each_student_has_a_variant_and_only_their_own_work():
    async with hosting("basics") as hall:
        one, other = await hall.join("Sam"), await hall.join("sam")
        await one.answer("quake.fp", "77")
        mine, theirs = await one.state(), await other.state()
        assert (mine["name"], theirs["name"]) == ("Sam", "sam (2)")
        assert mine["sheet"]["views"] != theirs["sheet"]["views"]
        assert (await one.texts(), await other.texts()) == ({"quake.fp": "77"}, {})


async def test_a_mistake_is_named_and_a_resent_answer_counts_once(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        student = await hall.join()
        wrong = await student.answer("dolomite.fp", "3", request="first")
        assert "swapped FP and FN" in wrong["mark"]["headline"]
        await student.answer("dolomite.fp", "1")
        resent = await student.answer("dolomite.fp", "3", request="first")
        assert (resent["text"], resent["mark"]["verdict"]) == ("1", "correct")
        hints = [await student.post("hint", blank="dolomite.fn", request="h") for _ in range(2)]
        assert hints[0].json() == hints[1].json()
        await student.post("join", code=hall.code, name="Ada")
        assert len(hall.room.seats) == 1


async def test_nothing_of_the_key_is_sent_before_it_is_earned():
    async with hosting("dolomite-sandstone") as hall:
        student = await hall.join()
        await student.answer("dolomite.recall", "0.1")
        before = await student.get("state")
        assert "0.77" not in before.text
        assert '"worked"' not in before.text
        assert {view["name"]: view["html"] for view in before.json()["sheet"]["views"]}[
            "matrix"
        ] is None
        await student.post("finish")
        assert "0.77" in (await student.get("state")).text
        late = await student.post("answer", blank="dolomite.recall", text="0.77")
        assert late.status_code == 409


async def test_first_answers_are_graded_and_grade_agrees(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        names = ("=1+1 <b>", "Second try", "Peeker", "Rough", "Gone")
        first, second, peeker, rough, gone = [await hall.join(name) for name in names]
        await second.answer("dolomite.fp", "3")
        await peeker.post("worked", blank="dolomite.fn")
        await rough.answer("dolomite.recall", "0.66")
        for student in (first, second, peeker, rough, gone):
            for blank, text in RIGHT.items():
                await student.answer(blank, text)
        save_results(hall.room, tmp_path / "results", gradebook)
        hall.room.remove(hall.room.seat_of(gone.token))
        summary = save_results(hall.room, tmp_path / "results", gradebook).summary
    assert "    1 swapped FP and FN" in summary
    graded = handscore("grade", tmp_path / "results", "--out", tmp_path / "again.csv")
    assert (graded.status, graded.err) == (0, "")
    for path in (tmp_path / "results" / "gradebook.csv", tmp_path / "again.csv"):
        scores = {name: row["Score"] for name, row in rows_of(path).items()}
        assert scores == {"'=1+1 <b>": "4", "Second try": "3", "Peeker": "3", "Rough": "4"}


async def test_namesakes_on_one_paper_each_keep_a_row(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        for name in ("Sam", "Sam", "Sam", "Wei Li", "Li Wei", "Zoë", "Zoe"):
            await hall.join(name)
        save_results(hall.room, tmp_path / "results", gradebook)
    assert handscore("grade", tmp_path / "results", "--out", tmp_path / "again.csv").status == 0
    assert len(rows_of(tmp_path / "results" / "gradebook.csv")) == 7
    assert len(rows_of(tmp_path / "again.csv")) == 7


async def test_a_sequel_survives_a_restart():
    async with hosting("your-turn") as hall:
        student = await hall.join()
        key = hall.room.papers[0].questions[0].key
        for blank in (await student.state())["sheet"]["blanks"]:
            await student.answer(blank["id"], key[blank["id"]].answer)
        assert (await student.state("1"))["sheet"]["debrief"] == ""
        sequel = (await student.state())["sheet"]
    async with hosting("your-turn") as hall:
        student.client = hall.client
        assert (await student.state())["sheet"] == sequel
        assert sequel["id"] == "1+"
        [finished] = await work_through(hall, student)
        assert "scikit-learn prints" in finished["debrief"]


async def test_papers_are_made_ahead_and_a_few_are_kept_spare():
    async with hosting("basics") as hall:
        await hall.join()
        ready = asyncio.Event()
        chores = asyncio.create_task(prefetch(hall.room, Replies(hall.room), ready.set))
        await hall.join()
        await ready.wait()
        chores.cancel()
        variants = [paper.variant for paper in hall.room.papers]
        assert variants == list(range(1, len(variants) + 1))
        assert len(variants) > 10


@pytest.mark.parametrize("student_id", ["", "jn@example.org"])
async def test_a_student_who_joins_again_is_graded_on_the_seat_with_work(student_id, tmp_path):
    results, roster = tmp_path / "results", tmp_path / "moodle.csv"
    roster.write_text("First name,Last name,Email address\nJosé,Núñez,jn@example.org\n", "utf-8")
    async with hosting(written(tmp_path)) as hall:
        await hall.join("Jose Nunez", student_id=student_id)
        save_results(hall.room, results, gradebook)
        await work_through(hall, await hall.join("Jose Nunez", student_id=student_id))
        summary = save_results(hall.room, results, gradebook).summary
    assert summary[0] == "1 student, with an average of 4 out of 4."
    assert list(rows_of(results / "gradebook.csv")) == ["Jose Nunez"]
    said = handscore("grade", results, "--format", "moodle", "--roster", roster).out
    assert "To check" not in said
    assert "jn@example.org,José Núñez,100," in (results / "gradebook-moodle.csv").read_text("utf-8")


async def test_namesakes_with_work_or_another_id_are_kept_apart(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        await hall.join("Sam", student_id="s1")
        await work_through(hall, await hall.join("Sam", student_id="s2"))
        await (await hall.join("Sam", student_id="s3")).answer("dolomite.fp", "1")
        save_results(hall.room, tmp_path, gradebook)
    rows = rows_of(tmp_path / "gradebook.csv").values()
    assert {row["ID"]: row["Score"] for row in rows} == {"s1": "0", "s2": "4", "s3": "1"}


def test_each_class_draws_its_own_variants_and_resumes_with_them():
    quiz = find_quiz("basics")

    def drawn(led, new):
        room = open_room("basics", LedRoom if led else SelfPacedRoom, new)
        with closing(room.journal):
            return room.maker(0, False)() if led else next(room._undealt).questions[0].exercise

    [exported] = papers_of(quiz, 1)
    tasks = [exported.questions[0].task]
    for led in (False, False, True, True):
        exercise = drawn(led, new=True)
        assert exercise == drawn(led, new=False)
        tasks.append(exercise.task())
    assert len({repr(task.views) for task in tasks}) == len(tasks)
    assert len({(task.title, len(task.samples), *task.blanks) for task in tasks}) == 1


async def test_a_draft_gets_no_verdict_and_counts_only_in_place_of_an_answer(tmp_path):
    quiz = written(tmp_path)
    async with hosting(quiz) as hall:
        ada = await hall.join()
        await ada.answer("dolomite.fp", "3")
        await ada.post("draft", blank="dolomite.precision", text="0.5")
        await ada.post("worked", blank="dolomite.fp")
        await ada.answer("dolomite.fn", "3")
        await ada.post("worked", blank="dolomite.precision")
        for blank, text in RIGHT.items():
            assert (await ada.post("draft", blank=blank, text=text)).json()["blanks"] == []
        await ada.post("draft", blank="dolomite.recall", text="")
        blanks = (await ada.state())["sheet"]["blanks"]
        assert [blank["id"] for blank in blanks if "mark" in blank] == ["dolomite.fn"]
    async with hosting(quiz) as hall:
        [answers] = hall.room.result(hall.room.seats[0]).answers
        assert [answer.text for answer in answers.values()] == ["3", "3", "0.5", ""]
