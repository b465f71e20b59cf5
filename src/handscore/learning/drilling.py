"""A sitting of drills: each aimed at a weakness and fitted ahead of time, until time is up."""

import random
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import partial

from handscore.attempt.attempt import Attempt
from handscore.attempt.events import SOLVED, Action, Event, Evidence
from handscore.kinds import all_mistakes, kind_teaching
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.learning.changes import cure_page, sitting_page
from handscore.learning.contrasts import page_before
from handscore.learning.drill_making import Drill, Limits, make_drill
from handscore.learning.habits import Stage
from handscore.learning.kept_drills import keep, kept_for
from handscore.learning.learner import Learner
from handscore.learning.mastery import DRILL, NO_HELP, REPAIR, Mastery
from handscore.learning.pages import Page
from handscore.learning.planning import (
    MANY_CLASSES,
    DrillTarget,
    target_for_mistake,
    target_for_skill,
    targets,
)
from handscore.question.errors import InputError, require_known

SITTING_SECONDS = 600
_OVERTIME_SECONDS = 300
"""A sitting runs over by this much sooner than stop between a repair and its retest."""
_LONGEST_DRILL_SECONDS = 300
"""More than this is a break."""
_MOST_SETBACKS = 3
_MOST_PROBES = 2
_FALLBACK_TARGETS = 12
_REPAIR_STEPS = {
    Stage.SMALLEST_CASE: "The smallest case.",
    Stage.WORKED_SHEET: "Check someone else's work.",
    Stage.EASY: "Your turn.",
    Stage.HARDER: "A little harder.",
    Stage.ORIGIN: "Like the question where it first showed.",
}
_Plan = tuple[DrillTarget, DrillSpec, Exercise | None]


def any_drill(skill: str = "", mistake: str = "") -> DrillSpec:
    return DrillSpec(random.randrange(10**9), skill=skill, expose=mistake)


class Driller:
    """Reads the learner's progress on the calling thread, and fits models on others."""

    def __init__(
        self,
        learner: Learner,
        spec: DrillSpec,
        difficulty: Difficulty | None = None,
        targets: Sequence[DrillTarget] = (),
        count: int | None = None,
    ) -> None:
        """What `spec` and `difficulty` fix holds for every drill, and the rest adapts.

        The spec's seed starts the series. Any `targets` are drilled once each, and that is all.
        """
        if spec.skill:
            kind_teaching(spec.skill)
        if spec.expose:
            require_known("mistake", spec.expose, all_mistakes())
        self.learner = learner
        self._spec, self._difficulty, self._fixed, self._count = spec, difficulty, targets, count
        self._seeds = random.Random(spec.seed)
        self._ahead: dict[DrillTarget, Future[Drill]] = {}
        self._done: list[DrillTarget] = []
        self._impossible: set[DrillTarget] = set()
        self._start()

    def _start(self) -> None:
        self._before = deepcopy(self.learner.mastery)
        self._live = self._before.live_habits
        self._seconds, self._begun_at = 0.0, self.learner.clock()

    @property
    def _is_usual(self) -> bool:
        return not (self._fixed or self._difficulty) and self._spec == DrillSpec(self._spec.seed)

    def resumed(self) -> Attempt | None:
        """The drill that was left half done, unless the learner asked for something particular."""
        if not self._is_usual:
            return None
        mastery = self.learner.mastery
        latest = next(reversed(mastery.unfinished.values()), None)
        header = (
            latest if latest and latest.source == REPAIR else self.learner.latest_unfinished(DRILL)
        )
        if not header or not (attempt := self.learner.resume(header)):
            return None
        habit = mastery.habits.of.get(header.expose) if header.source == REPAIR else None
        stage = habit.stage if habit and habit.in_repair else Stage.NONE
        self._done.append(DrillTarget("", expose=header.expose, stage=stage))
        return attempt

    def upcoming(self) -> Future[Drill]:
        """The drill for the learner as they now stand, started if it has not been."""
        mastery = self.learner.mastery
        if self._is_usual and not (self._done or self._ahead):
            target = self._targets(mastery)[0]
            if drill := kept_for(self.learner.log, target):
                self._ahead[target] = Future()
                self._ahead[target].set_result(drill)
        return self._started(mastery)

    def keep_ahead(self) -> None:
        """Call this when the learner may be about to leave."""
        if self._is_usual:
            made = (each for each in self._ahead.values() if each.done() and not each.exception())
            keep(self.learner.log, (each.result() for each in made))

    def foresee(self, attempt: Attempt) -> None:
        """Start on the drill that will be needed if the rest of this attempt goes well."""
        learner = self.learner
        mastery, header = deepcopy(learner.mastery), learner.header_of(attempt)
        evidence = Evidence.AIDED if attempt.support.example else Evidence.UNAIDED
        events = [
            Event(Action.ANSWER, blank, skill=attempt.key[blank].skill, evidence=evidence)
            for blank in attempt.asked
            if blank not in attempt.work.first_tries and attempt.task.blanks[blank].scored
        ]
        if not attempt.work.finished:
            for event in (*events, Event(Action.FINISH, text=SOLVED)):
                step = partial(learner.step_of, header.id, event.blank)
                mastery.take(header, event, learner.clock(), step)
        if self._targets(mastery):
            self._started(mastery)

    def pages_before(self, drill: Drill) -> list[Page]:
        """What there is to read before a drill begins."""
        mastery, target = self.learner.mastery, drill.target
        cured = [name for name in self._live if name not in mastery.live_habits]
        self._live = mastery.live_habits
        pages = [cure_page(mastery, name) for name in cured]
        if target.stage and (page := page_before(self.learner, target.expose, target.stage)):
            pages.append(page)
        return pages

    def begin(self, drill: Drill) -> Attempt:
        self._seconds, self._begun_at = self._seconds_used, self.learner.clock()
        self._done.append(drill.target)
        self._ahead.clear()
        self.keep_ahead()
        return self._attempt(drill)

    def _attempt(self, drill: Drill) -> Attempt:
        return self.learner.begin(
            drill.exercise, REPAIR if drill.target.stage else DRILL, drill.support
        )

    @property
    def is_brief(self) -> bool:
        """Whether the current drill is too short to need results of its own."""
        return bool(self._done and (self._done[-1].stage or self._done[-1].most_blanks))

    @property
    def position(self) -> str:
        if self._done and (stage := self._done[-1].stage):
            return f"Habit · step {stage} of {Stage.ORIGIN}"
        return f"Drill {len(self._done)}" + (f" of {self._count}" if self._count else "")

    @property
    def is_over(self) -> bool:
        """Asked between drills."""
        mastery = self.learner.mastery
        if self._count:
            return len(self._done) >= self._count
        if not self._targets(mastery):
            return True
        repaired = {target.expose for target in self._done if target.stage}
        curing = (name for name in repaired if not self._is_set_aside(mastery, name))
        unfinished = any(mastery.habits.of[name].stage <= Stage.RETEST for name in curing)
        return self._seconds_used >= SITTING_SECONDS + _OVERTIME_SECONDS * unfinished

    @property
    def can_go_on(self) -> bool:
        return not (self._count or self._fixed)

    def go_on(self) -> None:
        """Another sitting, straight after this one."""
        self._start()

    def summary(self) -> Page:
        mastery = self.learner.mastery
        aside = [name for name in mastery.live_habits if self._is_set_aside(mastery, name)]
        return sitting_page(self.learner, self._before, self._seconds_used, aside)

    @property
    def _seconds_used(self) -> float:
        return self._seconds + min(self.learner.clock() - self._begun_at, _LONGEST_DRILL_SECONDS)

    def _is_set_aside(self, mastery: Mastery, mistake: str) -> bool:
        before = self._before.habits.of.get(mistake)
        setbacks = mastery.habits.of[mistake].setbacks - (before.setbacks if before else 0)
        return setbacks > _MOST_SETBACKS

    def _targets(self, mastery: Mastery) -> list[DrillTarget]:
        learner, spec = self.learner, self._spec
        recent = [target.skill for target in self._done]
        found = [
            target
            for target in targets(mastery, learner.clock(), learner.quiz_date, recent)
            if not (target.expose and target in self._impossible)
            and not (target.stage and self._is_set_aside(mastery, target.expose))
            and (target.stage or not target.expose or self._done.count(target) < _MOST_PROBES)
        ]
        if self._fixed:
            repairs = [
                t for t in found if t.stage and any(t.expose == f.expose for f in self._fixed)
            ]
            return repairs + [t for t in self._fixed if not t.stage and t not in self._done]
        if spec.expose in (*self._before.live_habits, *mastery.live_habits):
            return sorted(found, key=lambda target: target.expose != spec.expose)
        if spec.expose:
            return [target_for_mistake(mastery, spec.expose)]
        if spec.skill:
            own = [n for n in mastery.live_habits if spec.skill in mastery.habits.of[n].skills]
            return [*(t for t in found if t.expose in own), target_for_skill(mastery, spec.skill)]
        return found[:_FALLBACK_TARGETS]

    def _started(self, mastery: Mastery) -> Future[Drill]:
        found = self._targets(mastery)
        if found[0] not in self._ahead:
            future: Future[Drill] = Future()
            self._ahead[found[0]] = future
            seed = self._seeds.randrange(10**9)
            plans = [self._plan(mastery, target, seed) for target in found]
            mastered = frozenset(filter(mastery.is_mastered, mastery.studied))
            limits = Limits(MANY_CLASSES in mastery.skills or bool(self._difficulty), mastered)
            # A daemon, so that quitting never waits for a fit.
            threading.Thread(target=self._make, args=(future, plans, limits), daemon=True).start()
        return self._ahead[found[0]]

    def _plan(self, mastery: Mastery, target: DrillTarget, seed: int) -> _Plan:
        easy = target.is_easy or target.level < NO_HELP or Stage.NONE < target.stage <= Stage.EASY
        difficulty = Difficulty.EASY if easy else Difficulty.MEDIUM
        habit, origin = mastery.habits.of.get(target.expose), None
        if habit and habit.is_live:
            origin = self.learner.exercise_of(habit.examples[0].attempt)
        spec = replace(self._spec, seed=seed, difficulty=self._difficulty or difficulty)
        if target.stage:
            spec = DrillSpec(seed, setting=spec.setting, difficulty=difficulty)
        if target.stage is Stage.ORIGIN and origin and len(origin.task().classes) > 2:
            spec = replace(spec, classes=3)
        return target, spec, origin

    def _make(self, future: Future[Drill], plans: list[_Plan], limits: Limits) -> None:
        try:
            # The learner's options can rule a skill out: two classes leave no third to count.
            for plan in plans[:-1]:
                with suppress(InputError):
                    return future.set_result(self._drill(*plan, limits))
                self._impossible.add(plan[0])
            future.set_result(self._drill(*plans[-1], limits))
        except Exception as error:
            future.set_exception(error)

    def _drill(
        self, target: DrillTarget, spec: DrillSpec, origin: Exercise | None, limits: Limits
    ) -> Drill:
        shown = replace(target, reason=_REPAIR_STEPS.get(target.stage, target.reason))
        if spec.difficulty is Difficulty.HARD:
            shown = replace(shown, level=NO_HELP)
        return replace(make_drill(shown, spec, limits, origin), target=target)
