"""What the drills of every kind promise alike. The report's are in test_report_drills.py."""

import pytest

from handscore.kinds import all_mistakes, generate, kind_named
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.variants import exposes
from handscore.question.errors import InputError
from handscore.scores.skills import SKILLS_OF_KIND
from tests.support.debriefs import assert_code_prints_printout


def skills_of(*kinds):
    return [skill.id for name in kinds for skill in kind_named(name).skills]


SKILLS = skills_of(*(name for name in SKILLS_OF_KIND if name != "report"))
FROM_COUNTS = skills_of("matrix", "baseline", "costs", "tuning")
MISTAKES = [mistake for mistake in all_mistakes().values() if mistake.skill in SKILLS]
# These need a model, a column or a remainder that a drill is sure to have only when asked to.
ON_REQUEST = ("runner-up", "chose-on-test", "unrounded-count")
ALWAYS_SHOWN = {
    "compare-models": ("precision-recall-swapped",),
    "threshold-scores": ("fp-fn-swapped", "precision-recall-swapped", "threshold-excluded"),
    "threshold-choice": ("requirement-missed", "requirement-overpaid"),
    "be-the-classifier": ("baseline-from-rare-class", "unlabelled-counted"),
    "score-calls": ("fp-fn-swapped", "precision-recall-swapped", "accuracy-instead"),
    "sample-loss": ("wrong-probability", "minus-dropped", "log-base-ten", "no-logarithm"),
    "cross-entropy": ("losses-summed", "log-of-mean", "wrong-probability"),
    "mae": ("signs-cancelled", "errors-summed", "mae-mse-swapped"),
    "mse": ("mae-mse-swapped", "squared-after-mean", "root-taken"),
    "r2": ("r2-not-subtracted", "r2-from-mae", "r2-as-correlation"),
}


def always_shown(skill):
    if skill in ALWAYS_SHOWN or skill not in FROM_COUNTS:
        return ALWAYS_SHOWN.get(skill, ())
    own = [each.id for each in MISTAKES if each.skill == skill and each.id not in ON_REQUEST]
    return own or ["fp-fn-swapped", "precision-recall-swapped", "rows-columns-swapped"]


@pytest.mark.parametrize("skill", SKILLS)
def test_variants_share_their_blanks_differ_in_numbers_and_show_the_skills_mistakes(skill):
    variants = [generate(DrillSpec(3, variant, skill=skill)) for variant in range(1, 6)]
    tasks = [each.task() for each in variants]
    assert variants[0] == generate(DrillSpec(3, 1, skill=skill))
    assert len({(task.classes, tuple(task.blanks)) for task in tasks}) == 1
    assert len({(task.views, task.questions) for task in tasks[:4]}) == 4
    assert skill not in FROM_COUNTS or len({task.views for task in tasks}) >= 4
    assert any(blank.scored for blank in tasks[0].blanks.values())
    for each in variants:
        assert [mistake for mistake in always_shown(skill) if not exposes(each, mistake)] == []
    assert_code_prints_printout(variants[0])


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.id)
def test_a_drill_can_be_made_to_show_any_mistake(mistake):
    # An easy drill on costs has two models, so none is the runner-up.
    easy = [] if mistake.id == "runner-up" else [Difficulty.EASY]
    for difficulty in (*easy, Difficulty.MEDIUM):
        order = DrillSpec(3, skill=mistake.skill, difficulty=difficulty, expose=mistake.id)
        assert exposes(generate(order), mistake.id)


@pytest.mark.parametrize(
    ("skill", "classes"),
    [("fill-matrix", 3), ("balanced-accuracy", 3), ("error-costs", 2), ("choosing-k", 3)],
)
def test_setting_classes_and_size_are_honoured(skill, classes):
    found = generate(DrillSpec(1, skill=skill, setting="facies", classes=classes, size=36))
    assert found.labels == ("sandstone", "siltstone", "shale")[:classes]
    assert sum(map(sum, (found.model[0] if found.kind == "costs" else found).matrix)) == 36


@pytest.mark.parametrize(
    ("skill", "classes"), [("threshold-choice", 2), ("score-calls", 3), ("cross-entropy", 4)]
)
def test_setting_classes_size_and_model_are_honoured(skill, classes):
    found = generate(
        DrillSpec(1, skill=skill, setting="facies", classes=classes, size=8, model="lda")
    )
    assert found.task().classes == ("sandstone", "siltstone", "shale", "limestone")[:classes]
    assert len(found.samples) == 8
    assert "LDA" in found.story


@pytest.mark.parametrize(
    ("skill", "options", "said"),
    [
        ("most-confused", {"classes": 2}, "3 to 5 classes"),
        ("most-confused", {"setting": "dolomite"}, "needs 3 classes"),
        ("fill-matrix", {"size": 90}, "to 40 samples"),
        ("read-matrix", {"shape": "tags"}, "Leave shape out"),
        ("specificity", {"size": 8}, "20 to 300 samples"),
        ("specificity", {"edge": "perfect-class"}, "Leave edge out"),
        ("specificity", {"expose": "line-total"}, "cannot show in this drill"),
        ("error-costs", {"classes": 3}, "takes 2 classes"),
        ("error-costs", {"setting": "iris", "size": 40}, "validation samples in iris"),
        ("choosing-k", {"model": "forest"}, "knn or tree"),
        ("choosing-k", {"setting": "mars"}, "no setting called"),
        ("threshold-scores", {"classes": 3}, "takes 2 classes"),
        ("threshold-scores", {"model": "knn"}, "graded probabilities"),
        ("threshold-choice", {"size": 4}, "8 to 20 samples"),
        ("be-the-classifier", {"model": "baseline"}, "takes part in this drill anyway"),
        ("cross-entropy", {"setting": "dolomite", "classes": 3}, "needs 3 classes"),
        ("mae", {"setting": "spam"}, "soil-moisture"),
        ("mae", {"edge": "worse-than-mean"}, "Choose the skill r2"),
        ("mse", {"classes": 2}, "Leave classes out"),
        ("leakage", {"setting": "spam"}, "Leave setting out"),
        ("leakage", {"expose": "semi-self-swapped"}, "cannot show in this drill"),
    ],
)
def test_impossible_options_are_refused(skill, options, said):
    with pytest.raises(InputError, match=said):
        generate(DrillSpec(1, skill=skill, **options))
