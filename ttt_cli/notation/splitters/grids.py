"""Finds where a grid ends in a stream. A grid is rows of equal width, and the ruling among them."""

from __future__ import annotations

import re
from functools import lru_cache

from ttt_cli.game.errors import BoardError
from ttt_cli.game.shape import MAX_SIDE
from ttt_cli.notation.blocks import Block, Drawing
from ttt_cli.notation.marks import is_mark, is_turn, plain
from ttt_cli.notation.recognisers.offers import Rows
from ttt_cli.notation.recognisers.rows import as_rows
from ttt_cli.notation.resolver import LONGEST_TEXT, is_board, resolve
from ttt_cli.notation.ruling import RULING, has_spare_row, is_rule, is_tall, rows_in
from ttt_cli.notation.setup import Board, Reading, Setup
from ttt_cli.notation.source import BRIEFLY, FOREVER, TOO_LONG, Lines

MOST_LINES = 4 * MAX_SIDE + 1  # The tallest board, with padding and ruling for each row.

# As in `||X||-||O||`, which alone is also nine cells with a bar between each and the next.
_DOUBLED_BARS = re.compile(r"\|\|?[^|](?:\|\|[^|]){2,}\|\|?")
_MOST_CACHED = 4096
_O_AS_X = bytes.maketrans(b"Oo", b"Xx")
_NOT_PLAYERS = bytes(byte for byte in range(256) if byte not in b"XOxo")


class GridCache:
    """Reads a grid without parsing it, if an earlier grid differed only in which marks are X or O.

    Such grids are cut into cells in the same way. The 5,478 positions of 3x3 need only 512 parses.
    """

    def __init__(self) -> None:
        self.boards: dict[bytes, Board] = {}  # Their cells have `%c` in place of each X or O.

    def get(self, text: bytes) -> Board | None:
        board = self.boards.get(text.translate(_O_AS_X))
        return board and board._replace(cells=board.cells % tuple(_players_in(text)))

    def add(self, text: bytes, board: Board) -> None:
        # Every X and O must be a cell, not a label or a turn. And `0` may be empty or O, depending
        # on the other marks.
        is_safe = _players_in(text) == board.cells.replace("-", "").encode() and b"0" not in text
        if is_safe and len(self.boards) < _MOST_CACHED:
            cells = board.cells.replace("O", "X").replace("X", "%c")
            self.boards[text.translate(_O_AS_X)] = board._replace(cells=cells)


def _players_in(text: bytes) -> bytes:
    return text.translate(None, _NOT_PLAYERS).upper()


def finish_grid(number: int, taken: list[str], lines: Lines, setup: Setup) -> Block:
    """Read the lines from `take_grid`, with any column labels and turn that follow them."""
    drawn, text = [plain(line) for line in taken], "\n".join(taken)
    if len(drawn) > MOST_LINES:
        while _next_grid_line(lines, drawn, setup):
            lines.skip()
        advice = "put a blank line between grids, or add --size"
        reading: Reading = BoardError("limit", f"this grid has more than {MAX_SIDE} rows: {advice}")
    else:
        reading = resolve(Drawing(drawn), setup)
    if isinstance(reading, Board) and not reading.labels:
        below = line_below(lines, setup)
        if has_column_labels(below):
            labelled = resolve(Drawing([*drawn, plain(below)]), setup)
            if isinstance(labelled, Board) and labelled.labels:
                reading, text = labelled, f"{text}\n{lines.take()}"
    turn = line_below(lines, setup).strip()
    if is_turn(turn) and len(drawn[0].strip()) != 1:
        lines.skip()
        reading = reading._replace(turn=turn.upper()) if isinstance(reading, Board) else reading
    return Block(number, text, reading, is_optional=not text.strip())


def line_below(lines: Lines, setup: Setup) -> str:
    """Look at the line after a grid. With `--size`, the sender may be waiting for its answer."""
    return lines.peek(wait=BRIEFLY if setup.size else FOREVER) or ""


def take_grid(lines: Lines, setup: Setup) -> list[str]:
    """Take the next line, and the following lines that belong to the same grid.

    A grid that is too tall stops at one line more than `MOST_LINES`.
    """
    taken = [lines.take()]
    drawn = [plain(taken[0])]
    while len(taken) <= MOST_LINES and (line := _next_grid_line(lines, drawn, setup)):
        lines.skip()
        taken.append(line)
        drawn.append(plain(line))
    return taken


def has_column_labels(line: str) -> bool:
    from ttt_cli.notation.labels import header_in

    return bool(header_in(plain(line)))


def may_start_grid(line: str, setup: Setup) -> bool:
    """Whether `starts_grid` could be true, so that it is worth waiting for the next line."""
    is_spread = bool(_spread_marks(line) or _DOUBLED_BARS.fullmatch(line))
    return not line.strip(RULING) or is_spread or _is_ruled_row(line, setup)


def is_row(line: str, setup: Setup) -> bool:
    return _are_rows((plain(line),), setup)


def starts_grid(line: str, following: str, setup: Setup) -> bool:
    """Whether a line is the top of a grid, even if it also reads as a whole board."""
    if is_border(line, following, setup) or _is_ruled_row(line, setup):
        return True
    if _DOUBLED_BARS.fullmatch(line) and len(following) == len(line):
        return bool(_DOUBLED_BARS.fullmatch(following)) or is_rule(following, line)
    width = _spread_marks(line)
    fits = not setup.shape_of(width) and (not setup.size or setup.size[1] == width)
    return fits and 0 < width == _spread_marks(following)


@lru_cache(maxsize=256)
def is_border(line: str, neighbour: str, setup: Setup) -> bool:
    """Nine dashes are the empty board, unless they are next to a row between bars."""
    if "|" not in neighbour or not is_rule(line, neighbour):
        return False
    return _is_ruled_row(neighbour, setup) or not is_board(neighbour, setup)


@lru_cache(maxsize=256)
def _is_ruled_row(line: str, setup: Setup) -> bool:
    """Single centred marks between bars are a row, even when there are nine of them."""
    cells = line.replace(" || ", " | ").strip().strip("|").split("|")[1:-1]
    padded = all(
        len(cell) >= 3 and cell[0] in " [" and len(cell.strip(" []").split()) <= 1 for cell in cells
    )
    fits = not setup.size or ("||" in line and len(cells) + 2 == setup.size[1])
    return fits and len(cells) > 1 - ("||" in line) and padded and is_row(line, setup)


def _spread_marks(line: str) -> int:
    """Count the evenly spaced marks in `X O X O X`, ` X  O  X ` or `_X_|___|_O_`. Else return 0."""
    words, cells = line.split(), line.strip().strip("|").split("|")
    cells = cells if "_" in line else line.split("|")
    if len(cells) >= 3 and all(len(cell) == 3 and cell[0] == cell[2] in "_ " for cell in cells):
        return len(cells)
    if len(words) >= 3 and all(len(word) == 1 for word in words):
        return len(words) if line in (" ".join(words), f" {'  '.join(words)} ") else 0
    return 0


def _is_full(drawn: list[str], setup: Setup) -> bool:
    """Whether the grid has all the rows of `--size`. False if padding lines may still follow."""
    if not setup.size:
        return False
    rows = len(rows_in(drawn)) - has_spare_row(drawn)
    # `1 2 3` on top is a row of numbered cells only if it makes a board with the others.
    if rows == setup.size[0] > 1 and has_column_labels(drawn[0]):
        return is_board(Drawing(drawn), setup)
    return rows >= setup.size[0] and not is_tall(drawn)


def _next_grid_line(lines: Lines, drawn: list[str], setup: Setup) -> str | None:
    """Look at the next line, and return it if it continues the grid that is `drawn` so far."""
    is_full = _is_full(drawn, setup)
    line = lines.peek(wait=BRIEFLY if is_full else FOREVER)
    if not line or line == TOO_LONG or len(line) > LONGEST_TEXT:
        return None
    return line if _belongs(plain(line), drawn, is_full, setup) else None


def _belongs(line: str, drawn: list[str], is_full: bool, setup: Setup) -> bool:
    if is_full:
        top = rows_in(drawn)[0]
        return "|" in top and (is_rule(line, top) or _continues_padding(line, drawn))
    rows = rows_in([*drawn, line])
    if rows and not _are_rows((rows[0], rows[-1]), setup):
        return False
    # A line of spaces is a row only if that suits every row so far.
    return bool(line.strip()) or _are_rows(tuple(rows), setup)


def _continues_padding(line: str, drawn: list[str]) -> bool:
    """Whether the lines so far are just one padded row, because a rule and more padding follow."""
    top = rows_in(drawn)[0]
    is_padding = ["|" in each and not each.strip("| ") for each in (top, *drawn[-2:], line)]
    return is_padding == [True, True, False, True] and is_tall([*drawn, line])


@lru_cache(maxsize=1 << 13)  # The grids in a file are made of the same few rows.
def _are_rows(rows: tuple[str, ...], setup: Setup) -> bool:
    """Whether these lines can be cut into rows with the same number of cells."""
    return any(
        len(set(map(len, offer.rows))) == 1
        and offer.rows[0]
        and all(is_mark(cell, setup.marks) for row in offer.rows for cell in row)
        for offer in as_rows(rows, setup)
        if isinstance(offer, Rows)
    )
