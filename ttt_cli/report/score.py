"""How the result of `score` is shown in each format."""

from __future__ import annotations

from collections.abc import Sequence

from ttt_cli.analysis.reasons import ending
from ttt_cli.analysis.score import Grade, MoveScore, Score, best_first
from ttt_cli.game.errors import UNREAD
from ttt_cli.game.position import Position
from ttt_cli.report import prose
from ttt_cli.report.board import draw, winning_cells
from ttt_cli.report.panel import Panel
from ttt_cli.report.style import Style, known, paragraphs, signed, spaced
from ttt_cli.report.view import ABOUT, STATS, Row, View
from ttt_cli.search.budget import LARGE_BOARD

COLUMNS = (
    *ABOUT,
    *("perspective", "move", "row", "col", "score", "outcome", "depth", "proven"),
    *("grade", "tags", "reason"),
)
_SPARE = (
    *("name", "missed", "fault", "read", "better", "player", "traps", "replies"),
    *("within", "estimate", "established", "pv", "stated_rule", *STATS),
)
_MAX_ROWS = 12  # The number of moves that the table lists on a large board.
_MAX_LABELS = 6  # The number of moves that are labelled on a large board.
# If more than this many moves have only an estimate (a guess at an unproven score), their labels
# would crowd even a smaller board. The `_MAX_LABELS` limit then applies to that board too.
_MAX_ESTIMATES = 30

_GRADES = {
    "best": "is a best move",
    "winning": "is a winning move",
    "lost": "comes when the game is already lost",
    "inaccuracy": "is an inaccuracy",
    "mistake": "is a mistake",
    "blunder": "is a blunder",
    "illegal": "is illegal",
    None: "could not be graded in time",
}


def page(position: Position, result: Score, style: Style) -> str:
    if position.finished:
        board, table = draw(position, style, winning_cells(position)), ""
        verdict = (
            f"{ending(position)} The score is {signed(result.score)} for {result.perspective}."
        )
    else:
        board = draw(position, style, _best_moves(position, result), board_labels(position, result))
        table = _table(position, result, style)
        verdict = f"{result.turn} is to move. {prose.outlook(result)}"
    judgement = _judgement(position, result.played) if result.played else ""
    return paragraphs(
        prose.lines(judgement, verdict, prose.origin_note(position)),
        board,
        table,
        _key(position, result, style),
        prose.stats_line(result.stats),
    )


def panel(position: Position, result: Score) -> Panel:
    if position.finished:
        return Panel(position, ending(position), good=winning_cells(position))
    names, played, bad = position.names, result.played, 0
    caption = f"{result.turn} to move. {prose.short_outlook(result)}"
    if played:
        caption = _judgement(position, played).removesuffix(played.reason) + caption
        if played.move is not None and played.grade in ("inaccuracy", "mistake", "blunder"):
            bad = names.move(played.move)
    labels, notes = board_labels(position, result), []
    if len(labels) < len(result.moves):
        notes.append("Only the best moves are shown.")
    if any(label[0] == "~" for label in labels.values()):
        notes.append(prose.ESTIMATE_KEY)
    lines = [
        prose.line_of_play(position, entry.pv, entry.outcome)
        for entry in best_first(position, result)
        if entry.pv and entry.move in labels
    ]
    if lines:
        notes += "Best play from each move:", *lines
    return Panel(
        position,
        caption,
        _best_moves(position, result),
        bad,
        labels=labels,
        legend=f"The scores for {result.perspective} are",
        notes=notes,
    )


def line(position: Position, result: Score) -> list[object]:
    scores = [f"{entry.name or entry.move}:{known(entry.score)}" for entry in result.moves]
    fields: list[object] = [position.text, result.turn or "none"]
    fields.append(spaced(scores))
    if result.played:
        fields.append(brief(position, result))
    if result.stats:
        fields += vars(result.stats).values()
    return fields


def brief(position: Position, result: Score | Grade) -> str:
    if isinstance(result, Grade):
        return known(result.grade)
    return known(result.played.grade if result.played else result.score)


def rows(result: Score) -> list[Row]:
    shared = vars(result) | (vars(result.stats) if result.stats else {})
    entries = [result.played] if result.played else result.moves
    return [shared | vars(entry) for entry in entries] or [shared]


def board_labels(position: Position, result: Score) -> dict[int, str]:
    """The text to show in the empty cells, by cell number.

    Hundreds of numbers would hide the marks, so a large board shows only the few best moves,
    and the move that is being graded.
    """
    entries: Sequence[MoveScore] = result.moves
    estimates = sum(entry.estimate is not None for entry in entries)
    if entries and (position.rules.cells > LARGE_BOARD or estimates > _MAX_ESTIMATES):
        top = best_first(position, result)[:_MAX_LABELS]
        # Show only moves with the same outcome as the best move. If a move wins, draws and losses
        # do not matter. If a move avoids losing, losses do not matter. An unproven move counts as a
        # draw.
        outcome = top[0].outcome or "draw"
        shown = {entry.move for entry in top if (entry.outcome or "draw") == outcome}
        shown.add(result.played.move if result.played else None)
        entries = [entry for entry in entries if entry.move in shown]
    return {entry.move or 0: cell_label(entry) for entry in entries}


def cell_label(entry: MoveScore) -> str:
    """A move's score or estimate, in the few characters that fit in a cell."""
    if entry.score is not None:
        return signed(entry.score)
    if entry.estimate is not None:
        return f"~{round(entry.estimate * 9):+}".replace("+0", "0")
    return {"win": "won", "loss": "lost"}.get(entry.outcome or "", "?")


def _judged(result: Score) -> list[tuple[str | None, MoveScore]]:
    return [(result.turn, result.played)] if result.played else []


def _best_moves(position: Position, result: Score) -> int:
    return sum(position.names.move(e.move or 0) for e in result.moves if e.grade == "best")


def _listed_moves(position: Position, result: Score) -> list[MoveScore]:
    """The table's moves, best first. A large board has hundreds, so only the top are listed."""
    entries = best_first(position, result)
    return entries[:_MAX_ROWS] if position.rules.cells > LARGE_BOARD else entries


def _key(position: Position, result: Score, style: Style) -> str:
    """Explain each kind of number that the page shows, and no others."""
    entries = _listed_moves(position, result)
    has_scores = any(entry.score is not None for entry in entries)
    has_estimates = any(entry.estimate is not None for entry in entries)
    is_partial = not style.plain and len(board_labels(position, result)) < len(result.moves)
    draws = [e for e in entries if e.outcome == "draw" and not position.rules.always_ends]
    has_endless_lines = any("pv" in vars(entry) for entry in draws)
    scale = "from -1 to +1" if style.plain else "-9 to +9 on the board, -1 to +1 in the table"
    return prose.lines(
        "The board shows only the best moves." * is_partial,
        prose.score_key(result.perspective) * has_scores,
        "A draw is a game that never ends." * bool(draws),
        "Its best play is listed until a position repeats." * has_endless_lines,
        f"~ marks an estimate, not a score: {scale}." * has_estimates,
    )


def _judgement(position: Position, played: MoveScore) -> str:
    if played.fault in UNREAD:
        return f"That answer could not be read. {played.reason}"
    subject = "That answer" if played.move is None else f"Move {position.names.phrase(played.move)}"
    score = "" if played.score is None else f" ({signed(played.score)})"
    return f"{subject} {_GRADES[played.grade]}{score}. {played.reason}"


def _table(position: Position, result: Score, style: Style) -> str:
    entries = _listed_moves(position, result)
    left_out = len(result.moves) - len(entries)
    more = f"\nAnd {left_out} more. Use --json or --format csv to see them." if left_out else ""
    score = "score" if result.perspective == result.turn else f"score for {result.perspective}"
    header = ["move", score, "outcome", "grade", "reason"]
    table = [
        [
            e.name or str(e.move),
            prose.worth(e.score, None, e.estimate),
            known(e.outcome),
            known(e.grade),
            e.reason,
        ]
        for e in entries
    ]
    if "pv" in vars(entries[0]):
        header.insert(-1, "best play")
        for row, entry in zip(table, entries, strict=True):
            row.insert(-1, prose.cells(position.names, entry.pv))
    if style.plain:
        return style.table(header, table, "") + more
    # This table is aligned by hand, because importing tabulate would double the command's time.
    widths = [max(len(row[i]) for row in (header, *table)) for i in range(len(header) - 1)]
    rule = ["-" * width for width in (*widths, len(header[-1]))]
    aligned = "  ".join(f"{{:{'>' if i < 2 else '<'}{width}}}" for i, width in enumerate(widths))
    return style.fitted([f"{aligned}  {{}}".format(*row) for row in (header, rule, *table)]) + more


VIEW = View(page, line, brief, rows, spare_columns=_SPARE, judged=_judged, panel=panel).adding(
    *COLUMNS
)
