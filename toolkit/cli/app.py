"""The table of commands."""

from importlib import import_module
from typing import Annotated

import typer

# Panel -> command -> the module in toolkit.cli that has a function, or a Typer, of that name.
COMMANDS = {
    "Start": {"audit": "building", "ingest": "building", "info": "file", "identities": "words"},
    "What the text says": {"findings": "findings", "rank": "words", "examples": "words"},
    "One against another": {"compare": "contrasts", "concepts": "contrasts", "shift": "contrasts"},
    "A closer look": {"multiverse": "exploring", "similar": "exploring"},
    "What the labels say": {"crosstab": "labels", "artifacts": "labels", "baseline": "labels"},
    "Who labelled": {"annotators": "annotators"},
    "Write it up": {"report": "report"},
    "SQL": {"sql": "file", "shell": "file", "schema": "file", "migrate": "file"},
}


def build_app(first_argument: str | None = None) -> typer.Typer:
    """The whole application, or just the command that was named: that starts much sooner."""
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_skewlens)
    known = any(first_argument in commands for commands in COMMANDS.values())
    for panel, commands in COMMANDS.items():
        for name, module in commands.items():
            if known and name != first_argument:
                continue
            command = getattr(import_module(f"toolkit.cli.{module}"), name)
            if isinstance(command, typer.Typer):
                app.add_typer(command, name=name, rich_help_panel=panel)
            else:
                app.command(name, rich_help_panel=panel)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"skewlens {version('skewlens')}")
        raise typer.Exit


def _skewlens(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Audit a crowdsourced text dataset for social bias.

    Example: skewlens audit demo
    """
