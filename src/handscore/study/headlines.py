"""A verdict in a few words, with the mistake's name where it has one."""

from handscore.kinds import all_mistakes
from handscore.question.marking import Mark


def headline(mark: Mark) -> str:
    if mark.mistakes and mark.mistakes[0] in all_mistakes():
        unsure = "most likely " if len(mark.mistakes) > 1 else ""
        return f"{mark.verdict}: {unsure}you {all_mistakes()[mark.mistakes[0]].name}."
    return f"{mark.verdict}."
