"""Wires a live class together: the room, its server, and the instructor's screen."""

import asyncio
import signal
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from socket import socket

from handscore.attempt.papers import expect_keys
from handscore.catalogue.quizzes import find_quiz
from handscore.catalogue.saving import require_writable
from handscore.classroom import address
from handscore.classroom.app import Classroom
from handscore.classroom.chores import work_ahead
from handscore.classroom.server import serving
from handscore.cli.waiting import tracked
from handscore.export.gradebook import gradebook
from handscore.question.text import as_argument, counted, printable
from handscore.teaching.room.door import spaced
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.opening import open_room, put_away
from handscore.teaching.room.results import GRADEBOOK_NAME, results_folder, save_results
from handscore.teaching.room.room import Room, prepared
from handscore.teaching.room.self_paced import SelfPacedRoom
from handscore.tui.room.invitation import Invitation

_WATCH_SECONDS = 0.2


@dataclass(frozen=True)
class Hosting:
    led: bool
    headless: bool
    host: str
    port: int
    url: str
    students: int
    out: Path
    new: bool


def host_class(quiz_name: str, hosting: Hosting) -> None:
    quiz = find_quiz(quiz_name)
    url = hosting.url and address.checked_link(hosting.url)
    require_writable(hosting.out, "The results")
    with address.listen(hosting.host or address.default_host(), hosting.port) as listener:
        room = open_room(quiz, hosting.led, hosting.new)
        with closing(room.journal):
            _prepare(room)
            invitation = _invitation(room, listener, url, chosen=bool(hosting.host))
            with suppress(KeyboardInterrupt):
                asyncio.run(_run(Classroom(room), listener, invitation, hosting))
            print(printable("\n".join(_saved(room, hosting.out))))
            if room.ended:
                put_away(room)
            else:
                print("\nThe same command resumes this class. Add --new to start another.")


def _prepare(room: Room) -> None:
    """Load scikit-learn now. A question that cannot be made is not found in front of the room."""
    if isinstance(room, SelfPacedRoom):
        if not room.papers:
            room.deal()
        # A class that resumes is at full tilt at once.
        expect_keys(question for paper in room.papers for question in paper.questions)
        for question in room.papers[0].questions:
            prepared(question)
    elif isinstance(room, LedRoom):
        for item in tracked(range(len(room.quiz.items)), "Making questions"):
            room.maker(item, fresh=False)()


def _invitation(room: Room, listener: socket, url: str, chosen: bool) -> Invitation:
    host, port = listener.getsockname()[:2]
    others = () if chosen else tuple(each for each in address.network_addresses() if each != host)
    link = url or address.link_to(host, port)
    return Invitation(
        link, room.opened.code, room.opened.key, address.with_port(host, port), others
    )


async def _run(
    classroom: Classroom, listener: socket, invitation: Invitation, hosting: Hosting
) -> None:
    def ready() -> None:
        if hosting.headless and room.quiz.varies:
            print(f"Papers are ready for {counted(hosting.students, 'student')}.", flush=True)

    room, chores = classroom.room, []
    if isinstance(room, SelfPacedRoom):
        ahead = work_ahead(room, classroom.replies, hosting.students, ready)
        chores.append(asyncio.create_task(ahead))
    async with serving(classroom, listener):
        await (_watch(room, invitation) if hosting.headless else _show(room, invitation, hosting))
        for task in chores:
            task.cancel()


async def _show(room: Room, invitation: Invitation, hosting: Hosting) -> None:
    from handscore.catalogue.course import bundled_course
    from handscore.learning.learner import Learner
    from handscore.tui.app import TutorApp
    from handscore.tui.room.led import LedScreen
    from handscore.tui.room.screen import RoomScreen

    def screen() -> RoomScreen:
        save = partial(_saved, room, hosting.out)
        if isinstance(room, LedRoom):
            return LedScreen(room, invitation, save)
        return RoomScreen(room, invitation, save)

    await TutorApp(Learner(), bundled_course(), screen).run_async()


async def _watch(room: Room, invitation: Invitation) -> None:
    """Until Ctrl+C, or until a service manager asks for a stop."""
    stops = []
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _: stops.append(number))
    if sys.stdout.isatty():
        invitation.qr.terminal(compact=True)
    print(printable(room.quiz.title))
    if room.resumed:
        print(
            f"Resumed, with {counted(len(room.students), 'student')}. --new starts another class."
        )
    print(f"Link: {invitation.link}\nCode: {spaced(invitation.code)}")
    print(f"Link that needs no code: {invitation.direct_link}")
    if invitation.others:
        print(f"This computer is also at {', '.join(invitation.others)}; --host chooses.")
    print(f"Listening on {invitation.listening}. Ctrl+C stops and writes the results.", flush=True)
    warned = ""
    while not stops:
        await asyncio.sleep(_WATCH_SECONDS)
        if warned != (warned := room.journal.warning) and warned:
            print(warned, file=sys.stderr)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _saved(room: Room, out: Path) -> list[str]:
    """Write the results, and say what they are and where."""
    folder = results_folder(room, out)
    summary = save_results(room, folder, gradebook)
    if not summary:
        return ["Nobody has answered, so there is nothing to grade."]
    return [
        *summary,
        "",
        f"Gradebook: {folder / GRADEBOOK_NAME}",
        f"For Moodle, Canvas or a roster: handscore grade {as_argument(folder)}",
    ]
