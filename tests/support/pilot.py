"""Drives the app through Textual's pilot, by what is on the screen."""

import time
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from handscore.catalogue.course import bundled_course, find_exercise
from handscore.learning.learner import FILE, Learner
from handscore.tui.app import TutorApp
from handscore.tui.practice.play import PlayScreen


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prose(self):
        """The screen's words, whichever way they were wrapped."""
        return " ".join(self.text.split())

    async def press(self, *keys):
        """In one burst, as a fast typist would; the pilot's own `press` idles after each key."""
        for key in keys:
            character = key if len(key) == 1 else None
            self.app.post_message(
                events.Key(_character_to_key(key) if character else key, character)
            )
        await self.pilot.pause()

    async def answer(self, *answers):
        await self.press(*(key for answer in answers for key in (*answer, "enter")))

    async def sees(self, text, seconds=30):
        deadline = time.monotonic() + seconds
        while text not in self.prose:
            assert time.monotonic() < deadline, f"{text!r} never appeared:\n{self.text}"
            await self.pilot.pause(0.02)

    async def click(self, text, nth=0):
        """On the nth line that holds the text."""
        row, line = [(row, line) for row, line in enumerate(self.lines) if text in line][nth]
        await self.pilot.click(offset=(cell_len(line[: line.index(text)]), row))
        await self.pilot.pause()


@asynccontextmanager
async def running(first=None, size=(80, 24), learner=None):
    """The app, on the screen that `first(learner)` makes, or else at home."""
    learner = learner or Learner()
    app = TutorApp(learner, bundled_course(), first and (lambda: first(learner)))
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield User(pilot)


def playing(exercise, size=(80, 24)):
    """`exercise` is an exercise, or what `handscore play` takes."""
    source = "course" if str(exercise) in bundled_course().lesson_of else FILE
    found = exercise if hasattr(exercise, "task") else find_exercise(str(exercise))
    return running(lambda learner: PlayScreen(learner.open(found, source)), size)
