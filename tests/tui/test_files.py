"""Opening one's own files in the app."""

import shlex
from contextlib import asynccontextmanager

import pytest
from textual.events import Paste

from tests.support.monkey import fumble
from tests.support.pilot import running
from tests.support.tables import PAIRS, table
from tests.support.terminal import HANDSCORE, Terminal

EXERCISE = 'title = "[/b] Core"\nlabels = ["a", "b"]\nmatrix = [[4, 1], [2, 3]]\n'
FILES = {
    "cores.csv": table("depth,[/core],model"),
    "large.csv": table(pairs=PAIRS * 9) + "Total,90,90\n",
    "matrix.csv": ",a,b\na,4,1\nb,2,3\n",
    "scores.csv": table("y,score", "{a},{p}", [(0, 0.2), (1, 0.4), (1, 0.9)]),
    "doubt.csv": table("true,pred\n(-),(-)", "{a},{p}"),
    "empty.csv": "",
    "broken.toml": "title =",
    "week 1/core.toml": EXERCISE,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "files"
    (folder / "week 1").mkdir(parents=True)
    for name, content in FILES.items():
        (folder / name).write_text(content, encoding="utf-8")
    monkeypatch.chdir(folder)
    return folder


@asynccontextmanager
async def browsing(typed):
    async with running() as user:
        user.app.open_files()
        await user.sees("Open your own data")
        await user.answer(typed)
        yield user


async def test_columns_are_picked_over_a_preview_by_key_or_mouse():
    async with browsing("cores") as user:
        await user.sees("Which column holds the true labels?")
        assert "1 shale shale" in user.prose
        await user.press("enter")
        await user.sees("Which column holds the predictions?")
        await user.press("escape")
        await user.sees("Which column holds the true labels?")
        await user.press("right", "left", "enter")
        await user.sees("true: [/core]")
        await user.sees("Which column holds the predictions?")
        await user.click("model")
        await user.sees("All 10 samples of cores.csv")


async def test_a_large_table_shows_its_notes_and_offers_a_sample():
    async with browsing("large") as user:
        await user.sees("90 samples in 2 classes")
        assert "line 92" in user.prose
        await user.click("Count a sample of 20")
        await user.sees("large.csv, a sample of 20")


async def test_a_matrix_is_asked_which_way_round_it_is():
    async with browsing("matrix") as user:
        await user.sees("Rows are predicted")
        await user.press("down", "enter")
        await user.sees("from its matrix")
        assert user.app.screen.attempt.exercise.matrix == ((4, 2), (1, 3))


@pytest.mark.parametrize(("keys", "total"), [(["enter"], 10), (["down", "enter"], 11)])
async def test_a_doubtful_row_is_asked_about_over_its_neighbours(keys, total):
    async with browsing("doubt") as user:
        await user.sees("Is line 2 a sample?")
        assert "? 2 (-) (-) 3 shale shale" in user.prose
        await user.press(*keys)
        await user.sees(f"{total} samples")


async def test_a_matrix_is_pasted_or_typed_in_place_of_a_file():
    async with running() as user:
        user.app.open_files()
        await user.sees("Or paste a matrix")
        user.app.post_message(Paste("[[31  4]\r [ 9 16]]\r"))
        await user.sees("Rows are true")
        await user.press("escape")
        await user.sees("Open your own data")
        await user.answer("TP=16 FP=4 FN=9 TN=31")
        await user.sees("60 samples in 2 classes: negative and positive")
        await user.press("enter")
        await user.sees("from its matrix")
        assert user.app.screen.attempt.exercise.matrix == ((31, 4), (9, 16))


async def test_a_pasted_path_is_still_a_path(folder):
    async with running() as user:
        user.app.open_files()
        await user.sees("Open your own data")
        user.app.post_message(Paste(f"{folder / 'matrix.csv'}\n"))
        await user.sees("matrix.csv")
        await user.press("enter")
        await user.sees("Rows are predicted")


async def test_a_threshold_is_typed():
    async with browsing("scores") as user:
        await user.sees("holds scores")
        await user.answer("x", "0,3")
        await user.sees("is 0.3 or more")


async def test_a_bad_file_says_why_and_leads_back():
    async with browsing("empty") as user:
        await user.sees("it is empty")
        await user.press("escape")
        await user.sees("Open your own data")
        await user.answer("broken")
        await user.sees("line 1 is not valid TOML")


async def test_a_folder_opens_as_the_course():
    async with browsing("week") as user:
        await user.click("Open this folder as a course")
        await user.sees("Start: [/b] Core")
        user.app.open_files()
        await user.sees("Back to the bundled course")
        await user.click("Back to the bundled course")
        await user.sees("Ten rocks")


@pytest.mark.parametrize("name", ["cores", "large", "scores", "doubt"])
async def test_random_keys_clicks_and_resizes_never_end_the_app(name):
    keys = ["up", "down", "left", "right", "tab", "enter", "escape", "backspace", "pagedown", "["]
    async with browsing(name) as user:
        for turn in range(10):
            if not type(user.app.screen).__module__.startswith("handscore.tui.files"):
                user.app.open_files()
            await fumble(user, f"{name} {turn}", 1, keys)
        assert user.app.is_running


def test_a_piped_table_is_answered_from_the_keyboard():
    with Terminal(["sh", "-c", f"cat cores.csv | {shlex.join(HANDSCORE)} play -"]) as terminal:
        terminal.wait_for("Which column holds the true labels?")
        terminal.type("\t\r")
        terminal.wait_for("Which column holds the predictions?")
