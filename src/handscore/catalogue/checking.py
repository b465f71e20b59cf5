"""Proves that an exercise or a quiz can be solved, and that its help has no gaps."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from msgspec import Struct

from handscore.catalogue.contrast_files import Contrast
from handscore.catalogue.course import bundled_quizzes, locate
from handscore.catalogue.exercise_files import load_exercise
from handscore.catalogue.lessons import LESSON_FILE, load_teaching
from handscore.catalogue.missions import Mission, SampleSets, missions
from handscore.catalogue.quizzes import Item, is_quiz, load_quiz, scored_blanks
from handscore.catalogue.schemas import converted
from handscore.catalogue.toml_files import read_toml
from handscore.kinds import all_skills
from handscore.kinds.concepts import Topic
from handscore.kinds.meaning.questions import Bank
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.stories import Story, Tellings
from handscore.question.errors import InputError, naming, require_known
from handscore.question.key import Expected
from handscore.question.marking import Verdict, mark
from handscore.question.rounding import equal, shown
from handscore.question.task import Form, Task, blanks_in

# What a template leaves behind when a value is missing.
_GAP = re.compile(r"\{\w*}|\bNone\b|\bnan\b|\(\)| [.,](?: |$)")
_VARIANTS_TRIED = 3
# What drills and the lab are made from, by a field that no exercise has.
_CONTENT: dict[str, type[Struct]] = {
    "cases": Topic,
    "goal": Mission,
    "training_set": SampleSets,
    "opening": Story,
    "tellings": Tellings,
    "claims": Bank,
    "again": Contrast,
}


def files_to_check(name: str) -> list[Path]:
    path = bundled_quizzes().get(name) or locate(name)
    files = sorted(path.rglob("[!.]*.toml")) if path.is_dir() else [path]
    if not files or not path.exists():
        raise InputError(f"{path}: there is no .toml file there. Check the path.")
    return files


def problems_in_file(path: Path) -> list[str]:
    try:
        if path.name == LESSON_FILE:
            if mission := load_teaching(path.parent).mission:
                with naming(path):
                    require_known("mission", mission, missions())
            return []
        with naming(path):
            fields = read_toml(path)
        if schema := next((own for name, own in _CONTENT.items() if name in fields), None):
            with naming(path):
                converted(fields, schema)
            return []
        if is_quiz(fields):
            return [
                f"{path}: question {number}: {problem}"
                for number, item in enumerate(load_quiz(path).items, 1)
                for problem in _problems_in_variants(item)
            ]
        exercise = load_exercise(path)
        misspelt = [] if "labels" in fields else _misspelt_classes(exercise.task())
        return [f"{path}: {problem}" for problem in (*misspelt, *problems_in(exercise))]
    except InputError as error:
        return [str(error)]


def _misspelt_classes(task: Task) -> list[str]:
    """Without a list of labels, a typo in one sample makes a class of its own."""
    sides = (k for sample in task.samples for k in (sample.actual, sample.predicted))
    uses = Counter(task.classes[k] for k in sides if k is not None)
    common = [name for name in uses if uses[name] > 1]
    return [
        f'"{name}" is used once, and is much like "{near[0]}". Mend it, or list both in labels.'
        for name in uses
        if uses[name] == 1 and not re.search(r"\d| .$", name)
        if (near := get_close_matches(name, common, n=1, cutoff=0.8))
    ]


def _problems_in_variants(item: Item) -> list[str]:
    if isinstance(pool := item.source, tuple):
        return [f"{each.id}: {problem}" for each in pool for problem in problems_in(each)]
    try:
        variants = [item.exercise(n) for n in range(1, (_VARIANTS_TRIED if item.varies else 1) + 1)]
        sizes = {(scored_blanks(each), len(each.task().classes)) for each in variants}
    except InputError as error:
        return [str(error)]
    problems = dict.fromkeys(problem for each in variants for problem in problems_in(each))
    if len(sizes) > 1:
        return [
            *problems,
            "its variants differ in their blanks or classes. Describe the drill further.",
        ]
    return [*problems]


def problems_in(exercise: Exercise) -> list[str]:
    task, key = exercise.task(), exercise.key()
    ids = [blank.id for blank in blanks_in(task.questions)]
    problems = [f"{each}: it is asked twice." for each in task.blanks if ids.count(each) > 1]
    problems += [f"{each}: it has no answer in the key." for each in ids if each not in key]
    if problems or not ids:
        return problems or ["nothing is asked."]
    for blank, result in mark(key, {each: key[each].answer for each in ids}).items():
        if result.verdict is not Verdict.CORRECT:
            problems.append(f"{blank}: its own answer is marked {result.verdict}.")
        if task.blanks[blank].scored:
            problems += [f"{blank}: {gap}" for gap in _gaps(key[blank], task)]
    if not exercise.debrief().meaning:
        problems.append("nothing is said at the end about what the answers mean.")
    return problems


def _gaps(expected: Expected, task: Task) -> Iterator[str]:
    if not expected.hints:
        yield "it has no hint."
    if expected.skill not in all_skills():
        yield f'its skill "{expected.skill}" is unknown.'
    if not equal(expected.step.exact, expected.number):
        yield f"its formula gives {expected.step.exact}, and scikit-learn {expected.number}."
    if expected.form is not Form.CHOICE:
        answers = (expected.answer, shown(float(expected.value), expected.places))
        if not any(answer in str(expected.worked_step).replace("−", "-") for answer in answers):
            yield "its worked step never reaches the answer."
    # A class may truly be called None or nan.
    names = [name for name in task.classes if _GAP.search(f" {name} ")]
    for text in [*map(str, expected.ladder)] + [m.feedback for m in expected.mistakes]:
        ours = re.sub("|".join(map(re.escape, names)), "x", text) if names else text
        if not text.strip() or _GAP.search(ours):
            yield f'its help has a gap: "{text}"'
