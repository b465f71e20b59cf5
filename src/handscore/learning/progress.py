"""Where the learner stands, in the words that every front end uses."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from handscore.kinds import all_mistakes, all_skills
from handscore.learning.habits import Habit, Stage
from handscore.learning.learner import Learner
from handscore.learning.mastery import STREAK_TO_MASTER
from handscore.learning.planning import due_skills, skills_in_play
from handscore.question.errors import InputError
from handscore.question.task import Axis, LinePlot, Series
from handscore.question.text import counted

TREND_WINDOW = 10
_MISTAKES_SHOWN = 5
_LAST_ALWAYS_LISTED = "zero-denominator"
"""The report's own skills are listed before they are tried, and the others from then on."""
_STATES = {
    Stage.NONE: "slip",
    Stage.RETEST: "to retest",
    Stage.ANOTHER_DAY: "nearly cured",
    Stage.CURED: "cured",
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class SkillProgress:
    name: str
    state: str
    """new, learning, shaky (it has a live habit), mastered or due."""
    streak: int
    first_tries: int
    right: int
    next_review: date | None

    @property
    def pips(self) -> str:
        return "●" * self.streak + "○" * (STREAK_TO_MASTER - self.streak)


@dataclass(frozen=True)
class MistakeProgress:
    id: str
    name: str
    count: int
    recurring: bool
    """It is a live habit."""
    chances: int
    state: str
    """slip, habit, to retest, nearly cured or cured."""

    @property
    def tally(self) -> str:
        return f"{self.count} of {counted(self.chances, 'chance')}"


@dataclass(frozen=True)
class Progress:
    answers: int
    summary: str
    quiz_date: date | None
    skills: dict[str, SkillProgress]
    mistakes: list[MistakeProgress]
    """Live habits, and then the most frequent."""
    trend: list[float]
    """The share right first time, over a moving window of the latest first tries."""
    habits: list[str]
    """The ids of all the live ones."""

    @property
    def due(self) -> list[str]:
        return [skill.name for skill in self.skills.values() if skill.state == "due"]

    def trend_plot(self) -> LinePlot | None:
        if len(self.trend) < 2:
            return None
        last = sum(skill.first_tries for skill in self.skills.values())
        first = last + 1 - len(self.trend)
        points = tuple((first + step, 100 * share) for step, share in enumerate(self.trend))
        blanks = Axis("blanks tried", min(first, last - TREND_WINDOW), last)
        axes = blanks, Axis("% right", 0, 100)
        return LinePlot(*axes, (Series("", points),))


def progress_of(learner: Learner) -> Progress:
    mastery, quiz_date = learner.mastery, learner.quiz_date
    due = due_skills(mastery, learner.clock(), quiz_date)
    skills = {}
    live = mastery.live_habits
    order = [*all_skills()]
    listed = {
        *order[: order.index(_LAST_ALWAYS_LISTED) + 1],
        *skills_in_play(mastery),
        *(all_mistakes()[name].skill for name in live),
    }
    for skill in filter(listed.__contains__, order):
        record = mastery.skill(skill)
        mastered = mastery.is_mastered(skill)
        state = "mastered" if mastered else "learning" if record.tries else "new"
        skills[skill] = SkillProgress(
            all_skills()[skill].name,
            "shaky" if mastery.is_shaky(skill) else "due" if skill in due else state,
            min(len(record.streak), STREAK_TO_MASTER - (not mastered)),
            record.tries,
            record.right,
            date.fromtimestamp(record.due_at(quiz_date)) if mastered else None,
        )
    mistakes = [
        _mistake(name, habit)
        for name, habit in mastery.habits.of.items()
        if habit.count and name in all_mistakes()
    ]
    mistakes.sort(key=lambda mistake: (not mistake.recurring, -mistake.count))
    trend = [
        mastery.trend[end - TREND_WINDOW : end].count("1") / TREND_WINDOW
        for end in range(TREND_WINDOW, len(mastery.trend) + 1)
    ]
    summary = _summary(list(skills.values()), quiz_date, learner.today)
    return Progress(
        mastery.answers, summary, quiz_date, skills, mistakes[:_MISTAKES_SHOWN], trend, live
    )


def _mistake(name: str, habit: Habit) -> MistakeProgress:
    state, chances = _STATES.get(habit.stage, "habit"), habit.count + habit.passes
    return MistakeProgress(
        name, all_mistakes()[name].name, habit.count, habit.is_live, chances, state
    )


def _summary(skills: list[SkillProgress], quiz_date: date | None, today: date) -> str:
    unmastered = [skill for skill in skills if skill.state not in ("mastered", "due")]
    due = sum(skill.state == "due" for skill in skills)
    summary = f"{len(skills) - len(unmastered)} of {len(skills)} skills mastered"
    summary += f", {counted(due, 'review')} due." if due else "."
    if quiz_date is None:
        return summary
    days = (quiz_date - today).days
    when = {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
    tried = [skill for skill in unmastered if skill.first_tries]
    shaky = [
        skill.name
        for skill in sorted(tried, key=lambda s: (s.state != "shaky", s.right - s.first_tries))
    ]
    if not unmastered:
        verdict = "Do the reviews first." if due else "That covers what you have studied."
    elif shaky:
        verdict = f"Work on {', then '.join(shaky[:2])}."
    else:
        verdict = f"Still to try: {', then '.join(skill.name for skill in unmastered[:2])}."
    return f"Quiz {when}. {summary} {verdict}"


def read_quiz_date(text: str, today: date) -> date | None:
    """A day as people say it: friday, tomorrow or 2027-03-19. "none" or nothing clears it."""
    typed = re.sub("^(next|this|on) +", "", text.strip().casefold())
    if typed in ("", "none"):
        return None
    offsets = {"today": 0, "tomorrow": 1} | {
        name[:length]: (number - today.weekday()) % 7 or 7
        for number, name in enumerate(_WEEKDAYS)
        for length in (3, 4, 5, None)
    }
    if typed in offsets:
        return today + timedelta(days=offsets[typed])
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise InputError(
            f'"{text}" is not a day. Give a weekday, tomorrow, a date such as '
            f"{today + timedelta(days=7)}, or none."
        ) from None
    if not 0 <= (day - today).days <= 3650:
        raise InputError(f"{day} is not in the coming ten years. Give the day of your next quiz.")
    return day
