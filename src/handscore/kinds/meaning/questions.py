"""The six forms of a question on meaning. Their words are in `exercises/drills/meaning/`."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from string import Template
from typing import Literal

import msgspec

from handscore.kinds.meaning.claims import Claim, Counterexample, counterexample
from handscore.kinds.shared.checks import Check, Option
from handscore.kinds.shared.settings import drill_content
from handscore.kinds.shared.spec import Difficulty
from handscore.kinds.shared.validation_set import Label
from handscore.question.errors import InputError, require_known
from handscore.question.hints import DARK, Spotlight
from handscore.question.step import Step
from handscore.question.text import capitalised, listed
from handscore.scores.confusion import ROLES, name_of
from handscore.scores.counts import OPPOSITE
from handscore.scores.report import Place, Report

FORMS = ("sentence", "score", "error", "needs", "name", "claim")
_CALLS = {
    "tp": "a true positive (a hit)",
    "fp": "a false positive (a false alarm)",
    "fn": "a false negative (a miss)",
    "tn": "a true negative",
}


class _Content(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    level: Difficulty = Difficulty.MEDIUM
    """The easiest drill that asks it."""


class _Score(_Content, frozen=True, kw_only=True):
    says: str
    asks: str
    """Follows "it asks"."""
    rivals: tuple[str, ...]


class _Reason(_Content, frozen=True, kw_only=True):
    text: str
    why: str
    right_for: str = ""


class _Need(_Content, frozen=True, kw_only=True):
    text: str
    positive: str
    """Said with the text: turn the classes round, and the other score is needed."""
    needs: str
    hint: str


class _Name(_Content, frozen=True, kw_only=True):
    text: str
    means: str
    why: str
    others: tuple[str, ...] = ()
    """Wrong options that are not scores of a classifier."""


class Bank(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: Literal[1] = 1
    help: dict[str, tuple[str, str]]
    """Each form's first two hints."""
    scores: dict[str, _Score]
    reasons: tuple[_Reason, ...]
    needs: tuple[_Need, ...]
    names: dict[str, _Name]
    claims: dict[Difficulty, dict[str, Claim]]

    @property
    def all_claims(self) -> dict[str, Claim]:
        return {name: claim for level in self.claims.values() for name, claim in level.items()}


@cache
def bank() -> Bank:
    return drill_content("meaning", Bank)["bank"]


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Has one of the `FORMS`."""

    sentence: str = ""
    score: str = ""
    error: str = ""
    needs: str = ""
    name: str = ""
    claim: str | Claim = ""
    text: str = ""
    hint: str = ""
    about: Label | None = None
    """The positive class, if it is not the first."""

    @property
    def form(self) -> str:
        forms = [form for form in FORMS if getattr(self, form)]
        if len(forms) != 1:
            raise InputError(f'Give one of {listed(FORMS, "or")}, as in {{ score = "recall" }}.')
        return forms[0]

    @property
    def measure(self) -> str:
        return (self.sentence or self.score).casefold()

    def verify(self) -> None:
        form = self.form
        if bool(self.text.strip()) != (form in ("error", "needs")):
            raise InputError('text: give it with "error" and "needs", and with no other form.')
        if isinstance(self.claim, Claim):
            self.claim.verify()
            return
        known = {
            "error": ROLES,
            "needs": [each.right_for for each in bank().reasons if each.right_for],
            "name": bank().names,
            "claim": bank().all_claims,
        }
        require_known(form, getattr(self, form).casefold(), known.get(form, bank().scores))

    @property
    def counterexample(self) -> Counterexample | None:
        return counterexample(self.stated) if self.claim and not self.stated.true else None

    @property
    def stated(self) -> Claim:
        claim = self.claim
        return claim if isinstance(claim, Claim) else bank().all_claims[claim.casefold()]

    def step(self, blank: str, report: Report, k: int) -> Step:
        form, lit, label = self.form, DARK, report.confusion.labels[k]
        if self.measure:
            text, hint, options, lit = _about_a_score(self.measure, form == "sentence", report, k)
        elif self.error:
            text = f"{self.text} With {label} as the positive class, what kind of call is that?"
            hint = f"Was the call {label}, or not? And was that call right?"
            options = _calls(self.error.casefold(), _read_off(self.error.casefold(), label))
        elif self.needs:
            text, hint = f"{self.text} Which score should be watched most?", ""
            options = _reasons(self.needs.casefold())
        elif self.name:
            text, hint, options = bank().names[self.name.casefold()].text, "", _named(self.name)
        else:
            text, hint = f"True or false? {self.stated.text}", self.stated.hint
            options = _verdicts(self.stated, self.counterexample)
        ordered = [*options]
        if self.measure or self.name:
            # By a checksum, since a random stream may change with Python's version.
            ordered.sort(key=lambda each: zlib.crc32(f"{each.text}{text}".encode()) % 1009)
        check = Check("score-meaning", text, tuple(ordered), self.hint or hint)
        return replace(check.step(blank, "score-misread", *bank().help[form]), lit=lit)


def score_of(measure: str, report: Report, k: int) -> Step:
    return report.at(Place(measure, None if measure in report else k))


def in_a_sentence(measure: str, value: Step, report: Report, k: int) -> str:
    """What `measure` would say if it came to `value`."""
    percent = f"{float(value.printed):.{max(0, value.digits - 2)}%}"
    return _worded(bank().scores[measure].says, report, k, percent)


def _worded(template: str, report: Report, k: int, percent: str = "") -> str:
    confusion = report.confusion
    label = confusion.labels[k]
    rest = confusion.rest(k) if len(confusion.labels) == 2 else f"not {label}"
    words = {"plural": confusion.plural, "label": label, "rest": rest, "percent": percent}
    return Template(template).substitute(words)


def _about_a_score(
    measure: str, wants_sentence: bool, report: Report, k: int
) -> tuple[str, str, Iterable[Option], Spotlight]:
    own, options = score_of(measure, report, k), []
    if own.is_undefined:
        raise InputError(f"{own.label} is 0/0 here, so it says nothing. Ask about another score.")
    for name in (measure, *bank().scores[measure].rivals):
        other, asks = score_of(name, report, k), _worded(bank().scores[name].asks, report, k)
        why = f"{capitalised(other.name)} asks {asks}."
        if wants_sentence and name != measure:
            # With the same number, the other score's sentence is true as well.
            if other.printed == own.printed:
                continue
            here = "undefined" if other.is_undefined else other.printed
            why = f"That sentence is about {other.name}, which is {here} here. {own.reminder}"
        text = in_a_sentence(name, own, report, k) if wants_sentence else other.name
        options.append(Option(text, why, name == measure, _mistaken(measure, name)))
    if len(options) < 2:
        raise InputError(f"{own.label} equals the scores that it is set against. Change a count.")
    positive = f"With {report.confusion.labels[k]} as the positive class"
    text = f"{in_a_sentence(measure, own, report, k)} {positive}, which score is that?"
    if wants_sentence:
        text = f"{capitalised(own.label)} is {own.printed}. What does that say?"
    hint = "The lit cells are the ones that it looks at. What do they have in common?"
    return text, hint, options, own.spotlight


def _mistaken(right: str, chosen: str) -> str:
    if {right, chosen} == {"precision", "recall"}:
        return "precision-recall-swapped"
    return "accuracy-instead" if chosen == "accuracy" != right else ""


def _read_off(role: str, label: str) -> str:
    call, sign = (label, "positive") if role[1] == "p" else (f"not {label}", "negative")
    outcome, truth = ("right", "true") if role[0] == "t" else ("wrong", "false")
    return f'The call was "{call}", so it is {sign}. It was {outcome}, so it is {truth}.'


def _calls(right: str, why: str) -> Iterator[Option]:
    for role, text in _CALLS.items():
        call, is_true = "positive" if role[1] == "p" else "negative", role[0] == "t"
        means = f"{name_of(role)} is a {call} call that was {'right' if is_true else 'wrong'}."
        crossed = "wrong-class" if is_true else "fp-fn-swapped"
        mistake = crossed if role == OPPOSITE[right] else "right-wrong-swapped"
        yield Option(text, why if role == right else means, role == right, mistake)


def _reasons(needed: str) -> Iterator[Option]:
    for reason in bank().reasons:
        mistake = _mistaken(needed, reason.right_for) if reason.right_for else "wrong-reason"
        yield Option(reason.text, reason.why, reason.right_for == needed, mistake)


def _named(key: str) -> Iterator[Option]:
    name = bank().names[key.casefold()]
    if name.means in ROLES:
        yield from _calls(name.means, name.why)
        return
    yield Option(name_of(name.means), name.why, right=True)
    for other in name.others:
        yield Option(other, f"{other} scores predictions of an amount, such as a depth.")
    for rival in () if name.others else bank().scores[name.means].rivals:
        words = {"plural": "samples", "label": "positive", "rest": "negative"}
        asks = Template(bank().scores[rival].asks).substitute(words)
        why = f"That is another score. {capitalised(name_of(rival))} asks {asks}."
        yield Option(name_of(rival), why, mistake=_mistaken(name.means, rival))


def _verdicts(claim: Claim, against: Counterexample | None) -> Iterator[Option]:
    why = f"{claim.why} {against.said}" if against else claim.why
    yield Option("true", why, claim.true, "false-claim-believed")
    yield Option("false", why, not claim.true, "true-claim-doubted")
