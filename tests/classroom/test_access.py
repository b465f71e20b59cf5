"""The page on a small phone, in dark and light, and by axe-core's rules."""

import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from handscore.teaching.room.exam import ExamRoom
from tests.support.browser import LAPTOP, PHONE, answer, box, join, opened
from tests.support.classroom import ROCKS, hosting, written

AXE = Path(os.environ.get("HANDSCORE_AXE", "node_modules/axe-core/axe.min.js"))
pytestmark = pytest.mark.asyncio(loop_scope="module")


async def cut_tables(page):
    return await page.evaluate(
        "[...document.querySelectorAll('.table, pre')].filter(t => t.scrollWidth > t.clientWidth)"
        ".filter(t => t.checkVisibility()).map(t => t.innerText)"
    )


async def test_five_classes_and_the_printout_are_legible_on_a_phone(browser):
    async with hosting("five-facies") as hall, opened(browser, hall) as page:
        await page.get_by_role("button", name="table", exact=True).tap()
        await page.get_by_role("checkbox").first.tap()
        await page.get_by_role("button", name="Finish").tap()
        await expect(page.locator("#banner.over")).to_be_visible()
        await page.get_by_role("button", name="matrix").tap()
        assert await cut_tables(page) == []
        await page.get_by_role("button", name="plot").tap()
        await expect(page.locator("#tally")).to_be_visible()
        assert await cut_tables(page) == []
        await expect(page.locator("#debrief pre:visible").first).to_have_css("font-size", "12px")


@pytest.mark.parametrize("name", ["your-turn", "on-duty", "mapping-day"])
async def test_a_call_is_made_beside_its_plot(browser, name):
    async with hosting(name) as hall, opened(browser, hall) as page:
        for call in (await page.locator("td [data-blank] > button").all())[:4]:
            await call.tap()
            await expect(page.locator(".pointed:visible").last).to_be_in_viewport()
            await page.locator("#options button").last.tap()
        assert await cut_tables(page) == []


async def test_what_is_lit_stays_in_view_beside_the_feedback(browser):
    async with hosting("dolomite-sandstone") as hall, opened(browser, hall) as page:
        await answer(page, "FN for sandstone", "7")
        await expect(page.locator("#message")).to_contain_text("Wrong")
        await expect(page.locator("#message")).to_be_in_viewport(ratio=1)
        await expect(page.locator("#glimpse .lit")).to_be_in_viewport(ratio=1)


async def test_one_class_against_the_rest_follows_the_blank(browser):
    async with hosting("three-lithologies") as hall, opened(browser, hall, LAPTOP) as page:
        task = hall.room.papers[0].questions[0].task
        await page.get_by_role("button", name="vs the rest").click()
        for k in (0, 2):
            await box(page, f"TP for {task.classes[k]}").click()
            members = sum(sample.actual == k for sample in task.samples)
            await expect(page.locator("#view .sample .marker:visible")).to_have_count(members)
            await expect(page.locator("#view .ground:visible")).to_have_attribute(
                "data-called", str(k)
            )


@pytest.mark.parametrize(("asked", "advised"), [('"dolomite.fp"', False), ('"accuracy"', True)])
async def test_decimals_are_mentioned_only_where_there_are_scores(asked, advised, tmp_path):
    quiz = written(tmp_path, f"{ROCKS.split('ask')[0]}ask = [{asked}]")
    async with hosting(quiz) as hall:
        assert bool((await (await hall.join()).state())["sheet"]["digits"]) == advised


@pytest.mark.parametrize(("scheme", "device"), [("light", PHONE), ("dark", LAPTOP)])
async def test_axe_finds_nothing_serious(browser, scheme, device):
    if not AXE.exists():
        if os.environ.get("HANDSCORE_AXE"):
            pytest.fail(f"HANDSCORE_AXE names {AXE}, which is not there")
        pytest.skip("axe-core is not installed")

    async def audit():
        await page.evaluate(AXE.read_text("utf-8"))
        found = await page.evaluate(
            "axe.run({resultTypes: ['violations']}).then(r => r.violations)"
        )
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], node["html"]) for each in serious for node in each["nodes"]] == []

    async with (
        hosting("road-closures") as hall,
        opened(browser, hall, device, "", color_scheme=scheme) as page,
    ):
        await audit()
        await page.get_by_label("Code on the screen").fill(hall.code)
        await join(page, "Ada")
        boxes, key = page.locator("[data-blank] input"), hall.room.papers[0].questions[0].key
        first = hall.room.papers[0].questions[0].scored[0]
        for number, text in enumerate([key[first].answer, "3/", "77"]):
            await boxes.nth(number).fill(text)
        await page.keyboard.type("\n")
        await expect(page.locator("[data-status=wrong]")).to_be_visible()
        await page.get_by_role("button", name="table", exact=True).click()
        await page.get_by_role("checkbox").first.click()
        for number in (1, 2, 3):
            await page.locator("#hint").click()
            await expect(page.locator("#message")).to_contain_text(f"Hint {number}")
        await audit()
        await page.get_by_role("button", name="Finish").click()
        await page.get_by_role("button", name="plot").click()
        await expect(page.locator("#banner.over")).to_be_visible()
        await audit()
    async with (
        hosting("model-choice", ExamRoom) as hall,
        opened(browser, hall, device, color_scheme=scheme) as page,
    ):
        hall.room.start()
        await page.locator(".options button").first.click()
        await audit()
