"""A progress bar for work that takes a while."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
_PATIENCE = 1.0


def tracked(items: Sequence[Item], doing: str) -> Iterable[Item]:
    """The items, with a bar on the terminal's standard error that goes when they are done."""
    if len(items) < 2 or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


@contextmanager
def slow_reading() -> Iterator[Callable[[float], None]]:
    """Gives a function to tell how far a reading is. After a second, a bar shows it."""
    share: float | None = None
    due, ready, finished = (threading.Event() for _ in range(3))

    def tell(now: float) -> None:
        nonlocal share
        share = now
        if due.is_set():
            # While this thread counts, the other's imports would crawl: each file waits its turn.
            ready.wait(_PATIENCE)

    def show() -> None:
        if finished.wait(_PATIENCE):
            return
        due.set()
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            # Without a total the bar pulses, as it must while a workbook is loading.
            task = bar.add_task("Reading", total=None)
            ready.set()
            while not finished.wait(0.1):
                bar.update(task, completed=share, total=None if share is None else 1)

    thread = threading.Thread(target=show if sys.stderr.isatty() else None, daemon=True)
    thread.start()
    try:
        yield tell
    finally:
        finished.set()
        thread.join()
