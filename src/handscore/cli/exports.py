"""The command that exports a quiz."""

import typer

commands = typer.Typer()
