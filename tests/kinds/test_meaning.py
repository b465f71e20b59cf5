from collections import Counter

import pytest

from handscore.catalogue.checking import problems_in
from handscore.kinds import generate
from handscore.kinds.meaning.questions import bank
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from tests.support.fields import exercise, judged

WELLS = {"labels": ["bad", "good"], "noun": "well", "matrix": [[36, 4], [24, 136]]}
CLAIM = {"text": "It is so.", "why": "Because.", "true": False}


def asking(*questions, **fields):
    return exercise("meaning", questions=questions, **WELLS | fields)


@pytest.mark.parametrize(
    ("question", "chosen", "verdict"),
    [
        ({"sentence": "precision"}, "Of the wells called bad, 60% really are bad.", "correct"),
        (
            {"sentence": "precision"},
            "Of the wells that really are bad, 60% were called bad.",
            "precision-recall-swapped",
        ),
        (
            {"sentence": "recall", "about": "good"},
            "Of the wells that really are good, 85% were called good.",
            "correct",
        ),
        ({"score": "specificity"}, "NPV", "score-misread"),
        ({"error": "fp", "text": "An alarm."}, "a false negative", "fp-fn-swapped"),
        ({"needs": "recall", "text": "Misses kill."}, "recall, because each miss", "correct"),
        ({"needs": "recall", "text": "Misses kill."}, "precision, because each m", "wrong-reason"),
        ({"name": "producers-accuracy"}, "precision", "precision-recall-swapped"),
        ({"claim": "constant-is-half"}, "true", "false-claim-believed"),
        ({"claim": "accuracy-can-mislead"}, "false", "true-claim-doubted"),
    ],
)
def test_each_form_names_what_was_mixed_up(question, chosen, verdict):
    assert judged(asking(question), {"q1": chosen}) == [verdict]


def test_a_sentence_that_happens_to_be_true_too_is_not_offered_as_wrong():
    offered = asking({"sentence": "precision"}, matrix=[[6, 4], [4, 86]]).key()["q1"].choices
    assert sorted(offered) == [
        "Of all the wells, 60% were called rightly.",
        "Of the wells called bad, 60% really are bad.",
    ]


def test_a_false_claim_gets_the_smallest_counterexample():
    claim = CLAIM | {"when": ["accuracy >= 0.75"], "then": "recall > 0"}
    said = "Because. With TP 0, FP 0, FN 1 and TN 3, accuracy is 0.75 and recall is 0.00."
    assert asking({"claim": claim}).key()["q1"].note == said


def test_the_bank_is_sound_and_no_small_matrix_breaks_a_true_claim():
    content = bank()
    for claim in content.all_claims.values():
        claim.verify()
    questions = [
        *({"claim": name} for name in content.all_claims),
        *({"name": name} for name in content.names),
        *({form: name} for name in content.scores for form in ("sentence", "score")),
        *({"needs": need.needs, "text": need.text, "hint": need.hint} for need in content.needs),
    ]
    for first in range(0, len(questions), 20):
        found = asking(*questions[first : first + 20])
        assert problems_in(found) == []
        assert max(len(m.feedback) for each in found.key().values() for m in each.mistakes) <= 210


def test_no_place_among_the_options_is_usually_the_right_one():
    drills = (
        generate(DrillSpec(1, n, skill="score-meaning", shape="sentences")) for n in range(40)
    )
    places = Counter(step.exact for found in drills for step in found.steps.values())
    assert max(places.values()) < 0.45 * places.total()


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ({}, "Give one of"),
        ({"score": "recall", "name": "ppv"}, "Give one of"),
        ({"score": "recal"}, 'Did you mean "recall"'),
        ({"error": "fp"}, "text: give it"),
        ({"score": "recall", "about": "god"}, 'Did you mean "good"'),
        ({"claim": CLAIM}, "needs what it promises"),
        ({"claim": CLAIM | {"then": "recall is high"}}, "not a comparison"),
        ({"claim": CLAIM | {"then": "recall <= 1"}}, "no matrix of up to 20"),
        ({"claim": CLAIM | {"then": "recall = 1", "true": True}}, "is not true. With TP 0"),
    ],
)
def test_bad_files_are_refused(question, said):
    with pytest.raises(InputError, match=f"item 1: .*{said}"):
        asking(question)


def test_a_story_that_needs_a_score_names_its_positive_class():
    """With poisonous mushrooms as the positives, recall would be as right as precision is."""
    for seed in range(5):
        found = generate(DrillSpec(seed, 0, skill="score-meaning", shape="needs"))
        assert all("The positive class is " in step.label for step in found.steps.values())


def test_a_kind_of_call_is_explained_by_the_storys_own_classes():
    key = asking({"error": "fn", "text": "It passed."}, {"error": "tp", "text": "A hit."}).key()
    assert (
        key["q1"].note == 'The call was "not bad", so it is negative. It was wrong, so it is false.'
    )
    assert key["q2"].note == 'The call was "bad", so it is positive. It was right, so it is true.'
