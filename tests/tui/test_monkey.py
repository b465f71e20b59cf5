"""Random keys, clicks and resizes: no screen may crash, hang or lose an answer.

The quiz's, the file browser's and the instructor's screens get theirs beside their other tests.
"""

import pytest

from tests.support.course import ONE_OF_EACH_KIND
from tests.support.monkey import answers_with_verdicts, fumble
from tests.support.pilot import playing, running


@pytest.mark.parametrize(
    ("key", "shown"),
    [
        ("down", "The course"),
        ("enter", "try it"),
        ("d", "Drill"),
        ("q", "mock"),
        ("p", "Three right"),
        ("g", "Glossary"),
        ("escape", "dark and light"),
    ],
)
async def test_from_home(key, shown):
    async with running() as user:
        await user.press(key)
        await user.sees(shown)
        await fumble(user, key, 12)


@pytest.mark.parametrize("name", ["ten-rocks", *ONE_OF_EACH_KIND])
async def test_in_an_exercise(name):
    async with playing(name) as user:
        await user.answer("1")
        while not answers_with_verdicts(user.app):
            await user.pilot.pause(0.02)
        await fumble(user, name, 12)


@pytest.mark.parametrize("name", ["dolomite-sandstone", *ONE_OF_EACH_KIND])
async def test_on_the_results(name):
    async with playing(name) as user:
        await user.sees("enter check")
        await user.press("escape", "f")
        await user.sees("view the sheet")
        await fumble(user, name, 5, ["left", "right", "up", "down", "pagedown", "c", "ctrl+t"])
