"""A class's shared progress: who has mastered the skills that were set, and what to reteach."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from handscore.attempt.shared_progress import SharedProgress, read_progress
from handscore.catalogue.rosters import Student, id_key, name_words
from handscore.kinds import all_mistakes, all_skills
from handscore.question.errors import InputError, naming
from handscore.question.step import MistakeType
from handscore.question.text import one_line
from handscore.teaching.collecting import refuse_archive
from handscore.teaching.roster import Register, as_typed


@dataclass(frozen=True)
class Standing:
    shared: SharedProgress
    skills: Sequence[str]

    @property
    def score(self) -> float:
        return sum(map(self.shared.has_mastered, self.skills))

    @property
    def mistakes(self) -> list[MistakeType]:
        """Without any that only a later release knows."""
        known = all_mistakes()
        return [known[each] for each in dict.fromkeys(self.shared.habits) if each in known]


@dataclass(eq=False)
class ProgressLine:
    student: Student
    on_roster: bool | None
    result: Standing | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ClassProgress:
    skills: Sequence[str]
    """A point for each that is mastered."""
    lines: list[ProgressLine]
    refused: list[str]
    title: str = "Skills mastered"

    @property
    def points(self) -> float:
        return len(self.skills)

    @property
    def standings(self) -> list[Standing]:
        return [line.result for line in self.lines if line.result]

    @property
    def habits(self) -> list[tuple[MistakeType, int]]:
        """With how many students have each, the most first."""
        return Counter(each for one in self.standings for each in one.mistakes).most_common()


def class_progress(
    files: Iterable[Path], skills: Sequence[str], roster: Sequence[Student]
) -> ClassProgress:
    """Each student's latest file counts. Without `skills`, those that half the class has tried."""
    register, refused = Register(roster), []
    lines: dict[Hashable, ProgressLine] = {each: ProgressLine(each, True) for each in roster}
    handed_in: dict[ProgressLine, list[SharedProgress]] = defaultdict(list)
    for path in files:
        try:
            with naming(path):
                refuse_archive(path)
                shared = read_progress(path)
                if not one_line(shared.name):
                    raise InputError("it is damaged: it has no name.")
        except InputError as error:
            refused.append(one_line(str(error)))
            continue
        claimed = as_typed(one_line(shared.name), one_line(shared.student_id))
        student, doubt = register.find(claimed) if roster else (None, "")
        who = student or (name_words(claimed.name), id_key(shared.student_id))
        line = lines.setdefault(who, ProgressLine(claimed, False if roster else None))
        line.notes += [doubt] * (doubt not in ("", *line.notes))
        handed_in[line].append(shared)
    latest = {line: max(own, key=lambda each: each.saved) for line, own in handed_in.items()}
    skills = skills or _tried_by_half([*latest.values()])
    moments = Counter((each.saved, *each.skills.items()) for each in latest.values())
    for line, shared in latest.items():
        line.result = Standing(shared, skills)
        if len({each.saved for each in handed_in[line]}) > 1:
            line.notes.append(f"{len(handed_in[line])} files have this name; the latest counts.")
        if shared.skills and moments[shared.saved, *shared.skills.items()] > 1:
            line.notes.append("Another student's file has the same time and the same skills.")
    ordered = [*lines.values()]
    if not roster:
        ordered.sort(key=lambda line: line.student.name.casefold())
    return ClassProgress(skills, ordered, refused)


def _tried_by_half(shared: Sequence[SharedProgress]) -> list[str]:
    tried = Counter(skill for each in shared for skill in each.skills if skill in all_skills())
    enough = min(len(shared) / 2, max(tried.values(), default=1))
    return [skill for skill in all_skills() if tried[skill] >= max(1, enough)]
