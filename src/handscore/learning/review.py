"""What a learner is told about a paper that they have handed in."""

from collections import Counter
from dataclasses import dataclass, field

from handscore.attempt.feedback import diagnosis
from handscore.attempt.grading import points_text
from handscore.attempt.sheet import Sheet
from handscore.kinds import all_mistakes, all_skills
from handscore.learning.drilling import Driller, any_drill
from handscore.learning.pages import labelled
from handscore.learning.planning import DrillTarget, target_for_mistake, target_for_skill
from handscore.learning.quiz_run import QuizRun, clock_text
from handscore.question.hints import Hint
from handscore.question.marking import Verdict
from handscore.question.text import capitalised, counted

_MOST_DRILLS = 6


@dataclass
class Cause:
    """Why marks were lost, and where."""

    skill: str = ""
    mistake: str = ""
    """With neither, the blanks were left empty."""
    points: float = 0.0
    places: list[tuple[int, str]] = field(default_factory=list)
    """Each a question's index and a blank."""

    @property
    def heading(self) -> str:
        if self.mistake:
            return f"You {all_mistakes()[self.mistake].name}"
        return f"Slips in {all_skills()[self.skill].name}" if self.skill else "Left empty"

    @property
    def cost(self) -> str:
        return f"cost {counted(round(self.points, 2), 'point')}"


def causes(run: QuizRun) -> list[Cause]:
    """The costliest first. An answer that follows from a slip goes with that slip."""
    result, found = run.result, dict[tuple[str, str], Cause]()
    fits = Counter(name for *_, mark in result.scored_marks() for name in mark.mistakes)
    live = run.learner.mastery.live_habits
    for index, (question, marks) in enumerate(
        zip(result.paper.questions, result.marks, strict=True)
    ):
        for blank in question.scored:
            if marks[blank].credit == 1:
                continue
            first = marks[blank].slip if marks[blank].slip in marks else blank
            named = max(marks[first].mistakes, key=lambda n: (n in live, fits[n]), default="")
            skill = (
                "" if named or marks[first].verdict is Verdict.EMPTY else question.key[first].skill
            )
            cause = found.setdefault((skill, named), Cause(skill, named))
            cause.points += (1 - marks[blank].credit) * question.points / len(question.scored)
            cause.places.append((index, blank))
    return sorted(
        found.values(), key=lambda cause: (not (cause.skill or cause.mistake), -cause.points)
    )


def kept_marks(run: QuizRun) -> list[tuple[int, str]]:
    """The blanks that lost nothing."""
    marks = run.result.marks
    questions = enumerate(run.result.paper.questions)
    return [(at, b) for at, each in questions for b in each.scored if marks[at][b].credit == 1]


def headline(run: QuizRun) -> str:
    result = run.result
    score = f"{points_text(result.score)} of {points_text(result.paper.points)} points"
    return f"{score} ({result.share:.0%}) in {clock_text(run.seconds_used)}."


def remarks(run: QuizRun) -> str:
    result, said = run.result, []
    if not run.seconds_left:
        said.append("The time ran out.")
    marks = [mark for *_, mark in result.scored_marks()]
    if not all(mark.forgiven for mark in marks):
        said.append("In a question with many slips, only right answers earn marks.")
    elif any(mark.verdict is Verdict.CARRIED for mark in marks):
        said.append(f"A slip costs once: {Verdict.CARRIED.symbol} follows from one, and scores.")
    return " ".join(said)


def receipt(run: QuizRun) -> str:
    """Where the hand-in file is; "" for a learner's own quiz."""
    return f"Give this file to your instructor: {run.hand_in_path}" if run.hand_in_path else ""


def score_on(run: QuizRun, index: int) -> str:
    score, question = run.result.scores[index], run.result.paper.questions[index]
    return f"{points_text(score)} of {points_text(question.points)}"


def judged(run: QuizRun, index: int, blank: str) -> str:
    """A blank, what became of its answer and, where that lost marks, which question it is in."""
    sheet = run.sheets[index]
    mark = sheet.marks[blank]
    answer = (
        "no answer" if mark.verdict is Verdict.EMPTY else f"{sheet.texts[blank]}, {mark.verdict}"
    )
    where = f" (question {index + 1})" * (mark.credit < 1 and len(run.sheets) > 1)
    return labelled(sheet.task.blanks[blank].label, answer + where)


def explanation(sheet: Sheet, blank: str, under: Cause | None = None) -> Hint:
    """What went wrong, unless it stands `under` a heading that says so, and the worked step."""
    mark, step = sheet.marks[blank], sheet.worked[blank]
    unexplained = mark.verdict in (Verdict.WRONG, Verdict.EMPTY) and not mark.mistakes
    is_other = under and mark.mistakes and mark.mistakes[0] != under.mistake
    said = "" if unexplained or is_other else mark.feedback
    if not under:
        said = f"{capitalised(diagnosis(mark))} {said}".strip()
    return Hint("\n".join(filter(None, (said, step.text))), lines=step.lines)


def drills_after(run: QuizRun) -> Driller | None:
    """One for each mistake, then for each other skill that lost marks. None after full marks."""
    mastery, mistakes = run.learner.mastery, [cause.mistake for cause in causes(run)]
    targets: list[DrillTarget] = [target_for_mistake(mastery, name) for name in mistakes if name]
    covered = {target.skill for target in targets}
    for score in sorted(run.result.skills, key=lambda score: score.right / score.asked):
        if score.right < score.asked and score.skill.id not in covered:
            reason = f"The quiz cost you marks on {score.skill.name}."
            targets.append(target_for_skill(mastery, score.skill.id, reason))
    return Driller(run.learner, any_drill(), targets=targets[:_MOST_DRILLS]) if targets else None
