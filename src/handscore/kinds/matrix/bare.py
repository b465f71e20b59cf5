"""A matrix as scikit-learn prints it: an array with no names, and with TN top left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from handscore.kinds.matrix.cells import ShownMatrix
from handscore.question.hints import DARK
from handscore.question.step import Step, Wrong
from handscore.question.task import ArrayRow, Block, Paragraph, Swatch
from handscore.question.text import listed
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row

# As wide as a digit, and no page or line wrapper drops it.
_PAD = "\N{FIGURE SPACE}"
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
MOST_BARE_CLASSES = len(_PLACES)


@dataclass(frozen=True)
class BareMatrix(ShownMatrix):
    coded: bool = True
    """The classes are numbered from 0. Otherwise their names are sorted."""

    @property
    def orientation(self) -> str:
        if self.transposed:
            return "y_pred is passed first, so rows are predicted."
        return "y_true is passed first, so rows are true."

    def blocks(self) -> list[Block]:
        labels, matrix = self.confusion.labels, self.confusion.matrix
        key = listed([f"{k} for {label}" for k, label in enumerate(labels)])
        if not self.coded:
            key = f"the names {listed([*labels[1:], labels[0]])}"
        rows = [*zip(*matrix, strict=True)] if self.transposed else matrix
        width = len(str(max(map(max, rows))))
        lines = [f"[{_PAD.join(str(n).rjust(width, _PAD) for n in row)}]" for row in rows]
        lines = [f"[{lines[0]}", *(_PAD + line for line in lines[1:-1]), f"{_PAD}{lines[-1]}]"]
        arguments = "y_pred, y_true" if self.transposed else "y_true, y_pred"
        call = f">>> print(confusion_matrix({arguments}))" + f"  # {self.of_set}" * bool(
            self.of_set
        )
        opening = [f"y_true and y_pred hold {key}."] * (self.of_set != "validation")
        classes, turn = self.confusion.classes, -1 if self.transposed else 1
        pairs = ([(row, column)[::turn] for column in classes] for row in classes)
        array = (
            ArrayRow(line, tuple((a, p) for a, p in own))
            for line, own in zip(lines, pairs, strict=True)
        )
        return [*map(Paragraph, (*opening, call)), *array]

    def symbol(self, actual: int, predicted: int) -> tuple[Swatch, ...]:
        return ()

    def adapted(self, step: Step, measure: str, k: int | None) -> Step:
        """An array has no names, so the pointer tells which class is where."""
        if step.lit == DARK:
            return step
        own = super().adapted(step, measure, k)
        pointer = self.orientation if own is step else own.pointer
        if k is not None:
            order = "from 0 up" if self.coded else "alphabetically"
            place = f"Classes go {order}, so {self.confusion.labels[k]} is {_PLACES[k]}."
            pointer = f"{place} {pointer}"
        is_binary_positive = (len(self.confusion.labels), k) == (2, 1)
        return replace(
            own,
            skill="bare-matrix",
            pointer=pointer,
            # Of two arrays, both would be lit.
            lit=DARK if self.of_set else own.lit,
            wrong=lambda: (
                self._from_top_left(own.wrong(), measure) if is_binary_positive else own.wrong()
            ),
        )

    def _from_top_left(self, wrongs: Iterable[Wrong], measure: str) -> Iterator[Wrong]:
        """Many books put TP top left. Read so, the array gives the other class's answers."""
        negative = self.confusion.labels[0]
        said = f"Here {negative} comes first, so the top left is TN and the bottom right is TP."
        yield wrong("top-left-as-tp", Row(Scoring(self.confusion), 0)[measure].exact, said)
        for each in wrongs:
            yield wrong("top-left-as-tp", each.way, said) if each.type.id == "wrong-class" else each
