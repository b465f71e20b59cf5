"""A mission's prediction as an ordinary attempt, so that it counts towards its skill."""

from collections.abc import Mapping
from typing import ClassVar

from handscore.attempt.events import Action
from handscore.catalogue.missions import Mission, Outcome
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.learning.learner import Learner
from handscore.question.lazy import lazy
from handscore.question.step import Step, choice
from handscore.question.task import Task
from handscore.scores.mistakes import wrong

_SOURCE, _BLANK = "lab", "prediction"


class _Prediction(Exercise, frozen=True, kw_only=True):
    """Over as soon as it is answered, so it is never read back and needs no registered kind."""

    kind: ClassVar[str] = "prediction"

    mission: Mission

    @lazy
    def steps(self) -> Mapping[str, Step]:
        mission, outcomes = self.mission, self.mission.outcomes
        step = choice(
            [each.text for each in outcomes],
            next(each.text for each in outcomes if each.right),
            id=_BLANK,
            label=mission.question,
            skill=mission.skill,
            idea=mission.task,
            worked=mission.lesson,
            wrong=lambda: (wrong(o.mistake, o.text, mission.lesson) for o in outcomes if o.mistake),
        )
        return by_id([step])

    def task(self) -> Task:
        return self.task_of((), [self.steps[_BLANK].blank])


def record_prediction(learner: Learner, name: str, mission: Mission, outcome: Outcome) -> None:
    attempt = learner.begin(_Prediction(id=name, title=mission.title, mission=mission), _SOURCE)
    attempt.apply(Action.ANSWER, _BLANK, outcome.text)
    attempt.apply(Action.FINISH)
