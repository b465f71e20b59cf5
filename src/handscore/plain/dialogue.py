"""Asking for one line, and the words that can be typed instead of an answer."""

import sys

from handscore.attempt.events import Support
from handscore.attempt.sheet import Sheet
from handscore.plain.blocks import lines_of, readable_views
from handscore.question.choices import asked_by_number, spelt_out
from handscore.question.glossary import GLOSSARY
from handscore.question.hints import Hint
from handscore.question.task import Blank, View
from handscore.question.text import one_line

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


def show_task(sheet: Sheet, support: Support | None = None) -> None:
    task, support = sheet.task, support or Support()
    print(task.title)
    for text in filter(None, (support.reason, task.story, task.credit)):
        print(text)
    # Later views show the same data again, and are there for the asking.
    for blocks in (*(view.blocks for view in _views(sheet)[:1]), task.questions):
        print("", *lines_of(blocks, task, sheet.texts), sep="\n")
    if support.example:
        print(f"\nWorked example. {Hint(support.example, lines=support.working)}")


def _views(sheet: Sheet) -> list[View]:
    return [view for view in readable_views(sheet.task) if view in sheet.views]


def ask_blank(sheet: Sheet, blank: Blank) -> str:
    """An answer, "" to pass, or "?" for a hint. The other commands are dealt with here."""
    prompt = sheet.task.prompt_for(blank)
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
                for view in _views(sheet):
                    print(*lines_of(view.blocks, sheet.task, {}), "", sep="\n")
            case "glossary" if sheet.may_help:
                for term in GLOSSARY:
                    also = f" Also: {term.other_names}." if term.other_names else ""
                    print(f"{term.name}: {term.meaning}{also}")
            case "hint" | "help" | "glossary":
                return "?"
            case "skip":
                return ""
            case _:
                return spelt_out(text, blank.choices)
