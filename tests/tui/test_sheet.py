from collections import Counter

import pytest

from handscore.catalogue.course import find_exercise
from handscore.question.symbols import GROUNDS, MARKERS
from tests.support.marking import report
from tests.support.pilot import playing

ROCKS = "dolomite-sandstone"


def plotted(user, classes):
    """The confusion matrix as it can be counted from the screen's text, without colour."""
    found = Counter()
    for line in user.lines:
        inside = line.partition("┤" if "┤" in line else "│")[2].partition(" ")[0]
        for at, glyph in enumerate(inside):
            if glyph in MARKERS:
                assert inside[at - 1] == inside[at + 1]
                found[MARKERS.index(glyph), GROUNDS.index(inside[at - 1])] += 1
    return tuple(tuple(found[a, p] for p in range(classes)) for a in range(classes))


@pytest.mark.parametrize("size", [(80, 24), (101, 31), (160, 50)])
@pytest.mark.parametrize("name", [ROCKS, "three-lithologies", "five-facies"])
async def test_the_plot_shows_every_sample_on_its_own_ground_above_the_whole_grid(name, size):
    matrix = find_exercise(name).confusion.matrix
    async with playing(name, size) as user:
        assert plotted(user, len(matrix)) == matrix
        assert "macro avg" in user.text
        assert "accuracy" in user.text


async def test_a_terminal_too_small_for_the_plot_gets_the_table_and_keeps_the_draft():
    async with playing(ROCKS) as user:
        await user.press("2")
        await user.pilot.resize_terminal(50, 16)
        await user.sees("The plot needs a larger window")
        assert "┤" not in user.text
        await user.pilot.resize_terminal(80, 24)
        await user.answer("4")
        await user.sees("TP for dolomite is 24")
        assert plotted(user, 2) == ((24, 7), (1, 54))


async def test_the_whole_report_ends_beside_scikit_learns():
    exercise = find_exercise(ROCKS)
    async with playing(ROCKS) as user:
        await user.answer(*(exercise.key()[blank].answer for blank in exercise.task().blanks))
        await user.sees("All 25 right first time")
        assert "dolomite 0.96 0.77 0.86 31││ 0.96✓ 0.77✓ 0.86✓" in user.prose
        assert "finds 24 of the 31" in user.prose
        assert "print(classification_report(" in user.text
        await user.press("enter")
        await user.sees("Three classes and more")


async def test_a_wrong_answer_is_named_and_typed_over():
    async with playing(ROCKS) as user:
        await user.answer("24", "7")
        await user.sees("you swapped FP and FN")
        assert "7 ✗" in user.text
        await user.answer("1")
        await user.sees("FN for dolomite ›")


async def test_a_carried_answer_sends_the_cursor_back_to_the_slip():
    async with playing(ROCKS) as user:
        await user.answer("24", "1", "12")
        await user.press("tab", "tab", "tab", "tab")
        await user.answer("24/36")
        await user.sees("Carried.")
        assert "FN for dolomite › 12" in user.prose


async def test_hints_climb_to_the_worked_step_and_every_command_keeps_the_draft():
    async with playing("biopsies") as user:
        await user.press("7", "/", "?")
        await user.sees("Precision is about trust")
        await user.press("?")
        await user.sees("░●░ + ░▲░")
        await user.press("?", "?", "v", "r", "escape")
        await user.sees("Menu")
        await user.press("escape")
        await user.sees("7 / (7 + 1)")
        await user.press("g")
        await user.sees("positive predictive value")
        await user.press("escape")
        await user.answer("8")
        await user.sees("Precision for malignant is 7/8")


async def test_the_matrix_opens_once_the_counts_are_right():
    async with playing("night-shift") as user:
        await user.click("matrix")
        assert "predicted class" in user.text
        assert "░●░ ?" in user.text
    async with playing(ROCKS) as user:
        await user.answer("24", "1", "7", "54", "31", ".96", ".77", ".86", ".91")
        await user.answer("54", "7", "1", "24", "55")
        await user.press("v", "v")
        await user.sees("░●░ 24")


async def test_samples_are_ticked_off_by_keys_and_by_mouse():
    async with playing("count-the-tags") as user:
        await user.click("▲·")
        assert "ticked 1 of 10" in user.prose
        await user.press("c", *["space"] * 9)
        assert "░●░ 3 ·●· 2" in user.prose
        assert "░▲░ 1 ·▲· 4" in user.prose
        await user.press("backspace")
        assert "ticked 0 of 10" in user.prose


async def test_one_class_against_the_rest():
    async with playing("three-wines") as user:
        await user.press("r")
        assert "the rest" in user.text
        assert sum(line[:54].count("○") for line in user.lines) == 13


async def test_tags_are_typed_numbered_or_clicked():
    key = find_exercise("ten-rocks").key()
    first, second, third = (key[f"tag-{n}"] for n in (1, 2, 3))
    async with playing("ten-rocks") as user:
        await user.answer(first.answer.lower(), str(second.choices.index(second.answer) + 1))
        await user.sees("2 of 10 done")
        await user.click(f"{third.choices.index(third.answer) + 1} {third.answer}")
        await user.sees("3 of 10 done")


async def test_arrows_and_clicks_move_between_blanks():
    async with playing(ROCKS) as user:
        await user.press("right")
        await user.press("down")
        assert "FP for sandstone ›" in user.text
        await user.click("·", nth=-1)
        assert "Weighted average of precision ›" in user.text


async def test_a_large_report_scrolls_to_the_cursor_under_its_header():
    matrix = [[1 + 9 * (a == p) for p in range(30)] for a in range(30)]
    async with playing(report(matrix, [f"facies {k}" for k in range(30)])) as user:
        assert "weighted" not in user.text
        await user.press("shift+tab")
        await user.sees("[ ]")
        assert "weighted" in user.text
        assert "precision" in user.text


async def test_quitting_keeps_a_draft_for_next_time():
    async with playing(ROCKS) as user:
        await user.answer("24")
        await user.sees("Correct")
        await user.press("1", "+", "ctrl+q")
    async with playing(ROCKS) as user:
        assert "FP for dolomite › 1+" in user.text


async def test_a_failure_in_the_background_is_shown_and_the_app_goes_on(monkeypatch):
    monkeypatch.setattr("handscore.attempt.attempt.Attempt.prepare", lambda _: 1 / 0)
    async with playing(ROCKS) as user:
        await user.sees("ZeroDivisionError")
        await user.press("escape")
        await user.sees("TP for dolomite")


async def test_no_colour_and_the_light_theme_stay_legible(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing(ROCKS) as user:
        for _ in range(2):
            title = next(
                s for s in user.app.screen._compositor.render_strips()[0] if "Dolomite" in s.text
            )
            ink, paper = title.style.color.triplet, title.style.bgcolor.triplet
            assert len(set(ink)) == 1
            assert abs(ink.red - paper.red) > 150
            await user.press("ctrl+t")
            await user.pilot.pause()


async def test_letters_in_an_answer_are_no_commands():
    async with playing(ROCKS) as user:
        await user.answer("24 rocks")
        await user.sees("TP for dolomite is 24 rocks.")
        await user.answer("-log(2)")
        await user.sees("Write ln")


async def test_a_listed_choice_can_be_typed_and_its_letter_stays_in_the_menu():
    async with playing("close-the-road") as user:
        await user.press("escape")
        await user.sees("The story")
        await user.press("escape", *"rec")
        await user.sees("› rec")
        await user.press("enter")
        await user.sees("Correct")


async def test_a_narrow_cell_shows_what_an_amount_comes_to():
    async with playing("how-far-off") as user:
        await user.press(*"2.5 percent", "tab")
        assert " 2.50 " in user.text and "0.03" not in user.text


async def test_a_formula_is_worked_out_from_the_rows_own_answers_as_it_is_typed():
    async with playing(ROCKS) as user:
        await user.answer("24", "1", "7")
        await user.sees("3 of 25 done")
        await user.press(*"TP/(TP+FN)")
        await user.sees("TP/(TP+FN) = 0.774")


async def test_a_worked_step_is_aligned_on_its_signs():
    async with playing("clinic") as user:
        await user.press(*["tab"] * 4, *"????")
        await user.sees("Worked step.")
        columns = [line.index(" = ") for line in user.lines[-6:] if " = " in line]
        assert len(columns) >= 2 and len(set(columns)) == 1


async def test_a_root_can_follow_a_sign_though_s_is_a_command():
    async with playing("two-geologists") as user:
        await user.answer("0.7", "0.4", "10/sqrt(600)")
        await user.sees("3 of 4 done")
