"""Synthetic inputs, well past the usual size."""

from contextlib import closing
from random import Random

from handscore.attempt import database
from handscore.attempt.events import Action
from handscore.catalogue.exercise_files import save_exercises
from handscore.kinds import generate
from handscore.kinds.report.exercise import ReportExercise
from handscore.kinds.shared.spec import DrillSpec
from handscore.learning.learner import DRILL, Learner

ROCKS = ["dolomite", "sandstone", "limestone", "shale", "grès"]


def fill_log(folder, answers):
    """One real attempt, copied until the log holds enough answers."""
    learner = Learner(folder)
    attempt = learner.begin(generate(DrillSpec(1)), DRILL)
    for blank in attempt.asked:
        attempt.apply(Action.ANSWER, blank, attempt.key[blank].answer)
    attempt.apply(Action.FINISH)
    with closing(database.connect(learner.log.path)) as log, log:
        sitting = log.execute("SELECT * FROM sittings").fetchone()
        events = log.execute("SELECT * FROM events").fetchall()
        for copy in range(answers // len(attempt.asked)):
            row = (str(copy), *sitting[1:4], str(copy), *sitting[5:])
            log.execute(f"INSERT INTO sittings VALUES (?{', ?' * 7})", row)
            rows = [(str(copy), event[2] + 600 * copy, *event[3:]) for event in events]
            log.executemany(f"INSERT INTO events VALUES (NULL{', ?' * 10})", rows)
    assert learner.mastery.answers >= answers


def large_exercise(folder):
    """Fifty classes, ten times what is scored by hand."""
    matrix = tuple(tuple((7 * a + 3 * p) % 5 + 40 * (a == p) for p in range(50)) for a in range(50))
    labels = tuple(f"facies {k}" for k in range(50))
    exercise = ReportExercise(id="large", title="Large", labels=labels, matrix=matrix, ask=("all",))
    return save_exercises([exercise], folder)[0]


def long_quiz(folder):
    """Twenty questions, ten times those of `basics`."""
    path = folder / "long.toml"
    path.write_text('title = "Long"\n' + "[[question]]\nclasses = 2\n" * 20, encoding="utf-8")
    return path


def write_table(path, rows):
    """Synthetic predictions, about four in five of them right."""
    random = Random(0)
    with path.open("w", encoding="utf-8") as file:
        file.write("id,actual,predicted\n")
        for number in range(rows):
            actual = random.choice(ROCKS)
            predicted = actual if random.random() < 0.75 else random.choice(ROCKS)
            file.write(f"{number},{actual},{predicted}\n")
    return path
