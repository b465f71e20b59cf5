"""Writes a learner's progress for an instructor, and says all that the file holds."""

from datetime import datetime
from pathlib import Path

from handscore.attempt.shared_progress import SharedProgress, save_progress
from handscore.kinds import all_mistakes
from handscore.learning.progress import Progress
from handscore.learning.quiz_choice import ID_PROMPT, NAME_PROMPT, typed_name
from handscore.question.errors import InputError
from handscore.question.text import counted, listed, printable


def share_progress(progress: Progress, path: Path, name: str, student_id: str) -> None:
    if not name:
        name = _asked(NAME_PROMPT)
        if not name.strip():
            raise InputError('Your instructor needs your name. Add it: --name "Ada Lovelace".')
        student_id = student_id or _asked(ID_PROMPT)
    tried = {id: each for id, each in progress.skills.items() if each.state != "new"}
    shared = SharedProgress(
        typed_name(name),
        typed_name(student_id, required=False),
        datetime.now().astimezone().replace(microsecond=0),
        {id: each.state for id, each in tried.items()},
        tuple(progress.habits),
    )
    path = save_progress(shared, path)
    mastered = [each.name for id, each in tried.items() if shared.has_mastered(id)]
    learning = [each.name for id, each in tried.items() if not shared.has_mastered(id)]
    habits = [all_mistakes()[each].name for each in shared.habits]
    said = [
        f"Wrote {path}. Give it to your instructor; handscore sends it nowhere. It holds:",
        f"  your name, {shared.name}" + f", and ID, {shared.student_id}" * bool(shared.student_id),
        f"  the time now, {shared.saved:%Y-%m-%d %H:%M}",
        f"  {counted(len(mastered), 'skill')} mastered{': ' * bool(mastered)}{', '.join(mastered)}",
        f"  {len(learning)} not yet mastered{': ' * bool(learning)}{', '.join(learning)}",
        f"  {counted(len(habits), 'habit')}{': you ' * bool(habits)}{listed(habits)}",
        "It holds none of your answers, and not when or how long you practised.",
        "It is taken on trust: nothing in it proves who did the work.",
    ]
    print(*map(printable, said), sep="\n")


def _asked(prompt: str) -> str:
    try:
        return input(f"{prompt}: ")
    except EOFError:
        print()
        return ""
