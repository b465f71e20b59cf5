"""Every mission can be met, and its prediction's answer is what really happens."""

from itertools import product

import pytest
from msgspec import structs

from handscore.catalogue.missions import EDITING, missions
from handscore.lab.fitting import fit
from handscore.lab.lab import Lab
from handscore.learning.learner import Learner
from handscore.question.errors import InputError


def fell(measure):
    return lambda was, now: now.value(measure) < was.value(measure)


def rose(measure):
    return lambda was, now: now.value(measure) > was.value(measure)


def held(measure):
    return lambda was, now: now.value(measure) == pytest.approx(was.value(measure))


def both(one, other):
    return lambda was, now: one(was, now) and other(was, now)


def f1_towards_the_higher(now):
    """From -1 at the lower of precision and recall, through 0 halfway, to 1 at the higher."""
    low, high = sorted(map(now.value, ("precision", "recall")))
    return round((2 * now.value("F1") - low - high) / (high - low), 6)


def share(now):
    return (now.value("TP") + now.value("FN")) / sum(now.counts.values())


ONLY_PRECISION = both(fell("precision"), held("recall"))
ONLY_RECALL = both(fell("recall"), held("precision"))
# What each outcome says, of the reading at the start and one that meets the goal.
CLAIMS = {
    "no-false-alarms": {
        "FP, the false positives": rose("FP"),
        "FN, the false negatives": rose("FN"),
        "TP, the true positives": rose("TP"),
    },
    "find-them-all": {
        "It rises to 1.00": rose("precision"),
        "It stays the same": held("precision"),
        "It falls": fell("precision"),
    },
    "more-misses": {
        "Precision, but not recall": ONLY_PRECISION,
        "Recall, but not precision": ONLY_RECALL,
        "Both precision and recall": both(fell("precision"), fell("recall")),
    },
    "lopsided": {
        "Halfway between them": lambda _, now: f1_towards_the_higher(now) == 0,
        "Nearer the higher one": lambda _, now: f1_towards_the_higher(now) > 0,
        "Nearer the lower one": lambda _, now: f1_towards_the_higher(now) < 0,
    },
    "needle-in-a-haystack": {
        "Precision, but not recall": ONLY_PRECISION,
        "Recall, but not precision": ONLY_RECALL,
        "Neither: the model is the same": both(held("precision"), held("recall")),
    },
    "find-nothing": {
        "No: it can reach 50% at most": lambda _, now: now.value("accuracy") <= 0.5,
        "Yes, if unstable slopes are common": lambda _, now: share(now) >= 0.5,
        "Yes, if unstable slopes are rare": lambda _, now: share(now) <= 0.1,
    },
    "cheapest-cut": {
        "Below 0.5": lambda _, now: now.threshold < 0.5,
        "At 0.5": lambda _, now: now.threshold == 0.5,
        "Above 0.5": lambda _, now: now.threshold > 0.5,
    },
    "learn-by-heart": {
        "It reaches 1.00 too": lambda _, now: now.value("accuracy") == 1,
        "It rises a little": rose("accuracy"),
        "It falls": fell("accuracy"),
    },
    "prune-the-tree": {
        "It falls": fell("training accuracy"),
        "It stays the same": held("training accuracy"),
        "It rises as well": rose("training accuracy"),
    },
    "both-at-once": {
        "Up": lambda was, now: now.threshold > was.threshold,
        "Down": lambda was, now: now.threshold < was.threshold,
        "No threshold gives both": lambda _, now: now.value("recall") < 0.9,
    },
    "along-the-curve": {
        "It grows": rose("AUC"),
        "It shrinks": fell("AUC"),
        "It stays the same": held("AUC"),
    },
}


def observed(lab):
    lab.take(fit(lab.recipe))
    return lab.observe()


def trying(name, learner=None, right=True):
    lab = Lab(learner or Learner(), mission=name)
    lab.predict(next(each for each in lab.mission.outcomes if each.right == right))
    return lab


def reachable(lab):
    """Every setting of the mission's controls; where samples are edited, what the task says."""
    mission = lab.mission
    if EDITING in mission.free:
        for x in (8, 14, 20):
            lab.add(0, x, 30)
            yield observed(lab)
        return
    for values in product(*map(lab.stops, mission.free)):
        lab.controls = structs.replace(
            mission.start, **dict(zip(mission.free, values, strict=True))
        )
        yield observed(lab)


@pytest.mark.parametrize("name", missions())
def test_however_a_goal_is_met_only_the_right_outcome_comes_true(name):
    lab = trying(name)
    mission, start = lab.mission, observed(lab)
    assert not lab.is_met
    meeting = [each for each in reachable(lab) if all(map(each.meets, mission.goal))]
    assert lab.is_met
    # The arrows alone get there, without Shift's fine steps.
    assert any(round(each.threshold * 100) % 5 == 0 for each in meeting)
    for reading, outcome in product(meeting, mission.outcomes):
        claim = CLAIMS[name][outcome.text]
        assert claim(start, reading.sides["validation"]) == outcome.right, (outcome, reading)


def test_only_the_first_prediction_counts_towards_its_skill():
    learner = Learner()
    trying("no-false-alarms", learner, right=False)
    trying("no-false-alarms", learner, right=True)
    trying("lopsided", learner, right=True)
    mastery = Learner().mastery
    assert [(mastery.skill(s).tries, mastery.skill(s).right) for s in ("fp-fn", "f1")] == [
        (1, 0),
        (1, 1),
    ]
    assert mastery.habits.of["fp-fn-swapped"].count == 1
    assert not mastery.unfinished


def test_nothing_moves_before_the_prediction_and_only_the_missions_controls_after_it():
    lab = Lab(Learner(), mission="both-at-once")
    with pytest.raises(InputError, match="Predict first"):
        lab.step("threshold", -1)
    lab.predict(lab.mission.outcomes[0])
    with pytest.raises(InputError, match="changes only threshold"):
        lab.relabel(0)
    lab.set("threshold", 0.3)
    observed(lab)
    lab.relabel(0)
    assert lab.points[0].actual == 0


def test_the_next_mission_passes_over_those_met_in_an_earlier_run():
    lab = trying("no-false-alarms")
    assert Lab(Learner()).next_mission() == "no-false-alarms"
    lab.set("threshold", 0.8)
    observed(lab)
    assert Lab(Learner()).next_mission() == "find-them-all"
