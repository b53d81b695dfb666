"""Works out how a stream lays out its positions, a line at a time and without looking back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from ttt_cli.game.errors import BoardError
from ttt_cli.notation import grids, tables
from ttt_cli.notation.boards import is_board
from ttt_cli.notation.entries import Entry, entries_of, entry_of
from ttt_cli.notation.gathering import Document, Grid, is_row
from ttt_cli.notation.marks import decode, plain
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import MAX_BYTES, TOO_LONG, too_long

TITLE_LINES = 20


class Reader(Protocol):
    # From here on a line's entry depends on that line alone, so its answer may be reused.
    is_settled: bool

    def title_length(self, lines: Sequence[str]) -> int:
        """How many of a file's first lines are a title, and hold nothing to answer."""

    def feed(self, number: int, line: str, following: str | None) -> list[Entry]:
        """The entries that this line completes. `following` is the next, if it has arrived."""

    def finish(self) -> list[Entry]:
        """The entries that the end of the stream completes."""


def is_filler(line: str, setup: Setup) -> bool:
    """Whether a line that is no board is blank, a comment, or the fence round pasted code."""
    bare = plain(line).strip()
    if not bare.startswith("# "):
        return bare in ("", "#") or bare.startswith("```")
    try:
        return len(decode(bare.replace("|", " ").split(), setup.marks)) < 3
    except BoardError:
        return True


class PositionReader:
    def __init__(self, setup: Setup, every_line: bool) -> None:
        self.setup = setup
        self.every_line = self.is_settled = every_line
        self.header: tables.Header | None = None
        self.gathering: Grid | Document | None = None
        self.quoted: list[tuple[int, str]] = []  # The lines of a CSV row with a quote still open.
        self.quoted_size = 0
        self.seen_position = False
        self.previous = ""

    def title_length(self, lines: Sequence[str]) -> int:
        # A title can look like a header, as "Board" does, so the last one before the data counts.
        length = 0
        for number, line in enumerate([] if self.every_line else lines):
            if tables.header_of(line, self.setup):
                length = number
            elif grids.is_literal(line) or self._is_data(line):
                break
        return length

    def feed(self, number: int, line: str, following: str | None) -> list[Entry]:
        if line == TOO_LONG:
            return [*self.finish(), Entry(number, "", too_long("line"))]
        if self.header:
            return self._table_row(self.header, number, line)
        if self.is_settled:
            entry = self._single(number, line)
            if entry.is_readable or self.every_line or not is_filler(line, self.setup):
                return [entry]
            return []
        entries = []
        if not (self.gathering and self.gathering.take(line)):
            entries = self.finish()
            entries += self._start(number, line, following or "")
        if self.gathering and self.gathering.is_complete:
            entries += self.finish()
        self.previous = line
        return entries

    def finish(self) -> list[Entry]:
        entries = self.gathering.entries() if self.gathering else []
        self.gathering = None
        self.seen_position |= any(entry.is_readable for entry in entries)
        while self.header and self.quoted:
            # The quote never closed, so the lines after it were rows of their own.
            (number, line), *others = self.quoted
            self.quoted = []
            error = BoardError("syntax", 'a quote opens here and never closes: add the missing "')
            entries.append(Entry(number, line, error))
            for number, line in others:
                entries += self._table_row(self.header, number, line)
        return entries

    def _start(self, number: int, line: str, following: str) -> list[Entry]:
        """Read a line that continues nothing, while the layout is still unknown."""
        setup, text = self.setup, plain(line)
        if not self.seen_position and not is_filler(line, setup):
            if (
                text.lower().strip('"').startswith("sep=")
            ):  # Excel's hint, which the header repeats.
                return []
            self.header = tables.header_of(line, setup)
            if self.header:
                self.is_settled = True
                return []
        if self._is_border(text, self.previous) and self.seen_position:
            return []
        if self._is_border(text, following) or _is_ruled_row(text, setup):
            self.gathering = Grid(number, line, setup)
            return []
        entry = self._single(number, line)
        if entry.is_readable or (text.lstrip().startswith("{") and text.rstrip().endswith("}")):
            self.is_settled = True
            return [entry]
        if is_filler(line, setup) and not (line and not line.strip(" ")):
            return []
        if (is_row(line, setup) and not _is_several(line, setup)) or grids.is_rule(text, ""):
            self.gathering = Grid(number, line, setup)
        elif grids.is_literal(text):
            self.gathering = Document(number, line, setup)
        elif line.strip():
            entries = entries_of(number, line, setup)
            self.seen_position |= len(entries) > 1
            return entries if len(entries) > 1 else [entry]
        return []

    def _single(self, number: int, line: str) -> Entry:
        entry = entry_of(number, line, self.setup)
        if entry.is_readable or grids.is_literal(line):
            return entry
        return tables.labelled_entry(number, line, self.setup) or entry

    def _is_data(self, line: str) -> bool:
        """Whether a line near the top of a file is more than a title, a date or an underline."""
        if line.strip(",;\t ") and self._single(0, line).is_readable:
            return True
        return "x" in line.lower() and is_row(line, self.setup)

    def _is_border(self, line: str, neighbour: str) -> bool:
        """Nine dashes are the empty board, unless they are next to a row between bars."""
        row = plain(neighbour)
        if "|" not in row or not grids.is_rule(line, row):
            return False
        return _is_ruled_row(row, self.setup) or not is_board(row, self.setup)

    def _table_row(self, header: tables.Header, number: int, line: str) -> list[Entry]:
        if self.quoted or tables.is_unfinished(line, header.delimiter):
            self.quoted_size = len(line) + 64 + (self.quoted_size if self.quoted else 0)
            self.quoted.append((number, line))
            # A continued field starts inside its quotes.
            if len(self.quoted) == 1 or tables.is_unfinished('"' + line, header.delimiter):
                self.is_settled = False
                return self.finish() if self.quoted_size > MAX_BYTES else []
            number, line = self.quoted[0][0], "\n".join(text for _, text in self.quoted)
            self.quoted = []
        self.is_settled = True
        entry = header.entry(number, line, self.setup)
        if entry and (entry.is_readable or not is_filler(line, self.setup)):
            return [entry]
        return []


def _is_ruled_row(line: str, setup: Setup) -> bool:
    """Single centred marks between bars are a row, even when there are nine of them."""
    if setup.size or "|" not in line:
        return False
    cells = line.strip().strip("|").split("|")[1:-1]
    padded = all(len(cell) >= 3 and len(cell.strip(" []").split()) <= 1 for cell in cells)
    return (
        len(cells) > 1 and padded and all(cell[0] in " [" for cell in cells) and is_row(line, setup)
    )


def _is_several(line: str, setup: Setup) -> bool:
    return len(entries_of(0, line, setup)) > 1
