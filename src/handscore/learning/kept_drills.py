"""Drills that were made and not used, kept so that the next sitting starts without a fit."""

from collections.abc import Iterable
from typing import Any

import msgspec

from handscore.attempt.events import Support
from handscore.catalogue.exercise_files import exercise_from_fields, fields_of
from handscore.learning.drill_making import Drill
from handscore.learning.log import AnswerLog
from handscore.learning.planning import DrillTarget

_NAME = "kept-drills-1"
_Stored = list[tuple[DrillTarget, Support, dict[str, Any]]]


def keep(log: AnswerLog, drills: Iterable[Drill]) -> None:
    """In place of any that were kept before."""
    stored = [(each.target, each.support, fields_of(each.exercise)) for each in drills]
    if (text := msgspec.json.encode(stored).decode()) != (log.value(_NAME) or "[]"):
        log.set(_NAME, text)


def kept_for(log: AnswerLog, target: DrillTarget) -> Drill | None:
    """One that cannot be read is simply made again."""
    try:
        for aim, support, fields in msgspec.json.decode(log.value(_NAME), type=_Stored):
            if aim == target:
                return Drill(target, exercise_from_fields(fields), support)
    except (ValueError, TypeError):
        pass
    return None
