"""Finds the class that a command ran before, or starts another."""

import hashlib
from pathlib import Path

import msgspec

from handscore.attempt.database import data_folder
from handscore.catalogue.quizzes import Quiz
from handscore.catalogue.saving import file_stem
from handscore.teaching.room.journal import Journal
from handscore.teaching.room.led import LedRoom
from handscore.teaching.room.room import Room
from handscore.teaching.room.self_paced import SelfPacedRoom


def open_room(quiz: Quiz, led: bool, new: bool = False) -> Room:
    """The same quiz, run the same way, resumes its latest class until that is put away."""
    kind = LedRoom if led else SelfPacedRoom
    fingerprint = hashlib.sha256(msgspec.json.encode(quiz.items)).hexdigest()[:8]
    folder = data_folder() / "classes" / f"{file_stem(quiz.id)}-{kind.mode}-{fingerprint}"
    stems = (path.stem for path in folder.glob("*.sqlite"))
    number = max((int(stem) for stem in stems if stem.isdecimal()), default=1)
    path = folder / f"{number}.sqlite"
    if path.exists() and (new or _put_away_mark(path).exists()):
        path = folder / f"{number + 1}.sqlite"
    journal = Journal(path)
    try:
        return kind(quiz, journal)
    except BaseException:
        journal.close()
        raise


def put_away(room: Room) -> None:
    """For a class that has ended and whose results are saved."""
    _put_away_mark(room.journal.path).touch()


def _put_away_mark(journal: Path) -> Path:
    return journal.with_suffix(".ended")
