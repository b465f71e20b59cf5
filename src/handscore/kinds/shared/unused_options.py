"""Options of an order that mean nothing to a kind are refused, never passed over."""

from handscore.kinds.shared.kind import Order
from handscore.question.errors import InputError


def refuse_options(order: Order, subject: str, *options: str) -> None:
    for option in options:
        if getattr(order, option):
            raise InputError(f"A drill on {subject} has no choice of {option}. Leave {option} out.")
