"""Fresh matrix exercises, from real classifiers."""

from random import Random

from handscore.kinds.matrix import confused
from handscore.kinds.matrix.backwards import RECOVERABLE, PrintedRow
from handscore.kinds.matrix.exercise import CELLS, MatrixExercise
from handscore.kinds.matrix.names import BACKWARDS, CONFUSED, FILL, READ, SKILLS, TURNED
from handscore.kinds.report.confusion import Confusion, matrix_of
from handscore.kinds.report.telling import can_tell
from handscore.kinds.report.validation_set import Row, rows_of
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import choose_setting, classes_of, skill_of, within
from handscore.kinds.shared.variants import Draw, variant_of
from handscore.kinds.shared.worlds import World, choose_model, fitted_world
from handscore.question.text import capitalised

# The usual classes and samples for easy, medium and hard.
_LEVELS = {
    FILL.id: ((2, 12), (3, 18), (3, 28)),
    READ.id: ((2, 30), (3, 50), (4, 80)),
    TURNED.id: ((2, 30), (3, 50), (4, 80)),
    CONFUSED.id: ((3, 60), (4, 80), (4, 120)),
    BACKWARDS.id: ((2, 25), (2, 45), (3, 60)),
}
_MOST_TO_COUNT, _MOST_TO_READ = 40, 150


def generate(order: DrillSpec) -> Exercise:
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, random: Random) -> Draw:
    skill = skill_of(order, SKILLS)
    classes, size = _dimensions(order, skill)
    setting, model = choose_setting(order, classes, random), choose_model(order, random)
    world = fitted_world(setting, classes, model, random.randrange(2**32))
    pairs = world.held_out.pairs
    if order.size is None:
        size = min(size, len(pairs) * 2 // 3)
    easy = order.difficulty is Difficulty.EASY
    either_way = skill in (FILL.id, CONFUSED.id) and not easy and random.random() < 0.5
    transpose = skill == TURNED.id or either_way
    ask = _ask(skill, order.difficulty, world.labels, random)

    def draw(random: Random) -> MatrixExercise | None:
        if len(pairs) <= size:
            return None
        confusion = Confusion(world.labels, matrix_of(random.sample(pairs, size), classes))
        if not _tells(skill, confusion):
            return None
        return MatrixExercise(
            title=world.setting.title,
            story=_story(world, skill, size),
            credit=world.setting.credit,
            noun=world.setting.noun,
            labels=world.labels,
            matrix=confusion.matrix,
            samples=_rows(world, confusion, random) if skill == FILL.id else (),
            plot=world.plane if skill == FILL.id else None,
            ask=ask,
            transpose=transpose,
            given="report" if skill == BACKWARDS.id else "data",
        )

    return draw


def _dimensions(order: DrillSpec, skill: str) -> tuple[int, int]:
    classes, size = _LEVELS[skill][list(Difficulty).index(order.difficulty)]
    if order.size:
        classes = min(classes, order.size // (6 if skill == FILL.id else 7))
    classes = classes_of(order, classes, 3 if skill == CONFUSED.id else 2, 5)
    most = _MOST_TO_COUNT if skill == FILL.id else _MOST_TO_READ
    least = (7 if skill == CONFUSED.id else 4) * classes
    usual = max(size, (6 if skill == FILL.id else 12) * classes)
    return classes, within(order.size, usual, least, most, f"samples with {classes} classes")


def _ask(
    skill: str, difficulty: Difficulty, labels: tuple[str, ...], random: Random
) -> tuple[str, ...]:
    if skill == FILL.id:
        return (CELLS,)
    if skill == CONFUSED.id:
        return (confused.PAIR,)
    measures = RECOVERABLE if skill == BACKWARDS.id else ("fp", "fn", "precision", "recall")
    rows = random.sample(labels, 1 if difficulty is Difficulty.EASY else 2)
    return tuple(f"{row}.{measure}" for row in rows for measure in measures)


def _tells(skill: str, confusion: Confusion) -> bool:
    matrix = confusion.matrix
    if confusion.hits * 2 <= confusion.total or not all(c["tp"] for c in confusion.counts):
        return False
    if skill == FILL.id:
        pairs = confused.worst_first(matrix)
        uneven = any(matrix[a][b] != matrix[b][a] for a, b in pairs)
        return uneven and confusion.hits <= 0.8 * confusion.total
    if skill == CONFUSED.id:
        worst, second, *_ = confused.worst_first(matrix)
        clear = confused.mix_ups(matrix, worst) > confused.mix_ups(matrix, second)
        # The largest cell belongs to another pair, so that a glance is not enough.
        return clear and worst not in confused.with_largest_cell(matrix)
    if not can_tell(confusion):
        return False
    if skill == BACKWARDS.id:
        rows = (PrintedRow(confusion, k, 2) for k in confusion.classes)
        return all(row.settles("fp") and _needs_recall(row) for row in rows)
    return True


def _needs_recall(row: PrintedRow) -> bool:
    return abs(row.score("precision") * row.support - row.tp) > 0.5 and row.tp < row.support


def _rows(world: World, confusion: Confusion, random: Random) -> tuple[Row, ...]:
    return rows_of(world.held_out.pick(confusion.matrix, random), world.labels)


def _story(world: World, skill: str, size: int) -> str:
    plural = world.setting.plural
    job = {
        FILL.id: "Count them into the matrix, and mind which way round it is.",
        CONFUSED.id: "Which two classes does it find hardest to tell apart?",
        BACKWARDS.id: "Only the report was kept. Work back to the counts.",
    }.get(skill, "Read the headings before the numbers.")
    return (
        f"{capitalised(world.model_name)} was fitted on {world.trained_on} {plural}, then scored "
        f"on {size} others, picked for practice. {job}"
    )
