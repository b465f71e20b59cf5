"""How fast students may send, and how fast codes may be guessed."""

import asyncio
from collections.abc import Callable
from time import monotonic

from handscore.teaching.room.admission import Reason, Refusal

LARGEST_HEAD, LARGEST_BODY = 65_536, 4096
BODY_SECONDS = 10
STUDENT_BURST, STUDENT_PER_SECOND = 100, 10
GUESS_BURST, GUESSES_PER_SECOND = 100, 1
GUESS_WAIT_SECONDS, MOST_WAITING = 2.0, 60


class Bucket:
    """Allows `burst` at once, and `per_second` from then on."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._at = float(burst), monotonic()

    @property
    def is_empty(self) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_second)
        self._at = now
        return self._left < 1

    def take(self) -> bool:
        if self.is_empty:
            return False
        self._left -= 1
        return True


class Guesses:
    """A room may share one address, so nobody is shut out by address: guessing is slowed for all.

    Once the wrong codes are used up, each typed code waits before it is looked at, and only so
    many can wait. The right one then still gets in, and a guesser learns nothing any sooner.
    """

    def __init__(self) -> None:
        self._wrong = Bucket(GUESS_BURST, GUESSES_PER_SECOND)
        self._waiting = 0

    async def check(self, is_right: Callable[[], bool], complaint: str) -> None:
        slowed = self._wrong.is_empty
        if slowed:
            await self._wait()
        if not is_right():
            self._wrong.take()
            if slowed:
                raise Refusal(Reason.TOO_FAST, f"That is not the code. {_SLOWED}")
            raise Refusal(Reason.WRONG_CODE, complaint)

    async def _wait(self) -> None:
        if self._waiting >= MOST_WAITING:
            raise Refusal(Reason.TOO_FAST, _SLOWED)
        self._waiting += 1
        try:
            await asyncio.sleep(GUESS_WAIT_SECONDS)
        finally:
            self._waiting -= 1


_SLOWED = "Too many wrong codes are being tried. Scan the QR code, or try again in a moment."
