"""The commands under `skewlens annotators`."""

import typer

from toolkit.cli.annotators import agreeing, grouping, standing

_PANELS = {
    "Agreement": (
        agreeing.agreement,
        agreeing.kappa,
        agreeing.coverage,
        agreeing.disputed,
        agreeing.quality,
    ),
    "Positions": (
        grouping.positions,
        grouping.evidence,
        grouping.topics,
        grouping.fingerprints,
        grouping.contrast,
        grouping.divides,
        grouping.identities,
    ),
    "You and your model": (
        standing.label,
        standing.journal,
        standing.differences,
        standing.model,
        standing.locate,
        standing.export,
        standing.statement,
    ),
    "Authorship": (agreeing.writers,),
}

annotators = typer.Typer(
    no_args_is_help=True,
    help="Study whose view is in the labels, and where you and your model stand.\n\n"
    "Example: skewlens annotators positions",
)
for _panel, _commands in _PANELS.items():
    for _command in _commands:
        annotators.command(rich_help_panel=_panel)(_command)
