"""Files and standard input, as batches of lines."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from io import BufferedReader
from typing import cast

from ttt_cli.cli import console
from ttt_cli.game.errors import quoted
from ttt_cli.notation.entries import Entry
from ttt_cli.notation.setup import Setup
from ttt_cli.notation.source import batches, line_text
from ttt_cli.notation.streams import TITLE_LINES, PositionReader, Reader


def first_entries(name: str, setup: Setup) -> list[Entry]:
    """A file's entries, read only until there are more than one."""
    reader, entries = PositionReader(setup, every_line=False), []
    with File(name) as file:
        for before, lines in file.batches(reader):
            for i, line in enumerate(lines, 1):
                entries += reader.feed(
                    before + i, line_text(line), line_text(b"".join(lines[i : i + 1]))
                )
                if len(entries) > 1:
                    return entries
    return entries + reader.finish()


class Unreadable(console.Failure):
    def __init__(self, name: str, why: str | None) -> None:
        what = "standard input" if name == "-" else quoted(name, 200)
        super().__init__(f"cannot read {what}: {why}; give -f a file of boards that you may read")


class File(ExitStack):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        if name == "-" and not sys.stdin:
            raise Unreadable(name, "it is closed")
        try:
            stream = sys.stdin.buffer if name == "-" else self.enter_context(open(name, "rb"))  # noqa: SIM115
            status = os.fstat(stream.fileno())
        except OSError as error:
            raise Unreadable(name, error.strerror) from None
        self.stream = cast(BufferedReader, stream)
        # In a regular file looking ahead costs nothing, and the size is known.
        self.size = status.st_size if stat.S_ISREG(status.st_mode) else None

    def batches(self, reader: Reader) -> Iterator[tuple[int, list[bytes]]]:
        """Each batch of lines that arrives, less any title, and how many came before it."""
        count = 0
        try:
            for lines in batches(self.stream.read1):
                title = 0
                if self.size and not count:
                    title = reader.title_length(list(map(line_text, lines[:TITLE_LINES])))
                yield count + title, lines[title:] if title else lines
                count += len(lines)
        except OSError as error:
            raise Unreadable(self.name, error.strerror) from None
