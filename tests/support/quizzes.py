"""A small quiz with known answers, and students to sit it."""

import csv
import io
import json

from tests.support.cli import handscore

_CALLS = [["cat", "cat"]] * 6 + [["cat", "dog"]] * 3 + [["dog", "cat"]] + [["dog", "dog"]] * 10
PETS = f"""
title = "Pets"
labels = ["cat", "dog"]
ask = ["cat.tp", "cat.fp", "cat.fn", "cat.precision"]
samples = {_CALLS}
"""
ROCKS = """
title = "Rocks"
labels = ["grès", "[UNK]"]
matrix = [[3, 1], [2, 4]]
ask = ["accuracy"]
"""
QUIZ = """
title = "Friday"
%s

[[question]]
exercise = "pets.toml"
points = 8

[[question]]
exercise = "rocks.toml"
points = 2
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Old quiz (7)
    Points Possible,,,,,10
"Núñez, José",41,00123,jn,Lab 1,9
"Lovelace, Ada",42,00124,al,Lab 2,8
"Wu, Li",43,00125,lw,Lab 2,
"Student, Test",44,,abc,Lab 1,
"""
RIGHT = ("6", "1", "3", "6/7", "0.70")
SWAPPED = ("6", "3", "1", "6/9", "0.70")
"""FP and FN swapped, and a precision that follows from that: 6 points of 10."""


def write_quiz(folder, top="minutes = 10"):
    folder.mkdir(exist_ok=True)
    (folder / "pets.toml").write_text(PETS, "utf-8")
    (folder / "rocks.toml").write_text(ROCKS, "utf-8")
    (folder / "friday.toml").write_text(QUIZ % top, "utf-8")
    return folder / "friday.toml"


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def edit(file, **fields):
    file.write_text(json.dumps(json.loads(file.read_bytes()) | fields))


class Room:
    """A terminal export of the quiz."""

    def __init__(self, folder, top="minutes = 10", variants=2, roster=None):
        self.folder, self.hand_ins = folder / "export", folder / "export" / "hand-ins"
        quiz = write_quiz(folder, top)
        options = ["--variants", variants] * bool(variants) + ["--roster", roster] * bool(roster)
        assert not handscore("export", "terminal", quiz, *options, "--out", self.folder).status

    def paper(self, variant=1):
        return self.folder / "students" / f"friday-{variant}.quiz"

    def sit(self, name, student_id="", answers=RIGHT, variant=1, options=()):
        """Returns the hand-in file."""
        before = set(self.hand_ins.iterdir())
        handscore(
            "quiz", self.paper(variant), "--restart", "--out", self.hand_ins, *options,
            typed=lines(name, student_id, *answers, "yes"),
        )  # fmt: skip
        [file] = set(self.hand_ins.iterdir()) - before
        return file

    def grade(self, *options):
        """The outcome, and the gradebook's rows."""
        out = self.folder / "out.csv"
        outcome = handscore("grade", self.folder, "--out", out, "--force", *options)
        text = out.read_text("utf-8-sig") if not outcome.status else ""
        return outcome, list(csv.DictReader(io.StringIO(text)))
