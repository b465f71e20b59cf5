"""The learner's standing as text."""

from handscore.learning.standing import TREND_WINDOW, Standing
from handscore.plain.blocks import aligned
from handscore.question.text import counted

_TREND_POINTS = 8


def print_standing(standing: Standing) -> None:
    print(f"{counted(standing.answers, 'answer')}. {standing.summary}\n")
    rows = [["skill", "state", "streak", "right first time", "next review"]] + [
        [
            skill.name,
            skill.state,
            str(skill.streak),
            f"{skill.right} of {skill.first_tries}" if skill.first_tries else "",
            str(skill.next_review or ""),
        ]
        for skill in standing.skills.values()
    ]
    print(*aligned(rows), sep="\n")
    if shares := standing.trend[::-TREND_WINDOW][:_TREND_POINTS]:
        listing = ", ".join(f"{share:.0%}" for share in reversed(shares))
        print(f"\nRight first time, per {TREND_WINDOW} answers, oldest first: {listing}")
    if standing.mistakes:
        print("\nYour most frequent mistakes, and how to drill each:")
        rows = [
            [f"{each.count}×", f"you {each.name}", f"handscore drill --mistake {each.id}"]
            for each in standing.mistakes
        ]
        print(*aligned(rows), sep="\n")
