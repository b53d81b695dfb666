"""How the result of `winner` is shown in each format."""

from __future__ import annotations

from ttt_cli.analysis.reasons import ending
from ttt_cli.analysis.result import About
from ttt_cli.analysis.winner import Winner
from ttt_cli.game.position import Position
from ttt_cli.report import prose
from ttt_cli.report.board import draw, winning_cells
from ttt_cli.report.panel import Panel
from ttt_cli.report.style import Style, paragraphs
from ttt_cli.report.view import ABOUT, Row, View

COLUMNS = *ABOUT, "lines"


def page(position: Position, result: Winner, style: Style) -> str:
    verdict = ending(position) if position.finished else f"No winner yet: {result.turn} is to move."
    board = draw(position, style, winning_cells(position))
    return paragraphs(prose.lines(verdict, prose.origin_note(position)), board)


def panel(position: Position, _: object = None) -> Panel:
    caption = ending(position) if position.finished else f"{position.turn} to move."
    return Panel(position, caption, good=winning_cells(position))


def line(position: Position, result: Winner) -> list[object]:
    return [position.text, brief(position, result)]


def brief(position: Position, result: About) -> str:
    return result.winner or ("draw" if result.status == "draw" else "none")


def rows(result: Winner) -> list[Row]:
    return [vars(result)]


VIEW = View(page, line, brief, rows, spare_columns=["stated_rule"], panel=panel).adding(*COLUMNS)
