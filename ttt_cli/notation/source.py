"""Lines from a stream of bytes, whatever its encoding and line ends, as soon as they arrive."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterator

from ttt_cli.game.errors import BoardError

MAX_BYTES = 32 << 20
# Stands in for a line that was too long to keep. No real line has a line end in it.
TOO_LONG = "\n"

_CHUNK = 1 << 16
_WIDE = {  # UTF-32's mark begins with UTF-16's, so it goes first.
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def batches(read: Callable[[int], bytes]) -> Iterator[list[bytes]]:
    """The whole lines that each call of `read` completes. They are left for `line_text`."""
    pending = bytearray()  # The start of a line whose end has not come.
    skipping = after_return = False
    for chunk in _chunks(read):
        # A line that ends in CR is passed on at once, so an LF that follows ends nothing.
        if after_return and chunk.startswith(b"\n"):
            chunk = chunk[1:]
        after_return = chunk.endswith(b"\r")
        lines = chunk.splitlines()
        rest = b"" if not lines or chunk.endswith((b"\n", b"\r")) else lines.pop()
        if lines:
            too_long = len(pending) + len(lines[0]) > MAX_BYTES
            lines[0] = TOO_LONG.encode() if too_long else b"".join([pending, lines[0]])
            pending.clear()
            yield lines[1:] if skipping else lines
            skipping = False
        if not skipping:
            pending += rest
        if len(pending) > MAX_BYTES:
            pending.clear()
            skipping = True
            yield [TOO_LONG.encode()]
    if pending:
        yield [bytes(pending)]


def line_text(line: bytes) -> str:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    return text.removeprefix("\ufeff")  # On any line, since files get joined with `cat`.


def too_long(what: str) -> BoardError:
    return BoardError(
        "limit", f"this {what} is longer than {MAX_BYTES >> 20} MiB: give one position to a line"
    )


def _chunks(read: Callable[[int], bytes]) -> Iterator[bytes]:
    """What arrives, with UTF-16 and UTF-32 turned into UTF-8."""
    chunk = read(_CHUNK)
    while any(mark.startswith(chunk) and mark != chunk for mark in _WIDE) and chunk:
        more = read(_CHUNK)
        if not more:
            break
        chunk += more
    wide = next((name for mark, name in _WIDE.items() if chunk.startswith(mark)), None)
    decoder = codecs.getincrementaldecoder(wide)("replace") if wide else None
    while chunk:
        converted = decoder.decode(chunk).encode() if decoder else chunk
        if converted:
            yield converted
        chunk = read(_CHUNK)
