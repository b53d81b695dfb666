"""Answers files and pipes, a batch of lines at a time.

Two things make a million lines a second possible. Answers are written once for each batch that
has arrived, not once a line; and a line that has been seen before is answered from a cache.
"""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from io import BufferedReader
from time import monotonic
from typing import TYPE_CHECKING, cast

from ttt_cli.cli import console
from ttt_cli.game.errors import quoted
from ttt_cli.game.position import Position
from ttt_cli.notation.entries import Entry
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import batches, decode
from ttt_cli.notation.streams import TITLE_LINES, PositionReader

if TYPE_CHECKING:
    from ttt_cli.cli.loop import Loop

_CACHE_BYTES = 16 << 20
_ENTRY_BYTES = 150
_QUICK_CELLS = 16
_HOLD_SECONDS = 0.1  # The longest that a finished answer waits for the rest of its batch.


def answer_files(loop: Loop) -> None:
    for name in loop.files:
        try:
            with _File(name) as file:
                _Stream(file, loop).answer()
        except _Unreadable as error:
            loop.errors += 1
            console.note(str(error))


def first_entries(name: str, setup: Setup) -> list[Entry]:
    """A file's entries, read only until there are more than one."""
    reader, entries, number = PositionReader(setup, every_line=False), [], 0
    with _File(name) as file:
        for lines in file.batches():
            for line, following in zip(lines, [*lines[1:], b""], strict=True):
                number += 1
                entries += reader.feed(number, decode(line), decode(following))
                if len(entries) > 1:
                    return entries
    return entries + reader.finish()


class _Unreadable(console.Failure):
    def __init__(self, name: str, why: str | None) -> None:
        what = "standard input" if name == "-" else quoted(name, 200)
        super().__init__(f"cannot read {what}: {why}; give -f a file of boards that you may read")


class _File(ExitStack):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        if name == "-" and not sys.stdin:
            raise _Unreadable(name, "it is closed")
        try:
            stream = sys.stdin.buffer if name == "-" else self.enter_context(open(name, "rb"))  # noqa: SIM115
            status = os.fstat(stream.fileno())
        except OSError as error:
            raise _Unreadable(name, error.strerror) from None
        self.stream = cast(BufferedReader, stream)
        # In a regular file looking ahead costs nothing, and the size is known.
        self.size = status.st_size if stat.S_ISREG(status.st_mode) else None

    def batches(self) -> Iterator[list[bytes]]:
        try:
            yield from batches(self.stream.read1)
        except OSError as error:
            raise _Unreadable(self.name, error.strerror) from None


class _Stream:
    def __init__(self, file: _File, loop: Loop) -> None:
        self.file, self.loop, self.reader = file, loop, loop.reader()
        self.place = "line" if file.name == "-" else f"{file.name}, line"
        self.reuse = not loop.options.get("stats")  # Each search has figures of its own.
        self.number = 0
        self.cache: dict[bytes, bytes] = {}
        self.cached_bytes = 0
        self.waiting: list[bytes] = []
        self.due = 0.0

    def answer(self) -> None:
        for lines in self.file.batches():
            if self.file.size and not self.number:
                self.number = self.reader.title_length([decode(x) for x in lines[:TITLE_LINES]])
                lines = lines[self.number :]
            self.due = monotonic() + _HOLD_SECONDS
            self._answer_batch(lines)
            self._flush()
        self.waiting += [self.loop.answer(entry, self.place) for entry in self.reader.finish()]
        self._flush()

    def _answer_batch(self, lines: list[bytes]) -> None:
        cache, reader, first = self.cache, self.reader, self.number + 1
        self.number += len(lines)
        if reader.is_settled:
            try:
                self.waiting = list(map(cache.__getitem__, lines))
                return
            except KeyError:
                pass
        for i, line in enumerate(lines):
            if reader.is_settled and line in cache:
                self.waiting.append(cache[line])
            else:
                self._answer_line(first + i, line, lines[i + 1 : i + 2])

    def _answer_line(self, number: int, line: bytes, following: list[bytes]) -> None:
        reader, loop = self.reader, self.loop
        was_settled, flaws = reader.is_settled, loop.errors + loop.unproven
        ahead = decode(following[0]) if following and not was_settled else None
        for entry in reader.feed(number, decode(line), ahead):
            # A large board may take long, and the answers before it should not wait for it.
            if isinstance(entry.position, Position) and entry.position.rules.cells > _QUICK_CELLS:
                self._flush(number)
            answer = loop.answer(entry, self.place)
            self.waiting.append(answer)
            # An error names its line, so it cannot serve for another.
            if was_settled and self.reuse and flaws == loop.errors + loop.unproven:
                self._remember(line, answer)
            if monotonic() > self.due:
                self._flush(number)

    def _remember(self, line: bytes, answer: bytes) -> None:
        self.cache[line] = answer
        self.cached_bytes += len(line) + len(answer) + _ENTRY_BYTES
        if self.cached_bytes > _CACHE_BYTES:
            self.cache.clear()
            self.cached_bytes = 0

    def _flush(self, number: int | None = None) -> None:
        progress = self.loop.progress
        # Answers that scroll by on the terminal are progress enough.
        scrolls = console.is_terminal(sys.stdout)
        if scrolls:
            progress.clear()
        self.loop.write(b"".join(self.waiting))
        self.waiting.clear()
        self.due = monotonic() + _HOLD_SECONDS
        if progress.is_due() and not scrolls:
            size = self.file.size
            share = f", {min(self.file.stream.tell() / size, 1):.0%} of the file" if size else ""
            progress.show(f"read {number or self.number:,} lines{share}")
