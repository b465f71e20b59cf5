"""The lab's screen, by what is on it."""

import re
import threading
from contextlib import asynccontextmanager

import pytest
from textual import events

from handscore.catalogue.course import find_exercise
from handscore.catalogue.missions import missions
from handscore.lab.fitting import fit
from handscore.lab.lab import Lab
from handscore.lab.samples import samples_of_task
from handscore.tui.lab import screen
from tests.support.monkey import KEYS, fumble
from tests.support.pilot import playing, running


@asynccontextmanager
async def in_lab(mission="", size=(80, 24)):
    async with running(lambda learner: screen.LabScreen(Lab(learner, None, mission)), size) as user:
        yield user


def markers(user):
    """Each sample on the plot by its cell, with the ground on either side."""
    right = max(line.find("called →") for line in user.lines)
    return {
        (found.start() + 1, row): found[1]
        for row, line in enumerate(user.lines)
        for found in re.finditer(r"(?=([░·\[][●▲][░·\]]))", line[:right])
    }


def counts(user):
    return [int(re.search(rf"{name} +(\d+)", user.text)[1]) for name in ("TP", "FN", "FP", "TN")]


def lit(user):
    cells = markers(user)
    return {cell for cell in cells if user.app.screen.get_style_at(*cell).reverse}


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (140, 40)])
async def test_in_a_sweep_samples_stay_put_agree_with_the_matrix_and_light_as_they_cross(size):
    async with in_lab(size=size) as user:
        await user.press(*["left"] * 10)
        before = markers(user)
        assert len(before) == 30
        for _ in range(10):
            await user.press("right", "right")
            now = markers(user)
            assert now.keys() == before.keys()
            drawn = [*now.values()]
            assert [drawn.count(each) for each in ("░●░", "·●·", "░▲░", "·▲·")] == counts(user)
            assert lit(user) == {cell for cell in now if now[cell] != before[cell]}
            before = now
        assert counts(user) == [0, 10, 0, 20]


async def test_arrows_show_that_a_rarer_class_costs_precision_and_not_recall():
    async with in_lab() as user:
        await user.press("down", "right")
        # 7/9 and then 7/11.
        assert re.search(r"precision .* 0\.64 ↓", user.text)
        assert re.search(r"recall .* 0\.70  ", user.text)
        assert "stable ×2" in user.text
        assert "1 in 5" in user.text


async def test_a_mission_is_predicted_and_then_tried():
    async with in_lab("both-at-once") as user:
        await user.press("left", "left")
        assert counts(user) == [7, 3, 2, 18]
        await user.click("Down")
        await user.press(*["left"] * 3)
        assert "recall ≥ 0.90 (now 0.80) precision ≥ 0.60 ✓" in user.prose
        await user.press("left")
        assert "Goal met. ✓ You predicted it." in user.prose
        await user.press("n")
        await user.sees("Predict first")
        assert "ROC: recall" in user.text


async def test_every_missions_words_fit_the_smallest_window():
    async with in_lab(size=(60, 20)) as user:
        lab = user.app.screen._lab
        for mission in missions().values():
            await user.press("n")
            for text in (mission.question, *(each.text for each in mission.outcomes)):
                await user.sees(text, 5)
            await user.press("enter")
            assert mission.task in user.prose
            assert "…" not in next(line for line in user.lines if "Goal" in line)
            lab.is_met = True
            await user.press("z")
            assert mission.lesson in user.prose
            assert "…" not in next(line for line in user.lines if "Goal" in line)


async def test_samples_are_edited_by_keys():
    async with in_lab() as user:
        await user.press("enter", "+", *["down"] * 4, *["left"] * 6, "space")
        await user.sees("FN 4")
        assert "[●]" in user.text
        await user.press("/")
        await user.sees("TN 19")
        await user.press("x")
        await user.sees("TN 18")
        assert counts(user) == [7, 3, 2, 18]


async def mouse(user, *cells):
    """Press on the first, drag over the others, and let go."""
    kinds = [events.MouseDown, *[events.MouseMove] * (len(cells) - 1), events.MouseUp]
    for kind, (x, y) in zip(kinds, [*cells, cells[-1]], strict=True):
        user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await user.pilot.pause()


async def test_samples_are_edited_and_sliders_moved_by_mouse():
    async with in_lab() as user:
        await mouse(user, (8, 11))
        await user.sees("FN 4")
        assert markers(user)[8, 11] == "·●·"
        await mouse(user, (8, 11))
        await user.sees("TN 19")
        await mouse(user, (8, 11), (30, 2), (39, 2))
        await user.sees("FP 3")
        await mouse(user, (18, 15), (14, 15))
        assert "threshold ●" in user.prose
        assert counts(user) == [10, 0, 21, 0]


async def test_keys_work_during_a_refit_and_the_stops_in_between_are_never_fitted(monkeypatch):
    go_on, fitted = threading.Event(), []

    def slow(recipe):
        fitted.append(recipe.tuning)
        go_on.wait(30)
        return fit(recipe)

    monkeypatch.setattr(screen, "fit", slow)
    async with in_lab() as user:
        await user.press("up", "right", "down")
        for _ in range(4):
            await user.press("left")
        await user.press("down", *["left"] * 4)
        assert counts(user) == [9, 1, 4, 16]
        go_on.set()
        await user.sees("0.77 1.00 ↑")
        assert fitted == [("k", 5), ("k", 1)]


async def test_a_fit_that_fails_is_reported_and_undone(monkeypatch):
    monkeypatch.setattr(screen, "fit", lambda _: 1 / 0)
    async with in_lab() as user:
        await user.press("up", "right")
        await user.sees("That failed")
        await user.press("enter")
        await user.sees("logistic regression")


async def test_a_mission_is_chosen_from_the_menu():
    async with in_lab() as user:
        await user.press("escape")
        await user.click("Choose a mission")
        await user.sees("○ Lopsided")
        await user.click("Lopsided")
        await user.sees("Where is F1 then?")


async def test_samples_that_cannot_each_have_a_cell_are_counted_out():
    samples = samples_of_task(find_exercise("dolomite-sandstone").task())
    async with running(lambda learner: screen.LabScreen(Lab(learner, samples)), (60, 20)) as user:
        left_out = int(re.search(r"No room to draw (\d+) of 86", user.text)[1])
        assert 0 < len(markers(user)) == 86 - left_out
        assert sum(counts(user)) == 86


async def test_from_home_and_back():
    async with running() as user:
        await user.press("l")
        await user.sees("Free play")
        await user.press("l")
        await user.sees("The course")


async def test_from_the_results_with_the_exercises_samples():
    async with playing("dolomite-sandstone") as user:
        await user.sees("enter check")
        await user.press("escape", "f")
        await user.sees("l lab")
        await user.press("l")
        await user.sees("cross-val")
        assert len(markers(user)) == sum(counts(user)) == 86
        await user.press("l")
        await user.sees("view the sheet")


@pytest.mark.parametrize("mission", ["", "more-misses"])
async def test_fumbling(mission):
    keys = [*(key for key in KEYS if key not in ("h", "escape")), *"+xn", *["right", "up"] * 4]
    async with in_lab(mission) as user:
        await fumble(user, mission, 14, keys)
