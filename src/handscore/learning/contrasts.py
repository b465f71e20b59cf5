"""A habit set beside the right way: written for the commonest, and derived from the formulas."""

from collections.abc import Iterator
from dataclasses import replace

from handscore.catalogue.contrast_files import contrasts, smallest_case
from handscore.kinds import all_mistakes
from handscore.learning.habits import FirstTry, Stage
from handscore.learning.learner import Learner
from handscore.learning.pages import Page, Part, Remark, Tone, labelled
from handscore.question.explaining import in_words, worked_step_of
from handscore.question.formula import Number
from handscore.question.hints import Hint
from handscore.question.step import Step, Wrong, inputs_of
from handscore.question.text import capitalised, counted


def wrong_way(step: Step, mistake: str) -> Wrong | None:
    return next((wrong for wrong in step.wrongs if wrong.type.id == mistake), None)


def done_wrongly(step: Step, wrong: Wrong) -> Step:
    """The step as someone who makes the mistake works it."""
    way = Number(step.choices.index(wrong.way) + 1) if isinstance(wrong.way, str) else wrong.way
    return replace(step, formula=way, worked="")


def answer_of(step: Step) -> str:
    return "undefined" if step.is_undefined else step.answer


def page_before(learner: Learner, mistake: str, stage: Stage) -> Page | None:
    """What is said before a step of a repair."""
    habit = learner.mastery.habits.of[mistake]
    answers = [(each, learner.step_of(each.attempt, each.blank)) for each in habit.examples]
    steps = [step for _, step in answers if step and wrong_way(step, mistake)]
    if stage is Stage.SMALLEST_CASE:
        tally = f"That has happened {counted(habit.count, 'time')}, so it is more than a slip."
        shown = tuple(dict.fromkeys(_own_answer(*each) for each in answers))
        opening = Remark(f"You {all_mistakes()[mistake].name}.", detail=Hint(tally))
        ending = Remark("Five short steps will work on it.", Tone.QUIET)
        return Page("A habit", (opening, shown, *_rules(mistake, steps), ending))
    if stage is Stage.WORKED_SHEET and not habit.setbacks:
        if case := smallest_case(mistake):
            return Page(
                "Why it matters", (contrasts()[mistake].why, *_both(case.asked_steps(), mistake))
            )
        return Page("The two ways", (*_both(steps[:1], mistake),)) if steps else None
    if habit.set_back_in:
        words = _explanations(mistake, steps)[habit.setbacks - 1 : habit.setbacks]
        parts = (*words, *_both(steps[-1:], mistake))
        return (
            Page("Another way to see it" if words else "Your last answer", parts) if parts else None
        )
    return None


def _own_answer(answer: FirstTry, step: Step | None) -> Remark:
    if step is None:
        return Remark(f"In a quiz you put {answer.text} for {answer.blank}.", Tone.BAD)
    return Remark(
        labelled(step.label, f"you put {answer.text}, and it is {answer_of(step)}."), Tone.BAD
    )


def _rules(mistake: str, steps: list[Step]) -> Iterator[Part]:
    if written := contrasts().get(mistake):
        theirs, right = written.rule, written.right
    elif steps and (wrong := wrong_way(steps[-1], mistake)):
        step, spoilt = steps[-1], done_wrongly(steps[-1], wrong)
        theirs = _in_words(spoilt) or f"Take your answer {answer_of(spoilt)}. {wrong.said}"
        right = f"{_in_words(step)} {step.reminder or step.idea}".strip()
    else:
        return
    yield Remark("One rule explains these answers", detail=Hint(theirs))
    yield Remark("The right rule", Tone.GOOD, Hint(right))


def _in_words(step: Step) -> str:
    """Empty unless the formula reads well: each part has a name, and one of its own."""
    inputs, words = inputs_of(step.formula), in_words(step.formula)
    names = [step.name, *(each.name for each in inputs)]
    is_clear = all(names) and len({*names}) == len(names) and "sum of " not in words
    return (
        f"{capitalised(step.name)} = {words}." if is_clear and inputs and step.formula.parts else ""
    )


def _both(steps: list[Step], mistake: str) -> Iterator[Part]:
    """The first of the steps, worked by the habit's rule and by the right one."""
    for step in steps[:1]:
        if wrong := wrong_way(step, mistake):
            theirs = done_wrongly(step, wrong)
            lines = worked_step_of(theirs).lines if theirs.formula.parts else ()
            said = Hint(wrong.said, lines=lines if _in_words(theirs) else lines[1:])
            yield Remark(capitalised(step.label))
            yield (
                Remark(f"The habit gives {answer_of(theirs)}", Tone.BAD, said),
                Remark(f"The right rule gives {answer_of(step)}", Tone.GOOD, worked_step_of(step)),
            )


def _explanations(mistake: str, steps: list[Step]) -> list[str]:
    written = contrasts().get(mistake)
    derived = (text for step in steps[:1] for text in (step.idea, step.rule, step.reminder))
    return [*(written.again if written else ()), *dict.fromkeys(filter(None, derived))]
