"""Which mistakes are habits, weighed over every chance they had, and how far each cure has got."""

import math
from collections.abc import Collection, Iterable
from datetime import date
from enum import IntEnum
from typing import NamedTuple

import msgspec

# Weights are natural logarithms of odds. A habit shows on about 85% of its chances. Without it,
# its answer is hit on by luck once in a hundred times, or once in ten among a few choices.
_PRIOR, _FLOOR = -3.0, -5.5
_SHOWN, _SHOWN_AS_CHOICE, _PASSED = 4.4, 2.1, -1.9
_REMEMBERED, _EXAMPLES = 12, 4
_SUSPECTED, _LIKELY = 0.2, 0.95
# Two habits that gave the same answer so often may have no question that parts them.
_MOST_UNPARTED = 6
_CLEAN_WITHOUT_REPAIR = 3
_BEFORE_RETEST = 2
_PAUSE, _NIGHT = 20 * 60, 4 * 3600


class Stage(IntEnum):
    """What a habit's cure asks for next."""

    NONE = 0
    SMALLEST_CASE = 1
    WORKED_SHEET = 2
    EASY = 3
    HARDER = 4
    ORIGIN = 5
    RETEST = 6
    ANOTHER_DAY = 7
    CURED = 8


class FirstTry(NamedTuple):
    attempt: str
    blank: str
    text: str
    skill: str


class Chance(NamedTuple):
    """An answer in which a habit could have shown."""

    number: int
    weight: float
    fitting: tuple[str, ...] = ()
    """If it did show: every habit that gives that answer, the one that was named first."""
    attempt: str = ""


class Habit(msgspec.Struct, omit_defaults=True):
    count: int = 0
    """The wrong answers that are put down to it."""
    passes: int = 0
    recent: list[Chance] = []
    examples: list[FirstTry] = []
    """The first answer that it explains, and the latest few."""
    skills: set[str] = set()
    """Where it has been made."""
    stage: Stage = Stage.NONE
    setbacks: int = 0
    set_back_in: str = ""
    """The attempt of the latest setback, until another explanation has been tried."""
    clean: int = 0
    """Attempts in a row in which it could show and did not."""
    shown_in: str = ""
    passed_in: str = ""
    moved_at: float = 0.0
    moved_after: int = 0
    """When it reached its stage, by the clock and by the number of finished attempts."""

    @property
    def is_live(self) -> bool:
        return Stage.NONE < self.stage < Stage.CURED

    @property
    def in_repair(self) -> bool:
        return Stage.NONE < self.stage < Stage.RETEST

    @property
    def sightings(self) -> list[Chance]:
        return [chance for chance in self.recent if chance.fitting]

    def note(self, chance: Chance) -> None:
        self.recent = [*self.recent[1 - _REMEMBERED :], chance]

    def remember(self, answer: FirstTry, made_there: bool) -> None:
        """An answer that only follows from the mistake is an example until there is a better."""
        if made_there and not self.skills:
            self.examples = []
        if made_there or not self.skills:
            self.examples = [*self.examples[:1], *[*self.examples[1:], answer][1 - _EXAMPLES :]]
        if made_there:
            self.skills.add(answer.skill)

    def retest_is_due(self, now: float, finished: int) -> bool:
        waited = now - self.moved_at
        if self.stage is Stage.RETEST:
            return finished - self.moved_after >= _BEFORE_RETEST or waited >= _PAUSE
        other_day = date.fromtimestamp(now) > date.fromtimestamp(self.moved_at)
        return self.stage is Stage.ANOTHER_DAY and other_day and waited >= _NIGHT


class Habits(msgspec.Struct):
    of: dict[str, Habit] = {}
    """By the mistake's id."""
    first_tries: int = 0
    finished: int = 0

    @property
    def live(self) -> list[str]:
        """The most often made first."""
        found = (name for name, habit in self.of.items() if habit.is_live)
        return sorted(found, key=lambda name: -self.of[name].count)

    @property
    def suspected(self) -> list[str]:
        """Those that one more question would settle, the likeliest first."""
        odds = {name: self.probability(name) for name, h in self.of.items() if not h.is_live}
        return sorted((n for n in odds if odds[n] >= _SUSPECTED), key=lambda name: -odds[name])

    def probability(self, name: str) -> float:
        """Given that it, its closest rival, both or neither may be held."""
        if not self.of[name].sightings:
            return 0.0
        return min(self._against(name, rival) for rival in ("", *self._rivals(name)))

    def rival(self, name: str) -> str:
        """The habit that explains the same answers best, if it casts any doubt."""
        closest = min(self._rivals(name), key=lambda each: self._against(name, each), default="")
        return closest if self._against(name, closest) < _LIKELY * self._against(name, "") else ""

    def take_right(self, attempt: str, possible: Iterable[str], unaided: bool) -> None:
        """`possible` are the habits that would have given a wrong answer."""
        self.first_tries += 1
        for name in possible:
            habit = self.of.setdefault(name, Habit())
            # Just after being corrected on the same sheet, a right answer proves little.
            if habit.shown_in != attempt:
                habit.note(Chance(self.first_tries, _PASSED if unaided else _PASSED / 2))
                habit.passes += 1
                if unaided or habit.in_repair:
                    habit.passed_in = attempt

    def take_wrong(
        self, answer: FirstTry, fitting: tuple[str, ...], possible: Collection[str], is_choice: bool
    ) -> list[str]:
        """Returns the habits that this answer shows to be likely."""
        self.first_tries += 1
        for name in possible:
            # Another mistake may have come first, which tells nothing of a known habit.
            if name not in fitting and not self.of.setdefault(name, Habit()).is_live:
                self.of[name].note(Chance(self.first_tries, _PASSED / 2))
        known = tuple(n for n in fitting if self.of.setdefault(n, Habit()).is_live)
        # A habit that has yet to give way explains the answer, and no other need be suspected.
        owners = tuple(name for name in known if self.of[name].stage < Stage.HARDER)
        fitting = owners or tuple(dict.fromkeys((*known, *fitting)))
        for name in fitting:
            habit, weight = self.of[name], _SHOWN_AS_CHOICE if is_choice else _SHOWN
            # One sample in the wrong box can spoil several answers on a sheet.
            again = habit.shown_in == answer.attempt
            weight /= 1 + again
            habit.note(Chance(self.first_tries, weight, fitting, answer.attempt))
            habit.count += name == fitting[0]
            habit.remember(answer, name in possible)
            habit.shown_in, habit.clean = answer.attempt, 0
            if habit.is_live and habit.stage >= Stage.EASY and not again and name in possible:
                _set_back(habit, answer.attempt)
        found = [name for name in fitting if not self.of[name].is_live and self._is_likely(name)]
        for name in found[:1]:
            self._diagnose(name)
        return found[:1]

    def finish(self, attempt: str, repairing: str, at: float) -> None:
        """`repairing` is the habit of whose repair the attempt was a step."""
        for name in self.live:
            habit = self.of[name]
            clean = habit.passed_in == attempt != habit.shown_in
            habit.clean += clean
            if name == repairing and habit.in_repair:
                if habit.set_back_in == attempt:
                    continue
                habit.set_back_in = ""
                if clean or habit.stage < Stage.EASY:
                    self._move(name, Stage(habit.stage + 1), at)
            elif clean and habit.retest_is_due(at, self.finished):
                self._move(name, Stage(habit.stage + 1), at)
            elif habit.in_repair and habit.clean >= _CLEAN_WITHOUT_REPAIR:
                self._move(name, Stage.RETEST, at)
        self.finished += 1

    def _rivals(self, name: str) -> list[str]:
        fitting = (each for chance in self.of[name].recent for each in chance.fitting)
        return [each for each in dict.fromkeys(fitting) if each != name]

    def _weight(self, name: str, without: str = "") -> float:
        """However long a habit has stayed away, it can still be picked up."""
        weight = _PRIOR
        for chance in self.of[name].recent:
            if without not in chance.fitting:
                weight = max(_FLOOR, weight + chance.weight)
        return weight

    def _against(self, name: str, rival: str) -> float:
        own, other, both = self._weight(name), -math.inf, -math.inf
        if rival:
            other = self._weight(rival)
            both = max(own + self._weight(rival, name), other + self._weight(name, rival))
        held = math.exp(own) + math.exp(both)
        return held / (held + math.exp(other) + 1)

    def _is_likely(self, name: str) -> bool:
        sightings = self.of[name].sightings
        if len(sightings) < 3 and len({chance.attempt for chance in sightings}) < 2:
            return False
        named = sum(chance.fitting[0] == name for chance in sightings)
        return self.probability(name) >= (0.3 if named >= _MOST_UNPARTED else _LIKELY)

    def _diagnose(self, name: str) -> None:
        habit = self.of[name]
        if habit.stage is Stage.CURED:
            _set_back(habit, habit.shown_in)
        else:
            habit.stage = Stage.SMALLEST_CASE
        self._claim_answers(name)

    def _move(self, name: str, stage: Stage, at: float) -> None:
        habit = self.of[name]
        habit.stage, habit.moved_at, habit.moved_after = stage, at, self.finished + 1
        self._claim_answers(name)
        if stage is Stage.CURED:
            habit.recent = []

    def _claim_answers(self, name: str) -> None:
        """What the habit explains is no longer held against the others that fit."""
        habit, rivals = self.of[name], [self.of[each] for each in self._rivals(name)]
        claimed = {chance.number for chance in habit.sightings}
        for at, chance in enumerate(habit.recent):
            if chance.fitting and not (named := self.of[chance.fitting[0]]).is_live:
                named.count -= 1
                habit.count += 1
                habit.recent[at] = chance._replace(fitting=(name,))
        for rival in rivals:
            if not rival.is_live:
                rival.recent = [chance for chance in rival.recent if chance.number not in claimed]
                if not rival.sightings:
                    rival.examples, rival.skills = [], set()


def _set_back(habit: Habit, attempt: str) -> None:
    """A step down. From the easiest question, every other time, back to another's sheet."""
    habit.setbacks += 1
    lowest = Stage.WORKED_SHEET if habit.setbacks % 2 == 0 else Stage.EASY
    habit.stage = Stage(max(lowest, min(habit.stage, Stage.ORIGIN) - 1))
    habit.set_back_in = attempt
