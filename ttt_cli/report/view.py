"""What a command's report offers to the writers of the formats."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from ttt_cli.analysis.result import About
from ttt_cli.game.position import Position
from ttt_cli.report.style import Style

Row = dict[str, Any]

ABOUT = tuple(About.__annotations__)
STATS = "engine", "nodes", "ms"


class View(Protocol):
    """Each command that answers positions has a module of these functions."""

    def page(self, position: Position, result: Any, style: Style) -> str:
        """The full answer, for a person who gave one board."""

    def line(self, position: Position, result: Any) -> Sequence[object]:
        """The fields of its line in a stream."""

    def brief(self, result: Any) -> str:
        """The answer alone."""

    def rows(self, result: Any) -> Iterable[Row]:
        """Its rows in a table."""
