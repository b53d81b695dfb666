"""Works out how a stream lays out its positions, a line at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from ttt_cli.notation import grids, tables
from ttt_cli.notation.boards import LONGEST_TEXT
from ttt_cli.notation.entries import Entry, entries_of, entry_of, is_filler
from ttt_cli.notation.gathering import Document, Grid, is_border, is_row, starts_grid
from ttt_cli.notation.marks import plain
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import TOO_LONG, too_long
from ttt_cli.notation.tables import TableReader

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


class PositionReader:
    def __init__(self, setup: Setup, every_line: bool) -> None:
        self.setup = setup
        self.every_line = self.is_settled = every_line
        self.table: TableReader | None = None
        self.gathering: Grid | Document | None = None
        self.seen_position = False
        self.previous = ""

    def title_length(self, lines: Sequence[str]) -> int:
        # A title can look like a header, as "Board" does, so the last one before the data counts.
        length = 0
        for number, line in enumerate([] if self.every_line else lines):
            if len(line) > LONGEST_TEXT:
                break
            if tables.header_of(line, self.setup):
                length = number
            elif grids.is_literal(line) or self._is_data(line):
                break
        return length

    def feed(self, number: int, line: str, following: str | None) -> list[Entry]:
        if line == TOO_LONG:
            return [*self.finish(), Entry(number, "", too_long("line"))]
        if self.table:
            entries = self.table.feed(number, line)
            self.is_settled = not self.table.quoted
            return entries
        if len(line) > LONGEST_TEXT and not isinstance(self.gathering, Document):
            return self.finish() + self._long_line(number, line)
        if self.is_settled:
            entry = self._single(number, line)
            if entry.is_readable or self.every_line or not is_filler(line, self.setup):
                return [entry]
            return []
        entries, following = [], plain(following or "")
        if not (self.gathering and self.gathering.take(line)):
            entries = self.finish()
            if self.is_settled or self.table:  # By the lines that a document gave back.
                return entries + self.feed(number, line, following)
            entries += self._start(number, line, following)
        if self.gathering and self.gathering.is_complete(following):
            entries += self.finish()
        self.previous = plain(line)
        return entries

    def finish(self) -> list[Entry]:
        if self.table:
            return self.table.finish()
        gathering, self.gathering = self.gathering, None
        if not gathering:
            return []
        lines = gathering.give_back() if isinstance(gathering, Document) else []
        entries = gathering.entries()
        self.seen_position |= any(entry.is_readable for entry in entries)
        for i, line in enumerate(lines, 1):
            entries += self.feed(gathering.number + i, line, "".join(lines[i : i + 1]))
        return entries + self.finish() if lines else entries

    def _start(self, number: int, line: str, following: str) -> list[Entry]:
        """Read a line that continues nothing, while the layout is still unknown."""
        setup, text = self.setup, plain(line)
        if not self.seen_position and not is_filler(line, setup):
            if header := tables.header_of(line, setup):
                self.table, self.is_settled = TableReader(header, setup), True
            # Excel's `sep=;` says nothing that the header will not.
            if header or text.lower().strip('"').startswith("sep="):
                return []
        if is_border(text, self.previous, setup):
            return []
        if starts_grid(text, following, setup):
            self.gathering = Grid(number, line, setup)
            return []
        entry = self._single(number, line)
        if entry.is_readable or (text.lstrip().startswith("{") and text.rstrip().endswith("}")):
            self.is_settled = True
            return [entry]
        if is_filler(line, setup) and not (line and not line.strip(" ")):
            return []
        several = entries_of(number, line, setup)
        if len(several) > 1:
            self.seen_position = True
            return several
        if is_row(line, setup) or grids.is_rule(text, ""):
            self.gathering = Grid(number, line, setup)
        elif grids.is_literal(text):
            self.gathering = Document(number, line, setup)
        elif line.strip():
            return [entry]
        return []

    def _long_line(self, number: int, line: str) -> list[Entry]:
        """Only JSON can be this long, and trying each other reading would take seconds."""
        if self.is_settled or not grids.is_literal(line):
            return [entry_of(number, line, self.setup)]
        self.gathering = Document(number, line, self.setup)
        return self.finish() if self.gathering.is_complete("") else []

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
