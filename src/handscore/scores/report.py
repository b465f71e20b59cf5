"""Every step of a classification report: each class's row, and the scores over all classes."""

import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial, reduce
from itertools import chain
from typing import Any, NamedTuple

from handscore.question.distinguishable import shows
from handscore.question.explaining import listed_values, written_out
from handscore.question.formula import Formula, Named, Number, mean, sqrt, square, total
from handscore.question.hints import DARK, Picture, Spotlight
from handscore.question.lazy import lazy
from handscore.question.rounding import comes_to
from handscore.question.step import Step, Wrong
from handscore.scores.confusion import ROLES, name_of
from handscore.scores.counts import Scoring
from handscore.scores.mistakes import wrong
from handscore.scores.ratios import Row, Wrongs, any_share, harmonic_mean

COUNTS = (*ROLES, "support")
AVERAGED = ("precision", "recall", "f1")
AVERAGES = ("macro-avg", "weighted-avg")
MEASURES = (*COUNTS, *AVERAGED, "accuracy")
"""The columns of a whole report."""
USUAL_BLANKS = ("tp", "fp", "fn", *AVERAGED, "accuracy")
MORE_MEASURES = ("specificity", "npv", "fpr", "fnr", "f2")
MORE_OVERALL = ("error-rate", "balanced-accuracy", "kappa", "mcc")
MICRO = "micro-avg"
"""These are asked only by name."""


class Place(NamedTuple):
    """A measure of class `k`, an average of a measure, or with neither, an overall score."""

    measure: str
    k: int | None = None
    average: str = ""

    @property
    def group(self) -> str:
        """The name that an exercise's `ask` gives to every blank like this one."""
        if self.k is not None and self.measure == "accuracy":
            return "class-accuracy"
        return self.average or self.measure

    @property
    def is_usual(self) -> bool:
        return self.measure in MEASURES and self.average != MICRO


@lru_cache(maxsize=64)
def places_of(labels: tuple[str, ...]) -> Mapping[str, Place]:
    """Every blank that a report could ask, by id, row by row."""
    averages = AVERAGES if MICRO in labels else (*AVERAGES, MICRO)
    return {
        **{
            f"{label}.{measure}": Place(measure, k)
            for k, label in enumerate(labels)
            for measure in (*MEASURES, *MORE_MEASURES)
        },
        **{measure: Place(measure) for measure in ("accuracy", *MORE_OVERALL)},
        **{f"{a}.{m}": Place(m, average=a) for a in averages for m in AVERAGED},
    }


class Report(Mapping[str, Step]):
    """By blank id. A step is made when it is first asked for."""

    def __init__(self, scoring: Scoring) -> None:
        self.scoring, self.confusion = scoring, scoring.confusion
        self.row = Row(scoring, 0).of
        self.places = places_of(self.confusion.labels)
        self._averages: dict[Place, Step] = {}

    def __getitem__(self, blank: str) -> Step:
        return self.at(self.places[blank])

    def __contains__(self, blank: object) -> bool:
        return blank in self.places

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)

    def at(self, place: Place) -> Step:
        if place.k is not None:
            return self.row(place.k)[place.measure]
        if not place.average:
            step: Step = getattr(self, place.measure.replace("-", "_"))
            return step
        if place not in self._averages:
            average = (
                self._micro if place.average == MICRO else partial(self._average, place.average)
            )
            self._averages[place] = average(place.measure)
        return self._averages[place]

    def column(self, measure: str) -> list[Step]:
        return [self.row(k)[measure] for k in self.confusion.classes]

    @property
    def is_distinguishable(self) -> bool:
        """The least that a drill needs: its scores, and its classes, cannot pass for each other."""
        swap, rows = "precision-recall-swapped", [*map(self.row, self.confusion.classes)]
        return (
            len({counts["tp"] for counts in self.confusion.counts} - {0}) == len(rows)
            and all(shows(row.precision, swap, units=2.01) for row in rows)
            and any(shows(row.f1, "arithmetic-mean") for row in rows)
        )

    def score(self, measure: str, formula: Formula, wrong: Wrongs = tuple, **about: Any) -> Step:
        name = name_of(measure)
        about = {"id": measure, "name": name, "label": name, "skill": measure} | about
        about.setdefault("judge", lambda: self.scoring.judge.overall(measure))
        step = Step(formula=formula, wrong=lambda: chain(wrong(), any_share(formula)), **about)
        return self.scoring.finished(step, measure)

    @lazy
    def accuracy(self) -> Step:
        confusion, everything = self.confusion, self.scoring.everything
        hits = Named("every class's TP", total(self.column("tp")))
        # The total is the learner's own when it is added up from their counts.
        also = [hits / total(self.column("support")), hits / (hits + total(self.column("fp")))]
        also += [hits / (hits + total(self.column("fn")))]
        for row in map(self.row, confusion.classes if len(confusion.labels) == 2 else ()):
            also += [*row.accuracy.routes, hits / (hits + row.fp + row.fn)]
        return self.score(
            "accuracy",
            hits / everything,
            also=also,
            label="overall accuracy",
            idea=f"Accuracy is the share of all {confusion.plural} that were called what they are.",
            pointer=f"The {confusion.plural} called rightly are lit. What share of all "
            f"{confusion.total:,} are they?",
            reminder=f"Accuracy counts every {confusion.noun} once: all the hits, over the total.",
            wrong=self._accuracy_mistakes,
        )

    def _accuracy_mistakes(self) -> Iterator[Wrong]:
        said = "That is the mean of the classes' accuracies."
        yield wrong("one-vs-rest-average", mean(self.column("accuracy")), said)
        said = "That is the mean of the classes' recalls."
        yield wrong("mean-recall", mean(self.column("recall")), said)
        for row in map(self.row, (0, *self.confusion.rivals(0))):
            said = f"That counts only the hits for {row.label}."
            yield wrong("over-all-samples", row.tp / self.scoring.everything, said)

    @lazy
    def balanced_accuracy(self) -> Step:
        # As in scikit-learn, a class that nothing is has no vote.
        recalls = [recall for recall in self.column("recall") if not recall.is_undefined]
        rows = map(
            self.row,
            self.confusion.classes if len(recalls) == len(self.confusion.labels) == 2 else (),
        )
        return self.score(
            "balanced-accuracy",
            mean(recalls, "each recall", "classes"),
            also=[(row.recall + row.specificity) / 2 for row in rows],
            idea="Balanced accuracy gives each class one vote, however rare it is.",
            rule="With two classes, that is the mean of recall and specificity.",
            pointer="Each class's hits are lit. Divide each by how many really are that class, "
            "then take the mean.",
            lit=Spotlight.joined([tp.spotlight for tp in self.column("tp")]),
            reminder="Balanced accuracy is the mean of each class's recall.",
            wrong=self._balance_mistakes,
        )

    def _balance_mistakes(self) -> Iterator[Wrong]:
        said = "That is plain accuracy, in which the commonest class outvotes the rest."
        yield wrong("accuracy-instead", self.accuracy.formula, said)
        yield wrong("sum-for-mean", total(self.column("recall")), "That is the sum of the recalls.")
        rare = self.row(min(self.confusion.classes, key=self.confusion.support))
        for scores, what in (
            ([rare.precision, rare.recall], "precision and recall"),
            ([self.accuracy, rare.recall], "accuracy and recall"),
            (self.column("precision"), "the precisions"),
            ([rare.recall, rare.specificity], "recall and specificity, as if for two classes"),
        ):
            yield wrong("wrong-scores-balanced", mean(scores), f"That averages {what}.")

    @lazy
    def error_rate(self) -> Step:
        errors, plural = Named("wrong calls", total(self.column("fn"))), self.confusion.plural
        said = "That counts each wrong call twice: as one class's FP, and as another's FN."
        return self.score(
            "error-rate",
            errors / self.scoring.everything,
            also=[1 - self.accuracy],
            idea=f"The error rate is the share of all {plural} that were called wrongly.",
            rule="It is 1 − accuracy.",
            pointer=f"The {plural} called wrongly are lit. What share of all are they?",
            reminder="The error rate is the wrong calls, over the total.",
            wrong=lambda: [
                wrong("errors-counted-twice", 2 * errors / self.scoring.everything, said)
            ],
        )

    @lazy
    def kappa(self) -> Step:
        accuracy, classes = self.accuracy, len(self.confusion.labels)
        chance = Step(
            id="chance",
            name="chance",
            label="the accuracy of chance",
            skill="kappa",
            formula=self._agreement / square(self.confusion.total),
            idea="",
            digits=self.scoring.digits,
        )

        def mistakes() -> Iterator[Wrong]:
            yield wrong("accuracy-instead", accuracy.formula, "That is plain accuracy.")
            said = f"That takes chance as 1/{classes}, as if all classes were equally common."
            yield wrong("chance-as-even", (accuracy - 1 / classes) / (1 - 1 / classes), said)
            yield wrong("not-rescaled", accuracy - chance, "That is not yet divided by 1 − chance.")

        return self.score(
            "kappa",
            (accuracy - chance) / (1 - chance),
            idea="Cohen's kappa is how far the model gets from chance towards a perfect score.",
            rule="For chance, add up each class's true share × its share of the calls.",
            pointer=f"Calls in the same proportions, made at random, are right "
            f"{chance.exact:.3f} of the time. That is chance.",
            lit=DARK,
            worked=f"Chance = {written_out(chance.formula)} {comes_to(chance.exact, 3)}.",
            reminder="Kappa is 0 for chance, and 1 for a perfect score.",
            wrong=mistakes,
            least=-1,
        )

    @lazy
    def mcc(self) -> Step:
        """Matthews' formula for two classes, and Gorodkin's for more."""
        row, n = self.row(0), Number(self.confusion.total, "N")
        tp, fp, fn, tn = row.tp, row.fp, row.fn, row.tn
        above, sides = tp * tn - fp * fn, [tp + fp, tp + fn, tn + fp, tn + fn]
        if len(self.confusion.labels) > 2:
            hits = Named("hits", total(self.column("tp")))
            above = hits * n - Named("sum of support×calls", self._agreement)
            lines: dict[str, Sequence[Formula]] = {
                "support": self.column("support"),
                "calls": self._calls,
            }
            sides = [square(n) - Named(f"sum of {x}²", total(map(square, lines[x]))) for x in lines]
        below = reduce(operator.mul, sides)

        def mistakes() -> Iterator[Wrong]:
            yield wrong("root-left-out", above / below, "That leaves out the square root.")
            yield wrong("accuracy-instead", self.accuracy.formula, "That is plain accuracy.")

        return self.score(
            "mcc",
            above / sqrt(below),
            idea="MCC is the correlation between the truth and the calls. It uses every cell.",
            reminder="MCC is 1 for a perfect score, 0 for chance, and −1 for the opposite calls.",
            picture=Picture("MCC", ("agree − disagree",), ("√(the totals' product)",)),
            wrong=mistakes,
            least=-1,
        )

    @property
    def _calls(self) -> list[Formula]:
        """How often each class was called."""
        return [row.tp + row.fp for row in map(self.row, self.confusion.classes)]

    @property
    def _agreement(self) -> Formula:
        return total(map(operator.mul, self.column("support"), self._calls))

    def _micro(self, measure: str) -> Step:
        tp, fp, fn = (Named(f"all {name_of(r)}", total(self.column(r))) for r in ("tp", "fp", "fn"))
        pooled = {"precision": tp / (tp + fp), "recall": tp / (tp + fn)}
        formula = pooled.get(measure) or 2 * tp / (2 * tp + fp + fn)

        def mistakes() -> Iterator[Wrong]:
            for average in AVERAGES:
                other = self.at(Place(measure, average=average))
                yield wrong("scores-not-pooled", other.formula, f"That is the {other.label}.")

        return self.score(
            measure,
            formula,
            also=[self.accuracy],
            id=f"{MICRO}.{measure}",
            name=f"micro {name_of(measure)}",
            label=f"micro average of {name_of(measure)}",
            skill=MICRO,
            judge=lambda: self.scoring.judge.average("micro", measure),
            idea="The micro average adds up all the classes' counts, and then takes one score.",
            reminder="The micro average pools the counts, so every sample has one vote.",
            note="One class's FP is another's FN, so every micro average equals accuracy.",
            wrong=mistakes,
        )

    def _average(self, average: str, measure: str) -> Step:
        name, scores, kind = name_of(measure), self.column(measure), average.removesuffix("-avg")
        macro = average == "macro-avg"
        votes = "one vote, however rare it is" if macro else "as many votes as it has true members"
        always = not macro and measure == "recall"
        return self.score(
            measure,
            self._averaged(average, scores),
            id=f"{average}.{measure}",
            name=f"{kind} {name}",
            label=f"{kind} average of {name}",
            skill=average,
            judge=lambda: self.scoring.judge.average(kind, measure),
            idea=f"The {kind} average gives each class {votes}.",
            pointer=f"The classes' {name} scores are {listed_values(scores)}. A 0 counts too.",
            pointer_shows=scores,
            lit=DARK,
            reminder=f"The {kind} average gives each class {votes}.",
            note="Weighted recall always equals the overall accuracy." if always else "",
            wrong=lambda: self._average_mistakes(average, measure),
        )

    def _averaged(
        self, average: str, scores: Collection[Step], keep: Callable[[Step], object] = bool
    ) -> Formula:
        name = next(iter(scores)).name
        if average == "macro-avg":
            return mean((score for score in scores if keep(score)), f"each {name}", "classes")
        pairs = [pair for pair in zip(scores, self.column("support"), strict=True) if keep(pair[0])]
        weighted = total(score * support for score, support in pairs)
        supports = total(support for _, support in pairs)
        return Named(f"sum of {name}×support", weighted) / Named("sum of supports", supports)

    def _average_mistakes(self, average: str, measure: str) -> Iterator[Wrong]:
        macro, scores = average == "macro-avg", self.column(measure)
        said = f"That weights the classes {'by their support' if macro else 'equally'}."
        yield wrong("macro-weighted-swapped", self._averaged(AVERAGES[macro], scores), said)
        precision, recall = (self.at(Place(each, average=average)) for each in AVERAGED[:2])
        if measure == "f1":
            said = "That is the F1 of the averaged precision and recall. Average the F1 scores."
            yield wrong("f1-of-averages", harmonic_mean(precision, recall), said)
            if any(score.given for score in scores):
                said = "That takes F1 as the plain mean of precision and recall."
                yield wrong("arithmetic-mean", (precision + recall) / 2, said)
        else:
            other = recall if measure == "precision" else precision
            said = f"That is the {other.label}. This blank is under {measure}."
            yield wrong("precision-recall-swapped", other.formula, said)
        said = "That leaves out a class that scores 0. It still counts, and pulls the average down."
        for keep in (lambda score: score.exact, lambda score: not score.is_undefined):
            if any(map(keep, scores)) and not all(map(keep, scores)):
                yield wrong("class-left-out", self._averaged(average, scores, keep), said)
        said = f"That pools all {self.confusion.plural}: the micro average, which equals accuracy."
        yield wrong("micro-instead", self.accuracy.formula, said)
        if not macro:
            rows = map(self.row, self.confusion.classes)
            weighted = total(row[measure] * (row.tp + row.fp) for row in rows)
            said = "That weights each class by how often it was predicted."
            yield wrong("weighted-by-predictions", weighted / Number(self.confusion.total), said)
