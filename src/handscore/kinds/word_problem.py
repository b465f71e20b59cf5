"""Word problems: from sentences to counts, and from the counts to scores."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from operator import sub
from random import Random
from typing import ClassVar, NamedTuple

from handscore.kinds.shared.asking import blanks_named
from handscore.kinds.shared.exercise import Exercise, by_id
from handscore.kinds.shared.options import refuse_options
from handscore.kinds.shared.spec import Difficulty, DrillSpec
from handscore.kinds.shared.stories import choose_story, shaped_variant, tellings
from handscore.kinds.shared.told import (
    SHARES,
    Fact,
    Told,
    ToldScoring,
    facts_named,
    pointing_at,
    printed_scores,
    told_count,
    with_numbers,
)
from handscore.kinds.shared.variants import Draw
from handscore.question.debrief import Debrief
from handscore.question.errors import InputError
from handscore.question.explaining import in_words
from handscore.question.formula import Formula, Number
from handscore.question.hints import Picture
from handscore.question.lazy import lazy
from handscore.question.step import Step, Wrong
from handscore.question.task import Table, Task
from handscore.question.text import listed
from handscore.scores.confusion import ROLES, Confusion, name_of
from handscore.scores.counts import OPPOSITE
from handscore.scores.mistakes import wrong

# The counts that each fact adds up, and its name in a formula. The smallest groups come first.
GROUPS = {
    **{role: ((role,), "") for role in ROLES},
    "predicted-positive": (("tp", "fp"), "all called {0}"),
    "positive": (("tp", "fn"), "all that are {0}"),
    "predicted-negative": (("fn", "tn"), "all called {1}"),
    "negative": (("fp", "tn"), "all that are {1}"),
    "right": (("tp", "tn"), "right calls"),
    "wrong": (("fp", "fn"), "wrong calls"),
    "total": (ROLES, "all {2}"),
}
WITHOUT_TN = ("precision", "recall", "f1", "fnr")
SCORES = (*WITHOUT_TN[:3], "accuracy", "error-rate", "specificity", "npv", "fpr", "fnr")
_NEED_TN = ("wrong-class", "accuracy-instead", "over-all-samples", "tn-in-denominator")


class _Way(NamedTuple):
    """How the text gives a count: as a group, less its other counts or times a share."""

    value: Fraction
    group: str
    share: str = ""


class WordProblem(Told, frozen=True, kw_only=True):
    kind: ClassVar[str] = "word-problem"

    ask: tuple[str, ...] = ("counts", "precision", "recall")

    def __post_init__(self) -> None:
        counts = {role: way.value for role, way in self._ways.items()}
        if missing := [name_of(role) for role in ROLES[:3] if role not in counts]:
            raise InputError(
                f"text: the marked facts do not lead to {listed(missing)} one step at a time. "
                "Mark another, such as {fn: 20 failures were missed}."
            )
        for role, count in counts.items():
            if count < 0 or count.denominator > 1:
                raise InputError(f"text: {name_of(role)} comes to {float(count):g}. Mend a number.")
        for name, (phrase, value) in self.facts.items():
            if _value_of(name, counts) not in (value, None):
                raise InputError(f'text: "{phrase}" does not agree with the rest. Mend a number.')
        if not any(counts.values()):
            raise InputError("text: every count is 0. Mend a number.")
        if not self._asked:
            raise InputError('ask: nothing is asked. Name some blanks, such as ["counts"].')

    @lazy
    def facts(self) -> dict[str, Fact]:
        return self.read_facts(GROUPS, SHARES)

    @lazy
    def _ways(self) -> dict[str, _Way]:
        """Each count that the text settles, by the shortest way."""
        ways: dict[str, _Way] = {}
        while found := next(self._next_ways(ways), None):
            ways[found[0]] = found[1]
        return ways

    def _next_ways(self, known: Mapping[str, _Way]) -> Iterator[tuple[str, _Way]]:
        facts = self.facts
        for group in filter(facts.__contains__, GROUPS):
            roles, whole = GROUPS[group][0], facts[group].value
            if len(left := [role for role in roles if role not in known]) == 1:
                others = sum(known[role].value for role in roles if role in known)
                yield left[0], _Way(whole - others, group)
            for share, (part, rest) in SHARES.items():
                if share in facts and {part, rest} == {*left} == {*roles}:
                    yield part, _Way(whole * facts[share].value, group, share)

    @lazy
    def _asked(self) -> list[str]:
        groups = {blank: ["counts" if blank in ROLES else "scores"] for blank in (*ROLES, *SCORES)}
        asked = blanks_named(self.ask, groups, "ask")
        named = {name.casefold() for name in self.ask}
        if needing := [blank for blank in asked if blank in named and blank not in self.steps]:
            raise InputError(
                f"ask: the text gives no TN, so {listed(needing)} cannot be worked out. Leave it "
                "out, or mark a total, such as {total: 200 slopes}."
            )
        return [blank for blank in asked if blank in self.steps]

    @lazy
    def _confusion(self) -> Confusion:
        return self.confusion_of({role: float(way.value) for role, way in self._ways.items()})

    @lazy
    def steps(self) -> Mapping[str, Step]:
        counts: dict[str, Step] = {}
        for role in self._ways:
            counts[role] = self._count(role, counts)
        scoring = ToldScoring(self._confusion, self.digits, counts=counts, mistakes=self._mistakes)
        return counts | by_id(scoring[each] for each in (SCORES if "tn" in counts else WITHOUT_TN))

    def task(self) -> Task:
        rows = (
            [self.steps[blank] for blank in self._asked if (blank in ROLES) == is_count]
            for is_count in (True, False)
        )
        tables = (
            Table(("", *(step.name for step in row)), ((self.classes[0], *(s.blank for s in row)),))
            for row in rows
            if row
        )
        return self.task_of([self.view], tables, noun=self.noun, digits=self.digits)

    def debrief(self) -> Debrief:
        confusion, label = self._confusion, self.classes[0]
        tp, fp, fn, _ = (confusion.counts[0][role] for role in ROLES)
        meaning = (
            f"Of the {tp + fp:,} {self.things} called {label}, {tp:,} really are: that is "
            f"precision. Of the {tp + fn:,} that are {label}, {tp:,} were found: that is recall."
        )
        shown = {each: self.steps[each] for each in ("precision", "recall", *self._asked)}
        code, printout = printed_scores(confusion, shown)
        if "tn" not in self._ways:
            meaning += " Neither needs TN. Accuracy does, so this text does not give it."
        return Debrief(meaning, code, printout)

    @classmethod
    def drill(cls, spec: DrillSpec) -> Exercise:
        refuse_options(spec, "size")
        return shaped_variant(spec, _prepare, ("matrix", "search"))

    def _count(self, role: str, earlier: Mapping[str, Step]) -> Step:
        way, facts = self._ways[role], self.facts
        # Any group will do whose other counts are known by now.
        routes = {
            name: reduce(sub, (earlier[each] for each in roles if each != role), self._group(name))
            for name, (roles, _) in GROUPS.items()
            if name in facts and {*roles} - {*earlier} == {role}
        }
        others = [each for each in GROUPS[way.group][0] if each != role]
        used, question = [way.group], "Take the other three counts away from it."
        if way.share:
            share = Number(float(facts[way.share].value), "the share")
            routes[way.group] = share * self._group(way.group)
            used, question = [*used, way.share], "Take that share of that group."
        elif len(others) == 1:
            used += [each for each in others if each in facts]
            question = f"Take {name_of(others[0])} away from the whole group."
        step = told_count(
            self._confusion,
            role,
            formula=routes.pop(way.group),
            also=[*routes.values()],
            skill="word-problem",
            reads_data=True,
            pointer_shows=[earlier[each] for each in used[1:] if each in earlier],
            most=self._confusion.total if "tn" in self._ways else math.inf,
            wrong=partial(self._count_mistakes, role),
            **pointing_at(map(facts.__getitem__, used), question),
        )
        if others:
            # Finding this formula is the task, and its name keeps it off a worksheet.
            return replace(step, picture=Picture("this count", (in_words(step.formula),)))
        pointer = "The text states it, so nothing needs working out. The words are lit."
        worked = f'The text says "{facts[role].phrase}". So {step.name} is {step.printed}.'
        return replace(step, rule=step.reminder, pointer=pointer, worked=worked)

    def _group(self, name: str) -> Formula:
        words = GROUPS[name][1].format(*self.classes, self.things)
        return Number(int(self.facts[name].value), words)

    def _count_mistakes(self, role: str) -> Iterator[Wrong]:
        way, facts, described = self._ways[role], self.facts, self._confusion.described
        for other in sorted(self._ways, key=lambda other: other != OPPOSITE[role]):
            if other != role:
                mistake = "fp-fn-swapped" if role in ("fp", "fn") else "wrong-class"
                said = f"That is {name_of(other)}: the {described(0, other)}."
                count = int(self._ways[other].value)
                yield wrong(mistake if other == OPPOSITE[role] else "other-part", count, said)
        for name in filter(facts.__contains__, GROUPS):
            if role in GROUPS[name][0] and name != role:
                said = f'"{facts[name].phrase}" is {" + ".join(map(name_of, GROUPS[name][0]))}.'
                yield wrong("group-as-count", self._group(name), f"That is a whole group: {said}")
        if way.share:
            said = "That is the percentage. Take that share of its group."
            yield wrong("percent-as-count", float(100 * facts[way.share].value), said)
        for left in GROUPS[way.group][0] if way.group == "total" else ():
            if left != role:
                said = f"That leaves {name_of(left)} in. Take all three other counts away."
                yield wrong("group-as-count", int(way.value + self._ways[left].value), said)

    def _mistakes(self, score: Step, _: str) -> Iterator[Wrong]:
        return (w for w in score.wrong() if "tn" in self._ways or w.type.id not in _NEED_TN)


EXERCISE = WordProblem


def _value_of(fact: str, counts: Mapping[str, Fraction]) -> Fraction | None:
    """None where the counts do not settle it."""
    roles = SHARES.get(fact) or GROUPS[fact][0]
    if not {*roles} <= {*counts}:
        return None
    whole = sum((counts[role] for role in roles), Fraction())
    return whole if fact in GROUPS else counts[roles[0]] / whole if whole else None


# The largest TP, and the scores that may be asked after the counts.
_LEVELS: dict[Difficulty, tuple[int, list[tuple[str, ...]]]] = {
    Difficulty.EASY: (30, [("precision", "recall")]),
    Difficulty.MEDIUM: (90, [("precision", "recall", "accuracy"), ("precision", "recall", "f1")]),
    Difficulty.HARD: (
        400,
        [*product(("precision", "recall", "f1"), ("specificity", "npv", "fpr"), ["error-rate"])],
    ),
}


def _prepare(shape: str, spec: DrillSpec, random: Random) -> Draw:
    level, (most, asks) = spec.difficulty, _LEVELS[spec.difficulty]
    may_search = not shape and not spec.setting and level is Difficulty.MEDIUM
    is_search = shape == "search" or (may_search and random.random() < 0.25)
    story, told = choose_story(spec, random, is_search), tellings(WordProblem.kind)
    fitting = told["search" if is_search else level]
    if spec.expose == "percent-as-count":
        fitting = tuple(each for each in told[Difficulty.HARD] if "%" in each)
    elif spec.expose == "group-as-count":
        fitting = tuple(each for each in fitting if {*facts_named(each)} - {*ROLES})
    telling = random.choice(fitting)
    names = facts_named(telling)
    asked = WITHOUT_TN[: 2 + (level is not Difficulty.EASY)] if is_search else random.choice(asks)
    # A score that the text states would be no work, nor would one minus it.
    stated = [{*SHARES[name]} for name in names if name in SHARES]
    scores = [each for each in asked if {*SHARES.get(each, ())} not in stated]

    def draw(random: Random) -> WordProblem | None:
        sizes = {"tp": most, "fp": most // 2, "fn": most // 2, "tn": 4 * most}
        counts = {role: Fraction(random.randint(2 + n // 8, n)) for role, n in sizes.items()}
        for part, rest in (SHARES[name] for name in names if name in SHARES):
            twentieth, right = random.randint(2, sizes[part] // 15 + 2), random.randint(11, 19)
            counts |= {part: Fraction(twentieth * right), rest: Fraction(twentieth * (20 - right))}
        values = {name: _value_of(name, counts) or Fraction() for name in (*GROUPS, *SHARES)}
        is_plain = all((100 * values[name]).denominator == 1 for name in names)
        # Where two numbers are the same, a wrong reading could reach the right count.
        if is_plain and len({values[name] for name in GROUPS}) == len(GROUPS):
            # One phrase may turn out to be part of another.
            with suppress(InputError):
                return WordProblem(
                    **story.fields,
                    story=f"The positive class is {story.labels[0]}. Find the counts in the text, "
                    "then work out the scores.",
                    text=f"{story.opening} {story.told(with_numbers(telling, values))}",
                    ask=("counts", *scores),
                )
        return None

    return draw
