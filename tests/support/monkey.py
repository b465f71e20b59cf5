"""Random keys, clicks and resizes."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from textual import events

KEYS = [
    *"0123456789/.?vcrgsahfdptqé砂[", "space", "tab", "shift+tab", "escape", "up", "down", "left",
    "right", "pagedown", "pageup", "shift+right", "backspace", "delete", "home", "ctrl+t",
    *["enter"] * 8,
]  # fmt: skip


async def fumble(user, seed, rounds, keys=KEYS):
    """The app may be quit, but it may not crash or keep an answer from the log."""
    random, judged = Random(seed), answers_with_verdicts(user.app)
    for _ in range(rounds):
        if user.app.return_code is not None:
            break
        width, height = user.app.size
        if (luck := random.random()) < 0.2:
            await user.pilot.resize_terminal(random.randint(4, 160), random.randint(2, 50))
        elif luck < 0.5:
            x, y = random.randrange(width), random.randrange(height)
            for kind in (events.MouseDown, events.MouseMove, events.MouseUp):
                user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await user.press(*random.choices(keys, k=random.randint(1, 8)))
        judged |= answers_with_verdicts(user.app)
    assert not user.app.return_code
    assert not judged or judged <= stored_answers()


def answers_with_verdicts(app):
    """As the screens hold them, which is not by way of the log."""
    attempts = (getattr(screen, "attempt", None) for screen in app.screen_stack)
    sheets = [attempt.sheet for attempt in attempts if attempt and attempt.work.checks]
    return {
        (blank, sheet.texts[blank])
        for sheet in sheets
        for blank in sheet.marks
        if sheet.texts.get(blank)
    }


def stored_answers():
    with closing(sqlite3.connect(Path(os.environ["HANDSCORE_HOME"], "progress.sqlite"))) as log:
        return {*log.execute("SELECT blank, text FROM events")}
