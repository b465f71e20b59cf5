"""What keys and clicks do on the sheet, whatever the policy. Subclasses say what Enter does."""

from collections.abc import Iterable
from typing import Any

from textual import events

from handscore.attempt.events import Action, ticks_text
from handscore.attempt.sheet import Sheet
from handscore.question.choices import MOST_WORDS_TO_TYPE, choices_are_numbered, spelt_out
from handscore.question.task import Blank, View
from handscore.tui.commands import Command, Letter
from handscore.tui.drawing.blanks import Option
from handscore.tui.editor import Editor
from handscore.tui.pane import ARROWS
from handscore.tui.sheet.canvas import SheetCanvas
from handscore.tui.sheet.message import Message, verdict_message
from handscore.tui.sheet.viewer import Viewer

_LETTERS = (Letter.COUNT, Letter.GLOSSARY, Letter.REST, Letter.STORY, Letter.VIEW)
_COUNTING = "Arrows move, space ticks and Backspace clears. Or click and drag over the samples."


class SheetScreen(SheetCanvas):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self.load(sheet)

    def load(self, sheet: Sheet) -> None:
        """Put another task on this screen, which is quicker than making a new one."""
        self.sheet = sheet
        self.viewer = Viewer(sheet)
        self.message = None
        open_ones = sheet.open_after(sheet.asked[-1])
        self._enter(sheet.next_blank or next(iter(open_ones), sheet.asked[0]))
        if self.is_mounted:
            self.view_pane.rewind()

    def send(self, action: Action, blank: str = "", text: str = "") -> None:
        """Act, and take the sheet that comes back."""
        raise NotImplementedError

    def answer_commands(self) -> Iterable[Command]:
        """Enter, and whatever else belongs to the policy."""
        raise NotImplementedError

    def types(self, key: str) -> bool:
        """No number needs a command's letter, but a unit, ln or a choice such as "recall" may."""
        if not (len(key) == 1 and key.isalpha() and self.is_editable) or self.viewer.counting:
            return False
        if key == "s" and not self.editor.selected and self.editor.text.endswith(("/", "*", "(")):
            # The start of sqrt.
            return True
        short = (each for each in self.blank.choices if len(each.split()) <= MOST_WORDS_TO_TYPE)
        return self._in_word or any(each.casefold().startswith(key.casefold()) for each in short)

    @property
    def _in_word(self) -> bool:
        text = "" if self.editor.selected else self.editor.text.lstrip()
        return text[-1:].isalpha() or text.endswith(" ")

    def commands(self) -> Iterable[Command]:
        viewer, task = self.viewer, self.sheet.task
        if viewer.counting:
            yield Command("space", "tick", self._tick)
            yield Command(Letter.COUNT, "back to answers", self._toggle_counting)
        yield from self.answer_commands()
        yield Command("tab", "next", lambda: self.step(1))
        if len(viewer.views) > 1:
            yield Command(Letter.VIEW, "view", self._next_view, "Next view of the data")
        if task.can_be_tallied and self.pen.colours and not viewer.counting:
            yield Command(
                Letter.COUNT, "count", self._toggle_counting, "Tick samples off, with a tally"
            )
        if self.blank.focus is not None and self.pen.colours:
            word = "all classes" if viewer.one_against_rest else "vs rest"
            yield Command(
                Letter.REST, word, self._toggle_rest, "One class against the rest, or all"
            )
        if self.sheet.may_help:
            yield self.glossary_command()
        if task.story or task.credit:
            yield Command(
                Letter.STORY, "story", self._show_story, "The story, and where the data is from"
            )

    def other_key(self, key: str, character: str) -> None:
        if key in ("pageup", "pagedown"):
            longer = self.message_pane.max_scroll_y and not self.view_pane.max_scroll_y
            self.view_pane.follow(None)
            (self.message_pane if longer else self.view_pane).scroll_by_key(key)
        elif key.removeprefix("shift+") in ARROWS and key not in ARROWS:
            self.view_pane.follow(None)
            self.view_pane.scroll_by_key(key.removeprefix("shift+"))
        elif key in _LETTERS and not (self.types(key) or self.blank.choices):
            # A command that this task lacks is still not part of a number.
            if key == Letter.VIEW:
                self.message = Message("This exercise has only the one view.")
        elif key == "shift+tab":
            self.step(-1)
        elif self.viewer.counting and key in ARROWS:
            pointer = self.view_pane.neighbour(self.viewer.pointer, key, _is_sample)
            self._point_at(pointer)
        elif self.viewer.counting and key in ("backspace", "delete"):
            self.viewer.ticked = frozenset()
        elif not (self.is_editable and self._typed(key, character)) and key in ARROWS:
            self._move(key)

    def on_paste(self, event: events.Paste) -> None:
        if self.is_editable:
            self.editor.insert(event.text.strip())
            self.redraw()

    def picked(self, target: Any) -> None:
        if isinstance(target, Blank):
            self.go_to(target.id)
        elif isinstance(target, Option) and self.is_editable:
            self.editor = Editor(target.text, selected=True)
            self.press("enter", "")
        elif isinstance(target, View):
            self._show(target)
        elif _is_sample(target) and self.sheet.task.can_be_tallied and self.pen.colours:
            self.view_pane.follow(None)
            self.viewer.tick(target)
        super().picked(target)

    def swept(self, target: Any) -> None:
        if target not in self.viewer.ticked and target != self.viewer.pointer:
            self.picked(target)

    @property
    def is_editable(self) -> bool:
        return self.sheet.takes_answers and self.blank.id not in self.sheet.done

    @property
    def typed_answer(self) -> str:
        """What is typed, with a choice spelt out in full."""
        return spelt_out(self.editor.text.strip(), self.blank.choices)

    @property
    def is_unsaved(self) -> bool:
        """Only what was typed here is sent, so an idle window overwrites no other's answer."""
        return self.typed_answer != self._saved

    def save(self) -> None:
        if self.sheet.takes_answers and self.viewer.ticked != self.sheet.ticked:
            self.send(Action.TICK, text=ticks_text(self.viewer.ticked))
        if self.is_editable and self.is_unsaved:
            self.send_typed(Action.DRAFT)

    def send_typed(self, action: Action) -> None:
        self._saved = self.typed_answer
        self.send(action, self.blank.id, self._saved)

    def refresh_from(self, sheet: Sheet) -> None:
        """Take a sheet that no action here brought about. What is being typed stays."""
        before, self.sheet = self.sheet, sheet
        if self.viewer.ticked == before.ticked:
            self.viewer.ticked = sheet.ticked
        blank = self.blank.id
        if not self.is_unsaved and sheet.texts.get(blank) != before.texts.get(blank):
            self._enter(self.blank.id)

    def leave(self) -> None:
        self.save()
        super().leave()

    def step(self, direction: int) -> None:
        """To the next blank that can still be answered, or to any when none can."""
        sheet, blank = self.sheet, self.blank.id
        waiting = sheet.open_after(blank, direction) if sheet.takes_answers else []
        self.go_to(waiting[0] if waiting else self._beside(direction))

    def _beside(self, direction: int) -> str:
        asked = self.sheet.asked
        return asked[(asked.index(self.blank.id) + direction) % len(asked)]

    def go_to(self, blank_id: str) -> None:
        if blank_id != self.blank.id and blank_id in self.sheet.asked:
            self.save()
            self._enter(blank_id)
            self.message = self.message_on_arrival()

    def message_on_arrival(self) -> Message | None:
        """What was last said about the blank that the cursor has come to."""
        mark = self.sheet.marks.get(self.blank.id)
        return verdict_message(self.blank, self.editor.text, mark) if mark else None

    def _enter(self, blank_id: str) -> None:
        sheet = self.sheet
        self.blank = sheet.task.blanks[blank_id]
        # A marked answer is typed over; a draft is carried on with.
        settled = blank_id in sheet.marks or bool(self.blank.choices)
        self.editor = Editor(sheet.texts.get(blank_id, ""), selected=settled)
        self._saved = self.typed_answer
        self.viewer.counting = False
        sample = self.blank.sample
        self.view_pane.follow(None if sample is None else lambda target: target == sample)

    def _typed(self, key: str, character: str) -> bool:
        choices = self.blank.choices
        if character:
            self.viewer.counting = False
        cycling = {"space": 1} if self.listed_inline else {"space": 1, "down": 1, "up": -1}
        if choices and key in cycling and not (key == "space" and self._in_word):
            chosen = self.typed_answer
            at = choices.index(chosen) + cycling[key] if chosen in choices else min(0, cycling[key])
            self.editor = Editor(choices[at % len(choices)], selected=True)
        elif (
            choices
            and character.isdecimal()
            and choices_are_numbered(choices)
            and not self._in_word
        ):
            if 0 < int(character) <= len(choices):
                self.editor = Editor(choices[int(character) - 1], selected=True)
        else:
            return self.editor.press(key, character)
        return True

    def _move(self, arrow: str) -> None:
        if arrow in ("left", "right"):
            self.go_to(self._beside(ARROWS[arrow][0]))
        else:
            found = self.question_pane.neighbour(self.blank, arrow, lambda t: isinstance(t, Blank))
            self.go_to(found.id)

    def _next_view(self) -> None:
        views = self.viewer.views
        self._show(views[(views.index(self.viewer.view) + 1) % len(views)])

    def _show(self, view: View) -> None:
        self.viewer.view = view
        self.view_pane.rewind()

    def _toggle_rest(self) -> None:
        self.viewer.one_against_rest = not self.viewer.one_against_rest

    def _toggle_counting(self) -> None:
        viewer = self.viewer
        viewer.counting = not viewer.counting
        if viewer.counting:
            if not any(_is_sample(found[0]) for found in self.view_pane.drawing.targets):
                self._show(viewer.views[0])
            self._point_at(self._next_to_count())
            # What a hint has lit stays lit, since that is what there is to count.
            lit = (self.message or Message()).spotlight
            self.message = Message(_COUNTING, "Counting.", spotlight=lit)
        else:
            self.message = self.message_on_arrival()

    def _tick(self) -> None:
        self.viewer.tick(self.viewer.pointer)
        if self.viewer.pointer in self.viewer.ticked:
            self._point_at(self._next_to_count())

    def _next_to_count(self) -> int:
        """The next sample in reading order that is not ticked: a lit one, while any is left."""
        viewer, samples, lit = self.viewer, self.sheet.task.samples, self.pen.spotlight
        drawn = (found[0] for found in self.view_pane.drawing.targets if _is_sample(found[0]))
        order = list(dict.fromkeys(drawn)) or list(range(len(samples)))
        at = order.index(viewer.pointer) if viewer.ticked and viewer.pointer in order else 0
        left = [index for index in order[at:] + order[:at] if index not in viewer.ticked]
        return min(left, key=lambda i: not lit.covers(i, samples[i]), default=viewer.pointer)

    def _point_at(self, index: int) -> None:
        self.viewer.pointer = index
        self.view_pane.follow(lambda target: target == index)

    def _show_story(self) -> None:
        from handscore.tui.dialogs import notice

        task = self.sheet.task
        self.app.push_screen(notice(task.title, task.story, task.credit))


def _is_sample(target: Any) -> bool:
    return isinstance(target, int)
