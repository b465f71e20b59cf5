"""Endless drills: each aimed at a need, given fading help, and fitted ahead of time."""

import random
import threading
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import SOLVED, Action, Event, Evidence, Support
from handscore.kinds import all_mistakes, generate, kind_teaching
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.exposure import exposes
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.learning.learner import DRILL, Learner
from handscore.learning.mastery import NO_HELP, Mastery
from handscore.learning.planning import Aim, aim_at_mistake, aims
from handscore.question.errors import InputError, require_known
from handscore.question.key import Key

_TRIES_TO_EXPOSE = 3
_FALLBACK_AIMS = 12
_LONGEST_EXAMPLE = 210


@dataclass(frozen=True)
class Wishes:
    """What the learner fixed for every drill. The rest adapts."""

    order: DrillSpec
    """Its seed starts the series; its skill or mistake, if set, is the only one drilled."""
    difficulty: Difficulty | None = None
    aims: tuple[Aim, ...] = ()
    """If given, these are drilled in turn."""

    @staticmethod
    def none() -> "Wishes":
        return Wishes(DrillSpec(random.randrange(10**9)))


@dataclass(frozen=True)
class _Need:
    aim: Aim
    level: int


@dataclass(frozen=True)
class Drill:
    skill: str
    exercise: Exercise
    support: Support


class Driller:
    """Reads the learner's progress on the calling thread, and fits models on others."""

    def __init__(self, learner: Learner, wishes: Wishes) -> None:
        if wishes.order.skill:
            kind_teaching(wishes.order.skill)
        if wishes.order.expose:
            require_known("mistake", wishes.order.expose, all_mistakes())
        self._learner = learner
        self._wishes = wishes
        self._seeds = random.Random(wishes.order.seed)
        self._recent: list[str] = []
        self._ahead: dict[_Need, Future[Drill]] = {}

    def resumed(self) -> Attempt | None:
        """The drill that was left half done, unless the learner asked for something particular."""
        particular = self._wishes != Wishes(DrillSpec(self._wishes.order.seed))
        sitting = None if particular else self._learner.latest_unfinished(DRILL)
        return self._learner.resume(sitting) if sitting else None

    def upcoming(self) -> Future[Drill]:
        """The drill for the learner's needs as they now stand, started if it has not been."""
        return self._started(self._needs(self._learner.mastery))

    def foresee(self, attempt: Attempt) -> None:
        """Start on the drill that will be needed if the rest of this attempt goes well."""
        mastery = deepcopy(self._learner.mastery)
        sitting = self._learner.sitting_of(attempt)
        evidence = Evidence.AIDED if attempt.support.example else Evidence.UNAIDED
        for blank in attempt.asked:
            if blank not in attempt.first_tries and attempt.task.blanks[blank].scored:
                event = Event(Action.ANSWER, skill=attempt.key[blank].skill, evidence=evidence)
                mastery.take(sitting, event, self._learner.clock())
        mastery.take(sitting, Event(Action.FINISH, text=SOLVED), self._learner.clock())
        self._started(self._needs(mastery))

    def _started(self, needs: list[_Need]) -> Future[Drill]:
        if needs[0] not in self._ahead:
            future: Future[Drill] = Future()
            self._ahead[needs[0]] = future
            arguments = (future, needs, self._seeds.randrange(10**9))
            # A daemon, so that quitting never waits for a fit.
            threading.Thread(target=self._make, args=arguments, daemon=True).start()
        return self._ahead[needs[0]]

    def begin(self, drill: Drill) -> Attempt:
        self._recent.append(drill.skill)
        self._ahead.clear()
        return self._learner.begin(drill.exercise, DRILL, drill.support)

    def _needs(self, mastery: Mastery) -> list[_Need]:
        learner, order = self._learner, self._wishes.order
        if fixed := self._wishes.aims:
            turn = len(self._recent) % len(fixed)
            found = [*fixed[turn:], *fixed[:turn]]
        elif order.expose:
            found = [aim_at_mistake(mastery, order.expose)]
        elif order.skill:
            found = [Aim(order.skill, "")]
        else:
            found = aims(mastery, learner.clock(), learner.quiz_date, self._recent)
        return [_Need(aim, mastery.skill(aim.skill).level) for aim in found[:_FALLBACK_AIMS]]

    def _make(self, future: Future[Drill], needs: list[_Need], seed: int) -> None:
        try:
            future.set_result(self._first_possible(needs, seed))
        except Exception as error:
            future.set_exception(error)

    def _first_possible(self, needs: list[_Need], seed: int) -> Drill:
        """The learner's wishes can rule a skill out: two classes leave no third to count."""
        for need in needs[:-1]:
            with suppress(InputError):
                return self._drill(need, seed)
        return self._drill(needs[-1], seed)

    def _drill(self, need: _Need, seed: int) -> Drill:
        aim, wishes = need.aim, self._wishes
        usual = Difficulty.MEDIUM if need.level == NO_HELP else Difficulty.EASY
        order = replace(
            wishes.order,
            seed=seed,
            skill=aim.skill,
            expose="",
            difficulty=wishes.difficulty or usual,
        )
        exercise = (aim.expose and _exposing(order, aim.expose)) or generate(order)
        level = NO_HELP if wishes.difficulty is Difficulty.HARD else need.level
        support = _support(exercise, aim, level)
        return Drill(aim.skill, exercise, support)


def _exposing(order: DrillSpec, mistake_id: str) -> Exercise | None:
    """Where the mistake was made if it can show there, or else on the skill it belongs to."""
    for skill in dict.fromkeys((order.skill, all_mistakes()[mistake_id].skill)):
        for extra in range(_TRIES_TO_EXPOSE):
            with suppress(InputError):
                exercise = generate(
                    replace(order, seed=order.seed + extra, skill=skill, expose=mistake_id)
                )
                if exposes(exercise, mistake_id):
                    return exercise
    return None


def _support(exercise: Exercise, aim: Aim, level: int) -> Support:
    """A worked example, then partly filled, then blank."""
    key: Key = exercise.key()
    blanks = [blank.id for blank in exercise.task().blanks.values() if blank.scored]
    own = [blank for blank in blanks if key[blank].skill == aim.skill] or blanks
    given, example = [], ""
    if level < NO_HELP and own:
        # One blank of the skill is always the learner's: one where the mistake shows, if any.
        kept = ((aim.expose and exposes(exercise, aim.expose)) or own)[-1]
        share = 2 if level == 0 else 3
        others = [blank for blank in blanks if blank not in own]
        given = [blank for blank in own if blank != kept][: max(1, len(own) // share)]
        if level == 0:
            # The idea and then a given blank worked out, or the formula where none can be spared.
            idea, *later = key[given[0] if given else kept].hints
            step = key[given[0]].worked if given else (later or [idea])[0].text
            example = (
                step
                if step == idea.text or len(step + idea.text) > _LONGEST_EXAMPLE
                else f"{idea.text} {step}"
            )
        # A few others stay, spread out, or every tag in a drill on FP and FN would be one of two.
        staying = min(len(others) - len(others) // share, max(2, len(own) - len(given)))
        stay = {others[n * len(others) // staying] for n in range(staying)}
        given += [blank for blank in others if blank not in stay]
    answers = {blank: key[blank].answer for blank in given}
    return Support(answers, example, aim.reason, aim.expose)
