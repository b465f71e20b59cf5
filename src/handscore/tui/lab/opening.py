"""Stands in while scikit-learn loads and the first model is fitted."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.screen import Screen

from handscore.catalogue.missions import SampleSets
from handscore.tui.waiting import WaitingScreen


class LabOpening(WaitingScreen):
    def __init__(self, samples: SampleSets | None = None, mission: str = "") -> None:
        super().__init__("Lab", "Fitting a classifier…")
        self._samples, self._mission = samples, mission

    def fetch(self) -> None:
        def work() -> Callable[[], Screen[Any]]:
            from handscore.lab.lab import Lab
            from handscore.tui.lab.screen import LabScreen

            return partial(LabScreen, Lab(self.tutor.learner, self._samples, self._mission))

        self.tutor.in_background(work, self.make_way_for, self.failed)
