"""The end of a class: what to reteach, and a folder of hand-ins that `handscore grade` reads."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from handscore.attempt.grading import Result, common_mistakes, hardest_blanks, points_text, sat
from handscore.attempt.paper_files import (
    COPY_NAME,
    HAND_IN_SUFFIX,
    HandIn,
    copy_bytes,
    hand_in_bytes,
)
from handscore.attempt.papers import Paper
from handscore.catalogue.rosters import id_key, name_words
from handscore.catalogue.saving import file_stem, save_files
from handscore.question.errors import InputError
from handscore.question.text import counted
from handscore.teaching.room.admission import distinct_name, without_number
from handscore.teaching.room.room import Room
from handscore.teaching.room.seats import Seat
from handscore.teaching.roster import Line, lines_of

_WRITTEN = ".written"
_MOST_LISTED = 5
Gradebook = Callable[[Sequence[Line], Paper], bytes]


class Saved(NamedTuple):
    summary: list[str]
    gradebook: Path


def results_folder(room: Room, parent: Path) -> Path:
    """Named with the class's code, so that it is never anyone else's."""
    day = datetime.fromtimestamp(room.opened.at).date()
    return parent / f"{file_stem(room.quiz.id)}-{day}-{room.opened.code}"


def save_results(room: Room, folder: Path, gradebook: Gradebook) -> Saved | None:
    """Write the results as they now stand. None if there are none."""
    found = {seat: result for seat in room.seats if (result := room.result(seat))}
    names = _graded_names(room, {seat: not result.is_empty for seat, result in found.items()})
    if not names:
        return None
    results, files = [], {}
    for seat, name in names.items():
        paper = found[seat].paper.named_for(seat.student) if seat.student else found[seat].paper
        results.append(replace(found[seat], paper=paper, name=name))
        files[_hand_in_path(folder, seat)] = hand_in_bytes(_hand_in(room, seat, results[-1]))
    roster = [*room.roster.values()]
    # With a paper in each absent student's name, the copy holds the whole roster.
    present = {seat.student for seat in names}
    absent = [results[0].paper.named_for(each) for each in roster if each not in present]
    papers = {paper.id: paper for paper in (*(each.paper for each in results), *absent)}
    files[folder / COPY_NAME] = copy_bytes(papers.values())
    save_files(files, overwrite=True)
    # From an earlier stop, before these seats were removed or left for another.
    for seat in {*room.seats, *room.removed} - names.keys():
        _hand_in_path(folder, seat).unlink(missing_ok=True)
    lines = lines_of(results, roster)
    book = save_own(folder / "gradebook.csv", gradebook(lines, results[0].paper))
    summary = list(_summary(results, lines, book))
    save_own(folder / "summary.txt", "\n".join([room.quiz.title, *summary, ""]).encode())
    return Saved(summary, book)


def save_own(path: Path, content: bytes) -> Path:
    """Over the file that was written here before, unless it has been edited or is held open.

    Then it goes beside it, under a number. The folder keeps a digest of all that is written.
    """
    record = path.with_name(_WRITTEN)
    written = record.read_bytes().split() if record.exists() else []
    save_files({record: b"\n".join({*written, _digest(content)})}, overwrite=True)
    for number in count(1):
        place = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
        if not place.exists():
            save_files({place: content})
            break
        with suppress(OSError, InputError):
            if (present := place.read_bytes()) == content:
                break
            if _digest(present) in written:
                save_files({place: content}, overwrite=True)
                break
    return place


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def _hand_in(room: Room, seat: Seat, result: Result) -> HandIn:
    paper = result.paper
    texts = tuple({b: each.text for b, each in q.items() if each.text} for q in result.answers)
    events = tuple(tuple(seat.events[str(number)]) for number in paper.numbers if paper.checked)
    return HandIn(paper.id, result.name, texts, seat.student_id, paper.title, events=events)


def _graded_names(room: Room, answered: Mapping[Seat, bool]) -> dict[Seat, str]:
    """The seats to grade, and under which names. Those with work have the first pick of a name.

    An empty seat is left out where a namesake has work: most likely its student joined again.
    Two different IDs show that they are two people.
    """
    if room.roster:
        return {seat: seat.name for seat in answered}
    seated = {seat.name_words for seat in (*room.seats, *room.removed)}
    typed = {
        seat: plain if name_words(plain := without_number(seat.name)) in seated else seat.name
        for seat in answered
    }
    ids_with_work = defaultdict(set)
    for seat in filter(answered.get, answered):
        ids_with_work[name_words(typed[seat])].add(id_key(seat.student_id))
    names, taken = {}, set[Hashable]()
    for seat in sorted(answered, key=lambda seat: not answered[seat]):
        own, others = id_key(seat.student_id), ids_with_work[name_words(typed[seat])]
        if answered[seat] or not any(own == other or not (own and other) for other in others):
            names[seat] = distinct_name(typed[seat], taken)
            taken.add(name_words(names[seat]))
    return names


def _hand_in_path(folder: Path, seat: Seat) -> Path:
    return folder / "hand-ins" / f"{seat.number + 1}-{file_stem(seat.name)}{HAND_IN_SUFFIX}"


def _summary(results: Sequence[Result], lines: Sequence[Line], book: Path) -> Iterator[str]:
    """It names nobody, so it can be projected."""
    if scores := [result.score for result in sat(results)]:
        yield (
            f"{counted(len(scores), 'student')}, with an average of {points_text(fmean(scores))} "
            f"out of {points_text(results[0].paper.points)}."
        )
    if empty := len(results) - len(scores):
        yield f"Left out of the average: {counted(empty, 'seat')} with no answers."
    if doubtful := sum(bool(line.notes) for line in lines):
        yield f"To check: {counted(doubtful, 'row')} with a note in {book.name}."
    if mistakes := common_mistakes(results)[:_MOST_LISTED]:
        yield from ("", "To reteach", *(f"{m.students:>5} {m.type.name}" for m in mistakes))
    if blanks := hardest_blanks(results)[:_MOST_LISTED]:
        yield from ("", "Most often missed")
        yield from (
            f"{b.missed:>5} of {b.answers}: question {b.question}, {b.label}" for b in blanks
        )
    if mistakes:
        yield from ("", f"To practise: handscore drill --mistake {mistakes[0].type.id}")
