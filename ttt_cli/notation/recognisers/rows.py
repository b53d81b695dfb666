"""Cuts rows of text into cells, for several recognisers. Each way to do so is a *cutting*."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import isqrt

from ttt_cli.game.errors import BoardError
from ttt_cli.game.shape import Shape
from ttt_cli.notation.marks import has_empty_mark, is_literal, is_mark
from ttt_cli.notation.recognisers.offers import Offer, Rows, first_board
from ttt_cli.notation.setup import Board, Setup

Cutting = list[list[str]]


def cells_or_rows(parts: Sequence[str], setup: Setup) -> Iterator[Offer]:
    """Offer the parts as a board's cells, and then as its rows."""
    if all(is_mark(part, setup.marks) for part in parts):
        yield setup.flat(parts)
    yield unless_rows_are_boards(first_board(as_rows(parts, setup), setup), setup)


def as_rows(rows: Sequence[str], setup: Setup) -> list[Rows | BoardError]:
    """Return the ways to cut these rows into cells, the most likely first."""
    if not all(map(is_literal, rows)):
        return [Rows(cutting) for cutting in _cuttings(rows, setup)]
    from ttt_cli.notation.literals import read_literal, token_of

    cutting = []
    for value in map(read_literal, rows):
        if isinstance(value, BoardError):
            return [value]
        cutting.append(list(map(token_of, value)) if isinstance(value, list) else [str(value)])
    return [Rows(cutting)]


def unless_rows_are_boards(board: Offer, setup: Setup) -> Offer:
    """Refuse a board whose rows are whole boards, so that three 3x3 boards are not read as 3x9."""
    if not isinstance(board, Board) or setup.size or not setup.shape_of(board.cols):
        return board
    box = Shape(isqrt(board.cols), isqrt(board.cols), board.rows)
    as_box = "" if box.fault else f", or --size {box.text} if they are the layers of a box"
    return BoardError(
        "shape",
        f"each of these {board.rows} rows is itself a whole board: put each on its own line,"
        f" or add --size {board.rows}x{board.cols}{as_box}",
    )


def _cuttings(rows: Sequence[str], setup: Setup) -> list[Cutting]:
    rows = [_unbracketed(row) for row in rows]
    if _have_doubled_bars(rows, setup):
        single = [row.replace("||", "|") for row in rows]
        return [*_separated(single, "|", setup), *_separated(rows, "|", setup)]
    for separator in "|,;\t":
        if all(separator in row for row in rows):
            return _separated(rows, separator, setup)
    words = [row.split() for row in rows]
    by_words = [words] if all(is_mark(w, setup.marks) for row in words for w in row) else []
    trimmed = [list(row.strip()) for row in rows]
    if has_empty_mark("".join(rows), setup.marks):  # Then spaces are only padding.
        return [words] if any(len(row) > 1 for row in words) else [trimmed, *by_words]
    return [*by_words, [list(row) for row in rows], trimmed]


def _have_doubled_bars(rows: Sequence[str], setup: Setup) -> bool:
    """Whether `||` is one bar, as in `|| X | O |   ||`. In `X||O|X` it encloses an empty cell."""
    if not all("||" in row for row in rows):
        return False
    rows = [row.strip(" ") for row in rows]
    if not any("|" in row.replace("||", "") for row in rows):
        # Every bar has a twin. Yet they are single if that makes the board square.
        return not (rows[0].count("|") + 1 == len(rows) > 3) or bool(setup.size)
    if any("|||" in row for row in rows):
        return False
    if not any("|" in row.strip("|").replace("||", "") for row in rows):
        return True
    # Some bars are single. So `||` is one bar only if it is in the same place in every row, and
    # empty cells are written as spaces or marks.
    places = {tuple(i for i, cell in enumerate(row.split("|")) if not cell) for row in rows}
    cells = "".join(rows).replace("|", "")
    return len(places) == 1 and (" " in cells or has_empty_mark(cells, setup.marks))


def _unbracketed(row: str) -> str:
    """Remove brackets that highlight a cell. In a row with no bars, they separate the cells."""
    if "|" not in row and "]" in row:
        return (
            row.strip().replace("] [", "][").replace("][", "|").replace("[", "|").replace("]", "|")
        )
    return row.replace("[", " ").replace("]", " ")


def _separated(rows: Sequence[str], separator: str, setup: Setup) -> list[Cutting]:
    cut = [[_without_underline(cell) for cell in row.split(separator)] for row in rows]
    open_ended = not any(cells[-1].strip() for cells in cut)
    if separator == "|" and open_ended and not any(cells[0] for cells in cut):
        inside = [cells[1:-1] for cells in cut]
        if all(len(cells) == 1 for cells in inside):  # A frame, with no bars between the cells.
            bare = [cells[0] for cells in inside]
            spaced = [list(row[1::2]) for row in bare]
            by_spaces = [] if any(row[::2].strip() for row in bare) else [spaced]
            return [*by_spaces, *_cuttings(bare, setup), cut]
        return [inside, cut]
    # If empty cells have their own mark, a blank after the last separator is not a cell.
    if open_ended and has_empty_mark("".join(rows).replace(separator, ""), setup.marks):
        return [[cells[:-1] for cells in cut]]
    return [cut]


def _without_underline(cell: str) -> str:
    """`_X_` is an X, with underscores that draw the grid line below it."""
    bare = cell.strip()
    return bare[1] if len(bare) == 3 and bare[0] == bare[2] == "_" else cell
