"""Things that span several lines of a stream: a grid, a bracketed document, a quoted CSV row."""

from __future__ import annotations

from ttt_cli.game.errors import BoardError
from ttt_cli.game.rules import MAX_SIDE
from ttt_cli.notation import grids
from ttt_cli.notation.entries import Entry, entries_of
from ttt_cli.notation.marks import is_mark, plain
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import MAX_BYTES, too_long

_MOST_GRID_LINES = 4 * MAX_SIDE + 1  # Rows, with padding and ruling.


def is_row(line: str, setup: Setup) -> bool:
    return _are_rows([plain(line)], setup)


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

    def take(self, line: str) -> bool:
        """Add `line` if it belongs to this grid."""
        lines = [plain(each) for each in (*self.lines, line)]
        rows = grids.rows_in(lines)
        if not line or (rows and not _are_rows([rows[0], rows[-1]], self.setup)):
            return False
        if not line.strip() and not _are_rows(rows, self.setup):
            return False
        if len(self.lines) <= _MOST_GRID_LINES:  # One more shows that there were too many.
            self.lines.append(line)
        return True

    @property
    def is_complete(self) -> bool:
        if not self.setup.size:
            return False
        lines = [plain(line) for line in self.lines]
        return len(grids.rows_in(lines)) >= self.setup.size[0] + grids.has_spare_row(lines)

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
            board = grids.read_lines(lines, self.setup, square=True)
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
        """Add `line`, unless it starts another record: then this one was cut short."""
        awaits_item = self.last.endswith((",", "[", "(", ":")) or self.first.startswith("[[")
        if self.first[0] == "{" and self.first != "{":
            awaits_item = False
        if line.startswith(self.first[0]) and not awaits_item:
            return False
        self._add(line)
        return True

    @property
    def is_complete(self) -> bool:
        return self.depth <= 0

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
