"""Asking for one line, and the words that can be typed instead of an answer."""

import sys

from handscore.attempt.attempt import Attempt
from handscore.plain.blocks import lines_of, readable_views
from handscore.question.choices import asked_by_number, spelt_out
from handscore.question.glossary import GLOSSARY
from handscore.question.task import Blank
from handscore.question.text import capitalised, one_line

_LONGEST_LINE = 10_000


class Stopped(Exception):
    """The learner typed quit, or the input ended."""


def ask(prompt: str) -> str:
    print(prompt, end=" ", flush=True)
    line = rest = sys.stdin.readline(_LONGEST_LINE)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_LINE)
    text = one_line(line.lstrip("\ufeff"))
    if not (line and sys.stdin.isatty()):
        # A terminal echoes what is typed; a pipe's transcript would lack it.
        print(text)
    if not line:
        raise Stopped
    return text


def show_task(attempt: Attempt) -> None:
    task = attempt.task
    print(task.title)
    for text in filter(None, (attempt.support.reason, task.story, task.credit)):
        print(text)
    views = [view for view in readable_views(task) if attempt.is_open(view)]
    # Later views show the same data again, and are there for the asking.
    for blocks in (*(view.blocks for view in views[:1]), task.questions):
        print("", *lines_of(blocks, task, attempt.texts), sep="\n")
    if attempt.support.example:
        print(f"\nWorked example. {attempt.support.example}")


def ask_blank(attempt: Attempt, blank: Blank) -> str:
    """An answer, "" to pass, or "?" for a hint. The other commands are dealt with here."""
    prompt = capitalised(blank.label)
    if asked_by_number(blank.choices):
        options = [f"  {number}. {text}" for number, text in enumerate(blank.choices, 1)]
        prompt = "\n".join([prompt, *options, "Number"])
    elif blank.choices:
        prompt += f" ({', '.join(blank.choices)})"
    while True:
        text = ask(f"{prompt}:")
        match "" if text in blank.choices else text.casefold():
            case "quit" | "exit" | "q":
                raise Stopped
            case "view":
                for view in filter(attempt.is_open, readable_views(attempt.task)):
                    print(*lines_of(view.blocks, attempt.task, {}), "", sep="\n")
            case "glossary" if attempt.may_help:
                for term in GLOSSARY:
                    also = f" Also: {term.other_names}." if term.other_names else ""
                    print(f"{term.name}: {term.meaning}{also}")
            case "hint" | "help" | "glossary":
                return "?"
            case "skip":
                return ""
            case _:
                return spelt_out(text, blank.choices)
