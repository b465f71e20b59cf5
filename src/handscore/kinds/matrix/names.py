"""The skills of a confusion matrix, and the mistakes that people make in one."""

from handscore.kinds.report.mistake_types import MISTAKE_TYPES
from handscore.question.key import MistakeType, Skill

FILL = Skill("fill-matrix", "filling in a matrix")
READ = Skill("read-matrix", "reading a matrix")
TURNED = Skill("turned-matrix", "a matrix with rows predicted")
CONFUSED = Skill("most-confused", "the most confused classes")
BACKWARDS = Skill("report-to-counts", "from a report back to counts")
SKILLS = (FILL, READ, TURNED, CONFUSED, BACKWARDS)

TRANSPOSED = MistakeType("rows-columns-swapped", "swapped the rows and the columns", TURNED.id)
LINE_TOTAL = MistakeType("line-total", "counted a whole row or column", FILL.id)
ONE_WAY = MistakeType("one-way-only", "counted mix-ups one way only", CONFUSED.id)
LESSER_PAIR = MistakeType("lesser-pair", "picked a pair with fewer mix-ups", CONFUSED.id)
PRECISION_OF_SUPPORT = MistakeType(
    "precision-of-support", "took precision as a share of support", BACKWARDS.id
)
UNROUNDED = MistakeType("unrounded-count", "left a count unrounded", BACKWARDS.id)
MISTAKES = (
    *(TRANSPOSED, LINE_TOTAL, ONE_WAY, LESSER_PAIR, PRECISION_OF_SUPPORT, UNROUNDED),
    *MISTAKE_TYPES.values(),
)
