"""A student in real Chromium."""

from contextlib import asynccontextmanager

from playwright.async_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 760}}

expect.set_options(timeout=20_000)


@asynccontextmanager
async def opened(browser, hall, device=PHONE, name="Ada", **more):
    """A student who has scanned the QR code. No script may fail, or fetch from elsewhere."""
    faults = []
    async with await browser.new_context(**device, **more) as context:
        # The shortest of the pauses before trying again.
        await context.add_init_script("Math.random = () => 0")
        page = await context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(hall.link) or faults.append(r.url))
        page.on("dialog", lambda dialog: dialog.accept())
        await page.goto(f"{hall.link}#{hall.room.opened.key}" if name else hall.link)
        if name:
            await join(page, name)
        yield page
    assert faults == []


async def join(page, name):
    await page.get_by_label("Your name").fill(name)
    await page.get_by_role("button", name="Join").click()
    await expect(page.locator("#who")).to_have_text(name)


def box(page, label):
    return page.get_by_role("textbox", name=label)


async def answer(page, label, text):
    await box(page, label).fill(text)
    await box(page, label).press("Enter")


async def spills(page):
    return await page.evaluate("document.documentElement.scrollWidth > 360")
