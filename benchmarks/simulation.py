"""A simulation of the tutor. `python -m benchmarks.simulation [LEARNERS]`.

It says nothing about people. A simulated learner holds no habit, one or two, acts on a habit nine
times in ten where it applies, works from the rounded scores on their own sheet, and slips once in
twenty answers. Everything goes through the attempts and the log that the app uses.
"""

import math
import sys
import tempfile
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from random import Random
from statistics import fmean

from handscore.attempt.events import Action
from handscore.attempt.papers import paper_of
from handscore.catalogue.course import bundled_course
from handscore.catalogue.quizzes import find_quiz
from handscore.kinds import all_mistakes
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.drilling import Driller
from handscore.learning.habits import Stage
from handscore.learning.learner import Learner
from handscore.learning.placement import Placement
from handscore.learning.progress import progress_of
from handscore.learning.quiz_run import QuizRun
from handscore.learning.readiness import readiness
from handscore.question.step import exact, inputs_of

COMMONEST = (
    "fp-fn-swapped", "precision-recall-swapped", "arithmetic-mean", "wrong-class",
    "accuracy-instead", "macro-weighted-swapped",
)  # fmt: skip
OTHERS = (
    "f1-of-averages", "missing-factor-two", "over-all-samples", "product", "micro-instead",
    "mean-recall", "jaccard", "hits-included",
)  # fmt: skip
ACTS, SLIPS = 0.9, 0.05
SECONDS_AN_ANSWER = 20
LESSONS = 4
MOCKS = 5


class Simulated:
    def __init__(self, habits, seed, folder):
        self.habits, self.random = set(habits), Random(f"{habits} {seed}")
        self.now = datetime(2027, 3, 1, 12).timestamp()
        self.learner = Learner(folder, clock=lambda: self.now)
        self.learns = False
        """Whether a repair takes: the habit is dropped once the worked sheet has been checked."""
        self.told = set()
        self.contradictions = 0
        self.repair_blanks = []
        """For each, whether the habit under repair would give it a wrong answer."""

    def answer(self, step, texts):
        self.now += SECONDS_AN_ANSWER
        random = self.random
        if random.random() < SLIPS:
            if step.choices:
                return random.choice([each for each in step.choices if each != step.answer])
            if step.is_rounded:
                return f"{random.random():.2f}"
            return str(abs(int(step.exact) + random.choice((-2, -1, 1, 2))))
        tempting = [wrong.way for wrong in step.wrongs if wrong.type.id in self.habits]
        way = tempting[0] if tempting and random.random() < ACTS else step.formula
        if isinstance(way, str):
            return way
        if step.choices:
            return step.answer
        # Counts are counted, and scores are worked from what stands on the sheet.
        sheet = texts if step.is_rounded else {}
        value = way.on({each: self._seen(each, sheet) for each in inputs_of(way)})
        return "undefined" if value is None or math.isnan(value) else f"{value:.{step.places}f}"

    def _seen(self, step, texts):
        try:
            return float(texts[step.id])
        except (KeyError, ValueError):
            return float(step.printed)

    def work(self, attempt):
        """Where there are verdicts, a wrong answer is then put right."""
        for blank in attempt.asked:
            attempt.apply(
                Action.ANSWER, blank, self.answer(attempt.key[blank].step, attempt.work.texts)
            )
            if attempt.policy.instant and not attempt.work.is_done(blank):
                attempt.apply(Action.ANSWER, blank, attempt.key[blank].answer)
        attempt.apply(Action.FINISH)
        progress = progress_of(self.learner)
        self.told.update(progress.habits)
        states = (progress.skills[all_mistakes()[name].skill].state for name in progress.habits)
        self.contradictions += any(state in ("mastered", "due") for state in states)

    def study(self, lessons=LESSONS):
        course = bundled_course()
        for name in (name for lesson in course.lessons[:lessons] for name in lesson.files):
            self.work(self.learner.begin(course.exercise(name), course.name))

    def sit(self, driller=None):
        """One sitting. Returns the number of drills."""
        driller, drills = driller or Driller(self.learner, DrillSpec(self._seed())), 0
        while not drills or not driller.is_over:
            drill, drills = driller.upcoming().result(), drills + 1
            driller.pages_before(drill)
            attempt, target = driller.begin(drill), drill.target
            if target.stage:
                steps = (attempt.key[blank].step for blank in attempt.asked)
                self.repair_blanks += (_can_show(step, target.expose) for step in steps)
            self.work(attempt)
            if self.learns and target.stage is Stage.WORKED_SHEET:
                self.habits.discard(target.expose)
        return drills

    def take_test(self):
        return self.sit(Placement(self.learner, self._seed()))

    def sit_quiz(self, name):
        """The score in percent."""
        run = QuizRun.begin(self.learner, name, paper_of(find_quiz(name), self._seed()))
        for index, blank in run.places:
            step = run.paper.questions[index].key[blank].step
            run.apply(index, Action.ANSWER, blank, self.answer(step, run.sheets[index].texts))
        run.hand_in()
        return 100 * run.result.share

    def _seed(self):
        return self.random.randrange(10**9)


def _can_show(step, mistake):
    ways = (wrong.way for wrong in step.wrongs if wrong.type.id == mistake)
    return any(
        isinstance(way, str) or f"{exact(way) or 0:.{step.places}f}" != step.printed for way in ways
    )


def after_studying(habits, seed, folder, found):
    """Four lessons and a sitting, with habits that do not give way. Then the quiz, a few times."""
    learner = Simulated(habits, seed, folder)
    learner.study()
    learner.sit()
    on_record = progress_of(learner.learner).habits
    if habits:
        found["the leading habit on record is held"].append(
            bool(on_record) and on_record[0] in habits
        )
        found["a repair's blanks can show the habit"] += learner.repair_blanks
    else:
        found["told of a habit, holding none"].append(bool(learner.told))
    found["a skill read mastered while its habit was live"].append(bool(learner.contradictions))
    expected = readiness(learner.learner.mastery, find_quiz("basics")).percent
    scores = [learner.sit_quiz("basics") for _ in range(MOCKS)]
    found["expected score within 10 points of the next mock"].append(
        abs(expected - scores[0]) <= 10
    )
    found[f"expected score within 10 points of the mean of {MOCKS} mocks"].append(
        abs(expected - fmean(scores)) <= 10
    )
    found["mean gap from the next mock's score"].append(abs(expected - scores[0]) / 100)
    found["mean gap from the mean of the mocks"].append(abs(expected - fmean(scores)) / 100)


def tested(habits, seed, folder, found):
    """The test, and then sittings on two days, with a habit that gives way to its repair."""
    learner = Simulated(habits, seed, folder)
    learner.take_test()
    if not habits:
        found["test me tells of a habit, holding none"].append(bool(learner.told))
        return
    found[f"test me finds {habits[0]}"].append(habits[0] in learner.told)
    learner.learns = True
    for _ in range(2):
        learner.sit()
        learner.now += 24 * 3600
    habit = learner.learner.mastery.habits.of.get(habits[0])
    found["a dropped habit is cured on the second day"].append(
        bool(habit) and habit.stage is Stage.CURED
    )


def simulate(learners):
    """So many of each sort."""
    found, pool = defaultdict(list), (*COMMONEST, *OTHERS)
    for seed in range(learners):
        studying = [(), (pool[seed % len(pool)],), tuple(Random(seed).sample(pool, 2))]
        runs = [(after_studying, habits) for habits in studying]
        runs += [(tested, habits) for habits in ((), *zip(COMMONEST))]
        for run, habits in runs:
            with tempfile.TemporaryDirectory() as folder:
                run(habits, seed, Path(folder), found)
    return found


def main():
    found = simulate(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
    print("| in the simulation | share | of |\n| --- | --- | --- |")
    for claim, outcomes in found.items():
        print(f"| {claim} | {fmean(outcomes):.0%} | {len(outcomes)} |")


if __name__ == "__main__":
    main()
