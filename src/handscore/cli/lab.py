"""The lab's command."""

from random import Random
from typing import TYPE_CHECKING

import click

from handscore.cli import options, tables
from handscore.cli.launch import wants_plain
from handscore.question.errors import InputError, require_known
from handscore.tables.choices import Choices

if TYPE_CHECKING:
    from handscore.catalogue.missions import SampleSets


@click.command()
@click.argument("source", required=False, default="")
@options.text("--mission", "NAME", "Start on a mission, such as both-at-once.")
@options.text("--setting", "NAME", "Such as dolomite, spam or wine, or your own birds.toml.")
@click.option("--seed", default=0, metavar="S", help="Another seed draws other samples.")
@options.plain
@tables.choices
def lab(source: str, mission: str, setting: str, seed: int, plain: bool, choices: Choices) -> None:
    """Move the threshold, the model or the samples, and watch the scores.

    SOURCE is a plotted exercise, or a table with labels and two columns of numbers.

    \b
      handscore lab
      handscore lab --mission find-nothing
      handscore lab --setting spam
      handscore lab rocks.csv --feature Vp --feature Rho
    """
    from handscore.catalogue.course import bundled_course
    from handscore.catalogue.missions import missions
    from handscore.learning.learner import Learner

    if sum(map(bool, (source, setting, mission))) > 1:
        raise InputError(
            "SOURCE, --setting and --mission each bring their own samples. Give one of them."
        )
    if mission:
        require_known("mission", mission, missions())
    samples = _samples(source, setting, seed, choices)
    if wants_plain(plain):
        from handscore.lab.lab import Lab
        from handscore.plain.lab import run_lab

        run_lab(Lab(Learner(), samples, mission))
    else:
        from handscore.tui.app import TutorApp
        from handscore.tui.lab.opening import LabOpening

        TutorApp(Learner(), bundled_course(), lambda: LabOpening(samples, mission)).run_or_raise()


def _samples(source: str, setting: str, seed: int, choices: Choices) -> "SampleSets | None":
    from handscore.catalogue import sources
    from handscore.lab import samples

    if source and sources.is_table(source):
        from handscore.cli.waiting import slow_reading
        from handscore.tables.layout import find_columns
        from handscore.tables.points import labelled_points

        if choices.pred or choices.threshold is not None:
            raise InputError("The lab fits its own models. Leave out --pred and --threshold.")
        with sources.opened_table(source) as table, slow_reading() as progress:
            with table.opened() as path:
                columns = find_columns(path, choices, notes := list[str]())
                points = labelled_points(columns, choices, None, Random(0), progress, notes)
            drawn = samples.samples_of_table(points, table.name, seed)
        tables.print_notes(notes)
        if source == sources.STANDARD_INPUT:
            tables.listen_to_keyboard()
        return drawn
    tables.refuse_table_options(choices)
    if setting:
        from handscore.catalogue.settings import find_setting

        return samples.samples_of_setting(find_setting(setting), seed)
    if seed:
        raise InputError("--seed is for a setting or a table. Name one, or leave the option out.")
    if not source:
        return None
    if found := samples.samples_of_task(tables.exercise_from(source, choices).task()):
        return found
    raise InputError(
        f"{source} has no plot of two classes for the lab. Try dolomite-sandstone, a table, or "
        "--setting."
    )
