"""Commands that run and grade quizzes."""

import typer

commands = typer.Typer()
