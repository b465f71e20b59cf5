"""Wires a live class together: the room, its server, and the instructor's screen."""

import asyncio
import signal
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from socket import socket

import click

from handscore.attempt.kept_settings import quiz_to_run
from handscore.catalogue.rosters import read_roster
from handscore.catalogue.saving import require_writable
from handscore.classroom import address
from handscore.classroom.app import Classroom
from handscore.classroom.prefetch import prefetch, spare_old_objects, warm_up
from handscore.classroom.server import serving
from handscore.cli.waiting import tracked
from handscore.export.gradebook import gradebook
from handscore.question.text import as_argument, counted, printable
from handscore.teaching.room.admission import spaced
from handscore.teaching.room.exam import ExamRoom
from handscore.teaching.room.journal import NotSaved
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.opening import Classes, put_away
from handscore.teaching.room.results import results_folder, save_own, save_results
from handscore.teaching.room.room import Room, prepared
from handscore.teaching.room.self_paced import SelfPacedRoom
from handscore.tui.room.invitation import Invitation

_WATCH_SECONDS = 0.2


@dataclass(frozen=True)
class Hosting:
    led: bool
    exam: bool
    extra: dict[str, float]
    roster: Path | None
    headless: bool
    host: str
    port: int
    url: str
    students: int
    out: Path
    new: bool
    resume: bool


def host_class(quiz_name: str, hosting: Hosting) -> None:
    kind = LedRoom if hosting.led else ExamRoom if hosting.exam else SelfPacedRoom
    group = hosting.roster.stem if hosting.roster else ""
    classes_of = partial(Classes, kind=kind, roster_name=group)
    quiz = quiz_to_run(quiz_name, lambda each: not hosting.new and classes_of(each).is_unfinished)
    url = hosting.url and address.checked_link(hosting.url)
    students = read_roster(hosting.roster) if hosting.roster else []
    require_writable(hosting.out, "The results")
    classes = classes_of(quiz)
    with address.listen(hosting.host or address.default_host(), hosting.port) as listener:
        room = classes.open(new=hosting.new or _is_another_group(classes, hosting))
        with closing(room.journal):
            room.enrol(students)
            if isinstance(room, ExamRoom):
                for who, minutes in hosting.extra.items():
                    room.extend(who, minutes)
            _prepare(classroom := Classroom(room))
            invitation = _invitation(room, listener, url, hosting)
            with suppress(KeyboardInterrupt):
                asyncio.run(_run(classroom, listener, invitation, hosting))
            print(printable("\n".join(_saved(room, hosting.out))))
            put_away(room)
            if not room.ended and hosting.headless and not room.roster:
                print("\nTo carry on with this class, add --resume to the same command.")
            elif not room.ended:
                print("\nThe same command resumes this class. Add --new to start another.")


def _is_another_group(classes: Classes, hosting: Hosting) -> bool:
    """A headless class is never ended, only stopped. One that was killed always resumes."""
    if not (hosting.headless and classes.was_stopped) or hosting.resume or hosting.roster:
        return False
    if sys.stdin.isatty() and sys.stdout.isatty():
        return not click.confirm("The last class was stopped. Resume it, with the same students?")
    print("This is a new class. To carry on with the one that was stopped, add --resume.")
    return True


def _prepare(classroom: Classroom) -> None:
    """Load scikit-learn now. A question that cannot be made is not found in front of the room."""
    room = classroom.room
    if isinstance(room, SelfPacedRoom):
        if not room.papers:
            room.deal()
        warm_up(room, classroom.replies)
        for question in room.papers[0].questions:
            prepared(question)
    elif isinstance(room, LedRoom):
        for item in tracked(range(len(room.quiz.items)), "Making questions"):
            room.maker(item, fresh=False)()


def _invitation(room: Room, listener: socket, url: str, hosting: Hosting) -> Invitation:
    host, port = listener.getsockname()[:2]
    others = () if hosting.host else tuple(a for a in address.network_addresses() if a != host)
    link, listening = url or address.link_to(host, port), address.with_port(host, port)
    if room.roster:
        return Invitation(link, "", "", listening, others, _saved_codes(room, link, hosting.out))
    return Invitation(link, room.opened.code, room.opened.key, listening, others)


def _saved_codes(room: Room, link: str, out: Path) -> str:
    """Apart from the results, which may be passed on. Returns where they are."""
    from handscore.export.slips import Slip, codes_csv, slips_pdf

    results, roster = results_folder(room, out), room.roster.items()
    folder = results.with_name(f"{results.name}-codes")
    slips = [
        Slip(who.name or str(who), (*who.ids[:1], link), spaced(code), f"{link}#{code}")
        for code, who in roster
    ]
    pdf = save_own(folder / "slips.pdf", slips_pdf(room.quiz.title, slips))
    csv = save_own(folder / "codes.csv", codes_csv([(who, spaced(code)) for code, who in roster]))
    return f"{pdf} and {csv.name}"


async def _run(
    classroom: Classroom, listener: socket, invitation: Invitation, hosting: Hosting
) -> None:
    room, background = classroom.room, [asyncio.create_task(spare_old_objects())]

    def ready() -> None:
        if hosting.headless and room.quiz.varies:
            print(f"Papers are ready for {counted(expected, 'student')}.", flush=True)

    if isinstance(room, SelfPacedRoom):
        room.expected = expected = max(len(room.roster), hosting.students)
        background.append(asyncio.create_task(prefetch(room, classroom.replies, ready)))
    if isinstance(room, ExamRoom):
        background.append(asyncio.create_task(_invigilate(room, hosting)))
    async with serving(classroom, listener):
        await (_watch(room, invitation) if hosting.headless else _show(room, invitation, hosting))
        for task in background:
            task.cancel()


async def _invigilate(room: ExamRoom, hosting: Hosting) -> None:
    """With no screen to start and end it from, an exam starts at once and ends by itself."""
    room.run_clock()
    while not room.ended:
        with suppress(NotSaved):
            room.keep_time()
            if hosting.headless:
                room.start()
            if hosting.headless and room.is_out_of_time:
                room.end()
                print("Everyone's time is up. Students see their review until Ctrl+C.", flush=True)
        await asyncio.sleep(_WATCH_SECONDS)


async def _show(room: Room, invitation: Invitation, hosting: Hosting) -> None:
    from handscore.catalogue.course import bundled_course
    from handscore.learning.learner import Learner
    from handscore.tui.app import TutorApp
    from handscore.tui.room.exam import ExamScreen
    from handscore.tui.room.led import LedScreen
    from handscore.tui.room.screen import RoomScreen

    def screen() -> RoomScreen:
        save = partial(_saved, room, hosting.out)
        if isinstance(room, LedRoom):
            return LedScreen(room, invitation, save)
        if isinstance(room, ExamRoom):
            return ExamScreen(room, invitation, save)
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
        print(f"Resumed, with {counted(len(room.seats), 'student')}. --new starts another class.")
    if room.locked:
        room.lock(False)
        print("The door was locked. With no screen to unlock it from, it is open again.")
    print(f"Link: {invitation.link}")
    if invitation.slips:
        print(printable(f"Personal codes: {invitation.slips}"))
    else:
        print(f"Code: {spaced(invitation.code)}\nLink that needs no code: {invitation.direct_link}")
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
    saved = save_results(room, folder, gradebook)
    if not saved:
        return ["Nobody has answered, so there is nothing to grade."]
    return [
        *saved.summary,
        "",
        f"Gradebook: {saved.gradebook}",
        f"For Moodle, Canvas or a roster: handscore grade {as_argument(folder)}",
    ]
