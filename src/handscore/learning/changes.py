"""What a sitting changed, and what comes next."""

from collections.abc import Collection, Iterator

from handscore.catalogue.course import bundled_course
from handscore.kinds import all_mistakes, all_skills
from handscore.learning.habits import Stage
from handscore.learning.learner import Learner
from handscore.learning.mastery import Mastery
from handscore.learning.next_step import next_step
from handscore.learning.pages import Page, Remark, Tone
from handscore.question.hints import Hint
from handscore.question.text import counted, listed


def cure_page(mastery: Mastery, mistake: str) -> Page:
    return Page("Cured", (_cured(mastery, mistake),))


def sitting_page(
    learner: Learner, before: Mastery, seconds: float, set_aside: Collection[str]
) -> Page:
    now = learner.mastery
    tries, right = (
        sum(getattr(now.skill(s), name) - getattr(before.skill(s), name) for s in now.skills)
        for name in ("tries", "right")
    )
    minutes = counted(max(1, round(seconds / 60)), "minute")
    changes = (*_skills(before, now), *habit_remarks(before, now, set_aside))
    tally = Remark(f"{right} of {tries} right first time, in {minutes}.")
    return Page("End of the sitting", (tally, *changes, next_remark(learner)))


def next_remark(learner: Learner) -> Remark:
    step = next_step(learner, bundled_course())
    return Remark(f"Next: {step.title.removeprefix('Start: ')}", detail=Hint(step.detail))


def habit_remarks(
    before: Mastery, now: Mastery, set_aside: Collection[str] = ()
) -> Iterator[Remark]:
    for mistake in dict.fromkeys((*before.live_habits, *now.live_habits)):
        stage, name = now.habits.of[mistake].stage, all_mistakes()[mistake].name
        if stage is Stage.CURED:
            yield _cured(now, mistake)
        elif stage is Stage.ANOTHER_DAY:
            said = "You passed the retest. Pass one more on another day, and it is cured."
            yield Remark(f"Nearly cured: you {name}.", Tone.GOOD, Hint(said))
        elif stage is Stage.RETEST:
            said = "It stayed away in its own questions. A retest will come among other drills."
            yield Remark(f"Getting better: you {name}.", Tone.GOOD, Hint(said))
        else:
            rest = "It has not given way yet. Take a break, and read its lesson again."
            said = rest if mistake in set_aside else "A few short questions will work on it."
            yield Remark(f"A habit: you {name}.", Tone.BAD, Hint(said))


def _cured(mastery: Mastery, mistake: str) -> Remark:
    times = counted(mastery.habits.of[mistake].count, "time")
    said = (
        f"You {all_mistakes()[mistake].name} {times}. It has now stayed away on two different days."
    )
    return Remark("That habit is cured.", Tone.GOOD, Hint(said))


def _skills(before: Mastery, now: Mastery) -> Iterator[Remark]:
    def names(gained: bool) -> str:
        changed = (s for s in now.studied if before.is_mastered(s) != now.is_mastered(s) == gained)
        return listed([all_skills()[skill].name for skill in changed])

    if gained := names(True):
        yield Remark("Mastered", Tone.GOOD, Hint(gained))
    if lost := names(False):
        yield Remark("Needs practice again", Tone.BAD, Hint(lost))
