"""Sentences that several reports share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ttt_cli.analysis.result import Stats
from ttt_cli.analysis.verdict import moves, moves_and_plies, plies
from ttt_cli.game import legality
from ttt_cli.game.errors import BoardError
from ttt_cli.game.names import Names
from ttt_cli.game.position import OTHER, Position
from ttt_cli.report.style import signed, spaced

if TYPE_CHECKING:
    from ttt_cli.analysis.best import Best
    from ttt_cli.analysis.score import Score

NOT_PROVEN = "Not proven: time ran out."

ESTIMATE_KEY = "~ marks an estimate, from -9 to +9, not a score."

_O_BEGAN = "This board arises only if O began."
_EVEN = 0.2  # An estimate closer to 0 than this is reported as an even game.


def outlook(result: Best | Score, with_score: bool = True) -> str:
    """The outcome with best play, or whatever was proven about it before time ran out."""
    side = result.perspective if result.outcome == "win" else OTHER[result.perspective]
    if (cutoff := vars(result).get("cutoff")) and not result.outcome:
        value = f"{signed(result.score)} for {result.perspective}"
        return f"The value is {value}. That is a guess: the search stopped after {plies(cutoff)}."
    if result.within:
        rest = "" if result.proven else " Time ran out before the quickest win was found."
        return f"{side} has a proven win within {moves_and_plies(result.within)}.{rest}"
    if result.score is None:
        certain = f"Known so far: {continued(result.established or '')}"
        return lines(NOT_PROVEN, _estimate_line(result.estimate, result.perspective), certain)
    rest = "" if result.proven else " That is proven, but time ran out for the other details."
    if not result.score:
        return f"{_draw(result)}{rest}"
    length = f" in {moves(result.depth)}" if result.depth else ""
    condition = "" if result.depth == 1 else " with best play"
    whose = "" if side == result.perspective else f" for {result.perspective}"
    score = f" (score {signed(result.score)}{whose})" if with_score else ""
    return f"{side} wins{length}{condition}{score}.{rest}"


def short_outlook(result: Best | Score) -> str:
    """The outcome in a few words, for a picture's caption."""
    side = result.perspective if result.outcome == "win" else OTHER[result.perspective]
    if result.outcome in (None, "draw"):
        return _draw(result) if result.outcome else "Not proven."
    length = result.depth or result.within
    when = f" {'in' if result.depth else 'within'} {moves(length)}" if length else ""
    return f"{side} wins{when}."


def _draw(result: Best | Score) -> str:
    is_endless = vars(result).get("vanish")
    return "A draw: with best play the game never ends." if is_endless else "A draw with best play."


def line_of_play(position: Position, line: Sequence[int], outcome: str | None) -> str:
    """The cells of a line of play. An endless game is listed only until a position repeats."""
    is_endless = outcome == "draw" and not position.rules.always_ends
    return cells(position.names, line) + ", and the position repeats" * is_endless


def plies_to_draw(position: Position, line: Sequence[int]) -> dict[int, int]:
    """Map each cell in a line of play to its ply. Stop at a move to a cell already in use."""
    plies: dict[int, int] = {}
    for ply, cell in enumerate(line, 1):
        free = position.legal_moves if ply == 1 else position.empty
        if cell in plies or not position.names.move(cell) & free:
            break
        plies[cell] = ply
    return plies


def score_key(side: str) -> str:
    """Two lines that explain the scale of scores, for pages that list scores."""
    return (
        f"Scores are for {side}: above 0 is a win, 0 a draw, and below 0 a loss.\n"
        "The further a score is from 0, the sooner the game ends."
    )


def _estimate_line(estimate: float | None, side: str) -> str:
    if estimate is None:
        return ""
    leader = side if estimate > 0 else OTHER[side]
    words = "even" if abs(estimate) < _EVEN else f"better for {leader}"
    rounded = round(estimate, 2) + 0  # Adding 0 turns -0.0 into 0.0.
    return f"The game looks {words} (estimate {rounded:+.2f} for {side}, on a scale of -1 to +1)."


def worth(score: int | None, outcome: str | None, estimate: float | None) -> str:
    """The exact score if known, or else the proven outcome, or else `~` and an estimate."""
    if score is None and (outcome or estimate is not None):
        return outcome or f"~{round(estimate or 0, 2) + 0:+.2f}".replace("0.", ".")
    return signed(score)


def place(names: Names, cell: int) -> str:
    """A cell's name, or its number with its row and column."""
    if names.labels:
        return names.phrase(cell)
    words = f"{{}} ({'layer {}, ' * bool(names.shape.layers)}row {{}}, column {{}})"
    return words.format(cell, *names.place(names.move(cell)))


def cells(names: Names, cells: Sequence[int] | None) -> str:
    return spaced(None if cells is None else [names.text(cell) for cell in cells])


def origin_note(position: Position) -> str:
    """A note if the board cannot arise in play, or can arise only if O moved first."""
    rules, x, o = position.rules, position.x, position.o
    if position.ages:
        from ttt_cli.game.vanishing import MOST_MARKS

        # Once each side has all its marks, either side could have begun.
        return _O_BEGAN if 0 < (x | o).bit_count() < MOST_MARKS and position.first == "O" else ""
    try:
        began = legality.checked(rules, x, o, position.names).first
    except BoardError as error:
        return f"This board cannot arise in play: {error}."
    return _O_BEGAN if began == "O" else ""


def stats_line(stats: Stats | None) -> str:
    if not stats:
        return ""
    # Plain `g` would write half an hour as 1.8e+06.
    return f"Engine: {stats.engine}. Nodes: {stats.nodes:,}. Time: {stats.ms:.12g} ms."


def continued(sentence: str) -> str:
    """Lower-case a sentence's first letter, for use after a colon. X and O stay capitals."""
    return (
        sentence
        if sentence[1] == " " and sentence[0] in "XO"
        else sentence[0].lower() + sentence[1:]
    )


def lines(*sentences: str) -> str:
    return "\n".join(filter(None, sentences))
