"""Finds the class that a command ran before, or starts another."""

import hashlib
from pathlib import Path

import msgspec

from handscore.attempt.database import data_folder
from handscore.catalogue.quizzes import Quiz
from handscore.catalogue.saving import file_stem
from handscore.teaching.room.journal import Journal, format_of
from handscore.teaching.room.room import Room

_ENDED, _STOPPED = ".ended", ".stopped"


class Classes:
    """Every class of one quiz that was run one way, for one roster or for none."""

    def __init__(self, quiz: Quiz, kind: type[Room], roster_name: str = "") -> None:
        self._quiz, self._kind, self._roster_name = quiz, kind, roster_name
        self._stem = f"{file_stem(quiz.id)}-{kind.mode}"
        fingerprint = hashlib.sha256(msgspec.json.encode(quiz.items)).hexdigest()[:8]
        group = f"-{file_stem(roster_name)}" if roster_name else ""
        self._folder = data_folder() / "classes" / f"{self._stem}-{fingerprint}{group}"

    @property
    def is_unfinished(self) -> bool:
        return _is_unfinished(_latest(self._folder))

    @property
    def was_stopped(self) -> bool:
        """Whether the latest was stopped on purpose, with results, so that it may be over."""
        return self.is_unfinished and _latest(self._folder).with_suffix(_STOPPED).exists()

    def open(self, new: bool = False) -> Room:
        """The latest resumes, until it is put away."""
        if not (new or self._roster_name or self._folder.exists()):
            self._adopt()
        path = _latest(self._folder)
        if path.exists() and (new or not _is_unfinished(path)):
            path = path.with_stem(str(int(path.stem) + 1))
        journal = Journal(path)
        try:
            path.with_suffix(_STOPPED).unlink(missing_ok=True)
            return self._kind(self._quiz, journal)
        except BaseException:
            journal.close()
            raise

    def _adopt(self) -> None:
        """A quiz's fingerprint may not be what it was when format 1 was written."""
        latest = map(_latest, self._folder.parent.glob(f"{self._stem}-{'?' * 8}"))
        if found := [path for path in latest if _is_unfinished(path) and format_of(path) == 1]:
            max(found, key=lambda path: path.stat().st_mtime).parent.rename(self._folder)


def put_away(room: Room) -> None:
    """For a class whose results are saved. One that has ended will not resume."""
    if room.ended or any(seat.has_started for seat in room.seats):
        room.journal.path.with_suffix(_ENDED if room.ended else _STOPPED).touch()


def _latest(folder: Path) -> Path:
    stems = (path.stem for path in folder.glob("*.sqlite"))
    return folder / f"{max((int(stem) for stem in stems if stem.isdecimal()), default=1)}.sqlite"


def _is_unfinished(journal: Path) -> bool:
    return journal.exists() and not journal.with_suffix(_ENDED).exists()
