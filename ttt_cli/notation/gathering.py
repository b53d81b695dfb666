"""Things that span several lines of a stream: a grid, and a bracketed document."""

from __future__ import annotations

from ttt_cli.game.errors import BoardError
from ttt_cli.game.rules import MAX_SIDE
from ttt_cli.notation import grids
from ttt_cli.notation.boards import is_board, is_turn
from ttt_cli.notation.entries import Entry, entries_of
from ttt_cli.notation.marks import is_mark, plain
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import MAX_BYTES, too_long

_MOST_GRID_LINES = 4 * MAX_SIDE + 1  # Rows, with padding and ruling.


def is_row(line: str, setup: Setup) -> bool:
    return _are_rows([plain(line)], setup)


def starts_grid(line: str, following: str, setup: Setup) -> bool:
    """Whether a line is the top of a grid, though it might pass for a whole board.

    `following` is the next line if that has arrived. It is never waited for, since a program
    that has sent a whole board is waiting for its answer.
    """
    if is_border(line, following, setup) or _is_ruled_row(line, setup):
        return True
    width = _spread_marks(line)
    if width and width == _spread_marks(following) and not setup.shape_of(width):
        return not setup.size or setup.size[1] == width
    return False


def is_border(line: str, neighbour: str, setup: Setup) -> bool:
    """Nine dashes are the empty board, unless they are next to a row between bars."""
    if "|" not in neighbour or not grids.is_rule(line, neighbour):
        return False
    return _is_ruled_row(neighbour, setup) or not is_board(neighbour, setup)


def _is_ruled_row(line: str, setup: Setup) -> bool:
    """Single centred marks between bars are a row, even when there are nine of them."""
    cells = line.strip().strip("|").split("|")[1:-1]
    padded = all(
        len(cell) >= 3 and cell[0] in " [" and len(cell.strip(" []").split()) <= 1 for cell in cells
    )
    return not setup.size and len(cells) > 1 and padded and is_row(line, setup)


def _spread_marks(line: str) -> int:
    """How many marks are evenly spread along `X O X O X`, ` X  O  X ` or `_X_|___|_O_`."""
    words, cells = line.split(), line.split("|")
    if len(cells) >= 3 and all(len(cell) == 3 and cell[0] == cell[2] in "_ " for cell in cells):
        return len(cells)
    if len(words) >= 3 and all(len(word) == 1 for word in words):
        return len(words) if line in (" ".join(words), f" {'  '.join(words)} ") else 0
    return 0


def _are_rows(rows: list[str], setup: Setup) -> bool:
    """Whether these can be cut into equally many cells."""
    try:
        return any(
            len(set(map(len, cut))) == 1
            and cut[0]
            and all(is_mark(cell, setup.marks) for row in cut for cell in row)
            for cut in grids.cuttings(rows, setup)
        )
    except BoardError:
        return False


class Grid:
    """A run of rows of equal width, and the ruling among them."""

    def __init__(self, number: int, line: str, setup: Setup) -> None:
        self.number, self.setup = number, setup
        self.lines = [line]
        self.turn: str | None = None

    def take(self, line: str) -> bool:
        """Add `line` if it belongs to this grid."""
        if self._is_turn(line):
            self.turn = line.strip().upper()
            return True
        lines = [plain(each) for each in (*self.lines, line)]
        rows = grids.rows_in(lines)
        if not line or (rows and not _are_rows([rows[0], rows[-1]], self.setup)):
            return False
        if not line.strip() and not _are_rows(rows, self.setup):
            return False
        if len(self.lines) <= _MOST_GRID_LINES:  # One more shows that there were too many.
            self.lines.append(line)
        return True

    def is_complete(self, following: str) -> bool:
        """Whether to answer now. A rule or a turn that has already arrived is taken first."""
        if self.turn or not self.setup.size:
            return bool(self.turn)
        lines = [plain(line) for line in self.lines]
        rows = grids.rows_in(lines)
        if len(rows) < self.setup.size[0] + grids.has_spare_row(lines) or grids.is_tall(lines):
            return False
        return not (
            self._is_turn(following) or ("|" in rows[0] and grids.is_rule(following, rows[0]))
        )

    def _is_turn(self, line: str) -> bool:
        return is_turn(line.strip()) and len(self.lines) > 1 and len(self.lines[0].strip()) != 1

    def entries(self) -> list[Entry]:
        lines, text = [plain(line) for line in self.lines], "\n".join(self.lines)
        if not "".join(grids.rows_in(lines)).strip() and len(lines) < 3:
            return []  # Stray spaces, or a border left over.
        if len(lines) == 1:
            return entries_of(self.number, text, self.setup)
        try:
            if len(lines) > _MOST_GRID_LINES:
                advice = "put a blank line between grids, or add --size"
                raise BoardError("limit", f"this grid has more than {MAX_SIDE} rows: {advice}")
            board = grids.read_lines(lines, self.setup, square=True)._replace(turn=self.turn)
            return [Entry(self.number, text, self.setup.position(board))]
        except BoardError as error:
            return [Entry(self.number, text, error)] if text.strip() else []


class Document:
    """A list or an object, until its brackets close."""

    def __init__(self, number: int, line: str, setup: Setup) -> None:
        self.number, self.setup = number, setup
        self.first = self.last = line.strip()
        # One buffer, since a list of short lines would take ten times their size.
        self.text = bytearray()
        self.depth = 0
        self.error: BoardError | None = None
        self._add(line)

    def take(self, line: str) -> bool:
        """Add `line`, unless it is a position of its own: then this one was cut short."""
        awaits_item = self.last.endswith((",", "[", "(", ":")) or self.first.startswith("[[")
        if self.first[0] == "{" and self.first != "{":
            awaits_item = False
        is_bare_board = not line.strip("XOxo-./") and is_board(line, self.setup)
        if is_bare_board or (line.startswith(self.first[0]) and not awaits_item):
            return False
        self._add(line)
        return True

    def is_complete(self, following: str) -> bool:
        return self.depth <= 0

    def give_back(self) -> list[str]:
        """The lines after the first, if the brackets never closed: they were no part of it."""
        if self.depth <= 0 or self.error:
            return []
        first, *others = self.text[:-1].decode().split("\n")
        self.text = bytearray(f"{first}\n".encode())
        return others

    def entries(self) -> list[Entry]:
        if self.error:
            return [Entry(self.number, self.first, self.error)]
        return entries_of(self.number, self.text[:-1].decode(), self.setup)

    def _add(self, line: str) -> None:
        from ttt_cli.notation.literals import depth_after  # Most streams need never load it.

        self.last = line.strip() or self.last
        try:
            self.depth = depth_after(line, self.depth)
        except BoardError as error:
            self.depth, self.error = 0, error
        if len(self.text) + len(line) > MAX_BYTES:
            self.text.clear()
            self.error = too_long("document")
        if not self.error:
            self.text += line.encode() + b"\n"
