"""`ttt winner`."""

from __future__ import annotations

from typing import Any

from ttt_cli.analysis import winner as analysis
from ttt_cli.cli import options as shared
from ttt_cli.cli.command import define
from ttt_cli.cli.loop import position_loop
from ttt_cli.report import winner as view


@define(
    *shared.GAME,
    *shared.STREAM,
    words="[BOARD]...",
    examples="""
        ttt winner XOX/OXO/X--
        ttt winner -q -f boards.csv
    """,
)
def command(**options: Any) -> int:
    """Has anyone won, and on which line? Could this board arise?"""
    loop = position_loop(options, shared.setup_of(options, searching=False))
    return loop.run(lambda position, _: analysis.winner(position), view, view.COLUMNS)
