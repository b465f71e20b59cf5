"""Endless drills: each aimed at a weakness, given fading help, and fitted ahead of time."""

import random
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import SOLVED, Action, Event, Evidence, Support
from handscore.kinds import all_mistakes, generate, kind_teaching
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import exposes
from handscore.learning.learner import DRILL, Learner
from handscore.learning.mastery import NO_HELP, Mastery
from handscore.learning.planning import DrillTarget, target_for_mistake, targets
from handscore.question.errors import InputError, require_known
from handscore.question.hints import Equation, Hint
from handscore.question.key import Key
from handscore.question.text import capitalised

_TRIES_TO_EXPOSE = 3
_FALLBACK_TARGETS = 12
_LONGEST_EXAMPLE = 210


def any_drill(skill: str = "", mistake: str = "") -> DrillSpec:
    return DrillSpec(random.randrange(10**9), skill=skill, expose=mistake)


@dataclass(frozen=True)
class Drill:
    skill: str
    exercise: Exercise
    support: Support


class Driller:
    """Reads the learner's progress on the calling thread, and fits models on others."""

    def __init__(
        self,
        learner: Learner,
        spec: DrillSpec,
        difficulty: Difficulty | None = None,
        targets: Sequence[DrillTarget] = (),
    ) -> None:
        """What `spec` and `difficulty` fix holds for every drill, and the rest adapts.

        The spec's seed starts the series. Any `targets` are drilled in turn.
        """
        if spec.skill:
            kind_teaching(spec.skill)
        if spec.expose:
            require_known("mistake", spec.expose, all_mistakes())
        self._learner = learner
        self._spec, self._difficulty, self._fixed = spec, difficulty, targets
        self._seeds = random.Random(spec.seed)
        self._recent: list[str] = []
        self._ahead: dict[DrillTarget, Future[Drill]] = {}

    def resumed(self) -> Attempt | None:
        """The drill that was left half done, unless the learner asked for something particular."""
        particular = self._fixed or self._difficulty or self._spec != DrillSpec(self._spec.seed)
        header = None if particular else self._learner.latest_unfinished(DRILL)
        return self._learner.resume(header) if header else None

    def upcoming(self) -> Future[Drill]:
        """The drill for the learner as they now stand, started if it has not been."""
        return self._started(self._targets(self._learner.mastery))

    def foresee(self, attempt: Attempt) -> None:
        """Start on the drill that will be needed if the rest of this attempt goes well."""
        mastery = deepcopy(self._learner.mastery)
        header = self._learner.header_of(attempt)
        evidence = Evidence.AIDED if attempt.support.example else Evidence.UNAIDED
        for blank in attempt.asked:
            if blank not in attempt.work.first_tries and attempt.task.blanks[blank].scored:
                event = Event(Action.ANSWER, skill=attempt.key[blank].skill, evidence=evidence)
                mastery.take(header, event, self._learner.clock())
        mastery.take(header, Event(Action.FINISH, text=SOLVED), self._learner.clock())
        self._started(self._targets(mastery))

    def _started(self, targets: list[DrillTarget]) -> Future[Drill]:
        if targets[0] not in self._ahead:
            future: Future[Drill] = Future()
            self._ahead[targets[0]] = future
            arguments = (future, targets, self._seeds.randrange(10**9))
            # A daemon, so that quitting never waits for a fit.
            threading.Thread(target=self._make, args=arguments, daemon=True).start()
        return self._ahead[targets[0]]

    def begin(self, drill: Drill) -> Attempt:
        self._recent.append(drill.skill)
        self._ahead.clear()
        return self._learner.begin(drill.exercise, DRILL, drill.support)

    def _targets(self, mastery: Mastery) -> list[DrillTarget]:
        learner, spec = self._learner, self._spec
        if fixed := self._fixed:
            turn = len(self._recent) % len(fixed)
            found = [*fixed[turn:], *fixed[:turn]]
        elif spec.expose:
            found = [target_for_mistake(mastery, spec.expose)]
        elif spec.skill:
            found = [DrillTarget(spec.skill, "")]
        else:
            found = targets(mastery, learner.clock(), learner.quiz_date, self._recent)
        return [replace(t, level=mastery.skill(t.skill).level) for t in found[:_FALLBACK_TARGETS]]

    def _make(self, future: Future[Drill], targets: list[DrillTarget], seed: int) -> None:
        try:
            future.set_result(self._first_possible(targets, seed))
        except Exception as error:
            future.set_exception(error)

    def _first_possible(self, targets: list[DrillTarget], seed: int) -> Drill:
        """The learner's options can rule a skill out: two classes leave no third to count."""
        for target in targets[:-1]:
            with suppress(InputError):
                return self._drill(target, seed)
        return self._drill(targets[-1], seed)

    def _drill(self, target: DrillTarget, seed: int) -> Drill:
        usual = Difficulty.MEDIUM if target.level == NO_HELP else Difficulty.EASY
        spec = replace(
            self._spec,
            seed=seed,
            skill=target.skill,
            expose="",
            difficulty=self._difficulty or usual,
        )
        exercise = (target.expose and _exposing(spec, target.expose)) or generate(spec)
        level = NO_HELP if self._difficulty is Difficulty.HARD else target.level
        support = _support(exercise, target, level)
        return Drill(target.skill, exercise, support)


def _exposing(spec: DrillSpec, mistake_id: str) -> Exercise | None:
    """Where the mistake was made if it can show there, or else on the skill it belongs to."""
    for skill in dict.fromkeys((spec.skill, all_mistakes()[mistake_id].skill)):
        for extra in range(_TRIES_TO_EXPOSE):
            with suppress(InputError):
                exercise = generate(
                    replace(spec, seed=spec.seed + extra, skill=skill, expose=mistake_id)
                )
                if exposes(exercise, mistake_id):
                    return exercise
    return None


def _support(exercise: Exercise, target: DrillTarget, level: int) -> Support:
    """A worked example, then partly filled, then blank."""
    key: Key = exercise.key()
    blanks = [blank.id for blank in exercise.task().blanks.values() if blank.scored]
    own = [blank for blank in blanks if key[blank].skill == target.skill] or blanks
    given: list[str] = []
    example, working = "", tuple[Equation, ...]()
    if level < NO_HELP and own:
        # One blank of the skill is always the learner's: one where the mistake shows, if any.
        kept = ((target.expose and exposes(exercise, target.expose)) or own)[-1]
        share = 2 if level == 0 else 3
        others = [blank for blank in blanks if blank not in own]
        given = [blank for blank in own if blank != kept][: max(1, len(own) // share)]
        if level == 0:
            # The idea and then a given blank worked out, or the formula where none can be spared.
            idea, *later = key[given[0] if given else kept].hints
            step = key[given[0]].worked_step if given else (later or [idea])[0]
            example, working = _introduced(step, idea, key[given[0]].label if given else "")
        # A few others stay, spread out, or every tag in a drill on FP and FN would be one of two.
        staying = min(len(others) - len(others) // share, max(2, len(own) - len(given)))
        stay = {others[n * len(others) // staying] for n in range(staying)}
        given += [blank for blank in others if blank not in stay]
    answers = {blank: key[blank].answer for blank in given}
    return Support(
        given=answers, example=example, working=working, reason=target.reason, expose=target.expose
    )


def _introduced(step: Hint, idea: Hint, label: str) -> tuple[str, tuple[Equation, ...]]:
    """A step's text, after its blank's label and the idea if there is room, and its lines."""
    fits = step != idea and len(step.text + idea.text) <= _LONGEST_EXAMPLE
    parts = (label and f"{capitalised(label)}.", idea.text * (fits or not step.text), step.text)
    return " ".join(filter(None, parts)), step.lines
