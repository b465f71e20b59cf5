"""A quiz for a room with no network: a file for each student, and the copy that marks them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from handscore.attempt.paper_files import (
    COPY_NAME,
    HAND_IN_SUFFIX,
    PAPER_SUFFIX,
    STUDENTS_FOLDER,
    copy_bytes,
    paper_bytes,
)
from handscore.attempt.papers import Paper
from handscore.catalogue.saving import file_stem
from handscore.question.errors import InputError
from handscore.question.text import as_argument

HAND_INS = "hand-ins"


def terminal_files(papers: Sequence[Paper], out: Path) -> dict[Path, bytes]:
    """What to write in the folder `out`."""
    files = {
        out / STUDENTS_FOLDER / _name(paper, len(papers)): paper_bytes(paper) for paper in papers
    }
    files[out / COPY_NAME] = copy_bytes(papers)
    # Also makes the folder, which `grade` then finds by itself.
    files[out / HAND_INS / "README.txt"] = (
        f"Put the students' {HAND_IN_SUFFIX} files here, in folders or not.\n"
        "Then, in the folder above this one, run: handscore grade\n"
    ).encode()
    return files


def require_no_hand_ins(out: Path) -> None:
    """Hand-ins can be marked only against the copy that was exported with their papers."""
    if any(out.rglob(f"*{HAND_IN_SUFFIX}")):
        raise InputError(
            f"{out} holds hand-ins, which could not be graded if its {COPY_NAME} were replaced. "
            "Choose another --out."
        )


def remove_older_papers(out: Path, written: Collection[Path]) -> None:
    """The papers of the export that was replaced must not be handed out by mistake."""
    for path in (out / STUDENTS_FOLDER).glob(f"*{PAPER_SUFFIX}"):
        if path not in written:
            path.unlink()


def next_steps(papers: Sequence[Paper], out: Path) -> str:
    """What to tell the instructor once the files are written."""
    which = "the file with their name" if papers[0].student else "a file"
    return (
        f"1. Give each student {which} from {out / STUDENTS_FOLDER}. They run: "
        f"handscore quiz {_name(papers[0], len(papers))}\n"
        f"2. Each ends with a {HAND_IN_SUFFIX} file. Collect those in {out / HAND_INS}.\n"
        f"3. Run: handscore grade {as_argument(out)}\n"
        f"Keep {out / COPY_NAME}: hand-ins are marked against it."
    )


def _name(paper: Paper, variants: int) -> str:
    """The number keeps namesakes' files apart."""
    stem = f"{file_stem(paper.quiz_id)}-{paper.variant:0{len(str(variants))}}"
    whose = f"-{file_stem(str(paper.student))}" if paper.student else ""
    return f"{stem}{whose}{PAPER_SUFFIX}"
