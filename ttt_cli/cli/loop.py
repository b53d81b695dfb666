"""The one loop behind every command that takes positions: read, answer, write."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import click

from ttt_cli.analysis.result import Result
from ttt_cli.cli import console
from ttt_cli.cli.options import TABLE_FORMATS, Options, format_of
from ttt_cli.cli.progress import Progress
from ttt_cli.game.errors import BoardError
from ttt_cli.game.position import Position
from ttt_cli.notation.arguments import read_arguments
from ttt_cli.notation.entries import Entry
from ttt_cli.notation.setup import Setup
from ttt_cli.report import formats
from ttt_cli.report.prose import stats_line
from ttt_cli.report.view import View

if TYPE_CHECKING:
    from ttt_cli.notation.streams import Reader

# Answers for a position and the fields that came with it. May raise BoardError.
Question = Callable[[Position, formats.Fields], Result]


class Loop:
    """What there is to answer, and the format to answer in.

    `from_words` reads the arguments, and `reader` makes what reads each file.
    """

    def __init__(
        self,
        options: Options,
        from_words: Callable[[list[str]], list[Entry]],
        reader: Callable[[], Reader],
        example: str,
    ) -> None:
        self.options, self.reader, self.progress = options, reader, Progress(options)
        words, self.files = options["words"], list(options["files"])
        if words == ["-"] or not (words or self.files):
            if not words and (not sys.stdin or sys.stdin.isatty()):
                raise click.UsageError(f"give {example}, or a file with -f, or pipe some in")
            words, self.files = [], [*self.files, "-"]
        self.format = format_of(options)
        self.entries = from_words(words) if words else []
        self.is_single = len(self.entries) == 1 and not self.files
        if self.format == "text":
            self.format = "page" if self.is_single else "lines"
        self.errors = self.unproven = 0

    def run(self, question: Question, view: View, columns: Sequence[str]) -> int:
        """Answer the arguments and then the files, and give the exit status."""
        self.question, self.writer = question, self._writer(view, columns)
        self.head = console.encoded(self.writer.head)
        with self.progress:
            for entry in self.entries:
                answer = self.answer(entry, "" if self.is_single else "argument")
                self.progress.clear()
                # One bad argument has no other answers to stay aligned with.
                if not (self.is_single and self.errors) or self.format == "json":
                    self.write(answer)
            if self.files:
                from ttt_cli.cli.batches import answer_files

                answer_files(self)
        if self.errors:
            return console.BAD_INPUT
        return console.UNPROVEN if self.unproven else console.ANSWERED

    def answer(self, entry: Entry, place: str) -> bytes:
        """A message about the entry starts with `place` and its number, if there is a place."""
        line, text, position, fields = entry
        try:
            if isinstance(position, BoardError):
                raise position
            result = self.question(position, fields)
        except BoardError as error:
            self.errors += 1
            is_file = entry in self.entries[:1] and os.path.isfile(str(text))
            advice = f"; to read the file of that name, write -f {text}" if is_file else ""
            self._note(place, line, f"{error.name}: {error}{advice}")
            return console.encoded(self.writer.error(line, text, error, fields))
        if not getattr(result, "proven", True):
            self.unproven += 1
            if self.format not in ("page", "json"):
                self._note(place, line, "not proven in time: raise --time-limit")
        if self.format == "brief" and self.options.get("stats"):
            self._note(place, line, stats_line(vars(result)["stats"]))
        return console.encoded(self.writer.answer(position, result, fields))

    def write(self, answers: bytes) -> None:
        """A table's header goes out with the first answers, so a missing file leaves none."""
        console.write(self.head + answers)
        self.head = b""

    def _note(self, place: str, line: int, message: str) -> None:
        self.progress.clear()
        console.note(f"{place} {line}: {message}" if place else message)

    def _writer(self, view: View, columns: Sequence[str]) -> formats.Writer:
        if self.format in TABLE_FORMATS:
            from ttt_cli.report.tables import TableWriter

            return TableWriter(self.format, columns, view.rows)
        if self.format == "json":
            return formats.JsonLines()
        if self.format == "page":
            return formats.Page(view, console.style_for(self.options["plain"]))
        return formats.Brief(view) if self.format == "brief" else formats.Lines(view)


def position_loop(options: Options, setup: Setup) -> Loop:
    def reader() -> Reader:
        from ttt_cli.notation.streams import PositionReader

        return PositionReader(setup, options["lines"])

    def from_words(words: list[str]) -> list[Entry]:
        return read_arguments(words, setup, console.note)

    return Loop(options, from_words, reader, "a board, as in X-O-X----")
