"""Which setting: choosing k or depth, over- and underfitting, and one look at the test set."""

from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Kind, Order
from handscore.kinds.tuning.exercise import TuningExercise
from handscore.kinds.tuning.names import MISTAKES, SKILLS


def _generate(order: Order) -> Exercise:
    from handscore.kinds.tuning.drills import generate

    return generate(order)


KIND = Kind(TuningExercise, 3, SKILLS, MISTAKES, _generate)
