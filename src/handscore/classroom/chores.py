"""Slow work done ahead of need, in pieces small enough for students to be served in between.

Not on a thread: one that computes would take the interpreter's lock back at each of the server's
system calls, and slow every reply far more than a piece does.
"""

import asyncio
import gc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from handscore.classroom.replies import Replies
from handscore.question.errors import InputError
from handscore.study.papers import Question
from handscore.study.room.room import prepared
from handscore.study.room.self_paced import SelfPacedRoom

BREATHER_SECONDS = 0.005
_SPARE_PAPERS = 10


async def work_ahead(
    room: SelfPacedRoom, replies: Replies, students: int, ready: Callable[[], object]
) -> None:
    """Until it is cancelled. `ready` is called once there are papers for so many students."""
    steps = (prepared, replies.render, replies.debrief)
    done: set[int] = set()

    def chores() -> Iterator[Callable[[], object]]:
        for _ in range(room.papers_short(max(students, room.seats_taken + _SPARE_PAPERS))):
            yield room.deal
        waiting = [question for question in _questions(room) if id(question) not in done]
        yield from (partial(step, question) for step in steps for question in waiting)
        done.update(map(id, waiting))

    async def do_chores() -> None:
        for chore in chores():
            # It is tried again, and reported, when a student needs it.
            with suppress(InputError):
                chore()
            await asyncio.sleep(BREATHER_SECONDS)

    await do_chores()
    # Looking through all of that for garbage would hold every student up now and then.
    gc.freeze()
    ready()
    while True:
        await asyncio.sleep(1)
        if room.papers_short(room.seats_taken + _SPARE_PAPERS):
            await do_chores()


def _questions(room: SelfPacedRoom) -> list[Question]:
    """Those that someone has yet to finish, each once."""
    sheets = (room.sheet(each, name) for each in room.students for name in room.sheet_ids(each))
    unfinished = [sheet.question for sheet in sheets if sheet.takes_answers]
    spare = [question for paper in room.papers[room.seats_taken :] for question in paper.questions]
    return list({id(question): question for question in unfinished + spare}.values())
