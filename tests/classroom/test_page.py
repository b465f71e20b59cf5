"""The student's page in real Chromium, against a real server on loopback."""

from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from handscore.catalogue.rosters import Student
from handscore.teaching.room.exam import ExamRoom
from handscore.teaching.room.led import LedRoom
from tests.support.browser import LAPTOP, answer, box, opened, spills
from tests.support.classroom import RIGHT, hosting, written
from tests.support.course import ONE_OF_EACH_KIND

pytestmark = pytest.mark.asyncio(loop_scope="module")


def checked(seat):
    return [event.text for event in seat.events["1"] if event.action == "answer"]


async def test_a_whole_exercise_by_keyboard_alone(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall, LAPTOP, "") as page:
        keys = page.keyboard
        await expect(page.get_by_label("Code on the screen")).to_be_focused()
        await keys.type("nope")
        await keys.press("Tab")
        await keys.type("Ada\n")
        await expect(page.locator("#refusal")).to_contain_text("not the code")
        await keys.type(f"{hall.code.lower()}\n")
        await expect(page.get_by_role("heading", name="Rocks")).to_be_focused()
        await keys.press("Tab")
        await expect(page.get_by_role("button", name="dolomite vs the rest")).to_be_focused()
        await keys.press("Tab")
        await keys.type("3\n")
        await expect(page.locator("#spoken")).to_contain_text("you swapped FP and FN")
        await expect(box(page, "FP for dolomite, wrong")).to_be_focused()
        await expect(page.get_by_role("button", name="Hint")).to_have_text("Hint ?")
        await keys.type("?")
        await expect(page.locator("#message")).to_contain_text("Hint 1 of")
        for number, text in enumerate(RIGHT.values(), 1):
            await keys.type(f"{text}\n")
            await expect(page.locator("#count")).to_have_text(f"{number} of 4")
        await expect(page.locator("#stage")).to_contain_text("4 of 4 right, 3 of them first time")
        await expect(page.locator("#debrief")).to_contain_text("scikit-learn prints")


async def test_ticks_lights_and_the_matrix_on_a_phone(browser, monkeypatch):
    # The same plot on every run, so that no sample to be tapped lies under another.
    monkeypatch.setattr("handscore.teaching.room.room.with_secret", lambda quiz, _: quiz)
    async with hosting("basics") as hall, opened(browser, hall, name="<b>Zoë</b>") as page:
        question = hall.room.papers[0].questions[0]
        await expect(box(page, "FP for quake")).to_have_attribute("inputmode", "text")
        for index in (0, 5):
            await page.locator(f".sample[data-sample='{index}']").tap()
        await page.get_by_role("button", name="table").tap()
        await expect(page.get_by_label("Tick off trigger 6")).to_be_checked()
        await page.get_by_label("Tick off trigger 2", exact=True).tap()
        await page.reload()
        await expect(page.locator("#ticked")).to_have_text(
            f"Ticked 3 of {len(question.task.samples)}."
        )
        assert sum(map(int, await page.locator("#tally [data-pair]").all_inner_texts())) == 3

        await answer(page, "FP for quake", question.key["quake.fn"].answer)
        await expect(page.locator("#view .sample.lit")).to_have_count(
            int(question.key["quake.fp"].value)
        )
        await page.get_by_role("button", name="matrix").tap()
        await expect(page.locator("#view")).to_contain_text("opens later")
        for blank in question.task.blanks.values():
            await answer(page, blank.label, question.key[blank.id].answer)
        await expect(page.locator("#view")).to_contain_text("predicted class")
        await page.get_by_role("button", name="Next question").tap()
        await expect(page.get_by_role("heading", level=1)).to_have_text("Dolomite or sandstone")
        assert not await spills(page)


async def test_a_reload_a_lost_connection_and_a_restart_lose_nothing(browser, tmp_path):
    quiz = written(tmp_path)
    async with AsyncExitStack() as stack:
        async with hosting(quiz) as hall:
            page = await stack.enter_async_context(opened(browser, hall))
            await answer(page, "FP for dolomite", "1")
            await expect(page.locator("#count")).to_have_text("1 of 4")
            await box(page, "Recall for dolomite").fill("6/")
            await page.reload()
            await expect(box(page, "FP for dolomite, correct")).to_have_value("1")
            await expect(box(page, "Recall for dolomite")).to_have_value("6/")
            await box(page, "Recall for dolomite").fill("")
        await answer(page, "FN for dolomite", "3")
        await expect(page.locator("#trouble")).to_contain_text("Reconnecting")
        async with hosting(quiz, port=hall.client.base_url.port) as hall:
            await expect(box(page, "FN for dolomite, correct")).to_be_visible()
            await expect(page.locator("#trouble")).to_be_hidden()

            async def lose_the_reply(route):
                await route.fetch()
                await route.abort()

            await page.route("**/api/answer", lose_the_reply, times=1)
            await answer(page, "Precision for dolomite", "5/8")
            await expect(box(page, "Precision for dolomite, wrong")).to_be_visible()
            [seat] = hall.room.seats
            assert checked(seat) == ["1", "3", "5/8"]


async def test_a_led_class_moves_the_page_along(browser, tmp_path):
    async with hosting(written(tmp_path), LedRoom) as hall, opened(browser, hall) as page:
        room, stage = hall.room, page.locator("#stage")
        await expect(stage).to_contain_text("You are in")
        hall.ask()
        # Without Enter: it is saved all the same.
        await box(page, "FP for dolomite").fill("3")
        await expect(box(page, "FP for dolomite, saved")).to_be_visible()
        await answer(page, "FN for dolomite", "3")
        await expect(page.locator("#count")).to_have_text("2 of 4")
        room.advance()
        await expect(stage).to_contain_text("convince")
        await expect(box(page, "FP for dolomite")).not_to_be_editable()
        room.advance()
        await answer(page, "FP for dolomite", "1")
        await expect(box(page, "FP for dolomite, saved")).to_be_visible()
        room.advance()
        room.advance()
        await expect(box(page, "FP for dolomite, correct")).to_be_visible()
        await expect(box(page, "FN for dolomite, saved")).to_be_visible()
        await expect(page.locator("#worked li")).to_have_count(1)
        room.end()
        await expect(stage).to_contain_text("The class has ended. You scored 2 of 4.")
        room.remove(room.seats[0])
        await expect(page.locator("#refusal")).to_contain_text("removed you")


@pytest.mark.parametrize("name", ["ten-rocks", *ONE_OF_EACH_KIND])
async def test_each_kind_fits_a_phone_and_can_be_answered(browser, name):
    async with hosting(name) as hall, opened(browser, hall) as page:
        question = hall.room.papers[0].questions[0]
        # One blank of each sort is enough here; the HTTP tests answer them all.
        sorts = {
            (bool(b.choices), b in question.task.questions): b
            for b in question.task.blanks.values()
        }
        for blank in sorts.values():
            holder = page.locator("[data-blank]").nth(list(question.task.blanks).index(blank.id))
            text = question.key[blank.id].answer
            if not blank.choices:
                await holder.locator("input").fill(text)
                await page.get_by_role("button", name="Check").tap()
            elif blank in question.task.questions:
                await holder.get_by_role("button", name="Hint").tap()
                await expect(page.locator("#message")).to_contain_text("Hint 1")
                await holder.get_by_role("button", name=text, exact=True).tap()
            else:
                await holder.get_by_role("button").tap()
                await page.locator("#options").get_by_role("button", name=text, exact=True).tap()
            await expect(holder).to_have_attribute(
                "data-status", "correct" if blank.scored else "noted"
            )
        assert not await spills(page)
        await page.get_by_role("button", name="Finish").tap()
        await expect(page.locator("#banner.over")).to_be_visible()
        assert not await spills(page)


async def test_one_check_sends_every_filled_box_in_order(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        for label, text in (("FN", "3"), ("FP", "2"), ("Precision", "6/7")):
            await box(page, f"{label} for dolomite").tap()
            await page.keyboard.type(text)
        await page.get_by_role("button", name="Check").tap()
        await expect(box(page, "Precision for dolomite, correct")).to_be_visible()
        assert checked(hall.room.seats[0]) == ["2", "3", "6/7"]


async def test_verdicts_and_worked_steps_read_well(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        await answer(page, "FP for dolomite", "1")
        await expect(page.locator("#asking")).to_have_text("FN for dolomite")
        said, asking = [await page.locator(each).bounding_box() for each in ("#said", "#asking")]
        assert said["y"] + said["height"] <= asking["y"]
        await page.get_by_role("button", name="Finish").tap()
        step = page.locator("#worked li").last
        await expect(step).to_contain_text("You left this empty.")
        assert (await step.inner_text()).count("Recall for dolomite") == 1
        await expect(page.locator("#said")).to_be_hidden()


async def test_text_that_misses_the_close_is_kept_for_the_second_answer(
    browser, tmp_path, monkeypatch
):
    async with hosting(written(tmp_path), LedRoom) as hall, opened(browser, hall) as page:
        room = hall.room
        hall.ask()

        async def close_first(route):
            room.advance()
            await route.continue_()

        monkeypatch.setattr("handscore.teaching.room.room.GRACE_SECONDS", 0)
        await page.route("**/api/draft", close_first, times=1)
        await box(page, "FP for dolomite").fill("1")
        await expect(page.locator("#late")).to_contain_text("It stays in its box")
        await expect(box(page, "FP for dolomite")).to_have_value("1")
        room.advance()
        await expect(box(page, "FP for dolomite, saved")).to_have_value("1")
        assert room.sheet(room.seats[0], "1").texts == {"dolomite.fp": "1"}


async def test_answers_that_were_never_checked_count_when_the_class_ends(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        await answer(page, "FP for dolomite", "3")
        await expect(box(page, "FP for dolomite, wrong")).to_be_visible()
        await answer(page, "FP for dolomite", "1")
        await expect(page.locator("#count")).to_have_text("1 of 4")
        async with page.expect_response(lambda reply: "6/9" in (reply.request.post_data or "")):
            await box(page, "FN for dolomite").fill("3")
            await box(page, "Recall for dolomite").fill("6/9")
        await expect(page.locator("#count")).to_have_text("1 of 4")
        hall.room.end()
        await expect(page.locator("#stage")).to_contain_text("You scored 2 of 4.")
        await expect(box(page, "FP for dolomite, wrong")).to_have_value("3")
        await expect(box(page, "Recall for dolomite, correct")).to_have_value("6/9")


async def test_an_exam_from_the_slip_to_the_review(browser):
    roster = [Student("Ada Lovelace", "17")]
    async with (
        hosting("basics", ExamRoom, roster=roster) as hall,
        opened(browser, hall, name="") as page,
    ):
        room = hall.room
        await expect(page.get_by_label("Your name")).to_be_hidden()
        await page.get_by_label("Your own code").fill(next(iter(room.roster)))
        await page.get_by_role("button", name="Join").tap()
        await expect(page.locator("#stage")).to_contain_text("The exam will start")
        room.start()
        await expect(page.get_by_role("timer")).to_contain_text("14:")
        await expect(page.get_by_role("button", name="Hint")).to_be_hidden()
        await expect(page.get_by_text("Glossary")).to_be_hidden()
        right = room.attempt(room.seats[0], "1").key["quake.fp"].answer
        await box(page, "FP for quake").fill(right)
        room.extend(room.seats[0], (room.now + 1) / 60 - room.quiz.minutes)
        await expect(page.locator("#stage")).to_contain_text("Your time is up")
        await expect(box(page, "FP for quake, saved")).not_to_be_editable()
        room.end()
        await expect(box(page, "FP for quake, correct")).to_have_value(right)


async def test_a_phone_says_how_many_questions_there_are_and_shows_the_current_tab(
    browser, tmp_path
):
    written(tmp_path)
    question = '[[question]]\nexercise = "rocks.toml"\n'
    (quiz := tmp_path / "six.toml").write_text(
        f'title = "Six"\nminutes = 9\n{question * 6}', "utf-8"
    )
    async with hosting(str(quiz), ExamRoom) as hall, opened(browser, hall, name="Lovelace") as page:
        hall.room.start()
        for number in range(2, 7):
            await page.get_by_role("button", name=f"Go to question {number}").tap()
        tab = page.get_by_role("button", name="Question 6", exact=True)
        await expect(tab).to_be_in_viewport(ratio=0.9)
        await expect(page.locator("#intro")).to_contain_text("Question 6 of 6")
