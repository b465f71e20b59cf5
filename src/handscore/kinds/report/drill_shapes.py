"""Which blanks a drill asks, and which it fills in, for each skill and shape."""

from dataclasses import dataclass

from handscore.kinds.report.confusion import ROLES
from handscore.kinds.report.exercise import DEFAULT_ASK
from handscore.kinds.report.formulas import AVERAGED, AVERAGES
from handscore.kinds.shared.kind import Difficulty

SHAPES = ("skill", "tags", "scores", "row", "report")
TAGGED_SKILLS = ("tp-tn", "fp-fn", "multiclass-counts")


@dataclass(frozen=True)
class Layout:
    ask: tuple[str, ...]
    show: tuple[str, ...] = ()


_COUNTS = ("tp", "fp", "fn")
_OF_SKILL = {
    "tp-tn": Layout(("tp", "tn")),
    "fp-fn": Layout(("fp", "fn")),
    "support": Layout(("support",)),
    "precision": Layout(("precision",)),
    "recall": Layout(("recall",)),
    "f1": Layout(("f1",), ("precision", "recall")),
    "accuracy": Layout(("accuracy",)),
    "multiclass-counts": Layout(("fp", "fn", "tn"), ("tp",)),
    "class-accuracy": Layout(("class-accuracy", "accuracy"), ROLES),
    "macro-avg": Layout(("macro-avg",), ("support", *AVERAGED)),
    "weighted-avg": Layout(("weighted-avg",), ("support", *AVERAGED)),
    "zero-denominator": Layout(("precision", "recall", "macro-avg.precision", "macro-avg.recall")),
}


def layout_of(shape: str, skill: str, difficulty: Difficulty, row: str) -> Layout:
    """`row` is the class to ask about where only one is asked."""
    own = _OF_SKILL.get(skill, Layout(()))
    if shape == "tags":
        return Layout(())
    if shape == "scores":
        return Layout(_merged((*AVERAGED, "accuracy"), own.ask), ROLES)
    if shape == "row":
        summaries = [name for name in own.ask if name == "accuracy" or name.startswith(AVERAGES)]
        extra = {"support": ["support"], "class-accuracy": ["accuracy"]}.get(skill, [])
        measures = (*ROLES, *AVERAGED, *extra)
        return Layout((*(f"{row}.{measure}" for measure in measures), *summaries))
    if shape == "report":
        return Layout(("all",) if difficulty is Difficulty.HARD else _merged(DEFAULT_ASK, own.ask))
    # Easy drills come partly filled in, and with two classes one row would give the other away.
    mirrored = skill in ("tp-tn", "fp-fn") and difficulty is Difficulty.EASY
    if mirrored or (skill == "multiclass-counts" and difficulty is not Difficulty.HARD):
        return Layout(tuple(f"{row}.{measure}" for measure in own.ask), own.show)
    if difficulty is Difficulty.EASY and skill in ("precision", "recall", "accuracy"):
        return Layout(own.ask, _COUNTS)
    return own


def _merged(*lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in lists for name in names))
