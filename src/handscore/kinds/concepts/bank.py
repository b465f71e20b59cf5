"""The authored cases that drills draw on: a file for each skill, in the `cases` folder."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from handscore.kinds.concepts.exercise import Check, Option


class _Answer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    means: str
    """Opens the reason, whether this answer is right or wrong."""
    mistaken_for: dict[str, str] = {}
    """When this answer is right: the mistake behind each other one, where it has a name."""


class _Case(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    answer: str
    clue: str
    """The fact that decides the case, without naming the answer."""
    without: tuple[str, ...] = ()
    """Answers that could be argued for too, and so are not offered."""


class Bank(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    story: str
    question: str
    answers: dict[str, _Answer]
    cases: tuple[_Case, ...]


@cache
def bank_of(skill: str) -> Bank:
    text = (files(__package__) / "cases" / f"{skill}.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), Bank)


@cache
def checks_of(skill: str) -> list[Check]:
    """Every case, with all the options that it can offer."""
    bank = bank_of(skill)
    return [
        Check(
            skill,
            f"{case.text} {bank.question}".strip(),
            tuple(
                Option(
                    answer.text,
                    f"{answer.means} {case.clue}",
                    right=name == case.answer,
                    mistake=bank.answers[case.answer].mistaken_for.get(name, ""),
                )
                for name, answer in bank.answers.items()
                if name not in case.without
            ),
            hint=case.clue,
        )
        for case in bank.cases
    ]
