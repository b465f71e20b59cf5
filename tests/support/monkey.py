"""Random keys, clicks and resizes."""

from random import Random

from textual import events

from handscore.learning.learner import Learner

KEYS = [
    *"0123456789/.?vcrgsahfdptqé砂[", "space", "tab", "shift+tab", "escape", "up", "down", "left",
    "right", "pagedown", "pageup", "shift+right", "backspace", "delete", "home", "ctrl+t",
    *["enter"] * 8,
]  # fmt: skip


async def fumble(user, seed, rounds, keys=KEYS):
    """The app may be quit, but it may not crash or keep an answer from the log."""
    random = Random(seed)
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
    assert not user.app.return_code
    assert Learner().mastery.answers >= user.app.learner.mastery.answers
