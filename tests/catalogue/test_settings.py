"""A user's own setting, wherever a bundled one works, and questions drawn from a folder."""

import shutil
import tomllib
from pathlib import Path
from random import Random

import pytest

from handscore.attempt.papers import papers_of
from handscore.catalogue.course import open_course
from handscore.catalogue.quizzes import find_quiz, with_secret
from handscore.catalogue.settings import find_setting
from handscore.kinds import all_kinds, generate
from handscore.kinds.shared.spec import DrillSpec
from tests.support.classroom import HOST, Command, Hall, client_for
from tests.support.cli import handscore
from tests.support.tables import refusal

FORMATS = Path(__file__).parents[1] / "formats"
SMALLEST = 'title = "Finches"\nnoun = "finch"\nlabels = ["ground", "tree"]\n'
THREE = SMALLEST.replace("]", ', "cactus"]')
QUIZ = 'title = "Week 3"\n[[question]]\nskill = "recall"\nsetting = "birds.toml"\n'
SOIL = (
    'title = "Yield"\nnoun = "plot"\nquantity = "yield (t)"\nreading = "rain"\n'
    "span = [10, 40]\nnoise = 4\n"
)
FROM_NETS = 'table = "nets.csv"\nx = "wing"\ny = "mass"'
NO_CLASSES = {"regression", "concepts"}


@pytest.fixture
def birds(here):
    return Path(shutil.copy(FORMATS / "setting-1.toml", "birds.toml"))


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def new(*options):
    outcome = handscore("new", "--out", "out", "--seed", 1, *options)
    assert outcome.status == 0, outcome.err
    return [tomllib.loads(Path(path).read_text("utf-8")) for path in outcome.out.splitlines()]


def measured_table():
    random = Random(1)
    rows = [
        (name, round(random.gauss(60 + 5 * k, 4), 1), round(random.gauss(15 + 3 * k, 3), 1))
        for k, name in enumerate(["Ground", "Tree", "Cactus"])
        for _ in range(12 if k == 2 else 80)
    ]
    lines = (f"{n},{name},{wing},{mass},{len(name)}\n" for n, (name, wing, mass) in enumerate(rows))
    save("nets.csv", "id,kind,wing,mass,nest\n" + "".join(lines))
    return rows


def test_the_smallest_setting_gives_new_numbers_each_time(here):
    files = new("--setting", save("finches.toml", SMALLEST), "--count", 4)
    assert len({str(file["samples"]) for file in files}) == 4
    for file in files:
        assert (file["title"], file["labels"]) == ("Finches", ["ground", "tree"])
        assert "finches" in file["story"]
        assert file["credit"] == "Synthetic data."


def test_the_story_features_and_rarity_reach_the_exercise(birds):
    files = new("--setting", birds, "--classes", 2, "--size", 40, "--count", 3)
    assert files[0]["story"].startswith("A ringing station")
    assert files[0]["story"].endswith("a nest lost.")
    assert files[0]["plot"]["x"] == "wing length (mm)"
    wings = [row[2] for file in files for row in file["samples"] if row[0] == "sparrow"]
    assert len(wings) > 72
    assert sum(wings) / len(wings) == pytest.approx(76, abs=5)


def test_a_feature_may_be_only_a_name(here):
    assert new("--setting", save("a.toml", SMALLEST + 'x = "beak"'))[0]["plot"]["x"] == "beak"


def test_the_rare_class_may_come_last(here):
    files = new("--setting", save("a.toml", SMALLEST + "shares = [9, 1]"), "--size=40", "--count=3")
    assert sum(row[0] == "ground" for file in files for row in file["samples"]) > 72


@pytest.mark.parametrize(
    "kind", [k for k in all_kinds() if k.name not in NO_CLASSES], ids=lambda k: k.name
)
def test_the_smallest_setting_serves_every_kind_that_has_classes(kind, here):
    setting = find_setting(save("finches.toml", SMALLEST))
    exercise = generate(DrillSpec(1, skill=kind.skills[0].id, setting=setting))
    assert "Finches" in exercise.title
    assert "ground" in str(exercise)
    assert all(exercise.key()[blank].answer for blank in exercise.task().blanks)
    assert "finchs" not in str(exercise.task())


def test_a_setting_about_an_amount_serves_regression(here):
    [file] = new("--setting", save("yield.toml", SOIL), "--skill", "mae")
    assert file["quantity"] == "yield (t)"
    assert "mae" in refusal(handscore("new", "--setting", "yield.toml", "--out", "out"))


def test_a_setting_draws_from_its_table_wherever_the_command_runs(here, monkeypatch):
    rows = measured_table()
    path = Path(save("finches.toml", SMALLEST + 'table = "nets.csv"')).resolve()
    monkeypatch.chdir("..")
    [file] = new("--setting", path)
    assert (file["plot"]["x"], file["plot"]["y"]) == ("wing", "mass")
    assert all((actual.title(), x, y) in rows for actual, _, x, y in file["samples"])
    assert "credit" not in file


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('title = "T"\nnoun = "bird"', 'labels = ["warbler", "sparrow"]'),
        (SMALLEST.replace(', "tree"', ""), "labels: a setting takes 2 to 5"),
        (SMALLEST.replace("tree", "ground"), '"ground" is there twice'),
        (SMALLEST + 'steaks = "a"', 'Did you mean "stakes"'),
        (SMALLEST + 'costlier = "both"', '"misses" or "false alarms"'),
        (SMALLEST + "shares = [1, 2, 3]", "shares: give 2 numbers"),
        (SMALLEST + "shares = [0, 2]", "shares, item 1: give a number > 0"),
        (SMALLEST + "[x]\nmean = [5]", "x.mean: give 2 numbers"),
        (SMALLEST + "[x]\nmean = [5, nan]", "x.mean, item 2"),
        (SMALLEST + "[x]\nmean = [5, 9]\nrange = [0, 8]", "x.range: a mean lies outside"),
        (SMALLEST + "[y]\nrange = [9, 1]", "y.range: give the plot's lower and upper end"),
        (SMALLEST + "[x]\nmean = [5, 9]\nspread = 0.1", "hardly overlap"),
        (SMALLEST + "x.mean = [5, 6]\nx.spread = 4\ny.mean = [5, 5]\ny.spread = 1", "only guess"),
        (SMALLEST + '[x]\nname = "wing"\nstakes = "a"', "Move it above the [x] heading"),
        (SMALLEST + '[x]\ncolumn = "wing"', "x.column: there is no table"),
        (THREE + "[x]\nmean = [5, 7, 30]\nspread = 1", '"cactus" lies so far from ground and tree'),
        (SMALLEST + 'table = "nets.csv"\nx = "wing"\ny = "nest"', '"tree" lies so far from ground'),
        (SMALLEST + 'table = "gone.csv"', "table: gone.csv: No such file"),
        (SMALLEST + 'table = "nets.csv"\nshares = [1, 2]', "shares: the table settles this"),
        (SMALLEST + 'table = "nets.csv"\nx.column = "wings"', "x.column: the table has no column"),
        (SMALLEST.replace("tree", "trees") + FROM_NETS, 'Did you mean "Tree"'),
        (SMALLEST.replace("tree", "cactus") + FROM_NETS, "only 12 of the rows"),
        (SMALLEST + "matrix = [[1, 2], [3, 4]]", "this is an exercise"),
        (SMALLEST + 'features = ["wing", "mass"]', "Write [x]"),
        (SMALLEST + "format = 2", "Upgrade"),
        (SOIL.replace("[10, 40]", "[4, 4]"), "span: give"),
    ],
)
def test_a_bad_setting_names_the_file_the_field_and_the_fix(here, text, said):
    measured_table()
    message = refusal(handscore("new", "--setting", save("bad.toml", text), "--out", "out"))
    assert "bad.toml: " in message
    assert said in message


def test_check_names_what_is_missing(here, monkeypatch):
    skills = ["recall", "most-confused", "mae", "leakage"]
    monkeypatch.setattr("handscore.catalogue.setting_remarks.all_skills", lambda: skills)
    outcome = handscore("check", save("finches.toml", SMALLEST))
    assert outcome.status == 0
    for said in ("serves 1 skill", "Not most-confused: this drill needs 3", "No stakes", "[x]"):
        assert said in outcome.out
    measured_table()
    outcome = handscore("check", save("nets.toml", SMALLEST + FROM_NETS))
    assert "80 ground and 80 tree" in outcome.out
    outcome = handscore("check", save("bad.toml", 'title = "T"\nlabels = ["a", "b"]'))
    assert (outcome.status, 'noun = "bird"' in outcome.out) == (1, True)
    assert '"matrix"' in handscore("check", save("slip.toml", SMALLEST + "matirx = [[1]]")).out


@pytest.mark.parametrize("name", ["birds.toml", "week3.toml"])
def test_each_student_gets_their_own_numbers(birds, name):
    save("week3.toml", QUIZ)
    papers = [*papers_of(find_quiz(name), 12)]
    assert {paper.questions[0].task.classes[0] for paper in papers} == {"warbler"}
    assert len({tuple(paper.questions[0].exercise.answers()) for paper in papers}) == 12


def test_a_course_sets_its_drills_in_its_own_settings_where_they_can_serve(birds):
    save("course/settings/finches.toml", SMALLEST)
    save("course/1-start/1-yield.toml", SOIL)
    course = open_course(Path("course"))
    assert [*course.lesson_of] == ["yield"]
    assert course.exercise("yield") == course.exercise("yield")
    titles = [
        generate(DrillSpec(1, skill=skill, preferred=course.settings)).title
        for skill in ("recall", "mae", "most-confused")
    ]
    assert titles[:2] == ["Finches", "Yield"]
    assert titles[2] not in titles[:2]


def test_a_quiz_under_way_outlives_its_settings_file(birds):
    quiz = save("week3.toml", QUIZ)
    begun = handscore("quiz", quiz, typed="0.11\n")
    birds.rename("elsewhere.toml")
    resumed = handscore("quiz", quiz)
    assert resumed.status == begun.status, resumed.err
    assert "0.11" in resumed.out
    assert "birds.toml: No such file" in refusal(handscore("quiz", quiz, "--restart"))
    save(quiz, QUIZ.replace("birds", "elsewhere"))
    assert "0.11" in handscore("quiz", quiz).out


def test_a_stored_copy_of_a_setting_is_read(birds, home):
    handscore("quiz", quiz := save("week3.toml", QUIZ), typed="0.11\n")
    [kept] = (home / "settings").iterdir()
    shutil.copy(FORMATS / "kept-settings-1.json", kept)
    birds.unlink()
    assert "0.11" in handscore("quiz", quiz).out


async def test_a_class_outlives_its_settings_file(birds):
    pool(2)
    save("pool/9.toml", 'title = "Other"\nlabels = [1, 2, 3]\nmatrix = [[9,1,0],[2,5,1],[0,1,4]]')
    quiz = save("week3.toml", QUIZ + '[[question]]\nexercise = "pool"')
    with Command(quiz, ".", "--students", 1) as first:
        async with client_for(first.port) as client:
            early = await Hall(client, first.code).join("Early")
            await early.answer("warbler.recall", "0.11")
            before = await early.state()
    birds.unlink()
    with Command(quiz, ".", "--students", 1, port=first.port) as second:
        async with client_for(second.port) as client:
            early.client = client
            assert await early.state() == before
            for name in ("Late", "Later"):
                late = await (await Hall(client, first.code).join(name)).state()
                assert late["sheet"]["views"] != before["sheet"]["views"]
                assert "warbler" in str(late["sheet"])
    assert "birds.toml: No such" in refusal(handscore("class", quiz, "--new", "--host", HOST))


def pool(size, questions=1):
    for n in range(size):
        save(
            f"pool/{n}.toml", f'title = "No. {n}"\nlabels = ["a", "b"]\nmatrix = [[9, 1], [2, {n}]]'
        )
    return save("quiz.toml", 'title = "Q"\n' + '[[question]]\nexercise = "pool"\n' * questions)


@pytest.mark.parametrize("secret", ["", "a secret"])
def test_a_folder_is_dealt_out_evenly_and_never_twice_on_a_paper(here, secret):
    quiz = find_quiz(pool(5, questions=2))
    papers = papers_of(with_secret(quiz, secret) if secret else quiz, 10)
    first, second = zip(*([q.exercise.id for q in p.questions] for p in papers), strict=True)
    assert sorted(first) == sorted(second) == sorted("01234" * 2)
    assert all(one != other for one, other in zip(first, second, strict=True))


def test_a_folder_that_cannot_be_drawn_from_says_why(birds):
    assert "earlier questions take all 2" in handscore("check", pool(2, questions=3)).out
    birds.rename("pool/birds.toml")
    assert 'setting = "birds.toml"' in handscore("check", pool(2)).out
    shutil.rmtree("pool")
    Path("pool").mkdir()
    assert "this folder has 0" in handscore("check", "quiz.toml").out


def test_a_lesson_that_happens_to_be_called_settings_is_still_a_lesson(tmp_path):
    (tmp_path / "settings").mkdir()
    cores = 'title = "Cores"\nnoun = "core"\nlabels = ["a", "b"]\nmatrix = [[3, 1], [2, 4]]'
    (tmp_path / "settings" / "cores.toml").write_text(cores, encoding="utf-8")
    assert [each["id"] for each in handscore("list", tmp_path, "--json").json] == ["cores"]
