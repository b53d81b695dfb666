"""Fuzzes the readers: `pip install atheris`, then `python tests/fuzz.py -max_total_time=300`."""

import io
import sys

import atheris

with atheris.instrument_imports(include=["ttt_cli"]):
    from ttt_cli import parse
    from ttt_cli.notation.arguments import read_arguments
    from ttt_cli.notation.games import game_entry
    from ttt_cli.notation.setup import Setup
    from ttt_cli.notation.source import batches, line_text
    from ttt_cli.notation.streams import PositionReader
    from ttt_cli.report.formats import JsonLines

SETUPS = [Setup(), Setup(size=(3, 3)), Setup(size=(1, 4)), Setup(marks=("1", "0", "2"))]


def read(data):
    """Whatever the bytes, every entry is a position, or an error that can be written."""
    setup, text = SETUPS[len(data) % len(SETUPS)], line_text(data)
    entries = [game_entry(1, text, parse(), setup)]
    for words in [text], text.split(" "):
        entries += read_arguments(words, setup, lambda _: None)
    reader = PositionReader(setup, every_line=False)
    lines = [line_text(line) for batch in batches(io.BytesIO(data).read1) for line in batch]
    reader.title_length(lines[:20])
    for number, line in enumerate(lines, 1):
        entries += reader.feed(number, line, "".join(lines[number : number + 1]))
    for entry in entries + reader.finish():
        if isinstance(entry.position, Exception):
            JsonLines().error(*entry)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
