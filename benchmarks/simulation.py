"""A simulation: how soon drills find a misconception. `python -m benchmarks.simulation`.

Each simulated learner holds one misconception. They act on it nine times in ten where it applies,
slip at random once in twenty answers, and are right when asked again. Answers are counted until
the log holds the mistake as recurring and a drill begins in which it can show. Random order draws
one of the same skills for each drill, with the same fading help.
"""

import statistics
import tempfile
from pathlib import Path
from random import Random

from handscore.attempt.events import Action
from handscore.kinds import DEFAULT_KIND, kind_named
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.drilling import Driller
from handscore.learning.learner import Learner
from handscore.learning.planning import habits
from handscore.question.marking import mark_one
from handscore.question.task import Form

MISCONCEPTIONS = (
    "precision-recall-swapped", "fp-fn-swapped", "wrong-class", "other-errors-counted",
    "tn-only-diagonal", "predicted-as-support", "accuracy-instead", "over-all-samples",
    "tn-in-denominator", "error-rate", "inverted", "arithmetic-mean", "geometric-mean", "product",
    "missing-factor-two", "jaccard", "one-vs-rest-average", "mean-recall", "macro-weighted-swapped",
    "micro-instead", "f1-of-averages", "class-left-out",
)  # fmt: skip
LEARNERS_EACH = 10
MOST_ANSWERS = 1000


def habitual_answer(key, blank, misconception):
    """What the misconception leads to here, if that is wrong."""
    for mistake in key[blank].mistakes:
        if mistake.type.id == misconception:
            result = mark_one(key, {blank: mistake.answer}, blank)
            return mistake.answer if misconception in result.mistakes else None
    return None


def slip(expected, random):
    if expected.form is Form.CHOICE:
        return random.choice(expected.choices)
    return str(random.randrange(20)) if expected.form is Form.COUNT else f"{random.random():.2f}"


def answers_until_aimed(misconception, seed, adaptive, folder):
    random, learner = Random(f"{misconception} {seed}"), Learner(folder)
    skills = [skill.id for skill in kind_named(DEFAULT_KIND).skills]
    driller = Driller(learner, DrillSpec(random.randrange(10**9)))
    answers = 0
    while answers < MOST_ANSWERS:
        if not adaptive:
            order = DrillSpec(random.randrange(10**9), skill=random.choice(skills))
            driller = Driller(learner, order)
        attempt = driller.begin(driller.upcoming().result())
        key = attempt.key
        habitual = {blank: habitual_answer(key, blank, misconception) for blank in attempt.asked}
        if misconception in habits(learner.mastery) and any(habitual.values()):
            break
        for blank in attempt.asked:
            answers += 1
            if habitual[blank] and random.random() < 0.9:
                attempt.apply(Action.ANSWER, blank, habitual[blank])
            elif random.random() < 0.05:
                attempt.apply(Action.ANSWER, blank, slip(key[blank], random))
            if blank not in attempt.sheet.done:
                attempt.apply(Action.ANSWER, blank, key[blank].answer)
        attempt.apply(Action.FINISH)
    return answers


def mean_answers(misconception, adaptive):
    counts = []
    for seed in range(LEARNERS_EACH):
        with tempfile.TemporaryDirectory() as folder:
            counts.append(answers_until_aimed(misconception, seed, adaptive, Path(folder)))
    return statistics.mean(counts)


def main():
    print("| misconception | adaptive | random order |\n| --- | --- | --- |")
    rows = []
    for misconception in MISCONCEPTIONS:
        rows.append([mean_answers(misconception, adaptive) for adaptive in (True, False)])
        print(f"| {misconception} | {rows[-1][0]:.0f} | {rows[-1][1]:.0f} |", flush=True)
    adaptive, random_order = map(statistics.mean, zip(*rows, strict=True))
    print(f"| mean | {adaptive:.0f} | {random_order:.0f} |\n\nRatio: {adaptive / random_order:.2f}")


if __name__ == "__main__":
    main()
