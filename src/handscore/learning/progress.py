"""Where the learner stands, in the words that every front end uses."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from handscore.kinds import all_mistakes, all_skills
from handscore.learning.learner import Learner
from handscore.learning.mastery import RECURRING, STREAK_TO_MASTER
from handscore.learning.planning import due_skills, skills_in_play
from handscore.question.errors import InputError
from handscore.question.task import Axis, LinePlot, Series
from handscore.question.text import counted

TREND_WINDOW = 10
_MISTAKES_SHOWN = 5
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class SkillProgress:
    name: str
    state: str
    """new, learning, mastered or due."""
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


@dataclass(frozen=True)
class Progress:
    answers: int
    summary: str
    quiz_date: date | None
    skills: dict[str, SkillProgress]
    mistakes: list[MistakeProgress]
    """The most frequent first."""
    trend: list[float]
    """The share right first time, over a moving window of the latest first tries."""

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
    for skill in skills_in_play(mastery):
        record = mastery.skill(skill)
        state = "mastered" if record.mastered else "learning" if record.tries else "new"
        skills[skill] = SkillProgress(
            all_skills()[skill].name,
            "due" if skill in due else state,
            len(record.streak),
            record.tries,
            record.right,
            date.fromtimestamp(record.due_at(quiz_date)) if record.mastered else None,
        )
    mistakes = [
        MistakeProgress(id_, all_mistakes()[id_].name, record.count, record.heat >= RECURRING)
        for id_, record in mastery.mistakes.items()
        if record.count and id_ in all_mistakes()
    ]
    mistakes.sort(key=lambda mistake: -mistake.count)
    trend = [
        mastery.trend[end - TREND_WINDOW : end].count("1") / TREND_WINDOW
        for end in range(TREND_WINDOW, len(mastery.trend) + 1)
    ]
    summary = _summary(list(skills.values()), quiz_date, learner.today)
    return Progress(mastery.answers, summary, quiz_date, skills, mistakes[:_MISTAKES_SHOWN], trend)


def _summary(skills: list[SkillProgress], quiz_date: date | None, today: date) -> str:
    unmastered = [skill for skill in skills if skill.state in ("new", "learning")]
    due = sum(skill.state == "due" for skill in skills)
    summary = f"{len(skills) - len(unmastered)} of {len(skills)} skills mastered"
    summary += f", {counted(due, 'review')} due." if due else "."
    if quiz_date is None:
        return summary
    days = (quiz_date - today).days
    when = {0: "today", 1: "tomorrow"}.get(days, f"in {days} days")
    tried = [skill for skill in unmastered if skill.first_tries]
    shaky = [skill.name for skill in sorted(tried, key=lambda s: s.right - s.first_tries)]
    if not unmastered:
        verdict = "Do the reviews and you are ready." if due else "You are ready."
    elif shaky:
        verdict = f"Not ready yet: work on {', then '.join(shaky[:2])}."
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
