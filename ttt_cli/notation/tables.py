"""CSV: records under a header, or a column to a cell."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ttt_cli.game.errors import BoardError, quoted
from ttt_cli.notation.boards import is_board, is_turn
from ttt_cli.notation.entries import BOARD_FIELDS, FIELDS, Entry, entry_of, game_of, is_filler
from ttt_cli.notation.grids import is_literal
from ttt_cli.notation.marks import is_mark, plain
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import MAX_BYTES

DELIMITERS = ",;\t"

_MOST_FIELDS = 100_000

# A column whose name ends in one of these words is an index or a label, and never a cell.
_NOT_CELLS = {
    *FIELDS,
    *("", "#", "n", "no", "nr", "idx", "index", "unnamed", "game", "ply", "player", "next"),
    *("class", "label", "target", "y", "winner", "win", "won", "wins", "result", "outcome"),
    *("score", "value", "reward", "best", "action", "answer", "status", "note", "notes", "comment"),
} - {*BOARD_FIELDS}

csv.field_size_limit(MAX_BYTES)


class Header(NamedTuple):
    names: list[str]
    delimiter: str

    def entry(self, line: int, text: str, setup: Setup) -> Entry | None:
        """The entry for a row; None for a spacer, or the header over again."""
        record: dict[str, object] = {}
        try:
            values = split(text, self.delimiter)
            if len(self.names) == 1 and len(values) > 1:
                values = [text]
            if [_name(value) for value in values] == self.names:
                return None
            record = {
                name: v for name, v in zip(self.names, values, strict=False) if name in FIELDS
            }
            if not record.get("id"):
                record.pop("id", None)
            if "move" in self.names:
                record.setdefault("move", None)
            is_blank = not "".join(values).strip()
            if any(name in BOARD_FIELDS for name in self.names):
                if is_blank and not any(is_board(value, setup) for value in values):
                    return None
                record.setdefault(next(n for n in BOARD_FIELDS if n in self.names), "")
            elif is_blank and len(values) != sum(not _is_label(name) for name in self.names):
                return None
            else:
                record["board"] = self._cells(values, game_of(record, setup))
            self._check(values)
        except BoardError as error:
            return Entry(line, text, error, {"id": record["id"]} if "id" in record else {})
        return entry_of(line, record, setup, text)

    def _check(self, values: Sequence[str]) -> None:
        if "".join(values[len(self.names) :]).strip():
            raise BoardError(
                "shape",
                f"found {len(values)} fields under a header of {len(self.names)}:"
                f" put quotes round a field that holds {self.delimiter!r}",
            )
        for name, count in Counter(self.names).items():
            if count > 1 and name in FIELDS:
                raise BoardError("syntax", f"the header has {count} columns {name!r}: keep one")

    def _cells(self, values: Sequence[str], setup: Setup) -> list[str]:
        unlabelled = [not _is_label(name) for name in self.names]
        cells = [plain(value) for value, keep in zip(values, unlabelled, strict=False) if keep]
        if setup.shape_of(sum(unlabelled)):
            setup.flat(cells)
            return cells
        return _run_of_marks(cells, setup)


class TableReader:
    """The rows under a header. A quoted field may carry a row over several lines."""

    def __init__(self, header: Header, setup: Setup) -> None:
        self.header, self.setup = header, setup
        self.quoted: list[tuple[int, str]] = []  # The lines of a row whose quote is still open.
        self.quoted_size = 0

    def feed(self, number: int, line: str) -> list[Entry]:
        # A continued field starts inside its quotes.
        if _is_unfinished('"' + line if self.quoted else line, self.header.delimiter):
            self.quoted_size = len(line) + 64 + (self.quoted_size if self.quoted else 0)
            self.quoted.append((number, line))
            return self.finish() if self.quoted_size > MAX_BYTES else []
        if self.quoted:
            number, line = self.quoted[0][0], "\n".join([*(text for _, text in self.quoted), line])
            self.quoted = []
        entry = self.header.entry(number, line, self.setup)
        return [entry] if entry and (entry.is_readable or not is_filler(line, self.setup)) else []

    def finish(self) -> list[Entry]:
        entries = []
        while self.quoted:  # The quote never closed, so the lines after it were rows of their own.
            (number, line), *others = self.quoted
            self.quoted = []
            error = BoardError("syntax", 'a quote opens here and never closes: add the missing "')
            entries.append(Entry(number, line, error))
            entries += [entry for other in others for entry in self.feed(*other)]
        return entries


def header_of(line: str, setup: Setup) -> Header | None:
    """The header that this line is, if it is one."""
    if is_literal(line):
        return None
    try:
        delimiter, values = _widest_split(line)
    except BoardError:
        return None
    names = [_name(value) for value in values]
    if any(name in BOARD_FIELDS for name in names):
        return Header(names, delimiter)
    cells = setup.size[0] * setup.size[1] if setup.size else 9
    numbers = [name for name in names if name.isdigit()]
    words = [name for name in names if not is_mark(name, setup.marks)]
    counts_from = [numbers == [str(i + first) for i in range(len(numbers))] for first in (0, 1)]
    # 1,2,...,9 alone is the empty board with its cells numbered.
    is_numbered = len(numbers) >= cells and (counts_from[0] or (counts_from[1] and words))
    is_named = len(names) >= cells and 2 * len(words) > len(names)
    if is_numbered or (is_named and not any(is_board(value, setup) for value in values)):
        return Header(names, delimiter)
    return None


def labelled_entry(line: int, text: str, setup: Setup) -> Entry | None:
    """The entry for a row that has labels beside its board, and no header to name them."""
    try:
        delimiter, values = _widest_split(text)
    except BoardError:
        return None
    values = [plain(value) for value in values]
    boards = [value for value in values if is_board(value, setup)]
    if len(boards) == 1 and len(values) > 1:
        after = values[values.index(boards[0]) + 1 :][:1]
        record = {"board": boards[0], "turn": "".join(filter(is_turn, after))}
        if delimiter == "\t" or not any(value.strip().isdigit() for value in values):
            return entry_of(line, record, setup, text)
        message = "a number beside a board could be an id or a move: "
        message += "add a header that names the columns, as in id,board,move"
        return Entry(line, text, BoardError("shape", message))
    if len(values) <= 9 or setup.shape_of(len(values)):
        return None
    try:
        return entry_of(line, _run_of_marks(values, setup), setup, text)
    except BoardError as error:
        return Entry(line, text, error)


def split(text: str, delimiter: str) -> list[str]:
    if text.count(delimiter) > _MOST_FIELDS:
        raise BoardError(
            "limit", f"this row has over {_MOST_FIELDS:,} fields: put a position to a line"
        )
    try:
        return next(csv.reader([text], delimiter=delimiter), [])
    except csv.Error:
        raise BoardError("syntax", f"{quoted(text)} is not a row of CSV: check the file") from None


def _is_unfinished(text: str, delimiter: str) -> bool:
    """Whether `text` stops inside a quoted field, which may hold line ends."""
    if '"' not in text or text.count(delimiter) > _MOST_FIELDS:
        return False
    reader = csv.reader([text, ""], delimiter=delimiter)
    try:
        next(reader)
    except csv.Error:
        return False
    return reader.line_num > 1


def _run_of_marks(values: Sequence[str], setup: Setup) -> list[str]:
    grouped = groupby(values, lambda value: is_mark(value, setup.marks))
    runs = [list(run) for are_marks, run in grouped if are_marks]
    longest = max(runs, key=len, default=[])
    # More marks outside the run than labels would explain mean a slip in the middle of a board.
    strays = sum(bool(value.strip()) for run in runs if run is not longest for value in run)
    setup.flat(values if strays > 2 else longest)
    return longest


def _widest_split(line: str) -> tuple[str, list[str]]:
    splits = [(delimiter, split(line, delimiter)) for delimiter in DELIMITERS]
    return max(splits, key=lambda each: len(each[1]))


def _name(value: str) -> str:
    return plain(value).strip().strip("\"'").lower()


def _is_label(name: str) -> bool:
    words = "".join(char if char.isalnum() or char == "#" else " " for char in name).split()
    if not words or words[0] == "unnamed":
        return True
    # `best_move` is a label, but `cell_3_value` is a cell.
    return words[-1] in _NOT_CELLS and not any(map(str.isdigit, name))
