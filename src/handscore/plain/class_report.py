"""What the instructor is told after grading."""

import statistics
from collections.abc import Iterator, Sequence

from handscore.attempt.grading import Result, common_mistakes, hardest_blanks, points_text, sat
from handscore.kinds import all_skills
from handscore.plain.blocks import aligned
from handscore.question.text import counted
from handscore.teaching.class_progress import ClassProgress
from handscore.teaching.roster import Line

_MOST_LISTED = 5


def class_report(lines: Sequence[Line], refused: Sequence[str]) -> Iterator[str]:
    """What needs doing comes last, where it stays on the screen."""
    results = [line.result for line in lines if line.result]
    if results:
        yield from _summary(results)
    yield from _section("Not graded", refused)
    yield from _section("To check", [f"{n.student}: {note}" for n in lines for note in n.notes])
    absent = [str(n.student) for n in lines if not (n.result or n.held)]
    yield from _section("Nothing handed in", absent)
    if held := [str(n.student) for n in lines if n.held]:
        yield from _section("Held back, with no score in the gradebook", held)
        yield "Remove the files that should not count, and grade again."


def progress_report(progress: ClassProgress) -> Iterator[str]:
    standings, skills, lines = progress.standings, progress.skills, progress.lines
    count, done = len(standings), sum(each.score == len(skills) for each in standings)
    if standings:
        every = f"all {len(skills)} skills" if skills[1:] else "the skill"
        yield f"Progress of {counted(count, 'student')}. Mastered {every}: {done}."
        yield "This is on trust: each student's own computer wrote the file, and it can be edited."
    rows = []
    for skill in skills if standings else ():
        mastered = sum(each.shared.has_mastered(skill) for each in standings)
        untried = sum(skill not in each.shared.skills for each in standings)
        rest = f"{count - mastered - untried} still learning, {untried} not begun"
        rows.append((mastered, [f"{mastered} of {count}", all_skills()[skill].name, rest]))
    rows.sort(key=lambda row: row[0])
    yield from _section("Mastered, the weakest skill first", aligned([row for _, row in rows]))
    habits = [[f"{n} of {count}", each.name, f"({each.id})"] for each, n in progress.habits]
    yield from _section("Habits to reteach", aligned(habits[:_MOST_LISTED]))
    yield from _section("Not read", progress.refused)
    yield from _section("To check", [f"{n.student}: {note}" for n in lines for note in n.notes])
    yield from _section("Nothing handed in", [str(n.student) for n in lines if not n.result])


def _summary(results: Sequence[Result]) -> Iterator[str]:
    paper, scores = results[0].paper, [result.score for result in sat(results) or results]
    figures = (statistics.mean(scores), statistics.median(scores), min(scores), max(scores))
    yield f"{paper.title}: {counted(len(results), 'student')} graded."
    if empty := len(results) - len(scores):
        yield f"The figures leave out {counted(empty, 'empty paper')}."
    yield "Out of {}: mean {}, median {}, lowest {}, highest {}.".format(
        *map(points_text, (paper.points, *figures))
    )
    mistakes = [
        [f"{each.students} of {len(results)}", each.type.name, f"({each.type.id})"]
        for each in common_mistakes(results)[:_MOST_LISTED]
    ]
    yield from _section("Most common mistakes", aligned(mistakes))
    blanks = [
        [
            f"{each.share:.0%} of marks",
            f"question {each.question}",
            each.label,
            f"({each.answers} answered)",
        ]
        for each in hardest_blanks(results)[:_MOST_LISTED]
    ]
    yield from _section("Hardest blanks", aligned(blanks))


def _section(title: str, items: Sequence[str]) -> Iterator[str]:
    if items:
        yield from ("", title, *(f"  {item}" for item in items))
