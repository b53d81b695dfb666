"""One board, from text or from a list, in whatever shape it was written."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from ttt_cli.game.errors import BoardError, quoted
from ttt_cli.game.rules import MAX_SIDE
from ttt_cli.notation.marks import EM_DASH, EXAMPLE, has_empty_mark, is_mark, plain
from ttt_cli.notation.setup import Board, Setup, first_reading, too_large

LONGEST_TEXT = 64 * MAX_SIDE**2
_SEPARATORS = " / ", "/", ";", " | ", "|", "\t", ", ", ",", " "  # The outermost first.


def read_board(value: object, setup: Setup) -> Board:
    """Raises BoardError unless `value` is exactly one whole board."""
    if isinstance(value, str):
        return _read_text(value, setup)
    if isinstance(value, (list, tuple)):
        return _read_list(value, setup)
    if isinstance(value, int) and 0 <= value < 10 ** (MAX_SIDE**2) and value is not True:
        return _read_text(str(value), setup)
    raise BoardError("syntax", f"{quoted(value)} is not a board: write one {EXAMPLE}")


def is_board(value: object, setup: Setup) -> bool:
    with suppress(BoardError):
        return bool(read_board(value, setup))
    return False


def read_parts(parts: Sequence[str], setup: Setup) -> Board:
    """The board of which these are the cells, or else the rows."""
    from ttt_cli.notation.grids import read_rows

    readings: list[Callable[[], Board]] = [partial(setup.flat, parts)]
    readings.append(lambda: _unless_several(read_rows(parts, setup), setup))
    are_cells = all(is_mark(part, setup.marks) for part in parts)
    return first_reading(readings if are_cells else readings[1:])


def is_turn(word: str) -> bool:
    return word in ("X", "O", "x", "o")


def _read_text(text: str, setup: Setup) -> Board:
    """A board, and perhaps its turn."""
    # A clean board needs none of the rules below, and so never pays for loading them.
    if not (setup.marks or text.strip("XO-")) and (shape := setup.shape_of(len(text))):
        return Board(text, *shape)
    if len(text) > LONGEST_TEXT:
        raise too_large()
    text = plain(text)
    try:
        return _read_cells(text, setup)
    except BoardError:
        board, turn = text.rstrip()[:-1], text.rstrip()[-1:]
        # After cells with commas between them, one more comma means one more cell.
        set_apart = board[-1:].isspace() or (board[-1:] in ",;" and board.count(board[-1:]) == 1)
        if is_turn(turn) and set_apart:
            with suppress(BoardError):
                board = board[:-1].removesuffix(",") if board.count(",") == 1 else board[:-1]
                return _read_cells(board, setup)._replace(turn=turn.upper())
        raise


def _read_cells(text: str, setup: Setup) -> Board:
    # X, O and spaces of just a board's length are a character to a cell, before any other rule.
    if not has_empty_mark(text, setup.marks) and "\t" not in text and setup.shape_of(len(text)):
        with suppress(BoardError):
            return setup.flat(text)
    if EM_DASH in text:
        return _read_em_dashes(text, setup)
    return first_reading(_readings(text, setup))


def _read_em_dashes(text: str, setup: Setup) -> Board:
    """Editors make an em dash of `--`, so each may be one cell or two."""
    one, two = (text.replace(EM_DASH, dashes) for dashes in ("-", "--"))
    boards = {read_board(each, setup) for each in (one, two) if is_board(each, setup)}
    if len(boards) > 1:
        sizes = " or ".join(sorted(f"--size {board.rows}x{board.cols}" for board in boards))
        raise BoardError("shape", f"each em dash could be one cell or two: add {sizes}")
    return boards.pop() if boards else read_board(one, setup)


def _readings(text: str, setup: Setup) -> Iterator[Callable[[], Board]]:
    """The ways to read a text. The first is the likeliest, and its error the one to show."""
    bare = text.strip()
    if bare.lower() == "empty":
        yield setup.empty_board
    from ttt_cli.notation import grids

    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [line for line in lines if line and not line.lstrip().startswith("```")]
    if len(lines) == 1 and lines[0] != text:
        yield partial(_read_cells, lines[0], setup)
    elif grids.is_literal(bare):
        yield partial(_read_literal, bare, setup)
    elif len(bare) > 1 and bare[0] == bare[-1] in "'\"`" and bare[0] not in bare[1:-1]:
        yield partial(_read_cells, bare[1:-1], setup)
    elif len(lines) <= 1:
        yield from _line_readings(text, setup)
    if len(lines) > 1:
        yield partial(_read_drawing, lines, setup)


def _line_readings(text: str, setup: Setup) -> Iterator[Callable[[], Board]]:
    separators = [separator for separator in _SEPARATORS if separator in text.strip(" ")]
    for separator in separators:
        parts = text.split() if separator == " " else text.split(separator)
        if separator == " " and len(separators) > 1:
            parts = [part.strip(",;/|") for part in parts]
        if "/" not in separator and _are_centred(parts):
            yield partial(setup.flat, parts)
            continue
        # Blanks at the ends are cells, unless empty cells have a mark or the parts are rows.
        inner = [part for part in parts if part.strip()]
        ends_only = separator.join(inner).strip() == text.strip().strip(separator).strip()
        if ends_only and has_empty_mark("".join(inner), setup.marks):
            parts = inner
        yield partial(read_parts, parts, setup)
        if not parts[-1] and len(set(map(len, filter(None, parts))) - {1}) == 1:
            yield partial(read_parts, parts[not parts[0] : -1], setup)
    if not separators:
        yield partial(setup.flat, text.strip())


def _are_centred(parts: Sequence[str]) -> bool:
    """` X |   | O ` is one row of three cells, and not three rows."""
    cells = [part for part in parts if part]
    return len(cells) < 9 and all(
        len(cell) >= 3 and cell == cell[len(cell) // 2].center(len(cell)) for cell in cells
    )


def _read_drawing(lines: Sequence[str], setup: Setup) -> Board:
    from ttt_cli.notation.grids import read_lines

    filled = [line for line in lines if line.strip()]
    board = first_reading(partial(read_lines, each, setup) for each in (lines, filled or lines))
    return board if any("|" in line for line in lines) else _unless_several(board, setup)


def _read_literal(text: str, setup: Setup) -> Board:
    from ttt_cli.notation.literals import read_literal

    value = read_literal(text)
    return _read_list(value if isinstance(value, list) else [value], setup)


def _read_list(items: Sequence[object], setup: Setup) -> Board:
    from ttt_cli.notation.grids import token_of

    if len(items) > MAX_SIDE**2:
        raise too_large()
    rows = [item for item in items if isinstance(item, (list, tuple))]
    if not rows:
        return read_parts([plain(token_of(item)) for item in items], setup)
    if len(rows) < len(items):
        raise BoardError(
            "shape", "a list holds cells or rows, not both: give each row its brackets"
        )
    board = setup.grid([[plain(token_of(cell)) for cell in row] for row in rows])
    return _unless_several(board, setup)


def _unless_several(board: Board, setup: Setup) -> Board:
    if not setup.size and setup.shape_of(board.cols):
        raise BoardError(
            "shape",
            f"each of these {board.rows} rows is itself a whole board: give them one to a line,"
            f" or add --size {board.rows}x{board.cols}",
        )
    return board
