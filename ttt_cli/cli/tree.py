"""`ttt tree`."""

from __future__ import annotations

from typing import Any

from ttt_cli.analysis.best import ALGORITHMS
from ttt_cli.analysis.tree import tree
from ttt_cli.cli import console
from ttt_cli.cli import options as shared
from ttt_cli.cli.command import define, flag
from ttt_cli.cli.progress import Progress
from ttt_cli.cli.single import error_record, one_position
from ttt_cli.report import dot
from ttt_cli.report import tree as view
from ttt_cli.report.formats import JsonLines


@define(
    shared.number("--depth", 0, "Plies to draw. Default: 2.", most=128),
    flag("--symmetry", "Fold equivalent moves into one."),
    shared.choice("--algorithm", ALGORITHMS, "alphabeta shows bounds and cuts. Default: auto."),
    *shared.GAME,
    *shared.formats("dot"),
    *shared.limits(scope="for the tree"),
    shared.JOBS,
    words="[BOARD]",
    examples="""
        ttt tree --symmetry
        ttt tree XOXOO--X- --depth 3 --algorithm alphabeta
        ttt tree --symmetry --format dot | dot -Tsvg > tree.svg
    """,
)
def command(**options: Any) -> int:
    """Show me the search.

    Draws the top of the game tree, with scores from a search to the end of the game.
    """
    depth = 2 if options["depth"] is None else options["depth"]
    with error_record(options), Progress(options) as progress:
        root = one_position(options["words"], shared.setup_of(options))
        algorithm = options["algorithm"] or "auto"
        result = tree(root, progress.limits(), depth, algorithm, options["symmetry"])
    name = shared.format_of(options)
    if name == "json":
        text = JsonLines().encode(result)
    elif name == "dot":
        text = dot.graph(root, result)
    else:
        text = view.page(root, result, console.style_for(options["plain"]))
    console.write(text + "\n")
    return console.ANSWERED if result.proven else console.UNPROVEN
