"""Random keys, clicks and resizes: no screen may crash, hang or lose an answer."""

from random import Random

import pytest
from textual import events

from handscore.catalogue.course import bundled_course
from handscore.study.learner import Learner
from tests.support.pilot import playing, running

KEYS = [
    *"0123456789/.?vcrgsahfdptqé砂[", "space", "tab", "shift+tab", "escape", "up", "down", "left",
    "right", "pagedown", "pageup", "shift+right", "backspace", "delete", "home", "ctrl+t",
    *["enter"] * 8,
]  # fmt: skip
ONE_OF_EACH_KIND = {e.kind: e.id for lesson in bundled_course().lessons for e in lesson.entries}


async def fumble(user, seed, rounds):
    random = Random(seed)
    for _ in range(rounds):
        if user.app.return_code is not None:
            break
        width, height = user.app.size
        if (luck := random.random()) < 0.12:
            await user.pilot.resize_terminal(random.randint(4, 140), random.randint(2, 45))
        elif luck < 0.35:
            x, y = random.randrange(width), random.randrange(height)
            for kind in (events.MouseDown, events.MouseMove, events.MouseUp):
                user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await user.press(*random.choices(KEYS, k=random.randint(1, 8)))
    assert not user.app.return_code
    assert Learner().mastery.answers >= user.app.learner.mastery.answers


@pytest.mark.parametrize("seed", range(3))
async def test_from_home(seed):
    async with running() as user:
        await fumble(user, seed, 25)


@pytest.mark.parametrize("name", ["ten-rocks", *ONE_OF_EACH_KIND.values()])
async def test_in_an_exercise(name):
    async with playing(name) as user:
        await fumble(user, name, 12)
