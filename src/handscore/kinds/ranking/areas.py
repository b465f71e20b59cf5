"""One number for a whole ranking: AUC by counting pairs, and average precision."""

from collections.abc import Iterator
from dataclasses import replace

from handscore import models
from handscore.kinds.shared.ranking import Ranking
from handscore.question.formula import Named, Number, mean, total
from handscore.question.hints import Spotlight
from handscore.question.step import Step, Wrong
from handscore.question.task import Form
from handscore.scores.counts import miscounts
from handscore.scores.four_counts import NEGATIVE, POSITIVE
from handscore.scores.mistakes import wrong


def pairs_step(ranking: Ranking) -> Step:
    positive, negative = ranking.labels
    positives, negatives = map(ranking.actual.count, (POSITIVE, NEGATIVE))
    everyone = len(ranking.actual)
    reminder = f"A pair is one {ranking.noun} of each class."
    return Step(
        id="pairs",
        name="pairs",
        label="pairs with one of each class",
        skill="auc",
        formula=Number(positives, "positives") * Number(negatives, "negatives"),
        form=Form.COUNT,
        least=1,
        idea=f"Each {ranking.noun} that is {positive} is compared with each that is {negative}.",
        pointer=f"The {ranking.plural} that are {positive} are lit. Count each class.",
        lit=_positives(ranking),
        reminder=reminder,
        wrong=lambda: [
            wrong("pairs-miscounted", everyone, f"That counts the {ranking.plural}, not pairs."),
            wrong(
                "pairs-miscounted",
                everyone * (everyone - 1) // 2,
                "That takes in pairs from the same class.",
            ),
        ],
    )


def auc_steps(ranking: Ranking, pairs: Step, model: str = "") -> tuple[Step, Step, Step]:
    """The pairs won, the pairs tied, and AUC. `model` is a letter, where there are two."""
    positive, negative = ranking.labels
    highs, lows = map(ranking.scores_of, (POSITIVE, NEGATIVE))
    below = [sum(high > low for low in lows) for high in highs]
    level = [lows.count(high) for high in highs]
    prefix, whose = (f"{model}.", f" for model {model}") if model else ("", "")

    def count(name: str, each: list[int], score: str, label: str, idea: str) -> Step:
        return Step(
            id=f"{prefix}{name}",
            name=name,
            label=f"{label}{whose}",
            skill="auc",
            formula=Named(f"negatives that score {score}, for each positive", total(each)),
            form=Form.COUNT,
            most=pairs.exact,
            idea=idea,
            pointer=f"The {ranking.plural} that are {positive} are lit. For each, count those that "
            f"are {negative} and score {score}. Add up.",
            lit=_positives(ranking),
            reminder=idea,
        )

    idea = f"A pair is won if the {ranking.noun} that is {positive} has the higher score."
    won = count("won", below, "lower", "pairs won by the positive", idea)
    idea = "A pair is tied if its two scores are equal. Ties inside one class do not count."
    tied = count("tied", level, "the same", "pairs tied", idea)

    def won_mistakes() -> Iterator[Wrong]:
        lost = pairs.exact - won.exact - tied.exact
        yield wrong("order-reversed", lost, "That counts the pairs that the negative wins.")
        if tied.exact:
            yield wrong("tie-as-win", won.exact + tied.exact, "That takes in the ties.")
        yield from miscounts(won)

    won.wrong = won_mistakes
    formula = (won + tied / 2 if tied.exact else won) / pairs

    def mistakes() -> Iterator[Wrong]:
        if tied.exact:
            yield wrong("tie-as-win", (won + tied) / pairs, "That counts a tie in full, not half.")
            yield wrong("tie-dropped", won / pairs, "That leaves out the ties. Each counts half.")
        yield wrong("order-reversed", 1 - formula, "That is the share that the negative wins.")
        accuracy = ranking.scored(ranking.calls(0.5)).accuracy.exact
        yield wrong("accuracy-instead", accuracy, "That is accuracy at 0.50. AUC has no threshold.")

    auc = Step(
        id=f"{prefix}auc",
        name="AUC",
        label=f"AUC{whose}",
        skill="auc",
        formula=formula,
        judge=lambda: models.probabilities.roc_auc(ranking.is_positive, ranking.scores),
        idea=f"Pick one {ranking.noun} of each class at random. AUC is the chance that the "
        f"{positive} one has the higher score.",
        rule="A pair is won if its positive scores higher. A tie counts half.",
        pointer=won.pointer,
        reminder="AUC is the share of pairs that the positive wins.",
        wrong=mistakes,
    )
    return won, tied, auc


def average_precision_steps(ranking: Ranking) -> list[Step]:
    """Precision at each different score of a positive sample, from the top, and then their mean."""
    positive, highs = ranking.labels[POSITIVE], ranking.scores_of(POSITIVE)
    at = {
        score: ranking.row_at(score, f"hit{n}", skill="average-precision").precision
        for n, score in enumerate(dict.fromkeys(highs), 1)
    }
    at = {score: replace(step, row=tuple) for score, step in at.items()}
    terms = [at[score] for score in highs]

    def mistakes() -> Iterator[Wrong]:
        said = f"That divides by all the {ranking.plural}."
        yield wrong("averaged-over-all", total(terms) / len(ranking.scores), said)
        everywhere = mean(ranking.cuts[score].precision.exact for score in ranking.scores)
        yield wrong("averaged-over-all", everywhere, "That takes precision at every row.")
        yield wrong("sum-not-averaged", total(terms), "That is the sum. Now divide.")
        yield wrong("last-precision-only", terms[-1].exact, "That is only the last precision.")

    average = Step(
        id="average-precision",
        name="AP",
        label="average precision",
        skill="average-precision",
        formula=mean(terms, "precision at each positive", "positives"),
        judge=lambda: models.probabilities.average_precision(ranking.is_positive, ranking.scores),
        idea=f"Go down the list. Each time you meet one that is {positive}, note the precision so "
        "far. Average precision is the mean of those.",
        rule="Two positives with one score share a precision, which counts twice."
        * (len(at) < len(highs)),
        pointer=f"The {len(highs)} that are {positive} are lit. Take the precision at each.",
        lit=_positives(ranking),
        reminder=f"It is the mean over the {len(highs)} that are {positive}.",
        wrong=mistakes,
    )
    return [*at.values(), average]


def _positives(ranking: Ranking) -> Spotlight:
    return Spotlight.on(i for i, is_one in enumerate(ranking.is_positive) if is_one)
