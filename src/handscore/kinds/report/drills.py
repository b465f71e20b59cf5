"""Fresh report exercises, from real classifiers."""

from dataclasses import dataclass
from random import Random

from handscore.kinds.report.confusion import Confusion, Matrix
from handscore.kinds.report.drill_shapes import SHAPES, TAGGED_SKILLS, Layout, layout_of
from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.report.places import places_named
from handscore.kinds.report.telling import (
    EDGES,
    FEWEST_SAMPLES,
    MISTAKES_OF_SKILL,
    Wanted,
    find_matrix,
)
from handscore.kinds.report.validation_set import rows_of
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import choose_setting
from handscore.kinds.shared.settings import SETTINGS
from handscore.kinds.shared.variants import drill_id
from handscore.kinds.shared.worlds import World, choose_model, fitted_world
from handscore.models.classifiers import BASELINE
from handscore.question.errors import InputError, require_known
from handscore.question.text import capitalised

MOST_SAMPLES = 40
_ATTEMPTS = 40
_TAGS = 10
_THREE_CLASS_SKILLS = ("multiclass-counts", "class-accuracy")
# Classes to choose from, samples beyond the fewest, and how lopsided the classes may be.
_LEVELS = {
    Difficulty.EASY: ((2,), (2, 6), (1, 1.5)),
    Difficulty.MEDIUM: ((2, 2, 3), (6, 14), (1, 2, 3)),
    Difficulty.HARD: ((2, 3, 3, 4, 5), (14, 32), (1, 3, 6)),
}


@dataclass(frozen=True)
class _Brief:
    """What is settled before any model is fitted."""

    shape: str
    classes: int
    size: int
    edge: str


def generate(order: DrillSpec) -> ReportExercise:
    brief, random = _brief(order), order.drawing()
    # Some fits make too few of the errors that are needed, so another is tried.
    for attempt in range(_ATTEMPTS):
        choosing = order.choosing(attempt + 1)
        model = choose_model(order, choosing)
        if brief.edge == "never-predicted" and not order.model and choosing.random() < 0.5:
            model = BASELINE
        setting = choose_setting(order, brief.classes, choosing)
        world = fitted_world(setting, brief.classes, model, choosing.randrange(2**32))
        row = world.labels[order.choosing().randrange(brief.classes)]
        layout = layout_of(brief.shape, order.skill, order.difficulty, row)
        lopsidedness = choosing.choice(_LEVELS[order.difficulty][2])
        if world.setting.lopsided or order.skill.endswith("-avg"):
            lopsidedness = max(lopsidedness, 3)
        places = places_named(Confusion(world.labels, ()), layout.ask, "ask")
        mistakes = frozenset((*MISTAKES_OF_SKILL.get(order.skill, ()), order.expose)) - {""}
        if brief.edge and order.skill != "zero-denominator":
            mistakes = frozenset()
        both_errors = order.skill == "fp-fn" and not brief.edge
        wanted = Wanted(brief.size, lopsidedness, brief.edge, tuple(places), mistakes, both_errors)
        if matrix := find_matrix(world.held_out.counts, brief.classes, wanted, random):
            return _exercise(order, brief, world, layout, matrix, random)
    raise InputError(
        "No drill with these options lets a wrong method show. Allow more samples or fewer "
        "classes, or leave the setting or the model open."
    )


def _brief(order: DrillSpec) -> _Brief:
    random = order.choosing()
    class_choices, extra_samples, _ = _LEVELS[order.difficulty]
    shape = order.shape or ("skill" if order.skill else "report")
    if not (order.shape or order.expose or order.classes) and order.skill in TAGGED_SKILLS:
        shape = random.choice(("skill", "skill", "tags"))
    # A learner who keeps muddling the four roles is taken back to one sample at a time.
    stepping_back = order.expose == "fp-fn-swapped" and order.difficulty is Difficulty.EASY
    if not order.shape and (
        order.expose == "right-wrong-swapped"
        or (stepping_back and order.skill in TAGGED_SKILLS and random.random() < 0.7)
    ):
        shape = "tags"
    require_known("shape", shape, SHAPES)
    if shape == "skill" and not order.skill:
        raise InputError('The shape "skill" asks about one skill. Name the skill too.')
    if shape == "tags" and order.skill not in ("", *TAGGED_SKILLS):
        raise InputError(f"Tags practise {', '.join(TAGGED_SKILLS)}. Choose another shape.")
    classes = _classes(order, random.choice(class_choices))
    fewest = FEWEST_SAMPLES[classes]
    size = order.size or min(MOST_SAMPLES, fewest + random.randint(*extra_samples))
    if shape == "tags":
        size = order.size or max(fewest, _TAGS)
    if not fewest <= size <= MOST_SAMPLES:
        raise InputError(
            f"A drill with {classes} classes takes {fewest} to {MOST_SAMPLES} samples."
        )
    edge = order.edge
    if not edge and order.model == BASELINE:
        edge = "never-predicted"
    elif not edge and order.skill == "zero-denominator":
        edge = random.choice(("never-predicted", "never-predicted", "absent-class"))
    if edge:
        require_known("edge case", edge, EDGES)
    return _Brief(shape, classes, size, edge)


def _classes(order: DrillSpec, preferred: int) -> int:
    least = 3 if order.skill in _THREE_CLASS_SKILLS else 2
    if order.classes is not None:
        if not least <= order.classes <= max(FEWEST_SAMPLES):
            raise InputError(f"This drill takes {least} to {max(FEWEST_SAMPLES)} classes.")
        return order.classes
    if order.skill in ("tp-tn", "fp-fn"):
        return 2
    if order.edge == "perfect-class":
        preferred = max(preferred, 3)
    limits = [preferred]
    if order.setting in SETTINGS:
        limits.append(len(SETTINGS[order.setting].classes))
    if order.size:
        limits.append(max((k for k, n in FEWEST_SAMPLES.items() if n <= order.size), default=2))
    return max(least, min(limits))


def _exercise(
    order: DrillSpec, brief: _Brief, world: World, layout: Layout, matrix: Matrix, random: Random
) -> ReportExercise:
    setting, labels = world.setting, world.labels
    samples = world.held_out.pick(matrix, random)
    plural = setting.plural
    story = (
        f"{capitalised(world.model_name)} was fitted on {world.trained_on} {plural}. Here are its "
        f"calls on {len(samples)} others, picked for practice. {setting.stakes}"
    )
    # The positive class changes as the tags go, in the same way for every variant.
    changing = order.choosing()
    return ReportExercise(
        id=drill_id(order),
        title=setting.title,
        story=story,
        credit=setting.credit,
        noun=setting.noun,
        labels=labels,
        samples=rows_of(samples, labels),
        plot=world.plane,
        ask=layout.ask,
        show=layout.show,
        tag=tuple(changing.choice(labels) for _ in samples) if brief.shape == "tags" else (),
    )
