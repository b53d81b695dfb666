"""CSV, TSV and Markdown: a header, and then rows as they come."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Callable, Iterable, Sequence
from types import SimpleNamespace

from ttt_cli.analysis.result import Result
from ttt_cli.game.errors import BoardError
from ttt_cli.game.position import Position, text_of
from ttt_cli.report.formats import Fields, Writer
from ttt_cli.report.style import escaped
from ttt_cli.report.view import Row


class Table:
    def __init__(self, name: str, columns: Sequence[str]) -> None:
        self.columns, self.is_markdown = columns, name == "markdown"
        # `writerow` returns what `write` does, so this writer gives its rows back as text.
        self.csv = csv.writer(
            SimpleNamespace(write=str),
            delimiter="\t" if name == "tsv" else ",",
            lineterminator="\n",
        )
        self.head = self._line(columns)
        if self.is_markdown:
            self.head += self._line(["---"] * len(columns))

    def row(self, row: Row) -> str:
        return self._line([_cell(row.get(name)) for name in self.columns])

    def echo(self, value: object) -> str:
        """Someone's value, made safe to show."""
        if value is None or (isinstance(value, (int, float)) and not isinstance(value, bool)):
            return _cell(value)
        text = escaped(value if isinstance(value, str) else json.dumps(value))
        if self.is_markdown:
            return re.sub(r"[][\\|<>&*_`~$]", r"\\\g<0>", text)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    def _line(self, cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |\n" if self.is_markdown else str(self.csv.writerow(cells))


class TableWriter(Writer):
    def __init__(
        self, name: str, columns: Sequence[str], rows: Callable[[Result], Iterable[Row]]
    ) -> None:
        # The header goes out before any record is seen, so these two are always there.
        self.table, self.rows = Table(name, [*columns, "id", "error"]), rows
        self.head = self.table.head

    def answer(self, position: Position, result: Result, fields: Fields) -> str:
        shared = {"id": self.table.echo(fields.get("id"))}
        for name in "board", "canonical":
            board = text_of(vars(result)[name], position.rules)
            # A spreadsheet would take a leading dash for a formula.
            shared[name] = board if self.table.is_markdown else board.replace("-", ".")
        return "".join(self.table.row(row | shared) for row in self.rows(result))

    def error(self, line: int, text: object, error: BoardError, fields: Fields) -> str:
        return self.table.row({"id": self.table.echo(fields.get("id")), "error": error.name})


def _cell(value: object) -> str:
    if isinstance(value, tuple):  # With dashes between them, cells would pass for a date.
        return (" / " if value and isinstance(value[0], tuple) else " ").join(map(_cell, value))
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
