"""The lab's screen: its keys, its mouse, and where each part goes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset

from handscore.catalogue.missions import EDITING, Outcome, missions
from handscore.lab.fitting import Fit, fit
from handscore.lab.lab import Lab
from handscore.question.errors import InputError
from handscore.tui.commands import Command, Letter
from handscore.tui.dialogs import Menu
from handscore.tui.drawing.blocks import LONGEST_LINE
from handscore.tui.drawing.lines import Drawing, Line, Span, aimed, beside, wrapped
from handscore.tui.drawing.palette import style
from handscore.tui.lab.controls import CONTROL_ROWS, Stop, draw_controls, draw_goal, draw_question
from handscore.tui.lab.figures import Figures
from handscore.tui.lab.pictures import Plot, draw_curves, draw_plot, pen_for
from handscore.tui.pane import ARROWS, STEPS, Pane
from handscore.tui.screen import TutorScreen

_LEAST_WIDTH, _LEAST_HEIGHT = 58, 18
_MESSAGE_ROWS = 3
_FIGURE_ROWS, _LEAST_CURVE_ROWS = 13, 11
_SLIDES = {"left": -1, "right": 1, "shift+left": -1, "shift+right": 1}
_WELCOME = "Move the threshold with ← →, and watch the border. Press n for a mission."
_HOW_TO_EDIT = "Arrows choose or carry a sample. Or click to add or relabel, and drag to move."


class LabScreen(TutorScreen[None]):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab, self._reading = lab, lab.observe()
        self._pane = Pane(self._draw, self.picked, self._swept)
        self._plot, self._plot_top = Plot([]), 0
        self._is_fitting = self._is_due = False
        self._pressed: int | None = None
        """The sample under the mouse's button."""
        self._pressed_at = Offset()
        self._relabels = False
        """Letting the button go relabels that sample, unless it is new or was dragged."""
        self._begun()

    def _begun(self) -> None:
        mission = self._lab.mission
        free = (name for name in (mission.free if mission else ()) if name != EDITING)
        self._control = next(free, "threshold")
        self._curves = bool(mission and mission.curves)
        self._option = 0
        self._pointer: int | None = None
        """The sample that is being edited with the keys."""
        self._is_held = False
        self._complaint = ""

    def heading(self) -> tuple[str, Line]:
        lab, palette = self._lab, self.palette
        views = [
            Span(f"[{name}]", style(palette.accent, bold=True))
            if self._curves == is_curves
            else Span(f" {name} ", style(palette.muted), self._view_command())
            for name, is_curves in (("plot", False), ("curves", True))
        ]
        if not lab.mission:
            return f"Lab · {lab.samples.title}", views
        place = f"  Mission {[*missions()].index(lab.mission_name) + 1} of {len(missions())}"
        return f"Lab · {lab.mission.title}", [*views, Span(place, style(palette.muted))]

    def body(self) -> ComposeResult:
        yield self._pane

    def commands(self) -> Iterable[Command]:
        lab = self._lab
        onward = "next mission" if lab.mission else "mission"
        following = Command(
            Letter.NEXT, onward, lambda: self._begin(lab.next_mission()), "The next mission"
        )
        if lab.is_met:
            yield following
        if lab.mission and lab.is_predicting:
            yield Command(
                "enter", "predict", partial(self.picked, lab.mission.outcomes[self._option])
            )
            yield Command("↑↓", "choose", partial(self.other_key, "down", ""))
        elif self._pointer is not None:
            yield from self._editing_commands(self._pointer)
        else:
            yield Command("←→", "move", partial(self.other_key, "right", ""))
            yield Command("↑↓", "control", partial(self.other_key, "down", ""))
        if not lab.is_met:
            yield following
        yield self._view_command()
        if self._pointer is None and lab.is_free(EDITING):
            yield Command("enter", "edit", self._edit, "Add, move or relabel samples")
        if self.tutor.has_screen_below:
            yield Command(Letter.LAB, "leave", self.dismiss, "Leave the lab")
        yield Command(Letter.AGAIN, "again", self._again, "Put everything back")
        yield Command("", "", self._choose_mission, "Choose a mission, or free play")
        yield Command(Letter.HOME, "home", self.leave, "Home")
        yield self.glossary_command()

    def _view_command(self) -> Command:
        def switch() -> None:
            self._curves, self._pointer = not self._curves, None

        word = "plot" if self._curves else "curves"
        return Command(Letter.VIEW, word, switch, "The plot, or ROC and precision-recall")

    def _editing_commands(self, index: int) -> Iterable[Command]:
        def hold() -> None:
            self._is_held = not self._is_held

        def remove() -> None:
            self._lab.remove(index)
            self._pointer, self._is_held = max(0, index - 1), False

        yield Command("+", "add", partial(self._trying, self._add_in_the_middle))
        yield Command("space", "drop" if self._is_held else "pick up", hold)
        yield Command("/", "relabel", partial(self._trying, self._lab.relabel, index))
        yield Command(Letter.REMOVE, "remove", partial(self._trying, remove))
        yield Command("enter", "done", partial(setattr, self, "_pointer", None))

    # Keys

    def press(self, key: str, character: str) -> None:
        self._complaint = ""
        super().press(character if character in ("+", "/") else key, character)

    def other_key(self, key: str, character: str) -> None:
        lab, step = self._lab, STEPS.get(key, 0)
        if lab.mission and lab.is_predicting:
            outcomes = lab.mission.outcomes
            numbers = {str(number): at for at, number in enumerate(range(1, len(outcomes) + 1))}
            self._option = numbers.get(key, (self._option + step) % len(outcomes))
        elif self._pointer is not None:
            self._editing_key(self._pointer, key)
        elif key in _SLIDES:
            self._trying(lab.step, self._control, _SLIDES[key], key.startswith("shift"))
        elif step and (names := [name for name in lab.control_names if lab.is_free(name)]):
            at = names.index(self._control) + step if self._control in names else 0
            self._control = names[at % len(names)]

    def _editing_key(self, index: int, key: str) -> None:
        lab = self._lab
        if key in ARROWS and self._is_held and self._plot.axes:
            _, x, y = lab.points[index]
            self._trying(lab.move, index, *self._plot.stepped(x, y, *ARROWS[key]))
        elif key in ARROWS:
            self._pointer = self._pane.neighbour(index, key, self._is_sample)
        elif key in STEPS:
            self._pointer, self._is_held = (index + STEPS[key]) % len(lab.points), False

    def _is_sample(self, target: Any) -> bool:
        """What is drawn may be a fit behind."""
        return isinstance(target, int) and target < len(self._lab.points)

    def _edit(self) -> None:
        self._curves, self._is_held = False, False
        self._pointer = len(self._lab.points) // 2

    def _add_in_the_middle(self) -> None:
        lab = self._lab
        middle = ((axis.low + axis.high) / 2 for axis in (lab.samples.x, lab.samples.y))
        lab.add(lab.controls.positive, *middle)
        self._pointer, self._is_held = len(lab.points) - 1, True

    def _trying(self, move: Callable[..., object], *arguments: Any) -> bool:
        try:
            move(*arguments)
        except InputError as error:
            self._complaint = str(error)
            return False
        return True

    def _begin(self, name: str) -> None:
        self._lab.begin(name)
        self._begun()

    def _again(self) -> None:
        self._lab.start_again()
        self._begun()

    def _choose_mission(self) -> None:
        titles = {"": "  Free play"} | {
            name: f"{'✓' if self._lab.was_met(name) else '○'} {mission.title}"
            for name, mission in missions().items()
        }
        items = [Command("", "", partial(self._begin, name), titles[name]) for name in titles]
        self.app.push_screen(Menu(items, "Missions"), self.picked)

    # The mouse

    def picked(self, target: Any) -> None:
        lab, self._complaint = self._lab, ""
        if isinstance(target, Outcome):
            lab.predict(target)
            if lab.mission and EDITING in lab.mission.free:
                self._edit()
        elif isinstance(target, Stop) and self._trying(lab.require_free, target.control):
            self._control, self._pointer = target.control, None
            if target.value is not None:
                lab.set(*target)
        elif self._is_sample(target):
            self._pressed, self._relabels = target, True
        super().picked(target)

    def _swept(self, target: Any) -> None:
        is_on_rail = isinstance(target, Stop) and target.control == self._control
        if is_on_rail and self._pressed is None and not isinstance(target.value, str):
            self.picked(target)

    def _under(self, event: events.MouseEvent) -> tuple[float, float] | None:
        column, row = (
            event.screen_offset - self._pane.content_region.offset + self._pane.scroll_offset
        )
        return self._plot.at(column, row - self._plot_top)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        lab, place = self._lab, self._under(event)
        self._pressed_at = event.screen_offset
        if place and self._pressed is None and self._trying(lab.add, lab.controls.positive, *place):
            self._pressed, self._relabels = len(lab.points) - 1, False
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            # It was let go outside the window.
            self._pressed = None
        elif self._is_sample(self._pressed) and (place := self._under(event)):
            self._relabels &= event.screen_offset == self._pressed_at
            if not self._relabels:
                self._trying(self._lab.move, self._pressed, *place)
                self.redraw()

    def on_mouse_up(self) -> None:
        if self._is_sample(self._pressed) and self._relabels:
            self._trying(self._lab.relabel, self._pressed)
        self._pressed = None
        self.redraw()

    # Catching up with the moves

    def redraw(self) -> None:
        """Once, after all the keys that are waiting, so that a held key never runs on."""
        if not self._is_due:
            self._is_due = True
            self.call_later(self._catch_up)

    def _catch_up(self) -> None:
        lab, self._is_due = self._lab, False
        self._reading = lab.observe()
        super().redraw()
        if lab.needs_fit and not self._is_fitting:
            # One at a time, and always of the latest: the stops in between are passed over.
            self._is_fitting = True
            self.tutor.in_background(partial(fit, lab.recipe), self._fitted, self._not_fitted)

    def _fitted(self, fitted: Fit) -> None:
        self._is_fitting = False
        self._lab.take(fitted)
        if self.is_attached:
            self.redraw()

    def _not_fitted(self, error: Exception) -> None:
        self._is_fitting, self._pointer = False, None
        self._lab.go_back_to_fit()
        self.tutor.report(error)

    # Drawing

    def _draw(self, width: int, height: int) -> Drawing:
        lab, reading, palette = self._lab, self._reading, self.palette
        width, height = max(width, _LEAST_WIDTH), max(height, _LEAST_HEIGHT)
        air: list[Line] = [[]] * (height >= 28)
        goal = draw_goal(lab, reading, palette, width)
        if lab.is_predicting:
            below = [*air, goal, *draw_question(lab, self._option, palette, width)]
        else:
            current = self._control if self._pointer is None else ""
            controls = draw_controls(lab, current, palette, width)
            below = [*air, *controls, *air, goal, *self._message(min(width, LONGEST_LINE))]
        tall = height - CONTROL_ROWS - 1 - _MESSAGE_ROWS - 3 * len(air)
        side = max(30, min(35 + (width - 78) // 3, width * 46 // 100))
        left = width - side - 1 - (width > 70) - len(air)
        lit = lab.change.crossed if lab.change else frozenset[int]()
        pen = pen_for(reading, palette, lit, self._pointer)
        watched = lab.mission.watch if lab.mission else ()
        is_roomy = tall >= _FIGURE_ROWS + _LEAST_CURVE_ROWS
        if "AUC" not in watched and (is_roomy or (self._curves and not watched)):
            watched = (*watched, "AUC")
        figures = Figures(reading, lab.change, pen, side).lines(watched, tall)

        def view(of_curves: bool, width: int, height: int) -> Plot:
            if of_curves:
                return Plot(draw_curves(reading, palette, width, height))
            return draw_plot(reading, pen, width, height)

        self._plot = view(self._curves, left, tall)
        if is_roomy:
            # The other view fills the corner, only to be looked at.
            spare = min(tall - len(figures) - 1, side // 3)
            figures += [[]] * (tall - len(figures) - spare)
            figures += (aimed(line, None) for line in view(not self._curves, side, spare).lines)
        self._plot_top = len(air)
        above = beside(self._plot.lines, [[]] * (len(figures) < tall) + figures, width - side)
        return Drawing([*air, *above, *[[]] * (tall - len(above)), *below])

    def _message(self, width: int) -> list[Line]:
        lab, palette = self._lab, self.palette
        if self._complaint:
            return wrapped([Span(self._complaint, style(palette.near))], width)
        mission, change = lab.mission, str(lab.change or "")
        if mission:
            main, aside = mission.lesson if lab.is_met else mission.task, change
        else:
            main, aside = change or _WELCOME, lab.samples.credit
        if self._pointer is not None:
            main, aside = main if mission else change, _HOW_TO_EDIT
        first = wrapped([Span(main)], width) if main else []
        both = first + wrapped([Span(aside, style(palette.muted))], width)
        return both if len(both) <= _MESSAGE_ROWS else first
