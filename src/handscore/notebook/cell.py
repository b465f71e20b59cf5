"""An exercise in a notebook's cell: the class's sheet component, over a widget's messages."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from html import escape
from importlib.resources import files
from os import PathLike
from random import randrange
from statistics import fmean
from typing import Any, TypeVar
from uuid import uuid4

from handscore.attempt.attempt import Attempt, NotAllowed
from handscore.attempt.events import Action
from handscore.attempt.papers import Question
from handscore.catalogue.course import find_exercise
from handscore.catalogue.settings import named_setting
from handscore.kinds import generate
from handscore.kinds.shared.exercise import Exercise
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.learner import Learner
from handscore.notebook.arrays import exercise_on
from handscore.notebook.labels import calls_of
from handscore.notebook.marks import Marks, typed_answers
from handscore.question.credit import with_credit
from handscore.question.errors import InputError, require_known
from handscore.question.marking import mark
from handscore.question.task import Blank, LinePlot, Paragraph, Scatter, Task
from handscore.web.html import HtmlWriter
from handscore.web.markup import SHEET_FILES, sheet_html
from handscore.web.sheets import Data, Rendered, after, whole
from handscore.web.svg import description, legend, plot_svg, swatch_svg

try:
    import anywidget
    import traitlets
    from IPython.display import publish_display_data
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "handscore.exercise needs handscore's `notebook` extra, which is anywidget. Run "
        "`%pip install anywidget` in a cell, restart the kernel, and reload the page."
    ) from error

NOTEBOOK = "notebook"
Result = TypeVar("Result")
# A kernel runs cells and a widget's messages on different threads, and the log keeps to one.
_LOG_THREAD = ThreadPoolExecutor(1, "handscore")


def _in_turn(work: Callable[[], Result]) -> Result:
    return _LOG_THREAD.submit(work).result()


def _script() -> str:
    """A widget is one module, so the component's modules are joined, without their imports."""
    modules = [each for each in SHEET_FILES.iterdir() if each.name.endswith(".js")]
    joined = "\n".join(each.read_text("utf-8") for each in modules)
    own = (files(__package__) / "cell.js").read_text("utf-8")
    return re.sub(r"(?m)^import [^;]*;$|^export ", "", joined) + own


def _frame() -> str:
    styles = (SHEET_FILES / "theme.css", SHEET_FILES / "sheet.css", files(__package__) / "cell.css")
    return (
        f"<style>{''.join(each.read_text('utf-8') for each in styles)}</style>"
        '<h1 id="title"></h1><p id="story"></p><p id="trouble" role="alert"></p>'
        f'<div id="sheet">{sheet_html()}</div><p><small id="credit"></small></p>'
    )


class ExerciseCell(anywidget.AnyWidget):
    _esm = _script()
    _frame = traitlets.Unicode(_frame()).tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)
    """The class of the question's still copy, which the live sheet hides."""

    def __init__(self, exercise: Exercise, restart: bool) -> None:
        super().__init__(_still=f"handscore-{uuid4().hex}")
        self._learner = _in_turn(Learner)
        opening = self._learner.begin if restart else self._learner.latest
        self._turn_to(_in_turn(lambda: opening(exercise, NOTEBOOK)))
        self.on_msg(lambda _, letter, __: self.send(_in_turn(lambda: self._reply(letter))))

    @property
    def marks(self) -> Marks:
        """The verdict on each blank as it now stands."""
        attempt = self._attempt
        scored = [blank for blank in attempt.asked if attempt.task.blanks[blank].scored]
        texts = {blank: attempt.work.texts.get(blank, "") for blank in scored}
        return Marks(with_credit(attempt.key, mark(attempt.key, texts)), texts)

    @property
    def score(self) -> float:
        """The share of the marks that those answers earn, from 0 to 1."""
        return fmean(each.credit for each in self.marks.values())

    def answer(self, answers: Mapping[str, object]) -> Marks:
        """Check answers from code, as if they had been typed."""
        typed = typed_answers(answers, self._attempt.key)
        for blank in typed:
            require_known("blank in this exercise", blank, self._attempt.asked)

        def check() -> None:
            for blank, text in typed.items():
                if self._attempt.sheet.takes_answers:
                    self._attempt.apply(Action.ANSWER, blank, text)

        _in_turn(check)
        self.send({"whole": _in_turn(self._whole)})
        return self.marks

    def _turn_to(self, attempt: Attempt) -> None:
        self._attempt, self._rendered = attempt, Rendered(Question(attempt.exercise, 1))

    def _whole(self) -> Data:
        self._attempt.prepare()
        if sequel := self._attempt.sheet.sequel:
            self._turn_to(self._learner.latest(sequel, NOTEBOOK))
            self._attempt.prepare()
        return whole(self._attempt.exercise.id, self._attempt.sheet, self._rendered)

    def _reply(self, letter: Mapping[str, str]) -> Data:
        reply: Data = {"request": letter["request"]}
        if letter["action"] != "look" and letter["sheet"] == self._attempt.exercise.id:
            action, blank = Action(letter["action"]), letter.get("blank", "")
            # Another view of this cell may have finished the sheet.
            with suppress(NotAllowed):
                sheet = self._attempt.apply(action, blank, letter.get("text", ""))
                reply["after"] = after(action, blank, letter["sheet"], sheet)
        if "after" not in reply or reply["after"]["layout"] != letter["layout"]:
            reply["whole"] = self._whole()
        return reply | {"warning": self._learner.log.warning}

    def _ipython_display_(self) -> None:
        """The still copy is an output of its own: without a kernel, a widget shows an error."""
        task = self._attempt.task
        still = (
            f'<div class="{self._still} tex2jax_ignore mathjax_ignore">{_StillWriter(task)}</div>'
        )
        live, _ = self._repr_mimebundle_() or ({}, {})
        publish_display_data({"text/html": still, "text/plain": f"{task.title}\n{task.story}"})
        publish_display_data(live | {"text/plain": "Run this cell to answer."})


class _StillWriter(HtmlWriter):
    """In the little HTML that a notebook keeps when it does not trust a saved output."""

    def __init__(self, task: Task) -> None:
        self._task = task

    def __str__(self) -> str:
        task = self._task
        data = next((view.blocks for view in task.views if not view.opens_after), ())
        blocks = self.blocks([Paragraph(task.story), *data, *task.questions])
        return f"<h3>{escape(task.title)}</h3>{blocks}"

    def blank(self, blank: Blank) -> str:
        return escape(" / ".join(blank.choices)) or "______"

    def plot(self, plot: Scatter | LinePlot) -> str:
        classes = self._task.classes
        keys = legend(plot, classes) if isinstance(plot, Scatter) else []
        named = (f"{_image(swatch_svg(each, classes))} {escape(each.text)}" for each in keys)
        drawing = _image(plot_svg(plot, self._task), description(plot, self._task))
        return f"{drawing}<p>{' &nbsp; '.join(named)}</p>"


def _image(svg: str, alt: str = "") -> str:
    drawing = b64encode(svg.encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{drawing}" alt="{escape(alt)}">'


def exercise(
    y_true: Iterable[object] | str | None = None,
    y_pred: Iterable[object] | None = None,
    X: Any = None,
    model: Any = None,
    *,
    skill: str = "",
    setting: str = "",
    seed: int | None = None,
    restart: bool = False,
) -> ExerciseCell:
    """An exercise to answer in a notebook: on your own labels, by its id or file, or a drill.

    `X` adds a plot, and a fitted `model` its regions. `seed` fixes a drill, or which samples are
    plotted. Running the cell again carries on where you were, unless `restart` is set. Bad input
    raises `ValueError`.
    """
    if y_true is None and y_pred is None and (skill or setting):
        seed = randrange(10**9) if seed is None else seed
        found = generate(DrillSpec(seed, skill=skill, setting=setting and named_setting(setting)))
    elif isinstance(y_true, str | PathLike) and y_pred is None and not (skill or setting):
        found = find_exercise(str(y_true))
    elif y_true is not None and y_pred is not None and not (skill or setting):
        found = exercise_on(calls_of(y_true, y_pred), X, model, seed or 0)
    else:
        raise InputError(
            'Give y_true and y_pred, or an id such as "dolomite-sandstone", or skill="recall".'
        )
    return ExerciseCell(found, restart)
