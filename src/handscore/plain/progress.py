"""The learner's progress as text."""

from textwrap import indent

from handscore.learning.pages import Page, Remark
from handscore.learning.progress import TREND_WINDOW, Progress
from handscore.plain.blocks import aligned
from handscore.question.text import counted

_TREND_POINTS = 8


def print_page(page: Page) -> None:
    print(page.title, end="\n\n")
    for part in page.parts:
        for each in part if isinstance(part, tuple) else [part]:
            if isinstance(each, Remark):
                print(f"{each.symbol}{each.text}\n{indent(str(each.detail), '  ')}".rstrip())
            else:
                print(each)
        print()


def print_progress(progress: Progress) -> None:
    print(f"{counted(progress.answers, 'answer')}. {progress.summary}\n")
    rows = [["skill", "state", "streak", "right first time", "next review"]] + [
        [
            skill.name,
            skill.state,
            str(skill.streak),
            f"{skill.right} of {skill.first_tries}" if skill.first_tries else "",
            str(skill.next_review or ""),
        ]
        for skill in progress.skills.values()
    ]
    print(*aligned(rows), sep="\n")
    if shares := progress.trend[::-TREND_WINDOW][:_TREND_POINTS]:
        listing = ", ".join(f"{share:.0%}" for share in reversed(shares))
        print(f"\nRight first time, per {TREND_WINDOW} answers, oldest first: {listing}")
    if progress.mistakes:
        print("\nYour habits and most frequent slips, and how to drill each:")
        rows = [
            [each.state, f"you {each.name}", each.tally, f"handscore drill --mistake {each.id}"]
            for each in progress.mistakes
        ]
        print(*aligned(rows), sep="\n")
