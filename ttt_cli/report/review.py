"""How the result of `review` is shown in each format.

Unless a function says otherwise, `position` is the position where the game started. A *ply* is one
move by one side. A *blunder* is a move that throws away a win, or turns a draw into a loss.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ttt_cli.analysis.effects import listed
from ttt_cli.analysis.outline import Outline
from ttt_cli.analysis.reasons import ending
from ttt_cli.analysis.review import Judgement, Review
from ttt_cli.game.errors import UNREAD
from ttt_cli.game.position import OTHER, Position
from ttt_cli.game.replay import replay
from ttt_cli.report import prose
from ttt_cli.report.board import draw, winning_cells
from ttt_cli.report.panel import Panel
from ttt_cli.report.style import Style, known, paragraphs
from ttt_cli.report.view import ABOUT, Row, View
from ttt_cli.search.budget import LARGE_BOARD

if TYPE_CHECKING:
    from ttt_cli.analysis.variations import Annotated

COLUMNS = (
    *(name for name in ABOUT if name != "turn"),
    *("decided_at", "proven", "ply", "turn", "move", "score", "outcome", "grade", "best", "reason"),
)
_SPARE = (
    *("name", "within", "estimate", "best_outcome", "better", "missed", "fault", "read"),
    *("player", "stated_rule", "wins_with"),
)
_BEATEN = "inaccuracy", "mistake", "blunder"  # The grades of a move that another is proven to beat.
_PARTIAL_GRADES = {
    "winning": "winning: the move is proven to win, but another may win sooner.",
    "lost": "lost: every move loses, but another may hold out longer.",
}


def page(position: Position, result: Review, style: Style) -> str:
    positions = replay(position, cells_played(result)).positions
    final = positions[-1]
    table = [
        [
            *(str(move.ply), move.turn, _shown(move), _score(move)),
            "unread" if move.fault in UNREAD else known(move.grade),
            _better(move, position),
            move.reason,
        ]
        for move in result.moves
    ]
    header = ["ply", "side", "move", "score", "grade", "better", "reason"]
    has_scores = any(move.score is not None for move in result.moves)
    has_estimates = any(_score(move).startswith("~") for move in result.moves)
    grades = {move.grade for move in result.moves}
    verdict = prose.lines(
        ending(final) if final.finished else f"The game is not over: {final.turn} is to move.",
        turning_point(result, positions),
    )
    details = paragraphs(
        draw(final, style, winning_cells(final)),
        style.table(header, table, "rlrrlll") if table else "",
        prose.lines(
            "A ply is one move by one side." * bool(table),
            prose.score_key("the mover") * has_scores,
            "~ marks an estimate, from -1 to +1, not a score." * has_estimates,
            *(key for grade, key in _PARTIAL_GRADES.items() if grade in grades),
        ),
    )
    # The verdict comes first, unless a long review would scroll it off the top of the terminal.
    text = paragraphs(verdict, details)
    is_too_tall = style.height and style.wrapped(text).count("\n") + 2 > style.height
    return paragraphs(details, verdict) if is_too_tall else text


def panel(position: Position, result: Review) -> Panel:
    """A picture of the final board, with the moves numbered and the last blunder highlighted."""
    cells = cells_played(result)
    positions = replay(position, cells).positions
    final = positions[-1]
    state = ending(final) if final.finished else f"{final.turn} to move."
    # Where marks vanish, only the latest moves are still on the board.
    gone = max(len(cells) - (final.x | final.o).bit_count(), 0)
    plies = {cell: ply for ply, cell in enumerate(cells[gone:], gone + 1)}
    bad = sum(final.names.move(cell) for cell, ply in plies.items() if ply == result.decided_at)
    caption = f"{state} {turning_point(result, positions)}".replace("\n", " ")
    notes = [f"The whole game: {prose.cells(final.names, cells)}."] if gone else []
    return Panel(final, caption, winning_cells(final), bad, plies=plies, notes=notes)


def turning_point(result: Review, positions: list[Position]) -> str:
    """Say where the game was decided. `positions` holds every position, from the start."""
    moves = [move for move in result.moves if move.grade != "illegal"]
    # A forced move is graded best even if its outcome is not known.
    if any(move.grade in (None, "mistake") or not move.outcome for move in moves):
        return _what_is_proven(result, moves, positions)
    doubt = "Every move has a grade, but time ran out for the other details."
    return prose.lines(_decision(result, moves, positions), "" if result.proven else doubt)


def _decision(result: Review, moves: list[Judgement], positions: list[Position]) -> str:
    """Say where a game was decided, if every move has a grade."""
    if result.decided_at:
        # A win on a large board is hard to see, so also name each earlier win that was missed.
        is_large = positions[0].rules.cells > LARGE_BOARD
        earlier = moves[: result.decided_at - 1] if is_large else []
        return prose.lines(
            *(_missed_win(move, positions[0]) for move in earlier),
            blunder(moves[result.decided_at - 1], positions[result.decided_at - 1]),
        )
    first = moves[0] if moves else None
    if first and first.outcome in ("win", "loss"):
        loser = first.turn if first.outcome == "loss" else OTHER[first.turn]
        return f"Nobody blundered: {loser} was lost from the start."
    return "Nobody blundered."


def _what_is_proven(result: Review, moves: list[Judgement], positions: list[Position]) -> str:
    """Say what is known about a game in which some moves could not be graded."""
    phrase, sentences = positions[0].names.phrase, []
    for move in moves:
        better = [phrase(cell) for cell in (move.best or move.better or ())[:4]]
        if missed := _missed_win(move, positions[0]):
            sentences.append(missed)
        elif move.missed == "block" and better:
            sentences.append(f"{move.turn} failed to block at {better[0]} at ply {move.ply}.")
    # `winners` holds the side that is proven to win after each move, or None. Walk back from the
    # end of the game for as long as that side stays the same.
    winners = [
        {"win": move.turn, "loss": OTHER[move.turn]}.get(move.outcome or "") for move in moves
    ]
    since = len(moves)
    while since and winners[since - 1] == winners[-1]:
        since -= 1
    if winners[-1] and not since and moves[0].best_outcome == moves[0].outcome:
        sentences.append(f"{OTHER[winners[-1]]} was provably lost from the start.")
    elif winners[-1]:
        move = moves[since]
        played = f"ply {move.ply}, when {move.turn} played {phrase(move.move or 0)}"
        sentences.append(f"{OTHER[winners[-1]]} was provably lost from {played}.")
    else:
        sentences.append("Neither side has a proven win in the final position.")
    ungraded = sum(move.grade is None for move in moves)
    doubt = f" {ungraded} of the {len(moves)} moves have no grade." * bool(ungraded)
    return prose.lines(*sentences, "" if result.proven else prose.NOT_PROVEN + doubt)


def _missed_win(move: Judgement, position: Position) -> str:
    """A sentence on the proven win that a move passed over, or may have. Empty if there is none."""
    if not (move.missed == "win" or (move.best_outcome == "win" and move.outcome != "win")):
        return ""
    cells = [position.names.phrase(cell) for cell in _alternatives(move)[:4]]
    instead = f", with {listed(cells, 'or')}" if cells else ""
    verb = "passed over" if move.grade else "may have missed"
    return f"{move.turn} {verb} a proven win at ply {move.ply}{instead}."


def _alternatives(move: Judgement) -> tuple[int, ...]:
    """The best cells, or else a cell that is proven to win, or else the better cells."""
    return move.best or (() if move.wins_with is None else (move.wins_with,)) or move.better or ()


def blunder(move: Judgement, position: Position) -> str:
    """Say what a blunder in `position` cost, and which moves were better."""
    fate = "lost the game" if move.outcome == "loss" else "gave up the win"
    sentence = (
        f"{move.turn} {fate} at ply {move.ply} by playing {position.names.phrase(move.move or 0)}"
    )
    if not _alternatives(move):
        return f"{sentence}."
    otherwise = "won" if move.best_outcome == "win" else "drawn"
    return f"{sentence}; {_choices(move, position)} would have {otherwise}."


def line(position: Position, result: Outline) -> list[object]:
    final = result.final
    winner = final.winner or ("draw" if final.finished else "none")
    return [final.text, winner, prose.cells(position.names, result.cells), brief(position, result)]


def brief(position: Position, result: Outline) -> str:
    return str(result.decided_at or "none") if result.proven else "unknown"


def rows(result: Review) -> list[Row]:
    return [vars(result) | vars(move) for move in result.moves] or [vars(result)]


def _judged(result: Review) -> list[tuple[str, Judgement]]:
    return [(move.turn, move) for move in result.moves]


def cells_played(result: Review) -> list[int]:
    """The cells that were played, leaving out illegal moves."""
    return [move.move for move in result.moves if move.move is not None and move.grade != "illegal"]


def _shown(move: Judgement) -> str:
    return move.name or ("none" if move.move is None else str(move.move))


def _score(move: Judgement) -> str:
    return "" if move.grade == "illegal" else prose.worth(move.score, move.outcome, move.estimate)


def _better(move: Judgement, position: Position) -> str:
    """The best cells. If those are not known, the cells proven better than the move played."""
    cells = move.best or move.better if move.grade in _BEATEN else ()
    return prose.cells(position.names, cells) if cells else ""


def _choices(move: Judgement, position: Position) -> str:
    """List the best cells to play in `position`, the position before `move`.

    If they are exactly the empty corners, say "any corner" as well. Likewise for the empty edges.
    """
    rules, names = position.rules, position.names
    best = _alternatives(move)
    choices = listed(map(names.phrase, best), "or")
    if rules.shape.layers or rules.wrap:  # A box has two kinds of edge, and a torus has none.
        return choices
    kinds: dict[int, set[int]] = {}
    for cell in position.moves:
        row, col = rules.shape.place(cell - names.origin)
        borders = (row in (0, rules.shape.rows - 1)) + (col in (0, rules.shape.cols - 1))
        kinds.setdefault(borders, set()).add(cell)
    for borders, name in (1, "edge"), (2, "corner"):
        if len(best) > 1 and kinds.get(borders) == set(best):
            return f"any {name} ({choices})"
    return choices


def _sgf(position: Position, result: Annotated, fields: Mapping[str, object]) -> str:
    from ttt_cli.report.review_sgf import record

    return record(position, result, fields)


VIEW = View(
    page, line, brief, rows, spare_columns=_SPARE, judged=_judged, panel=panel, sgf=_sgf
).adding(*COLUMNS)
