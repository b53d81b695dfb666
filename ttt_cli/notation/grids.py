"""Boards written as rows: how a row is cut into cells, and which lines are only ruling."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from ttt_cli.game.errors import BoardError
from ttt_cli.notation.marks import EM_DASH, has_empty_mark, is_mark
from ttt_cli.notation.setup import Board, Setup, first_reading

Rows = list[list[str]]

_RULING = "-=_+|: " + EM_DASH
_WRAPPERS = "array(", "np.array(", "numpy.array(", "tensor(", "torch.tensor("


def is_literal(text: str) -> bool:
    """Whether this is a list or an object, and not a row that starts with a highlighted cell."""
    text = text.lstrip()
    if text.startswith("["):
        drawn = "|" in text or text.partition("\n")[0].replace(" ", "").count("][") > 1
        return not drawn or "'" in text or '"' in text or text.startswith("[[")
    return text.startswith(("{", "(", *_WRAPPERS))


def token_of(value: object) -> str:
    """An item of a list, as the text of a cell."""
    return "" if value is None else str(value)


def read_rows(rows: Sequence[str], setup: Setup) -> Board:
    """The board whose rows these are, by the first way of cutting them that gives one."""
    return _first_board(cuttings(rows, setup), setup)


def read_lines(lines: Sequence[str], setup: Setup, square: bool = False) -> Board:
    """The board drawn on these lines. A stream asks for a `square` unless it knows the size."""
    rows = rows_in(lines)
    if not rows:
        raise BoardError("shape", "found ruling and 0 cells: write a board as in X-O/-X-/---")
    margin = min(len(line) - len(line.lstrip()) for line in lines)
    if all(row[margin:].startswith("|") for row in rows):
        rows = [row[margin:] for row in rows]
    options = cuttings(rows, setup)
    doubtful = []  # Readings that are as good as the first, unless the shape tells them apart.
    if has_spare_row(lines):
        spare = 1 if rows[0].strip("| ") else 0
        doubtful = cuttings(rows[:spare] + rows[spare + 1 :], setup)[:1]
    elif not any(row.strip("XOxo ") or row[1::2].strip() for row in rows):
        doubtful = [[list(row[::2]) for row in rows]]  # Cells joined by spaces, blank ones too.

    boards = []
    for choice in filter(None, (options, doubtful)):
        with suppress(BoardError):
            boards.append(_first_board(choice, setup))
    found = list(dict.fromkeys(boards))
    squares = [board for board in found if board.rows == board.cols]
    if len(squares) == 1 and (square or has_spare_row(lines)):
        return squares[0]
    if not found:
        return _first_board(options, setup)
    sizes = " or ".join(f"--size {board.rows}x{board.cols}" for board in found)
    if len(found) > 1:
        raise BoardError("shape", f"this grid can be read in two ways: add {sizes}")
    if square and not setup.size:
        raise BoardError(
            "shape",
            f"found {found[0].rows} rows of {found[0].cols} cells, which is not square:"
            f" add {sizes}, or put a blank line between grids",
        )
    return found[0]


def cuttings(rows: Sequence[str], setup: Setup) -> list[Rows]:
    """The ways to cut these rows into cells, the likeliest first."""
    if all(is_literal(row) for row in rows):
        from ttt_cli.notation.literals import read_literal

        values = [read_literal(row) for row in rows]
        return [[list(map(token_of, v)) if isinstance(v, list) else [str(v)] for v in values]]
    rows = [_unbracketed(row) for row in rows]
    for separator in "|,;\t":
        if all(separator in row for row in rows):
            return _separated(rows, separator, setup)
    words = [row.split() for row in rows]
    by_words = [words] if all(is_mark(w, setup.marks) for row in words for w in row) else []
    trimmed = [list(row.strip()) for row in rows]
    if has_empty_mark("".join(rows), setup.marks):  # Then spaces are only padding.
        return [words] if any(len(row) > 1 for row in words) else [trimmed, *by_words]
    return [*by_words, [list(row) for row in rows], trimmed]


def rows_in(lines: Sequence[str]) -> list[str]:
    """The lines that hold cells."""
    sections = _sections(lines)
    if is_tall(lines):
        return [max(section, key=lambda row: len(row.strip("| "))) for section in sections]
    return [row for section in sections for row in section]


def is_tall(lines: Sequence[str]) -> bool:
    """Whether this is a drawing that pads each row with lines of bare bars."""
    sections = _sections(lines)
    marked = [sum(bool(row.strip("| ")) for row in section) for section in sections]
    return len(sections) > 1 and len(sections[0]) > 1 and max(marked) <= 1


def has_spare_row(lines: Sequence[str]) -> bool:
    """Whether this may be a Markdown table with a blank header, or a rule that looks like a row."""
    sections = _sections(lines)
    if len(lines) < 2 or "-" not in lines[1] or "|" not in lines[1] or lines[1].strip("|-: "):
        return False
    if len(sections) == 1:
        cols = lines[0].count("|") - 1
        return lines[0].lstrip().startswith("|") and len(sections[0]) == cols + 1 > 3
    return len(sections) == 2 and not lines[0].strip("| ")


def is_rule(line: str, row: str) -> bool:
    """Whether `line` is ruling, in a grid that has `row` for a row."""
    if line.strip(_RULING) or not line.strip("| "):
        return False
    if "=" in line or ":" in line or ("+" in line and "-" in line):
        return True
    if "|" not in row:
        return " " in row.strip() and " " not in line.strip() and 3 < len(line) <= 2 * len(row)
    if "|" not in line or _longest_word(line) > _longest_word(row):
        return True
    # Single dashes between bars are a row only where the other rows look like that.
    has_blanks = not all(cell.strip() for cell in row.split("|")[1:-1])
    return "-" in line and (has_blanks or len(line.strip()) != len(row.strip()))


def _sections(lines: Sequence[str]) -> list[list[str]]:
    """The runs of rows between rules."""
    marked = [line for line in lines if line.strip(_RULING)]
    barred = [line for line in lines if "|" in line]
    # On an empty board, the row to go by is one of single marks, or failing that a blank one.
    row = (marked or sorted(barred, key=lambda line: _longest_word(line) or 1.5) or lines)[0]
    return [list(run) for rule, run in groupby(lines, lambda line: is_rule(line, row)) if not rule]


def _longest_word(line: str) -> int:
    return max(map(len, line.replace("|", " ").split()), default=0)


def _unbracketed(row: str) -> str:
    """Brackets highlight a cell, or with no bars they box each one."""
    if "|" not in row and "]" in row:
        return (
            row.strip().replace("] [", "][").replace("][", "|").replace("[", "|").replace("]", "|")
        )
    return row.replace("[", " ").replace("]", " ")


def _separated(rows: Sequence[str], separator: str, setup: Setup) -> list[Rows]:
    cut = [[_without_underline(cell) for cell in row.split(separator)] for row in rows]
    open_ended = not any(cells[-1].strip() for cells in cut)
    if separator == "|" and open_ended and not any(cells[0] for cells in cut):
        inside = [cells[1:-1] for cells in cut]
        if all(len(cells) == 1 for cells in inside):  # A frame, with no bars between the cells.
            bare = [cells[0] for cells in inside]
            spaced = [list(row[1::2]) for row in bare]
            by_spaces = [] if any(row[::2].strip() for row in bare) else [spaced]
            return [*by_spaces, *cuttings(bare, setup), cut]
        return [inside, cut]
    # Where empty cells have a mark, a blank after the last separator is no cell.
    if open_ended and has_empty_mark("".join(rows).replace(separator, ""), setup.marks):
        return [[cells[:-1] for cells in cut]]
    return [cut]


def _without_underline(cell: str) -> str:
    """`_X_` is an X above a rule."""
    return cell[1] if len(cell) == 3 and cell[0] == cell[2] == "_" else cell


def _first_board(options: Sequence[Rows], setup: Setup) -> Board:
    return first_reading([partial(setup.grid, rows) for rows in options])
