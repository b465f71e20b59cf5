import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    if not CHROMIUM:
        if os.environ.get("HANDSCORE_REQUIRE_BROWSER") == "1":
            pytest.fail("HANDSCORE_REQUIRE_BROWSER is set, and there is no chromium on PATH")
        pytest.skip("there is no chromium on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        await browser.close()
