"""How the result of `best` is shown in each format."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ttt_cli.analysis.best import Best, Choice
from ttt_cli.analysis.effects import listed
from ttt_cli.analysis.reasons import only_gives_outcome
from ttt_cli.game.position import Position
from ttt_cli.report import prose
from ttt_cli.report.board import draw, winning_cells
from ttt_cli.report.style import Style, known, paragraphs
from ttt_cli.report.view import ABOUT, STATS, Row, View

if TYPE_CHECKING:
    from ttt_cli.report.panel import Panel

COLUMNS = (
    *ABOUT,
    *("perspective", "move", "row", "col", "score", "outcome", "depth", "proven", "tags", "reason"),
)
_SPARE = (
    "name",
    "within",
    "estimate",
    "established",
    "best",
    "pv",
    "utility",
    "cutoff",
    "stated_rule",
    *STATS,
)


def page(position: Position, result: Best, style: Style) -> str:
    names = position.names
    if result.move is None:
        marked, sentences = winning_cells(position), [f"{result.reason} There is no move to play."]
    else:
        marked = sum(map(position.names.move, result.best or [result.move]))
        move = f"{result.turn} plays {prose.place(names, result.move)}"
        is_repeat = only_gives_outcome(result.reason)
        played = f"{move}." if is_repeat else f"{move}: {prose.continued(result.reason)}"
        outlook = prose.outlook(result)
        sentences = [played, outlook] if len(played + outlook) > 78 else [f"{played} {outlook}"]
    if result.best:
        others = [names.phrase(cell) for cell in result.best if cell != result.move]
        sentences.append(
            f"Just as good: {listed(others)}." if others else "No other move is as good."
        )
    return paragraphs(
        prose.lines(*sentences, _line_of_play(position, result), prose.origin_note(position)),
        draw(position, style, marked),
        prose.stats_line(result.stats),
    )


def _line_of_play(position: Position, result: Best) -> str:
    """The sentence for `--pv`, which lists the moves to the end of the game with best play.

    If the quickest win is not proven, the sentence presents the moves as only an example.
    """
    if not result.pv:
        return ""
    title = "One way it can go" if result.within else "Best play"
    return f"{title}: {prose.line_of_play(position, result.pv, result.outcome)}."


def panel(position: Position, result: Best) -> Panel:
    from ttt_cli.report.panel import Panel  # Only a picture needs it, and start-up time matters.

    if result.move is None:
        return Panel(position, result.reason, good=winning_cells(position))
    names = position.names
    caption = f"{result.turn} plays {names.phrase(result.move)}. {prose.short_outlook(result)}"
    caption = caption.replace(f". {result.turn} wins", " and wins")
    good = sum(map(names.move, result.best or [result.move]))
    return Panel(
        position,
        caption,
        good,
        move=names.move(result.move),
        plies=prose.plies_to_draw(position, result.pv or ()),
        notes=[_line_of_play(position, result)] if result.pv else (),
    )


def line(position: Position, result: Choice) -> list[object]:
    turn = "none" if result.move is None else position.turn
    move = brief(position, result)
    fields: list[object] = [position.text, turn, move, known(result.score), known(result.outcome)]
    if "pv" in vars(result):
        fields.append(prose.cells(position.names, result.pv))
    if result.stats:
        fields += vars(result.stats).values()
    return fields


def brief(position: Position, result: Choice) -> str:
    if "best" in vars(result):
        return prose.cells(position.names, result.best)
    return "none" if result.move is None else result.name or str(result.move)


def rows(result: Best) -> list[Row]:
    return [vars(result) | (vars(result.stats) if result.stats else {})]


VIEW = View(page, line, brief, rows, spare_columns=_SPARE, panel=panel).adding(*COLUMNS)
