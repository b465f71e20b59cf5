"""Decides what the next drill should aim at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from handscore.kinds import all_mistakes, all_skills
from handscore.learning.habits import Stage
from handscore.learning.mastery import NO_HELP, Mastery

# However weak a skill is, a change of subject helps more than a third drill on it in a few.
_A_FEW, _MOST_IN_A_FEW = 4, 2
_FIRST_SKILLS = ("tp-tn", "fp-fn")
MANY_CLASSES = "multiclass-counts"
"""Until this skill has been met, drills and mocks keep to two classes."""


@dataclass(frozen=True)
class DrillTarget:
    skill: str
    reason: str = ""
    expose: str = ""
    """A mistake that must show in every blank that is asked."""
    rival: str = ""
    """A mistake that must not give the same answer."""
    stage: Stage = Stage.NONE
    """The step of the exposed habit's repair."""
    level: int = NO_HELP
    """How far the help has faded."""
    is_easy: bool = False
    most_blanks: int | None = None


def skills_in_play(mastery: Mastery) -> list[str]:
    """What has been studied. Whoever only drills meets each new skill on mastering the rest."""
    skills = {*mastery.studied}
    if not mastery.solved:
        skills |= {*_FIRST_SKILLS} if len(skills) < len(_FIRST_SKILLS) else set()
        if all(mastery.skill(skill).has_streak for skill in skills):
            skills |= {next((skill for skill in all_skills() if skill not in skills), "")}
    return [skill for skill in all_skills() if skill in skills] or [*_FIRST_SKILLS]


def due_skills(mastery: Mastery, now: float, quiz_date: date | None) -> list[str]:
    """Mastered skills whose review has come, the longest overdue first."""
    due = {
        s: mastery.skills[s].due_at(quiz_date) for s in mastery.studied if mastery.is_mastered(s)
    }
    return sorted((skill for skill in due if due[skill] <= now), key=due.__getitem__)


def habits_in_repair(mastery: Mastery) -> list[str]:
    """One that is under way comes first, then the one that the course meets first."""
    order, habits = [*all_skills()], mastery.habits.of
    return sorted(
        (name for name in mastery.live_habits if habits[name].in_repair),
        key=lambda n: (
            habits[n].stage is Stage.SMALLEST_CASE,
            order.index(all_mistakes()[n].skill),
        ),
    )


def retests_due(mastery: Mastery, now: float) -> list[str]:
    habits = mastery.habits
    return [n for n in mastery.live_habits if habits.of[n].retest_is_due(now, habits.finished)]


def first_seen_in(mastery: Mastery, mistake: str) -> str:
    """The skill in which a mistake first showed, or else the one that it belongs to."""
    habit = mastery.habits.of.get(mistake)
    skill = habit.examples[0].skill if habit and habit.examples else ""
    return skill if skill in all_skills() else all_mistakes()[mistake].skill


def _home_of(mastery: Mastery, mistake: str) -> str:
    own = all_mistakes()[mistake].skill
    return own if own in mastery.skills else first_seen_in(mastery, mistake)


def target_for_mistake(mastery: Mastery, mistake: str) -> DrillTarget:
    """The next step of its repair, or else a drill on which it must show."""
    habit, name = mastery.habits.of.get(mistake), all_mistakes()[mistake].name
    if habit and habit.in_repair:
        at_origin = habit.stage is Stage.ORIGIN
        skill = (first_seen_in if at_origin else _home_of)(mastery, mistake)
        # Whoever keeps failing the easiest question gets one blank, and an example beside it.
        stuck = habit.stage is Stage.EASY and habit.set_back_in
        level, blanks = (0, 2) if stuck else (NO_HELP, 3 if at_origin else 2)
        return DrillTarget(skill, "", mistake, stage=habit.stage, level=level, most_blanks=blanks)
    made = habit and habit.count
    why = f"earlier you {name}" if made else f"this catches anyone who {name}"
    return DrillTarget(first_seen_in(mastery, mistake), f"Watch out: {why}.", mistake)


def probes(mastery: Mastery) -> Iterator[DrillTarget]:
    """A short question for each suspected habit, which parts it from any other that fits."""
    for name in mastery.habits.suspected:
        if name in all_mistakes():
            rival = mastery.habits.rival(name)
            yield DrillTarget(
                _home_of(mastery, name), "A quick check.", name, rival, is_easy=True, most_blanks=2
            )


def targets(
    mastery: Mastery, now: float, quiz_date: date | None, recent: Sequence[str] = ()
) -> list[DrillTarget]:
    """Everything worth drilling, best first. `recent` holds the last drills' skills."""
    repairs = [target_for_mistake(mastery, name) for name in habits_in_repair(mastery)]
    # A retest looks like any other drill, or it would only test what has just been said.
    retests = [
        DrillTarget(skill, f"Practice: {all_skills()[skill].name}.", name, most_blanks=3)
        for name in retests_due(mastery, now)
        for skill in [first_seen_in(mastery, name)]
    ]
    stale = {skill for skill in recent if recent[-_A_FEW:].count(skill) >= _MOST_IN_A_FEW}
    usual = sorted(
        _in_order_of_need(mastery, now, quiz_date),
        key=lambda target: (mastery.is_shaky(target.skill), target.skill in stale),
    )
    return [*repairs, *retests, *probes(mastery), *usual]


def target_for_skill(mastery: Mastery, skill: str, reason: str = "") -> DrillTarget:
    return DrillTarget(skill, reason, level=mastery.skill(skill).level)


def _in_order_of_need(
    mastery: Mastery, now: float, quiz_date: date | None
) -> Iterator[DrillTarget]:
    records = {skill: mastery.skill(skill) for skill in skills_in_play(mastery)}
    names = {skill: all_skills()[skill].name for skill in records}
    for skill, record in records.items():
        if record.missed_in:
            yield target_for_skill(mastery, skill, f"Another go at {names[skill]}.")
    for skill in due_skills(mastery, now, quiz_date):
        yield target_for_skill(mastery, skill, f"Due for review: {names[skill]}.")
    # Least evidence first: one pass over every skill finds a misconception soonest.
    for skill, record in sorted(
        records.items(), key=lambda each: (len(each[1].streak), each[1].level, each[1].seen)
    ):
        if not record.missed_in:
            opening = "Keeping up" if record.has_streak else "Practice" if record.tries else "New"
            yield target_for_skill(mastery, skill, f"{opening}: {names[skill]}.")
