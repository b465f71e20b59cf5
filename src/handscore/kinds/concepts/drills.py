"""Fresh concept checks: a few of the bank's cases, with their options shuffled."""

from random import Random

from msgspec import structs

from handscore.kinds.concepts.bank import bank_of, checks_of
from handscore.kinds.concepts.exercise import Check, ConceptExercise
from handscore.kinds.concepts.topics import TOPICS
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.kind import Difficulty, DrillSpec
from handscore.kinds.shared.options import refuse_options, skill_of, within
from handscore.kinds.shared.variants import Draw, variant_of

# The checks in a drill, and the most options in a check.
_LEVELS = {Difficulty.EASY: (3, 3), Difficulty.MEDIUM: (3, 4), Difficulty.HARD: (4, 6)}


def generate(order: DrillSpec) -> Exercise:
    refuse_options(order, "setting", "classes", "model")
    return variant_of(order, _prepare)


def _prepare(order: DrillSpec, _: Random) -> Draw:
    skill = skill_of(order, [topic.skill for topic in TOPICS.values()])
    usual, options = _LEVELS[order.difficulty]
    bank, checks = bank_of(skill), checks_of(skill)
    size = within(order.size, usual, 1, len(checks), "questions")

    def draw(random: Random) -> ConceptExercise | None:
        picked = [_shuffled(check, options, random) for check in random.sample(checks, size)]
        answers = {option.text for check in picked for option in check.options if option.right}
        # Giving one answer to everything must not pass.
        if len(answers) < min(2, size):
            return None
        return ConceptExercise(title=bank.title, story=bank.story, checks=tuple(picked))

    return draw


def _shuffled(check: Check, most: int, random: Random) -> Check:
    """The right option and the most tempting wrong ones, which are those with a named mistake."""
    options = random.sample(check.options, len(check.options))
    kept = sorted(options, key=lambda option: (not option.right, not option.mistake))[:most]
    return structs.replace(check, options=tuple(random.sample(kept, len(kept))))
