"""Fresh report exercises, from real classifiers."""

from dataclasses import dataclass
from typing import Any

from handscore.kinds.report.matrices import EDGES, Wanted, find_matrix
from handscore.kinds.shared.fitted import choose_model, fitted_setting
from handscore.kinds.shared.options import choose_setting, given_setting
from handscore.kinds.shared.report_tables import report_blanks
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.validation_set import rows_of
from handscore.kinds.shared.variants import drill_id, mistakes_to_show, no_drill
from handscore.models.classifiers import BASELINE
from handscore.question.errors import InputError, require_known
from handscore.scores.confusion import ROLES
from handscore.scores.report import AVERAGED, AVERAGES, MORE_MEASURES, USUAL_BLANKS

MOST_SAMPLES = 40
FEWEST_SAMPLES = {2: 8, 3: 10, 4: 14, 5: 20}
"""Fewer leave no room for a different TP in each class, and errors too."""
_ATTEMPTS = 40
_TAGS = 10
_THREE_CLASS_SKILLS = ("multiclass-counts", "class-accuracy")
# Classes to choose from, samples beyond the fewest, and how lopsided the classes may be.
_LEVELS = {
    Difficulty.EASY: ((2,), (2, 6), (1, 1.5)),
    Difficulty.MEDIUM: ((2, 2, 3), (6, 14), (1, 2, 3)),
    Difficulty.HARD: ((2, 3, 3, 4, 5), (14, 32), (1, 3, 6)),
}


SHAPES = ("skill", "tags", "scores", "row", "report")
TAGGED_SKILLS = ("tp-tn", "fp-fn", "multiclass-counts")


@dataclass(frozen=True)
class Shape:
    """Which blanks a drill asks, and which it fills in."""

    ask: tuple[str, ...]
    show: tuple[str, ...] = ()


_COUNTS = ("tp", "fp", "fn")
# Any other skill asks for the blanks of its own name.
_OF_SKILL = {
    "tp-tn": Shape(("tp", "tn")),
    "fp-fn": Shape(("fp", "fn")),
    "f1": Shape(("f1",), ("precision", "recall")),
    "multiclass-counts": Shape(("fp", "fn", "tn"), ("tp",)),
    "class-accuracy": Shape(("class-accuracy", "accuracy"), ROLES),
    "macro-avg": Shape(("macro-avg",), ("support", *AVERAGED)),
    "weighted-avg": Shape(("weighted-avg",), ("support", *AVERAGED)),
    "zero-denominator": Shape(("precision", "recall", "macro-avg.precision", "macro-avg.recall")),
}


@dataclass(frozen=True)
class _Brief:
    """What is settled before any model is fitted."""

    shape: str
    classes: int
    size: int
    edge: str


def drill_fields(spec: DrillSpec) -> dict[str, Any]:
    brief, random = _brief(spec), spec.drawing()
    mistakes = frozenset({*mistakes_to_show(spec), spec.expose} - {""})
    if brief.edge and spec.skill != "zero-denominator":
        mistakes = frozenset()
    # Some fits make too few of the errors that are needed, so another is tried.
    for attempt in range(_ATTEMPTS):
        choosing = spec.choosing(attempt + 1)
        model = choose_model(spec, choosing)
        if brief.edge == "never-predicted" and not spec.model and choosing.random() < 0.5:
            model = BASELINE
        setting = choose_setting(spec, brief.classes, choosing)
        fitted = fitted_setting(setting, brief.classes, model, choosing.randrange(2**32))
        labels = fitted.labels
        row = labels[spec.choosing().randrange(brief.classes)]
        shape = _blanks_of(brief.shape, spec.skill, spec.difficulty, row)
        lopsidedness = choosing.choice(_LEVELS[spec.difficulty][2])
        if fitted.setting.lopsided or spec.skill.endswith("-avg"):
            lopsidedness = max(lopsidedness, 3)
        if (first_to_last := setting.shares[0] / setting.shares[brief.classes - 1]) > 1:
            lopsidedness = 1 / max(lopsidedness, min(first_to_last, 3))
        blanks = tuple(report_blanks(labels, shape.ask, "ask"))
        both_errors = spec.skill == "fp-fn" and not brief.edge
        wanted = Wanted(labels, brief.size, lopsidedness, brief.edge, blanks, mistakes, both_errors)
        if matrix := find_matrix(fitted.held_out.counts, wanted, random):
            samples = fitted.held_out.pick(matrix, random)
            # The positive class changes as the tags go, in the same way for every variant.
            tags = spec.choosing().choices(labels, k=len(samples) * (brief.shape == "tags"))
            return fitted.setting.fields | {
                "id": drill_id(spec),
                "story": f"{fitted.origin}. Here are its calls on {len(samples)} others, picked "
                f"for practice. {fitted.setting.stakes}",
                "labels": labels,
                "samples": rows_of(samples, labels),
                "plot": fitted.plane,
                "ask": shape.ask,
                "show": shape.show,
                "tag": tuple(tags),
            }
    raise no_drill(spec)


def _brief(spec: DrillSpec) -> _Brief:
    random = spec.choosing()
    class_choices, extra_samples, _ = _LEVELS[spec.difficulty]
    shape = spec.shape or ("skill" if spec.skill else "report")
    if not (spec.shape or spec.expose or spec.classes) and spec.skill in TAGGED_SKILLS:
        shape = random.choice(("skill", "skill", "tags"))
    if not spec.shape and spec.expose == "right-wrong-swapped":
        shape = "tags"
    require_known("shape", shape, SHAPES)
    if shape == "skill" and not spec.skill:
        raise InputError('The shape "skill" asks about one skill. Name the skill too.')
    if shape == "tags" and spec.skill not in ("", *TAGGED_SKILLS):
        raise InputError(f"Tags practise {', '.join(TAGGED_SKILLS)}. Choose another shape.")
    classes = _classes(spec, random.choice(class_choices))
    fewest = FEWEST_SAMPLES[classes]
    size = spec.size or min(MOST_SAMPLES, fewest + random.randint(*extra_samples))
    if shape == "tags":
        size = spec.size or max(fewest, _TAGS)
    if not fewest <= size <= MOST_SAMPLES:
        raise InputError(
            f"A drill with {classes} classes takes {fewest} to {MOST_SAMPLES} samples."
        )
    edge = spec.edge
    if not edge and spec.model == BASELINE:
        edge = "never-predicted"
    elif not edge and spec.skill == "zero-denominator":
        edge = random.choice(("never-predicted", "never-predicted", "absent-class"))
    if edge:
        require_known("edge case", edge, EDGES)
    return _Brief(shape, classes, size, edge)


def _classes(spec: DrillSpec, preferred: int) -> int:
    least = 3 if spec.skill in _THREE_CLASS_SKILLS else 2
    if spec.classes is not None:
        if not least <= spec.classes <= max(FEWEST_SAMPLES):
            raise InputError(f"This drill takes {least} to {max(FEWEST_SAMPLES)} classes.")
        return spec.classes
    if spec.skill in ("tp-tn", "fp-fn"):
        return 2
    if spec.edge == "perfect-class":
        preferred = max(preferred, 3)
    limits = [preferred]
    if setting := given_setting(spec):
        limits.append(len(setting.labels))
    if spec.size:
        limits.append(max((k for k, n in FEWEST_SAMPLES.items() if n <= spec.size), default=2))
    return max(least, min(limits))


def _blanks_of(shape: str, skill: str, difficulty: Difficulty, row: str) -> Shape:
    """`row` is the class to ask about where only one is asked."""
    own = _OF_SKILL.get(skill, Shape((skill,) if skill else ()))
    if shape == "tags":
        return Shape(())
    if shape == "scores":
        return Shape(_merged((*AVERAGED, "accuracy"), own.ask), ROLES)
    if shape == "row":
        summaries = [name for name in own.ask if name == "accuracy" or name.startswith(AVERAGES)]
        extra = [skill] if skill in ("support", *MORE_MEASURES) else []
        extra += ["accuracy"] * (skill == "class-accuracy")
        measures = (*ROLES, *AVERAGED, *extra)
        return Shape((*(f"{row}.{measure}" for measure in measures), *summaries))
    if shape == "report":
        return Shape(("all",) if difficulty is Difficulty.HARD else _merged(USUAL_BLANKS, own.ask))
    # Easy drills come partly filled in, and with two classes one row would give the other away.
    mirrored = skill in ("tp-tn", "fp-fn") and difficulty is Difficulty.EASY
    if mirrored or (skill == "multiclass-counts" and difficulty is not Difficulty.HARD):
        return Shape(tuple(f"{row}.{measure}" for measure in own.ask), own.show)
    if difficulty is Difficulty.EASY and skill in ("precision", "recall", "accuracy"):
        return Shape(own.ask, _COUNTS)
    return own


def _merged(*lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in lists for name in names))
