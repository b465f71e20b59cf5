"""The skills of a report, in the order of teaching."""

from handscore.question.key import Skill

SKILLS = (
    Skill("tp-tn", "counting TP and TN"),
    Skill("fp-fn", "telling FP from FN"),
    Skill("support", "support"),
    Skill("precision", "precision"),
    Skill("recall", "recall"),
    Skill("f1", "F1"),
    Skill("accuracy", "accuracy"),
    Skill("multiclass-counts", "counting with three classes"),
    Skill("class-accuracy", "one class's accuracy"),
    Skill("macro-avg", "the macro average"),
    Skill("weighted-avg", "the weighted average"),
    Skill("zero-denominator", "zero denominators"),
)
