"""Every screen of the course, side by side: `python -m docs.contact_sheet FOLDER`.

It is for looking at after a change to the drawing. Options narrow it down; see --help.
"""

import argparse
import asyncio
import os
import tempfile
from collections import Counter
from functools import cache
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

from PIL import Image, ImageDraw
from playwright.async_api import async_playwright
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.style import Style
from textual.filter import monochrome_style

from docs.screenshots import picture_of
from handscore.attempt.events import Action
from handscore.catalogue.course import bundled_course
from tests.conftest import CHROMIUM
from tests.support.browser import opened
from tests.support.classroom import hosting
from tests.support.course import ENTRIES, ONE_OF_EACH_KIND
from tests.support.pilot import running

SIZES = ("60x20", "80x24", "140x40", "phone")
LOOKS = ("dark", "light", "256", "no-color")
MOMENTS = ("lesson", "start", "mistake", "hint", "worked", "last", "results")
PHONE_TOP = (0, 0, 360, 1200)
PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 2300, 2000, 16


@cache
def cell_picture(character, style, look):
    if look == "no-color":
        style = monochrome_style(style)
    system = ColorSystem.EIGHT_BIT if look == "256" else ColorSystem.TRUECOLOR
    ink, paper = (
        colour.downgrade(system).get_truecolor().hex[1:] if colour else "default"
        for colour in (style.color, style.bgcolor)
    )
    cell = SimpleNamespace(data=character, fg=ink, bg=paper, bold=style.bold, reverse=style.reverse)
    return picture_of(SimpleNamespace(columns=1, lines=1, buffer=[[cell]])).resize((8, 16))


def picture(user, look):
    width, height = user.app.size
    image = Image.new("RGB", (8 * width, 16 * height))
    for row, strip in enumerate(user.app.screen._compositor.render_strips()):
        column = 0
        for text, style, _ in strip:
            for character in text:
                image.paste(cell_picture(character, style or Style(), look), (8 * column, 16 * row))
                column += cell_len(character)
    return image


async def moments_of(user, name, wanted):
    """Takes one exercise through the app, and stops at each moment on the way."""
    app, lesson = user.app, bundled_course().lesson_of[name]
    teaches = lesson.has_teaching and lesson.entries[0].id == name
    app.open_exercise(name, teaches)
    await user.press()
    if teaches:
        yield "lesson"
        await user.press("enter")
    screen = app.screen
    while not screen._ready:
        await user.pilot.pause(0.02)
    yield "start"
    attempt = screen.attempt
    key, asked = attempt.key, attempt.asked
    numbers = [blank for blank in asked if not screen.sheet.task.blanks[blank].choices] or asked

    async def arrive(blank):
        for earlier in asked[: asked.index(blank)]:
            if earlier not in screen.sheet.done:
                screen.send(Action.ANSWER, earlier, key[earlier].answer)
        screen.go_to(blank)
        await user.press("end")

    await arrive(blank := numbers[len(numbers) // 2])
    if "mistake" in wanted and key[blank].mistakes and screen.blank.scored:
        screen.editor.text = key[blank].mistakes[0].answer
        await user.press("enter")
        yield "mistake"
    await user.press(*"?" * (len(key[blank].ladder) - 1))
    yield "hint"
    await arrive(numbers[-1])
    await user.press(*"?" * len(key[numbers[-1]].ladder))
    yield "worked"
    await arrive(asked[-1])
    yield "last"
    while app.screen is screen:
        if screen.attempt is not attempt and screen._ready:
            yield "last"
            attempt = screen.attempt
        for blank in attempt.asked:
            if blank not in attempt.sheet.done:
                screen.send(Action.ANSWER, blank, attempt.key[blank].answer)
        if screen.attempt is attempt:
            screen._go_on()
        await user.pilot.pause(0.02)
    await user.press()
    yield "results"
    while app.has_screen_below:
        await app.pop_screen()


async def terminal_pictures(names, size, looks, wanted):
    async with running(size=size) as user:
        for name in names:
            async for moment in moments_of(user, name, wanted):
                for look in sorted(looks, key="light".__eq__) if moment in wanted else ():
                    if (user.app.palette.name == "light") != (look == "light"):
                        await user.press("ctrl+t")
                    yield f"{look}-{moment}", name, picture(user, look)


async def phone_pictures(names, looks):
    """The top of the page, with the last hint or the working open on the first blank."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        for name in names:
            async with hosting(name) as hall, opened(browser, hall) as page:
                await page.locator(".blank :is(input, button)").first.focus()
                for button in ("Hint", "Hint", "Hint", "Show the working"):
                    for link in await page.locator("button:visible", has_text=button).all():
                        await link.click()
                        await page.wait_for_timeout(100)
                        break
                await page.evaluate("scrollTo(0, 0)")
                for look in {"dark", "light"}.intersection(looks):
                    await page.emulate_media(color_scheme=look)
                    shot = Image.open(BytesIO(await page.screenshot(full_page=True)))
                    yield look, name, shot.crop(PHONE_TOP)


async def save(pictures, stem):
    """As many to a page as can still be read, with a run of pages for each look and moment."""
    pages, counts = {}, Counter()
    async for run, name, image in pictures:
        width, height = image.width + MARGIN, image.height + MARGIN
        across, down = PAGE_WIDTH // width, PAGE_HEIGHT // height
        number, at = divmod(counts[run], across * down)
        counts[run] += 1
        if not at:
            if run in pages:
                pages[run][0].save(pages[run][1], compress_level=1)
            blank = Image.new("RGB", (across * width, down * height), "#777777")
            pages[run] = blank, f"{stem}-{run}-{number + 1}.png"
        x, y = at % across * width + MARGIN // 2, at // across * height
        ImageDraw.Draw(pages[run][0]).text((x, y + 2), name, "white")
        pages[run][0].paste(image, (x, y + MARGIN))
    for page, path in pages.values():
        page.save(path, compress_level=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--exercises", nargs="+")
    parser.add_argument("--kinds", action="store_true", help="only one exercise of each kind")
    parser.add_argument("--sizes", nargs="+", default=SIZES)
    parser.add_argument("--looks", nargs="+", default=LOOKS, choices=LOOKS)
    parser.add_argument("--moments", nargs="+", default=MOMENTS, choices=MOMENTS)
    chosen = parser.parse_args()
    chosen.folder.mkdir(parents=True, exist_ok=True)
    for size in chosen.sizes:
        usual = ONE_OF_EACH_KIND if chosen.kinds or size == "phone" else [e.id for e in ENTRIES]
        names, looks = chosen.exercises or usual, chosen.looks
        with tempfile.TemporaryDirectory() as home:
            os.environ["HANDSCORE_HOME"] = home
            if size == "phone":
                pictures = phone_pictures(names, looks)
            else:
                cells = tuple(map(int, size.split("x")))
                pictures = terminal_pictures(names, cells, looks, chosen.moments)
            asyncio.run(save(pictures, chosen.folder / size))


if __name__ == "__main__":
    main()
