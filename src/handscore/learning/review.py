"""What a learner is told about a paper that they have handed in."""

from handscore.attempt.feedback import diagnosis
from handscore.attempt.grading import Result, points_text
from handscore.attempt.sheet import Sheet
from handscore.learning.drilling import Driller, any_drill
from handscore.learning.mastery import Mastery
from handscore.learning.planning import DrillTarget, target_for_mistake
from handscore.learning.quiz_run import QuizRun, clock_text
from handscore.question.hints import Hint
from handscore.question.marking import Mark, Verdict
from handscore.question.text import capitalised, listed

_MOST_DRILLS = 6


def headline(run: QuizRun) -> str:
    result = run.result
    score = f"{points_text(result.score)} of {points_text(result.paper.points)} points"
    return f"{score} ({result.share:.0%}) in {clock_text(run.seconds_used)}."


def remarks(run: QuizRun) -> str:
    result, said = run.result, []
    if not run.seconds_left:
        said.append("The time ran out.")
    if result.mistakes:
        said.append(f"You {listed([mistake.name for mistake in result.mistakes[:3]])}.")
    marks = [mark for *_, mark in result.scored_marks()]
    if not all(mark.forgiven for mark in marks):
        said.append("In a question with many slips, only right answers earn marks.")
    elif any(mark.verdict is Verdict.CARRIED for mark in marks):
        said.append(f"A slip costs once: {Verdict.CARRIED.symbol} follows from one, and scores.")
    return " ".join(said)


def receipt(run: QuizRun) -> str:
    """Where the hand-in file is; "" for a learner's own quiz."""
    return f"Give this file to your instructor: {run.hand_in_path}" if run.hand_in_path else ""


def judged(typed: str, mark: Mark) -> str:
    return "no answer" if mark.verdict is Verdict.EMPTY else f"{typed}, {mark.verdict}"


def explanation(sheet: Sheet, blank: str) -> Hint:
    """What went wrong, if anything did, and then the worked step."""
    mark, step = sheet.marks[blank], sheet.worked[blank]
    unexplained = mark.verdict in (Verdict.WRONG, Verdict.EMPTY) and not mark.mistakes
    said = "" if unexplained else mark.feedback
    text = "\n".join(filter(None, (f"{capitalised(diagnosis(mark))} {said}".strip(), step.text)))
    return Hint(text, lines=step.lines)


def drills_after(run: QuizRun) -> tuple[Driller, int] | None:
    """Drills on what went wrong, and how many; None after full marks."""
    targets = _targets(run.result, run.learner.mastery)
    return (Driller(run.learner, any_drill(), targets=targets), len(targets)) if targets else None


def _targets(result: Result, mastery: Mastery) -> tuple[DrillTarget, ...]:
    """One for each named mistake, then for each other skill that lost marks, the worst first."""
    targets = [target_for_mistake(mastery, mistake.id) for mistake in result.mistakes]
    covered = {target.skill for target in targets}
    for score in sorted(result.skills, key=lambda score: score.right / score.asked):
        if score.right < score.asked and score.skill.id not in covered:
            targets.append(
                DrillTarget(score.skill.id, f"The quiz cost you marks on {score.skill.name}.")
            )
    return tuple(targets[:_MOST_DRILLS])
