"""The end of a class: what to reteach, and a folder of hand-ins that `handscore grade` reads."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from statistics import mean

from handscore.attempt.grading import Result, grade, points_text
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
from handscore.question.text import counted
from handscore.teaching.room.door import distinct_name, without_number
from handscore.teaching.room.members import Member
from handscore.teaching.room.room import Room
from handscore.teaching.roster import Line, lines_of

GRADEBOOK_NAME, SUMMARY_NAME = "gradebook.csv", "summary.txt"
_MOST_LISTED = 5
Gradebook = Callable[[Sequence[Line], Paper], bytes]


def result_of(room: Room, member: Member) -> Result | None:
    work = room.handed_in(member)
    return grade(*work, member.name, member.student_id) if work else None


def results_folder(room: Room, parent: Path) -> Path:
    """Named with the class's code, so that it is never anyone else's."""
    day = datetime.fromtimestamp(room.opened.at).date()
    return parent / f"{file_stem(room.quiz.id)}-{day}-{room.opened.code}"


def save_results(room: Room, folder: Path, gradebook: Gradebook) -> list[str]:
    """Write the results as they now stand, and return the summary. Empty if there are none."""
    results, files = [], {}
    work = {member: each for member in room.students if (each := room.handed_in(member))}
    names = _graded_names(room, {member: any(answers) for member, (_, answers) in work.items()})
    for member, name in names.items():
        paper, answers = work[member]
        results.append(grade(paper, answers, name, member.student_id))
        hand_in = HandIn(paper.id, name, tuple(map(dict, answers)), member.student_id, paper.title)
        files[_hand_in_path(folder, member)] = hand_in_bytes(hand_in)
    if not results:
        return []
    lines = lines_of(results)
    summary = list(_summary(room, results, lines))
    files[folder / COPY_NAME] = copy_bytes({r.paper.id: r.paper for r in results}.values())
    files[folder / GRADEBOOK_NAME] = gradebook(lines, results[0].paper)
    files[folder / SUMMARY_NAME] = "\n".join([room.quiz.title, *summary, ""]).encode()
    save_files(files, overwrite=True)
    # From an earlier stop, before these seats were removed or left for another.
    for member in {*room.students, *room.removed} - names.keys():
        _hand_in_path(folder, member).unlink(missing_ok=True)
    return summary


def _graded_names(room: Room, answered: Mapping[Member, bool]) -> dict[Member, str]:
    """The seats to grade, and under which names. Those with work have the first pick of a name.

    An empty seat is left out where a namesake has work: most likely its student joined again.
    Two different IDs show that they are two people.
    """
    seated = {member.name_words for member in (*room.students, *room.removed)}
    typed = {
        member: plain if name_words(plain := without_number(member.name)) in seated else member.name
        for member in answered
    }
    ids_with_work = defaultdict(set)
    for member in filter(answered.get, answered):
        ids_with_work[name_words(typed[member])].add(id_key(member.student_id))
    names, taken = {}, set[Hashable]()
    for member in sorted(answered, key=lambda member: not answered[member]):
        own, others = id_key(member.student_id), ids_with_work[name_words(typed[member])]
        if answered[member] or not any(own == other or not (own and other) for other in others):
            names[member] = distinct_name(typed[member], taken)
            taken.add(name_words(names[member]))
    return names


def _hand_in_path(folder: Path, member: Member) -> Path:
    return folder / "hand-ins" / f"{member.number + 1}-{file_stem(member.name)}{HAND_IN_SUFFIX}"


def _summary(room: Room, results: Sequence[Result], lines: Sequence[Line]) -> Iterator[str]:
    """It names nobody, so it can be projected."""
    average, tally = mean(result.score for result in results), room.tally()
    yield (
        f"{counted(len(results), 'student')}, with an average of {points_text(average)} out of "
        f"{points_text(results[0].paper.points)}."
    )
    if doubtful := sum(bool(line.notes) for line in lines):
        yield f"To check: {counted(doubtful, 'row')} with a note in {GRADEBOOK_NAME}."
    if tally.mistakes:
        yield from ("", "To reteach")
    for mistake in tally.mistakes[:_MOST_LISTED]:
        yield f"{mistake.students:>5} {mistake.type.name}"
    if tally.wrong_blanks:
        yield from ("", "Most often wrong at first")
    for blank in tally.wrong_blanks[:_MOST_LISTED]:
        yield f"{blank.wrong:>5} of {blank.tried}: question {blank.question}, {blank.label}"
    if tally.mistakes:
        yield from ("", f"To practise: handscore drill --mistake {tally.mistakes[0].type.id}")
