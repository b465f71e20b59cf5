"""Slow work done ahead of need, in pieces small enough for students to be served in between.

Not on a thread: one that computes would take the interpreter's lock back at each of the server's
system calls, and slow every reply far more than a piece does.
"""

import asyncio
import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from time import monotonic

from handscore.attempt.papers import Question, expect_keys
from handscore.classroom.replies import Replies
from handscore.question.errors import InputError
from handscore.teaching.room.self_paced import SelfPacedRoom

# Windows ends a sleep up to 16 ms late, however idle it is.
_BREATHER_SECONDS, _BUSY_SECONDS = 0.002, 0.02
_SPARE_PAPERS = 10


def warm_up(room: SelfPacedRoom, replies: Replies) -> None:
    """A class that resumes is at full tilt at once, so what it is working on is made first."""
    expect_keys(question for paper in room.papers for question in paper.questions)
    for seat in room.seats:
        for sheet_id, question in room.questions(seat).items():
            room.attempt(seat, sheet_id).prepare()
            if room.sheet(seat, sheet_id).takes_answers:
                for step in _steps(replies):
                    step(question)


async def prefetch(room: SelfPacedRoom, replies: Replies, ready: Callable[[], object]) -> None:
    """Until it is cancelled. `ready` is called once there are papers for all who are expected."""
    done = min(len(room.papers), room.seats_taken) if room.resumed else 0

    def jobs() -> Iterator[Callable[[], object]]:
        nonlocal done
        while room.papers_short(max(room.expected, room.seats_taken + _SPARE_PAPERS)):
            yield room.deal
        papers, done = room.papers[done:], len(room.papers)
        # Everyone's first question comes before anyone's second.
        waiting = [*chain(*zip(*(paper.questions for paper in papers), strict=True))]
        yield partial(expect_keys, waiting)
        for step in _steps(replies):
            yield from (partial(step, question) for question in waiting)

    async def catch_up() -> None:
        # A job that fails is tried again, and reported, when a student needs it.
        with suppress(InputError):
            for job in jobs():
                await _lull()
                job()

    await catch_up()
    ready()
    while True:
        await asyncio.sleep(1)
        if room.papers_short(room.seats_taken + _SPARE_PAPERS):
            await catch_up()


async def spare_old_objects() -> None:
    """Nearly all that lives a second lasts the class. Searching it for garbage stalls everyone."""
    while True:
        gc.collect(1)
        gc.freeze()
        await asyncio.sleep(1)


def _steps(replies: Replies) -> Iterator[Callable[[Question], object]]:
    yield lambda question: [question.key[blank].mistakes for blank in question.scored]
    yield replies.rendered
    yield lambda question: replies.rendered(question).debrief


async def _lull() -> None:
    """A short sleep that ends on time shows that no crowd of requests is waiting."""
    while True:
        started = monotonic()
        await asyncio.sleep(_BREATHER_SECONDS)
        if monotonic() - started < _BUSY_SECONDS:
            return
