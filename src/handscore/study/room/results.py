"""The end of a class: what to reteach, and a folder of hand-ins that `handscore grade` reads."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from statistics import mean

from handscore.catalogue.saving import save_files
from handscore.question.text import counted
from handscore.study.grading import Result, grade, points_text
from handscore.study.paper_files import (
    COPY_NAME,
    HAND_IN_SUFFIX,
    HandIn,
    copy_bytes,
    file_stem,
    hand_in_bytes,
)
from handscore.study.papers import Paper
from handscore.study.room.members import Member
from handscore.study.room.room import Room
from handscore.study.roster import Line, lines_of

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
    for member in room.students:
        if work := room.handed_in(member):
            paper, answers = work
            results.append(grade(paper, answers, member.name, member.student_id))
            hand_in = HandIn(
                paper.id, member.name, tuple(map(dict, answers)), member.student_id, paper.title
            )
            files[_hand_in_path(folder, member)] = hand_in_bytes(hand_in)
    if not results:
        return []
    summary = list(_summary(room, results))
    files[folder / COPY_NAME] = copy_bytes({r.paper.id: r.paper for r in results}.values())
    files[folder / GRADEBOOK_NAME] = gradebook(lines_of(results), results[0].paper)
    files[folder / SUMMARY_NAME] = "\n".join([room.quiz.title, *summary, ""]).encode()
    save_files(files, overwrite=True)
    # From an earlier stop, before these students were removed.
    for member in room.removed:
        _hand_in_path(folder, member).unlink(missing_ok=True)
    return summary


def _hand_in_path(folder: Path, member: Member) -> Path:
    return folder / "hand-ins" / f"{member.number + 1}-{file_stem(member.name)}{HAND_IN_SUFFIX}"


def _summary(room: Room, results: Sequence[Result]) -> Iterator[str]:
    """It names nobody, so it can be projected."""
    average, tally = mean(result.score for result in results), room.tally()
    yield (
        f"{counted(len(results), 'student')}, with an average of {points_text(average)} out of "
        f"{points_text(results[0].paper.points)}."
    )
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
