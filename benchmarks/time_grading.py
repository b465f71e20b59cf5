"""`handscore grade` on a class of each size, and a roster's papers, start-up included."""

import tempfile
from pathlib import Path
from random import Random

from benchmarks.timing import HANDSCORE, seconds_of, under
from handscore.attempt.paper_files import HandIn, hand_in_bytes
from handscore.attempt.papers import papers_of
from handscore.catalogue.quizzes import find_quiz
from handscore.catalogue.saving import save_files
from handscore.export.terminal import HAND_INS, terminal_files

# Students, variants, and the target in seconds.
CLASSES = ((60, 60, None), (500, 60, 5), (500, 500, 5), (5000, 500, None))


def answers_to(question, random):
    """Seven in ten are right; the rest are named mistakes or stray numbers."""
    answers = {}
    for blank in question.scored:
        expected = question.key[blank]
        wrong = [mistake.answer for mistake in expected.mistakes] + [f"{random.randrange(9)}/11"]
        answers[blank] = expected.answer if random.random() < 0.7 else random.choice(wrong)
    return answers


def measure():
    for students in (60, 1000):
        with tempfile.TemporaryDirectory() as name:
            roster = Path(name, "class.csv")
            roster.write_text("Name,ID\n" + "".join(f"Student {n},s{n}\n" for n in range(students)))
            export = ["export", "terminal", "basics", "--roster", roster, "--force", "--out", name]
            seconds = seconds_of([*HANDSCORE, *export], runs=3)
        yield under(f"`export terminal --roster`, {students:,} students", seconds, None)
    papers, random = list(papers_of(find_quiz("basics"), 500)), Random(0)
    for students, variants, most in CLASSES:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            files = terminal_files(papers[:variants], folder)
            for number in range(students):
                paper = papers[number % variants]
                answers = tuple(answers_to(question, random) for question in paper.questions)
                hand_in = HandIn(paper.id, f"Student {number}", answers, f"s{number}")
                files[folder / HAND_INS / f"{number}.handin"] = hand_in_bytes(hand_in)
            save_files(files)
            seconds = seconds_of([*HANDSCORE, "grade", folder, "--force"], runs=3)
            assert len((folder / "gradebook.csv").read_bytes().splitlines()) == students + 1
        what = f"`grade`, {students:,} hand-ins in {variants} variants"
        yield under(what, seconds, most)
