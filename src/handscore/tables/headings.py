"""What people call their columns, and the rows that they add below them."""

import re
from collections.abc import Sequence

from handscore.tables.cells import words_of
from handscore.tables.choices import Side


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TRUE = _words(
    "true actual actuals truth groundtruth gt gold observed ytrue ytest vrai vraie reel reelle "
    "wahr tatsachlich verdadero"
)
# These also name other things ("sample ref", "test set"), so they count only on their own.
_TRUE_ALONE = _words("target targets reference ref obs real expected")
PREDICTED = _words(
    "pred preds predict predicted prediction predictions ypred yhat hat scored classified called "
    "guess guessed estimate estimated predit predite vorhersage vorhergesagt predicho prediccion"
)
_CLASS = _words(
    "y label labels class classes classe klasse clase category outcome species diagnosis "
    "lithology facies"
)
_FILLER = _CLASS | _words("ground value values name as is the test val valid validation")
SCORE = _words(
    "p pr prob probs proba probability probabilities score scores logit logits confidence conf"
)
COUNT = _words("n freq frequency count counts")
IDENTIFIER = _words("id ids index idx no nr number row unnamed inst fold")

TOTAL = re.compile(
    r"(grand |sub-? ?|row |col(umn)? )?"
    r"(totals?|totale|totaal|sum|summe|somme|suma|gesamt|yht|yhteensä|razem|toplam|"
    r"итого|всего|合计|合計|总计|합계)\b.{0,30}|all|Σ",
    re.IGNORECASE,
)
SUMMARY = re.compile(
    rf"{TOTAL.pattern}|# .*|(\S{{1,12}}[ .])?(count|mean|average|avg|median|min|max|std|n|summary|"
    r"accuracy|precision|recall|f1|support|error|correct|wrong|kappa|auc|sensitivity|specificity|"
    r"tp|fp|fn|tn|notes?|source)\b.{0,30}",
    re.IGNORECASE,
)


def side_of_word(word: str) -> Side | None:
    if word in PREDICTED:
        return Side.PREDICTED
    return Side.TRUE if word in _TRUE or word in _TRUE_ALONE else None


def aptness(name: str, side: Side) -> int:
    """3 for `y_true`, 2 for `true_rock`, 1 for `label`, and 0 for a name that is not the side's."""
    words = set(words_of(name[:100]))
    own, other = (_TRUE, PREDICTED) if side is Side.TRUE else (PREDICTED, _TRUE)
    if not words or words & other:
        return 0
    specific = words - _FILLER
    if specific and all(side_of_word(word) is side for word in specific):
        return 3
    if words & own:
        return 2
    if side is Side.TRUE and not specific and words & _CLASS:
        return 3 if "y" in words and words & {"test", "val", "valid"} else 1
    return 0


def names_both_sides(cells: Sequence[str]) -> bool:
    """Whether these are plainly the header of a table of samples."""
    true, predicted = (max(aptness(cell, side) for cell in ["", *cells[:50]]) for side in Side)
    return true in (1, 3) and predicted == 3


def is_score_name(name: str) -> bool:
    return any(word.rstrip("0123456789") in SCORE | PREDICTED for word in words_of(name))
