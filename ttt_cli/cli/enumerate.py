"""`ttt enumerate`."""

from __future__ import annotations

from itertools import islice
from typing import Any

import click

from ttt_cli.analysis.count import Counts, count
from ttt_cli.cli import console
from ttt_cli.cli import options as shared
from ttt_cli.cli.command import define, flag
from ttt_cli.cli.progress import Progress
from ttt_cli.cli.single import error_record, one_position
from ttt_cli.game.position import Position
from ttt_cli.report import counts as view
from ttt_cli.report.formats import JsonLines, without_large_numbers
from ttt_cli.report.listing import listing
from ttt_cli.search.budget import OutOfTime
from ttt_cli.search.walk import Walk


@define(
    flag("--symmetry", "Count classes under rotation and reflection too."),
    flag("--by-ply", "Add the counts at each ply."),
    flag("--values", "Add how many boards each side wins with best play."),
    flag("--list", "Print the boards instead, ready to pipe."),
    *shared.GAME,
    *shared.formats(*shared.TABLE_FORMATS),
    *shared.limits("0", "for the count"),
    shared.STATS,
    words="[BOARD]",
    examples="""
        ttt enumerate --symmetry
        ttt enumerate --size 4 --by-ply
        ttt enumerate --list | ttt best
    """,
)
def command(**options: Any) -> int:
    """How many games, boards and symmetric classes are there?

    Counts what can follow from BOARD, itself included. The default is the empty board.
    """
    asked = {name: options[name] for name in ("symmetry", "by_ply", "values", "stats")}
    if options["list"] and (options["by_ply"] or options["values"] or options["stats"]):
        raise click.UsageError(
            "--list prints boards, not counts: drop --by-ply, --values and --stats"
        )
    with error_record(options), Progress(options) as progress:
        start = one_position(options["words"], shared.setup_of(options))
        if options["list"]:
            return _list(start, options, progress)
        counts = count(start, progress.limits(0), **asked)
    console.write(_report(start, counts, options))
    return console.ANSWERED if counts.proven else console.UNPROVEN


def _report(start: Position, counts: Counts, options: shared.Options) -> str:
    name = shared.format_of(options)
    if name == "text":
        return view.page(start, counts, console.style_for(options["plain"])) + "\n"
    if name == "json":
        return JsonLines().encode(without_large_numbers(counts)) + "\n"
    from ttt_cli.report.tables import Table

    rows = view.rows(counts)
    table = Table(name, list(rows[0]))
    return table.head + "".join(map(table.row, rows))


def _list(start: Position, options: shared.Options, progress: Progress) -> int:
    limits = progress.limits(0)
    walk = Walk(start, limits.start(), limits.memory)
    head, write_board = listing(start, shared.format_of(options))
    console.write(head)
    try:
        for ply, boards in enumerate(walk.boards(classes_only=options["symmetry"])):
            while batch := [write_board(board, ply) for board in islice(boards, 8192)]:
                progress.clear()
                console.write("".join(batch))
                walk.budget.spend()
    except OutOfTime:
        progress.clear()
        console.note("time ran out, so the list is not complete: raise --time-limit")
        return console.UNPROVEN
    return console.ANSWERED
