"""Every command in the manual runs, on the files that its page describes."""

import re
import shlex
from pathlib import Path
from random import Random

import pytest

from docs import tables
from tests.support.cli import handscore
from tests.support.quizzes import lines
from tests.support.tables import PAIRS, table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
ROSTER = "Student,ID,SIS User ID,SIS Login ID,Section,Email\nAda,1,s1,ada,A,ada@example.org\n"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def commands(page):
    typed = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in typed if line.startswith("handscore")]


def save_the_readers_files():
    smallest, plotted, lesson = blocks(ROOT / "docs/writing-exercises.md", "toml")
    random = Random(0)
    rocks = [f"{'ab'[n % 2]},{random.gauss(n % 2)},{random.gauss(n % 2)}" for n in range(80)]
    for name, content in {
        "cores.toml": smallest,
        "my-course/1-counting/lesson.toml": lesson,
        "my-course/1-counting/1-plugs.toml": plotted,
        "week3.toml": blocks(ROOT / "docs/teaching.md", "toml")[0],
        "predictions.csv": table(pairs=PAIRS * 5),
        "rocks.csv": lines("Lithology,Vp,Rho", *rocks),
        "wells.csv": lines("true,Vp,Rho,predicted", *(f"{r},{random.choice('ab')}" for r in rocks)),
        "birds.toml": blocks(ROOT / "docs/settings.md", "toml")[1],
        "my-model/cores.toml": smallest,
        "canvas.csv": ROSTER,
        "moodle.csv": ROSTER,
    }.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, encoding="utf-8")


def collect_a_hand_in(folder):
    if not folder.exists():
        handscore("export", "terminal", "inbox", "--out", folder)
    paper = next(folder.rglob("*.quiz"))
    who = ["--name", "Ada", "--id", "s1", "--restart", "--out", folder / "hand-ins"]
    handscore("quiz", paper, *who, typed=lines("1", "hand in", "yes"))


@pytest.mark.parametrize("page", [*filter(commands, PAGES)], ids=lambda page: page.stem)
def test_every_command_runs(here, page, monkeypatch):
    # Checking a setting on every skill takes seconds; tests/catalogue tries every kind.
    monkeypatch.setattr("handscore.catalogue.setting_remarks.all_skills", lambda: ["recall"])
    save_the_readers_files()
    for words in commands(page):
        if words[:1] == ["class"]:
            # Hosting is tested in tests/classroom; here, the options and the quiz must exist.
            assert handscore(*words, "--help").status == 0
            assert (
                handscore("export", "terminal", words[1], "--out", "class", "--force").status == 0
            )
            continue
        if words[:1] == ["grade"] and "--skill" in words:
            handscore("progress", "--share", Path(words[1], "ada.progress"), "--name", "Ada")
        elif words[:1] == ["grade"]:
            collect_a_hand_in(Path(words[1]))
        outcome = handscore(*words)
        assert outcome.status == 0, (words, outcome.err)


@pytest.mark.parametrize(
    "page", sorted((ROOT / "docs/kinds").glob("*.md")), ids=lambda page: page.stem
)
def test_each_kinds_example_is_sound(tmp_path, page):
    (tmp_path / "example.toml").write_text(blocks(page, "toml")[0], encoding="utf-8")
    assert handscore("check", tmp_path).status == 0


def test_the_page_of_skills_and_mistakes_is_the_one_that_the_code_writes():
    assert tables.PAGE.read_text(encoding="utf-8") == tables.page(), "Run python -m docs.tables"


def test_the_python_example_prints_the_mistake(capsys):
    exec(blocks(ROOT / "docs/notebooks.md", "python")[0], {})
    assert "precision" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings]
