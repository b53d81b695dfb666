"""`Panel`, which tells the SVG writer what to draw."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ttt_cli.game.position import Position


class Panel(NamedTuple):
    """One board in an SVG picture, with its caption and highlights."""

    position: Position | None  # None leaves a gap for a board that could not be read.
    caption: str
    good: int = 0  # The set of cells to highlight in green.
    bad: int = 0  # The set of cells to highlight in red.
    move: int = 0  # A move that has not been played yet. It is drawn with a dashed mark.
    labels: Mapping[int, str] = {}  # Text for empty cells, by cell number.
    legend: str = ""  # In the description for screen readers, the words that come before `labels`.
    # Maps a cell number to its ply: 1 for the first move, 2 for the reply, and so on. If the cell
    # is empty, that move has not been played yet.
    plies: Mapping[int, int] = {}
    notes: Sequence[str] = ()  # Lines of small print under the caption.
