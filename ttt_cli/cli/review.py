"""`ttt review`."""

from __future__ import annotations

from typing import Any, cast

from ttt_cli.analysis.review import review
from ttt_cli.cli import options as shared
from ttt_cli.cli.command import define
from ttt_cli.cli.loop import Loop
from ttt_cli.cli.single import error_record, one_position
from ttt_cli.notation.games import GameReader, game_entry
from ttt_cli.report import review as view


@define(
    shared.option("--from start", "BOARD", str, "Where the game starts. Default: the empty board."),
    *shared.GAME,
    *shared.STREAM,
    *shared.limits(),
    shared.JOBS,
    words="[MOVES]...",
    examples="""
        ttt review 1 5 9 3 7 4 8
        ttt review 2,2 1,2 1,1
        ttt review --format csv -f games.txt
    """,
)
def command(**options: Any) -> int:
    """Where was this game lost?

    MOVES are cells, or pairs of a row and a column. A stream holds a game to a line.
    """
    board = [] if options["start"] is None else [options["start"]]
    setup = shared.setup_of(options)
    with error_record(options):
        start = one_position(board, setup)
    loop = Loop(
        options,
        lambda words: [game_entry(1, " ".join(words), start, setup)],
        lambda: GameReader(start, setup, options["lines"]),
        "the moves, as in 5 1 9",
    )
    limits = loop.progress.limits()
    return loop.run(
        lambda position, fields: review(position, cast(list[int], fields["moves"]), limits),
        view,
        view.COLUMNS,
    )
