"""How each kind of question is set out on the sheet, and what its hints light."""

import re
from itertools import pairwise

import pytest

from handscore.catalogue.course import bundled_course, find_exercise
from handscore.question.fraction_bars import terms_of
from handscore.question.task import Axis
from handscore.tui.drawing.axes import Axes
from handscore.tui.drawing.narrowing import narrowed
from handscore.tui.drawing.palette import DARK
from tests.support.pilot import playing


def row_of(user, text):
    return next(row for row, line in enumerate(user.lines) if text in line)


def lit(user):
    """What is in reverse above the prompt."""
    strips = user.app.screen._compositor.render_strips()[: row_of(user, " done")]
    segments = (each for strip in strips for each in strip if each.style and each.style.bgcolor)
    return "".join(f"{s.text} " for s in segments if s.style.bgcolor.name == DARK.text).split()


async def test_a_sheet_reads_from_the_top_on_one_left_edge_with_no_legend():
    async with playing("ninety-nine-percent") as user:
        parts = ("A vendor's", "true class", "baseline: all", "The baseline's accuracy ›")
        rows = [row_of(user, part) for part in parts]
        assert rows == sorted(rows) and rows[0] == 1
        assert {user.lines[row].index(part) for row, part in zip(rows, parts, strict=True)} == {1}
        assert "shape" not in user.text


async def test_blanks_stand_in_the_rows_of_their_data_beside_a_picture_of_the_errors():
    async with playing("sure-and-wrong") as user:
        assert re.search(r"1 +● wet +0\.80 +\[ +\]", user.text)
        lengths = [user.lines[row_of(user, p)].count("─") for p in (" 0.10", " 0.80", " 0.98")]
        # The three are 0.10, 0.20 and 0.98 from the truth.
        assert lengths == sorted(set(lengths))
        await user.pilot.resize_terminal(28, 24)
        await user.sees("Loss for day 1")
        assert not re.search(r"0\.80 +\[", user.text)


async def test_choices_open_one_at_a_time_and_those_to_come_can_be_clicked():
    async with playing("too-good") as user:
        assert "Hold out whole wells" in user.text and "Ben forecasts" not in user.text
        await user.click("2 more questions")
        assert "Ben forecasts" in user.text and "Hold out whole wells" not in user.text


async def test_a_box_stands_beside_its_label_and_a_lit_row_lights_its_points():
    async with playing("how-many-neighbours") as user:
        await user.press("tab", *"???")
        await user.sees("Hint 3")
        assert "The k to choose [" in user.text
        assert {"9", "▲"} <= {*lit(user)}


@pytest.mark.parametrize(
    ("name", "shown"),
    [("no-names", "24"), ("close-the-road", "A miss costs 10 days and a false alarm 1 3 1")],
)
async def test_a_hint_lights_the_cells_that_it_speaks_of(name, shown):
    async with playing(name) as user:
        await user.press(*"???")
        await user.sees("Hint 3")
        assert " ".join(lit(user)) == shown


async def test_a_mistake_lights_the_answers_that_it_builds_on_and_working_gets_bars():
    key = find_exercise("beat-the-mean").key()
    before = [*find_exercise("beat-the-mean").task().blanks]
    async with playing("beat-the-mean", (100, 40)) as user:
        await user.answer(*(key[blank].answer for blank in before[: before.index("model.r2")]))
        await user.answer("7.8/46.4")
        await user.sees("share of the baseline's error")
        assert lit(user) == ["46.40", "✓", "7.80", "✓"]
        await user.press(*"????")
        await user.sees("Worked step.")
        bar = row_of(user, "= 1 − ──────")
        assert [user.lines[bar + up].strip() for up in (-1, 1)] == ["model's MSE", "baseline's MSE"]
        await user.pilot.resize_terminal(80, 24)
        await user.sees("R² = 1 − model's MSE / baseline's MSE")


@pytest.mark.parametrize(
    ("formula", "terms"),
    [
        ("2 × P × R / (P + R)", [("2 × P × R", "P + R")]),
        ("1 − 7.8 / 46.4 ≈ 0.83", ["1", " − ", ("7.8", "46.4"), " ≈ ", "0.83"]),
        ("(1 + 2) × (3 + 4) / 5", [("(1 + 2) × (3 + 4)", "5")]),
        ("|1 − 2| / 4", [("|1 − 2|", "4")]),
        ("6 / 2 × 3", ["6 / 2 × 3"]),
        ("−ln(1 / 2)", ["−ln(1 / 2)"]),
    ],
)
def test_a_bar_keeps_the_meaning_of_the_line(formula, terms):
    assert terms_of(formula) == terms


@pytest.mark.parametrize("ends", [(2.05, 2.95), (0, 1), (-0.02, 1.02), (-37, 812), (0.731, 0.779)])
def test_ticks_are_even_and_within_a_row_of_their_values(ends):
    low, high = ends
    for height in range(7, 50):
        axes = Axes(Axis("x", 0, 1), Axis("y", low, high), 60, height)
        lines = axes.around([[]] * axes.rows, DARK)[1:]
        ticks = {row: float(line[0].text) for row, line in enumerate(lines) if line[1].text == "┤"}
        assert len({below - above for above, below in pairwise(ticks)}) == 1
        assert len(ticks) >= 3 or axes.rows < 7
        for row, value in ticks.items():
            assert abs((high - value) / (high - low) * axes.rows - row - 0.5) <= 0.751


async def test_the_prompt_says_when_more_decimals_are_wanted():
    async with playing("the-siren") as user:
        assert "to 3 decimals ›" in user.text


def test_every_lessons_picture_fits_sixty_columns_with_nothing_lost():
    for lesson in bundled_course().lessons:
        picture = lesson.teaching.picture if lesson.has_teaching else ""
        lines = narrowed(picture, 58)
        assert max(map(len, lines), default=0) <= 58, lesson.title
        words = [sorted(re.findall(r"[^\s─]", text)) for text in (picture, "\n".join(lines))]
        assert words[0] == words[1]


async def test_a_row_of_blanks_that_scrolls_sideways_is_not_under_its_scrollbar():
    async with playing("ten-rocks", (60, 20)) as user:
        assert re.search(r"dolomite ?\[ +\]", user.text)
