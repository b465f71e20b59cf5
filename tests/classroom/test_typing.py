"""What is typed belongs to the typist and to one seat, whatever the network does."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from handscore.teaching.room.exam import ExamRoom
from handscore.teaching.room.led import LedRoom
from tests.support.browser import LAPTOP, answer, box, join, opened
from tests.support.classroom import hosting, written

pytestmark = pytest.mark.asyncio(loop_scope="module")


def graded(hall, seat=0, question=0):
    answers = hall.room.result(hall.room.seats[seat]).answers[question]
    return [answer.text for answer in answers.values() if answer.text]


async def cut_off(page):
    """Until `page.unroute_all`. Unlike being offline, it leaves the page itself loadable."""
    await page.route("**/api/*", lambda route: route.abort())


async def test_what_one_student_left_in_a_browser_is_not_the_next_ones(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        await cut_off(page)
        await answer(page, "FP for dolomite", "7")
        await box(page, "Recall for dolomite").fill("0.5")
        await hall.join("", code=hall.room.return_code(hall.room.seats[0]))
        await page.unroute_all()
        await expect(page.locator("#refusal")).to_contain_text("moved to another browser")
        await page.get_by_label("Code on the screen").fill(hall.code)
        await join(page, "Bo")
        await expect(box(page, "Recall for dolomite")).to_have_value("")
        await answer(page, "FN for dolomite", "3")
        await expect(page.locator("#count")).to_have_text("1 of 4")
        assert graded(hall, seat=1) == ["3"]


async def test_a_return_code_brings_the_boxes_as_they_stood_even_after_a_restart(browser, tmp_path):
    quiz = written(tmp_path)
    async with hosting(quiz) as hall:
        await (await hall.join()).post("draft", blank="dolomite.fn", text="3")
        code = hall.room.return_code(hall.room.seats[0])
    async with hosting(quiz) as hall, opened(browser, hall, name="") as page:
        await page.goto(f"{hall.link}?#{hall.room.opened.key}")
        await page.get_by_role("button", name="I have a return code").tap()
        await expect(page.get_by_label("Your name")).to_be_hidden()
        await page.keyboard.type(f"{code}\n")
        await expect(box(page, "FN for dolomite")).to_have_value("3")
        await page.get_by_role("button", name="Finish").tap()
        await expect(box(page, "FN for dolomite, correct")).to_be_visible()


async def test_a_box_that_is_cleared_stays_clear(browser, tmp_path):
    async with hosting(written(tmp_path), LedRoom) as hall, opened(browser, hall) as page:
        hall.ask()
        await answer(page, "FP for dolomite", "1")
        await expect(box(page, "FP for dolomite, saved")).to_be_visible()
        hall.room.advance()
        hall.room.advance()
        await expect(page.locator("#stage")).to_contain_text("Open again")
        async with page.expect_response(
            lambda reply: '"text":""' in (reply.request.post_data or "")
        ):
            await box(page, "FP for dolomite").fill("")
        await expect(page.locator("#count")).to_have_text("0 of 4")
        await page.keyboard.type("5\n")
        await expect(box(page, "FP for dolomite, saved")).to_have_value("5")
        assert graded(hall) == ["5"]


@pytest.mark.parametrize("network", ["slow", "down"])
async def test_steady_typing_lands_in_the_right_boxes(browser, network):
    async def delay(route):
        await asyncio.sleep(0.4)
        await route.continue_()

    async with hosting("dolomite-sandstone") as hall, opened(browser, hall, LAPTOP) as page:
        await (page.route("**/api/*", delay) if network == "slow" else cut_off(page))
        await box(page, "TP for dolomite").focus()
        await page.keyboard.type("24\n1\n7\n54\n", delay=110)
        await page.unroute_all(behavior="wait")
        await expect(page.locator("#count")).to_contain_text("4 of")
        assert graded(hall) == ["24", "1", "7", "54"]


async def test_a_second_tab_sends_what_a_closed_one_left(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        other = await page.context.new_page()
        await other.goto(hall.link)
        await expect(other.locator("#who")).to_have_text("Ada")
        await cut_off(page.context)
        await answer(page, "FP for dolomite", "1")
        await answer(page, "FN for dolomite", "3")
        await page.close()
        await box(other, "Recall for dolomite").fill("6/9")
        await page.context.unroute_all()
        await expect(other.locator("#count")).to_have_text("2 of 4")
        assert graded(hall)[:2] == ["1", "3"]


async def test_no_number_of_taps_on_hint_forfeits_a_mark(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        await cut_off(page)
        for _ in range(7):
            await page.get_by_role("button", name="Hint").tap()
        await answer(page, "FP for dolomite", "1")
        await page.unroute_all()
        await expect(page.locator("#count")).to_have_text("1 of 4")
        assert graded(hall) == ["1"]
        for number in (1, 2, 3):
            await expect(page.get_by_role("button", name="Show the working")).to_be_hidden()
            await page.get_by_role("button", name="Hint").tap()
            await expect(page.locator("#message")).to_contain_text(f"Hint {number}")
        await page.get_by_role("button", name="Show the working").tap()
        await expect(page.locator("#message")).to_contain_text("Worked step")


async def test_text_typed_just_before_the_end_is_kept(browser, tmp_path):
    async with hosting(written(tmp_path)) as hall, opened(browser, hall) as page:
        await box(page, "FN for dolomite").fill("3")
        hall.room.end()
        await expect(page.locator("#stage")).to_contain_text("You scored 1 of 4.")


async def test_whoever_has_seen_the_answers_gets_no_grace(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        student = await hall.join()
        hall.room.end()
        late = await student.post("draft", blank="dolomite.fp", text="1")
        assert late.json()["drafted"] == [{"id": "dolomite.fp", "text": "1"}]
        await student.state()
        assert (await student.post("draft", blank="dolomite.fn", text="3")).status_code == 409


async def test_a_letter_from_another_seat_is_refused(tmp_path):
    async with hosting(written(tmp_path)) as hall:
        seat = (await (await hall.join()).state())["seat"]
        other = await hall.join("Bo")
        assert (
            await other.post("draft", blank="dolomite.fp", text="1", seat=seat)
        ).status_code == 401


async def test_the_banner_clears_at_a_restart_and_stays_away_after_the_end(browser):
    async with AsyncExitStack() as stack:
        async with hosting("basics") as hall:
            page = await stack.enter_async_context(opened(browser, hall))
        trouble = page.locator("#trouble")
        await expect(trouble).to_contain_text("Reconnecting")
        tabs = await page.locator("nav").bounding_box()
        assert (await trouble.bounding_box())["y"] >= tabs["y"] + tabs["height"]
        await page.get_by_role("button", name="Finish").tap()
        await expect(page.get_by_role("button", name="Finishing")).to_be_visible()
        async with hosting("basics", port=hall.client.base_url.port) as hall:
            await expect(page.get_by_role("button", name="Next question")).to_be_visible()
            await expect(trouble).to_be_hidden()
            hall.room.end()
            await expect(page.locator("#stage")).to_contain_text("ended")
            failure = asyncio.ensure_future(page.wait_for_event("requestfailed"))
        await failure
        await page.wait_for_timeout(100)
        assert await trouble.is_hidden()


async def test_a_late_answer_is_noted_against_its_own_question(browser):
    async with hosting("basics", LedRoom) as hall, opened(browser, hall) as page:
        hall.ask()
        await expect(box(page, "FP for quake")).to_be_visible()
        await cut_off(page)
        await answer(page, "FP for quake", "3")
        hall.room.advance()
        hall.ask(1)
        await page.unroute_all()
        await expect(box(page, "Precision for dolomite")).to_be_visible()
        await expect(page.locator("#late")).to_contain_text("question 1 closed")
        await expect(page.locator("#said")).to_be_hidden()


async def test_a_new_stage_comes_into_view(browser):
    async with hosting("dolomite-sandstone", LedRoom) as hall, opened(browser, hall) as page:
        hall.ask()
        hall.room.advance()
        await expect(page.locator("#stage")).to_contain_text("convince")
        await page.get_by_text("Glossary").scroll_into_view_if_needed()
        hall.room.reveal(0)
        await expect(page.locator("#stage")).to_contain_text("The solution")
        await expect(page.locator("#stage")).to_be_in_viewport()


async def test_the_next_class_opens_at_its_first_question(browser):
    async with AsyncExitStack() as stack:
        async with hosting("basics") as hall:
            page = await stack.enter_async_context(opened(browser, hall))
            await page.get_by_role("button", name="Question 2").tap()
            await expect(page.locator("nav [aria-current=true]")).to_have_text("2")
        async with hosting("full-report", port=hall.client.base_url.port) as hall:
            await page.get_by_label("Code on the screen").fill(hall.code)
            await expect(page.get_by_label("Your name")).to_have_value("Ada")
            await join(page, "Ada")
            await expect(page.locator("nav [aria-current=true]")).to_have_text("1")


async def test_an_exam_goes_on_from_question_to_question_without_the_network(browser):
    async with hosting("basics", ExamRoom) as hall, opened(browser, hall) as page:
        hall.room.start()
        await answer(page, "FP for quake", "3")
        await expect(box(page, "FP for quake, saved")).to_be_visible()
        await cut_off(page)
        await answer(page, "FN for quake", "4")
        await page.get_by_role("button", name="Go to question 2").tap()
        await answer(page, "TP for dolomite", "5")
        await page.get_by_role("button", name="Question 1", exact=True).tap()
        await expect(box(page, "FP for quake")).to_have_value("3")
        await expect(box(page, "FN for quake")).to_have_value("4")
        await page.unroute_all()
        await expect(page.locator("#trouble")).to_be_empty()
        await page.get_by_role("button", name="Go to question 2").tap()
        await expect(box(page, "TP for dolomite, saved")).to_have_value("5")
        assert (graded(hall), graded(hall, question=1)) == (["3", "4"], ["5"])
