"""What hints light on the student's page, and how they set working out."""

import pytest
from playwright.async_api import expect

from tests.support.browser import answer, box, opened
from tests.support.classroom import hosting

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_column_and_earlier_answers_are_lit_and_working_has_bars(browser):
    async with hosting("beat-the-mean") as hall, opened(browser, hall) as page:
        await answer(page, "Prediction of the mean baseline", "120")
        await expect(page.locator("#view .marked")).to_have_text(["14", "20", "24", "28", "34"])
        await answer(page, "MSE of the mean baseline", "46.4")
        await expect(box(page, "MSE of the mean baseline, correct")).to_be_visible()
        await answer(page, "MSE of the model", "7.8")
        await expect(box(page, "MSE of the model, correct")).to_be_visible()
        await answer(page, "R² of the model", "7.8/46.4")
        await expect(page.locator(".blank.used")).to_have_count(2)
        await page.get_by_role("button", name="Finish and see").click()
        sides = page.locator("#worked .fraction", has_text="7.8").locator("span")
        await expect(sides).to_have_text(["7.8", "46.4"])
