"""`ttt best`."""

from __future__ import annotations

from typing import Any

import click

from ttt_cli.analysis.best import ALGORITHMS, Choice, choice, explained
from ttt_cli.cli import options as shared
from ttt_cli.cli.command import define, flag
from ttt_cli.cli.loop import position_loop
from ttt_cli.game.position import Position
from ttt_cli.report import best as view
from ttt_cli.report.formats import Fields
from ttt_cli.report.view import STATS


@define(
    flag("--all", "Give every best cell."),
    flag("--pv", "Give the cells of best play to the end."),
    shared.PERSPECTIVE,
    shared.choice("--algorithm", ALGORITHMS, "The last two are the textbook's. Default: auto."),
    *shared.GAME,
    *shared.STREAM,
    *shared.limits(),
    shared.JOBS,
    shared.STATS,
    words="[BOARD]...",
    examples="""
        ttt best X-O-X----
        ttt best --size 5x6 -k 4 --pv empty
        ttt best --algorithm alphabeta --stats empty
    """,
)
def command(**options: Any) -> int:
    """What should I play, and why?"""
    algorithm = options["algorithm"] or "auto"
    every, pv, stats = options["all"], options["pv"], options["stats"]
    if algorithm != "auto" and (every or pv):
        raise click.UsageError(
            f"{algorithm} finds one move only: drop --algorithm to use --all or --pv"
        )
    loop = position_loop(options, shared.setup_of(options))
    limits, side = loop.progress.limits(), options["perspective"]

    def question(position: Position, _: Fields) -> Choice:
        chosen = choice(
            position, limits, side, every=every, pv=pv, algorithm=algorithm, stats=stats
        )
        return chosen if loop.format in ("lines", "brief") else explained(position, chosen)

    return loop.run(
        question, view, [*view.COLUMNS, *["best"] * every, *["pv"] * pv, *STATS * stats]
    )
