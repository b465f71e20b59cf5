"""Decides what the next drill should aim at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from handscore.kinds import all_kinds, all_mistakes, all_skills
from handscore.learning.mastery import RECURRING, Mastery

# However weak a skill is, a change of subject helps more than a fourth drill on it.
_MOST_IN_A_ROW = 3


@dataclass(frozen=True)
class DrillTarget:
    skill: str
    reason: str
    expose: str = ""
    """A mistake that must show."""
    level: int = 0
    """How far the help has faded."""


def skills_in_play(mastery: Mastery) -> list[str]:
    """The report's skills and any others met so far; once those are mastered, the next kind's."""
    skills = [skill for skill in all_skills() if skill in mastery.skills]
    for kind in all_kinds():
        skills += [skill.id for skill in kind.skills]
        if not all(mastery.skill(skill.id).mastered for skill in kind.skills):
            break
    return [skill for skill in all_skills() if skill in skills]


def due_skills(mastery: Mastery, now: float, quiz_date: date | None) -> list[str]:
    """Mastered skills whose review has come, the longest overdue first."""
    due = {
        skill: record.due_at(quiz_date)
        for skill, record in mastery.skills.items()
        if record.mastered and skill in all_skills()
    }
    return sorted((skill for skill in due if due[skill] <= now), key=due.__getitem__)


def habits(mastery: Mastery) -> list[str]:
    """The mistakes that recur, the worst first."""
    heat = {id_: each.heat for id_, each in mastery.mistakes.items() if each.heat >= RECURRING}
    return sorted(filter(all_mistakes().__contains__, heat), key=lambda id_: -heat[id_])


def target_for_mistake(mastery: Mastery, mistake_id: str) -> DrillTarget:
    mistake, record = all_mistakes()[mistake_id], mastery.mistakes.get(mistake_id)
    skill = record.skill if record and record.skill in all_skills() else mistake.skill
    why = f"earlier you {mistake.name}" if record else f"this catches anyone who {mistake.name}"
    return DrillTarget(skill, f"Watch out: {why}.", mistake_id)


def targets(
    mastery: Mastery, now: float, quiz_date: date | None, recent: Sequence[str] = ()
) -> list[DrillTarget]:
    """Everything worth drilling, best first. `recent` holds the last drills' skills."""
    last = recent[-_MOST_IN_A_ROW:]
    stale = last[0] if len(last) == _MOST_IN_A_ROW and len(set(last)) == 1 else None
    found = _in_order_of_need(mastery, now, quiz_date)
    return sorted(found, key=lambda target: target.skill == stale)


def _in_order_of_need(
    mastery: Mastery, now: float, quiz_date: date | None
) -> Iterator[DrillTarget]:
    yield from (target_for_mistake(mastery, mistake_id) for mistake_id in habits(mastery))
    records = {skill: mastery.skill(skill) for skill in skills_in_play(mastery)}
    names = {skill: all_skills()[skill].name for skill in records}
    for skill, record in records.items():
        if record.missed_in:
            # One more sighting tells a habit from a slip.
            suspect = record.suspect if record.suspect in all_mistakes() else ""
            yield DrillTarget(skill, f"Another go at {names[skill]}.", suspect)
    for skill in due_skills(mastery, now, quiz_date):
        yield DrillTarget(skill, f"Due for review: {names[skill]}.")
    # Least evidence first: one pass over every skill finds a misconception soonest.
    for skill, record in sorted(
        records.items(), key=lambda each: (len(each[1].streak), each[1].level, each[1].seen)
    ):
        if not record.missed_in:
            opening = "Keeping up" if record.mastered else "Practice" if record.tries else "New"
            yield DrillTarget(skill, f"{opening}: {names[skill]}.")
