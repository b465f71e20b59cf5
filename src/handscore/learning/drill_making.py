"""Makes the drill that a target asks for: its exercise, its blanks and the help it starts with."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from handscore.attempt.events import Support
from handscore.catalogue.contrast_files import smallest_case
from handscore.kinds import all_mistakes, all_skills, generate
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import DrillSpec
from handscore.kinds.shared.variants import no_drill
from handscore.learning.habits import Stage
from handscore.learning.mastery import NO_HELP, habits_showing
from handscore.learning.planning import DrillTarget
from handscore.learning.worked_sheet import WorkedSheet
from handscore.question.errors import InputError
from handscore.question.explaining import hints_of, worked_step_of
from handscore.question.marking import mark_one
from handscore.question.step import Step, inputs_of
from handscore.question.text import capitalised

_TRIES = 4
_LONGEST_EXAMPLE = 210
_ZERO = re.compile(r"(?<![\d.])0(\.0+)?(?![\d.])")
_NOT_ASKED = "–"


@dataclass(frozen=True)
class Drill:
    target: DrillTarget
    exercise: Exercise
    support: Support


@dataclass(frozen=True)
class Limits:
    """What the learner has studied, and so what a drill may ask."""

    many_classes: bool = True
    mastered: frozenset[str] = frozenset()


def generate_within(spec: DrillSpec, many_classes: bool) -> Exercise:
    """With two classes, unless more are allowed or the skill needs them."""
    exercise = generate(spec)
    if not many_classes and not spec.classes and len(exercise.task().classes) > 2:
        with suppress(InputError):
            return generate(replace(spec, classes=2))
    return exercise


def make_drill(
    target: DrillTarget, spec: DrillSpec, limits: Limits, origin: Exercise | None = None
) -> Drill:
    """`spec` holds the seed, the difficulty and whatever the learner has fixed.

    A mistake that no drill can show is worked on in the `origin`, where it was first made.
    """
    support = Support(reason=target.reason, expose=target.expose)
    if target.stage is Stage.SMALLEST_CASE and (case := smallest_case(target.expose)):
        return Drill(target, case, support)
    best: tuple[int, Exercise, list[Step]] | None = None
    for exercise, asked in _candidates(target, spec, limits):
        flaws = _flaws(target, asked)
        if best is None or flaws < best[0]:
            best = flaws, exercise, asked
        if not flaws:
            break
    if best is None and origin:
        asked = [step for step in origin.asked_steps() if target.expose in habits_showing(step)]
        best = (0, origin, asked[: target.most_blanks]) if asked else None
    if best is None:
        raise no_drill()
    _, exercise, asked = best
    if target.stage is Stage.WORKED_SHEET:
        sheet = WorkedSheet(
            title="A worked sheet", original=exercise, mistake=target.expose, seed=spec.seed
        )
        return Drill(target, sheet, support)
    if len(asked) < len(exercise.asked_steps()):
        exercise = exercise.narrowed([step.id for step in asked])
        asked = [exercise.key().steps[step.id] for step in asked]
    return Drill(target, exercise, _support(target, spec, exercise, asked))


def _candidates(
    target: DrillTarget, spec: DrillSpec, limits: Limits
) -> Iterator[tuple[Exercise, list[Step]]]:
    """Where a mistake cannot show in the target's skill, it is drilled in its own."""
    ways = [(target.skill, target.expose, target.rival)]
    if target.rival:
        ways.append((all_mistakes()[target.rival].skill, target.rival, target.expose))
    if target.expose:
        ways.append((all_mistakes()[target.expose].skill, target.expose, ""))
    if not target.most_blanks:
        ways.append((target.skill, "", ""))
    for skill, mistake, rival in dict.fromkeys(ways):
        found = False
        for extra in range(_TRIES):
            wanted = replace(spec, seed=spec.seed + extra, skill=skill, expose=mistake)
            try:
                exercise = generate_within(wanted, limits.many_classes)
            except InputError:
                if not mistake:
                    raise
                break
            asked = exercise.asked_steps()
            if not spec.shape:
                asked = _without_mirrors(asked, limits.mastered if not mistake else None)
            if mistake and (target.most_blanks or not spec.shape):
                asked = [step for step in asked if _tells(exercise, step, mistake, rival)]
            if asked:
                found = True
                yield exercise, asked[: target.most_blanks]
            elif rival and extra:
                break
        if found:
            return


def _without_mirrors(steps: Sequence[Step], mastered: Collection[str] | None) -> list[Step]:
    """A count of the very samples that an earlier count took teaches only until it is mastered."""
    first = {step.boxes: step for step in reversed(steps)}
    return [
        step
        for step in steps
        if not step.boxes
        or first[step.boxes] is step
        or (mastered is not None and step.skill not in mastered)
    ]


def _tells(exercise: Exercise, step: Step, mistake: str, rival: str) -> bool:
    """Whether the mistake shows here, with an answer that the rival does not give."""
    if mistake not in habits_showing(step) and all_mistakes()[mistake].is_habit:
        return False
    key = exercise.key()
    answers = (m.answer for m in key[step.id].mistakes if m.type.id == mistake and not m.changed)
    if (answer := next(answers, None)) is None:
        return False
    named = mark_one(key, {step.id: answer}, step.id, [mistake]).mistakes
    return mistake in named and rival not in named


def _flaws(target: DrillTarget, asked: list[Step]) -> int:
    own = _own(target, asked)
    if target.level == 0:
        return min(map(_is_poor_example, own))
    # One answer settles little, since anyone can slip.
    is_thin = target.is_easy and target.expose and not target.rival and len(own) < 2
    # A count of nothing hides which of two counts was meant.
    return bool(is_thin) + bool(target.expose and any(s.boxes and not s.exact for s in own))


def _own(target: DrillTarget, asked: list[Step]) -> list[Step]:
    scored = [step for step in asked if step.scored]
    return [step for step in scored if step.skill == target.skill] or scored or asked


def _is_poor_example(step: Step) -> bool:
    """A zero hides what a formula does, unless dividing by it is the lesson."""
    working = " ".join(line.right for line in worked_step_of(step).lines)
    return not step.is_undefined and bool(_ZERO.search(working))


def _support(
    target: DrillTarget, spec: DrillSpec, exercise: Exercise, asked: list[Step]
) -> Support:
    """A worked example, then partly filled, then blank."""
    key, own = exercise.key(), _own(target, asked)
    needed = {each.id for step in asked for each in inputs_of(step.formula)}
    given = {
        step.id: key[step.id].answer if step.id in needed or step.choices else _NOT_ASKED
        for step in exercise.asked_steps()
        if step not in asked
    }
    support = Support(given, reason=target.reason, expose=target.expose)
    if target.level >= NO_HELP:
        return support
    share = 2 if target.level == 0 else 3
    taught = set(all_skills()[target.skill].shows.split())
    own.sort(
        key=lambda s: (
            _is_poor_example(s),
            not s.is_undefined,
            taught.isdisjoint(habits_showing(s)),
        )
    )
    # The most telling blank is the example, and the next most telling is always the learner's.
    filled = [own[0], *own[:1:-1]][: min(len(own) - 1, max(1, len(own) // share))]
    others = [step for step in asked if step.scored and step not in own]
    # A few others stay, spread out, or every tag in a drill on FP and FN would be one of two.
    staying = min(len(others) - len(others) // share, max(2, len(own) - len(filled)))
    stay = {others[n * len(others) // staying] for n in range(staying)}
    for step in (*filled, *(each for each in others if each not in stay)):
        given[step.id] = key[step.id].answer
    if target.level > 0:
        return support
    if filled:
        step = filled[0]
        return _with_example(support, step, _as_sentence(step.label), step.idea)
    if twin := _twin(own[0], replace(spec, skill=target.skill)):
        return _with_example(support, twin, "Here it is for another model.", "")
    idea, *later = hints_of(own[0])
    words = " ".join(hint.text for hint in (idea, *later[:1]))
    return Support(given, words, target.reason, target.expose)


def _as_sentence(label: str) -> str:
    return capitalised(label) + "." * (label[-1] not in ".?")


def _twin(step: Step, spec: DrillSpec) -> Step | None:
    """The same step on another drill's numbers, if its working can be followed without them."""
    for extra in range(_TRIES if inputs_of(step.formula) else 0):
        with suppress(InputError):
            for other in generate(replace(spec, seed=spec.seed + _TRIES + extra)).asked_steps():
                alike = other.skill == step.skill and other.is_undefined == step.is_undefined
                if alike and not _is_poor_example(other):
                    return other
    return None


def _with_example(support: Support, step: Step, opening: str, idea: str) -> Support:
    """The idea comes before the working, if there is room."""
    worked = worked_step_of(step)
    fits = len(opening + worked.text + idea) <= _LONGEST_EXAMPLE or not worked.text
    example = " ".join(filter(None, (opening, idea * fits, worked.text)))
    return Support(support.given, example, support.reason, support.expose, worked.lines)
