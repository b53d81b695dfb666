"""The one loop behind every command that takes positions: read, answer, write."""

from __future__ import annotations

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
from ttt_cli.report.view import View

if TYPE_CHECKING:
    from ttt_cli.notation.streams import Reader

# Answers for a position and the fields that came with it. May raise BoardError.
Question = Callable[[Position, formats.Fields], Result]


class Answerer:
    """Turns entries into bytes to write, and keeps the exit status."""

    def __init__(self, question: Question, writer: formats.Writer, progress: Progress) -> None:
        self.question, self.writer, self.progress = question, writer, progress
        self.errors = self.unproven = 0

    def answer(self, entry: Entry, place: str) -> bytes:
        """`place` has a slot for the entry's line number, and starts any message about it."""
        line, text, position, fields = entry
        try:
            if isinstance(position, BoardError):
                raise position
            result = self.question(position, fields)
        except BoardError as error:
            self.errors += 1
            self._note(f"{place.replace('{}', str(line))}{error.name}: {error}")
            return console.encoded(self.writer.error(line, text, error, fields))
        if not getattr(result, "proven", True):
            self.unproven += 1
            if not isinstance(self.writer, (formats.Page, formats.JsonLines)):
                self._note(
                    f"{place.replace('{}', str(line))}not proven in time: raise --time-limit"
                )
        return console.encoded(self.writer.answer(position, result, fields))

    @property
    def status(self) -> int:
        return (
            console.BAD_INPUT
            if self.errors
            else console.UNPROVEN
            if self.unproven
            else console.ANSWERED
        )

    def _note(self, message: str) -> None:
        self.progress.clear()
        console.note(message)


def answer_positions(
    options: Options,
    setup: Setup,
    question: Question,
    view: View,
    columns: Sequence[str],
    progress: Progress,
) -> int:
    def reader() -> Reader:
        from ttt_cli.notation.streams import PositionReader

        return PositionReader(setup, options["lines"])

    words = given_words(options, "a board, as in X-O-X----")
    entries = read_arguments(words, setup, console.note) if words else []
    return answer_entries(options, entries, reader, question, view, columns, progress)


def given_words(options: Options, example: str) -> list[str]:
    """The words to answer. With none, it adds standard input to the files if need be."""
    words: list[str] = options["words"]
    if words == ["-"]:
        options["files"] += ("-",)
        return []
    if not words and not options["files"]:
        if not sys.stdin or sys.stdin.isatty():
            raise click.UsageError(f"give {example}, or a file with -f, or pipe some in")
        options["files"] = ("-",)
    return words


def answer_entries(
    options: Options,
    entries: list[Entry],
    reader: Callable[[], Reader],
    question: Question,
    view: View,
    columns: Sequence[str],
    progress: Progress,
) -> int:
    """Answer what the arguments gave, and then the files. Returns the exit status."""
    is_single = len(entries) == 1 and not options["files"]
    answerer = Answerer(question, _writer(options, view, columns, is_single), progress)
    head = console.encoded(answerer.writer.head)
    with progress:
        for entry in entries:
            answer = answerer.answer(entry, "" if is_single else "argument {}: ")
            progress.clear()
            # One bad argument has no other answers to stay aligned with.
            if not (is_single and answerer.errors) or format_of(options) == "json":
                console.write(head + answer)
                head = b""
        if options["files"]:
            from ttt_cli.cli.files import answer_files

            answer_files(options["files"], reader, answerer, head, reuse=not options.get("stats"))
    return answerer.status


def _writer(
    options: Options, view: View, columns: Sequence[str], is_single: bool
) -> formats.Writer:
    name = format_of(options)
    if name in TABLE_FORMATS:
        from ttt_cli.report.tables import TableWriter

        return TableWriter(name, columns, view.rows)
    if name == "json":
        return formats.JsonLines()
    if name == "brief":
        return formats.Brief(view)
    if is_single:
        return formats.Page(view, console.style_for(options["plain"]))
    return formats.Lines(view)
