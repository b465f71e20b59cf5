"""The lab, line by line: each move is typed, and answered with what it changed."""

from collections.abc import Iterable
from contextlib import suppress

from handscore.catalogue.missions import Measure, missions
from handscore.lab.fitting import TUNED_BY, fit
from handscore.lab.lab import Lab
from handscore.lab.reading import COUNTS, SCORES, Reading, written
from handscore.plain.dialogue import Stopped, ask
from handscore.question.errors import InputError, require_known
from handscore.question.text import capitalised

_SIGNS = {"≥": "at least", "≤": "at most", "=": "exactly"}
_USAGE = {
    "add": "add LABEL X Y",
    "move": "move NUMBER X Y",
    "relabel": "relabel NUMBER",
    "remove": "remove NUMBER",
    "mission": "mission NAME",
}
_WORDS = ("report", "samples", "curves", "missions", "next", "free", "again", "help", "quit")


def run_lab(lab: Lab) -> None:
    with suppress(Stopped):
        _introduce(lab)
        while True:
            try:
                _obey(lab, ask("Lab:"))
            except InputError as error:
                print(error)


def _observed(lab: Lab) -> Reading:
    lab.take(fit(lab.recipe))
    return lab.observe()


def _introduce(lab: Lab) -> None:
    mission, samples = lab.mission, lab.samples
    print(f"Lab: {(mission or samples).title}. {samples.credit}".strip())
    _report(lab)
    if mission:
        options = {str(number): each for number, each in enumerate(mission.outcomes, 1)}
        print(f"\nPredict first. {mission.question}")
        print(*(f"  {number}. {each.text}" for number, each in options.items()), sep="\n")
        while (typed := ask("Number:").rstrip(".")) not in options:
            if typed.casefold() in ("quit", "exit", "q"):
                raise Stopped
            print(f"Type a number from 1 to {len(options)}, or quit.")
        lab.predict(options[typed])
        goal = (
            f"{name} {_SIGNS[sign]} {written(name, value)}" for name, sign, value in mission.goal
        )
        print(f"{mission.task} The goal: {', '.join(goal)}.")
    example = next((name for name in lab.control_names if lab.is_free(name)), "")
    typed = (
        f"{example} {_typed(lab, example)[len(lab.stops(example)) // 3]}" if example else "samples"
    )
    print(f"Type a move, such as {typed}, or help.")


def _obey(lab: Lab, line: str) -> None:
    word, _, rest = line.replace("=", " ").strip().partition(" ")
    word, rest = word.casefold(), rest.strip()
    match word:
        case "quit" | "exit" | "q":
            raise Stopped
        case "" | "?" | "help":
            _help(lab)
        case "report":
            _report(lab)
        case "samples":
            _list_samples(_observed(lab))
        case "curves":
            _list_curves(_observed(lab))
        case "missions":
            for name, mission in missions().items():
                print(f"{name}: {mission.title}{', met' * lab.was_met(name)}")
        case "again":
            lab.start_again()
            _introduce(lab)
        case "mission" | "next" | "free":
            lab.begin("" if word == "free" else rest.casefold() or lab.next_mission())
            _introduce(lab)
        case _:
            for model, tuning in TUNED_BY.items():
                if word == tuning and model != lab.controls.model:
                    raise InputError(f"This model has no {word}. First type: model {model}")
            require_known("move", word, [*lab.control_names, *_USAGE, *_WORDS])
            before, was_met = _observed(lab), lab.is_met
            (_edit if word in _USAGE else _set)(lab, word, rest)
            _tell(lab, before, was_met)


def _typed(lab: Lab, name: str) -> list[str]:
    """A control's stops, as they are typed."""
    return [lab.samples.labels[s] if name == "positive" else str(s) for s in lab.stops(name)]


def _range(lab: Lab, name: str) -> str:
    typed = _typed(lab, name)
    if name == "threshold":
        return "0 to 1, in hundredths"
    return f"{typed[0]} to {typed[-1]}" if name in ("k", "depth") else ", ".join(typed)


def _set(lab: Lab, name: str, text: str) -> None:
    lab.require_free(name)
    for stop, typed in zip(lab.stops(name), _typed(lab, name), strict=True):
        if text.casefold() == typed.casefold() or (name != "positive" and _number(text) == stop):
            lab.set(name, stop)
            return
    raise InputError(f"After {name}, give one of these: {_range(lab, name)}.")


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None


def _edit(lab: Lab, word: str, rest: str) -> None:
    which, *typed = rest.rsplit(maxsplit=2 if word in ("add", "move") else 0) or [""]
    place = [value for value in map(_number, typed) if value is not None]
    if len(place) != (2 if word in ("add", "move") else 0):
        raise InputError(f"Type it as {_USAGE[word]}.")
    if word == "add":
        labels = {lab.samples.labels[k].casefold(): k for k in lab.stops("positive")}
        require_known("label", which.casefold(), labels)
        lab.add(labels[which.casefold()], *place)
        return
    numbers = [str(number + 1) for number in range(len(lab.points))]
    if which not in numbers:
        raise InputError(f"Give a sample's number, from 1 to {numbers[-1]}. To list them: samples.")
    getattr(lab, word)(numbers.index(which), *place)


def _measures(lab: Lab) -> Iterable[Measure]:
    mission = lab.mission
    own = (*mission.watch, *(each.measure for each in mission.goal)) if mission else ()
    return dict.fromkeys((*COUNTS, *SCORES, "cost", *own))


def _tell(lab: Lab, before: Reading, was_met: bool) -> None:
    if _observed(lab) is before:
        print("Nothing changed.")
    elif change := lab.change:
        print(change)
        for side, after in change.after.sides.items():
            was = change.before.sides[side]
            measures = _measures(lab) if after is change.after else SCORES
            moved = [
                f"{name} {'rose' if by > 0 else 'fell'} from {was.text(name)} to {after.text(name)}"
                for name in measures
                if (by := change.of(name, side))
            ]
            held = [name for name in SCORES if not change.of(name, side)]
            parts = [*moved, *(f"{name} held at {after.text(name)}" for name in held)]
            print(f"{capitalised(side)}: {'; '.join(parts) if moved else 'no change'}.")
    else:
        _report(lab)
    if lab.mission and lab.prediction and lab.is_met and not was_met:
        verdict = "right" if lab.prediction.right else "wrong"
        print(f'Goal met. Your prediction, "{lab.prediction.text}", was {verdict}.')
        print(f"{lab.mission.lesson} Type next for another mission.")


def _report(lab: Lab) -> None:
    reading = _observed(lab)
    print(capitalised("; ".join(" ".join(lab.described(n)) for n in lab.control_names)) + ".")
    for side, each in reading.sides.items():
        figures = ", ".join(f"{name} {each.text(name)}" for name in (*COUNTS, *SCORES, "cost"))
        print(f"{capitalised(side)}: {figures}.")


def _list_samples(reading: Reading) -> None:
    samples = reading.samples
    rows = zip(reading.points, reading.scores, reading.calls, strict=True)
    for number, ((actual, x, y), score, called) in enumerate(rows, 1):
        print(
            f"{number}. {samples.labels[actual]}, {samples.x.name} {x:.4g}, {samples.y.name} "
            f"{y:.4g}: score {score:.3f}, called {reading.labels[not called]}"
        )


def _list_curves(reading: Reading) -> None:
    here = ", ".join(f"{name} {reading.text(name)}" for name in ("FPR", "recall", "precision"))
    print(f"At this threshold: {here}. AUC {reading.text('AUC')}.")
    for title, curve in (
        ("ROC curve, as FPR and recall", reading.curves.roc),
        ("Precision-recall curve, as recall and precision", reading.curves.precision_recall),
    ):
        points = (f"{written('recall', x)} {written('recall', y)}" for x, y in curve)
        print(f"{title}: {'; '.join(points)}.")


def _help(lab: Lab) -> None:
    print("Type a control and its value:")
    for name in filter(lab.is_free, lab.control_names):
        print(f"  {name}: {_range(lab, name)}")
    print(f"Or one of: {', '.join((*_USAGE.values(), *_WORDS))}.")
    print("With rarity 5, each negative sample counts as 5. miss and alarm set the errors' costs.")
