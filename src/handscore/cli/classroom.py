"""The command that runs a live class."""

import typer

commands = typer.Typer()
