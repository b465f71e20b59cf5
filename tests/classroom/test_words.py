"""Phrases that a hint lights, on the student's page."""

import pytest
from playwright.async_api import expect

from tests.support.browser import opened, spills
from tests.support.classroom import hosting

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_third_hint_marks_its_phrase_and_leaves_the_text_whole(browser):
    async with hosting("closed-roads") as hall, opened(browser, hall) as page:
        text = await page.locator("#view p").inner_text()
        await page.get_by_role("textbox", name="TP for unstable").tap()
        for number in (1, 2, 3):
            await page.get_by_role("button", name="Hint").tap()
            await expect(page.locator("#message")).to_contain_text(f"Hint {number} of")
        await expect(page.locator("#view mark")).to_have_text(["30 of them failed"])
        await expect(page.locator("#view p")).to_have_text(text)
        assert not await spills(page)
