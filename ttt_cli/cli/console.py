"""Standard output and standard error, and the statuses that a command exits with."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import IO, Any

from ttt_cli.report.style import Style, escaped

ANSWERED, AT_FAULT, BAD_INPUT, UNPROVEN = 0, 1, 2, 3


class Failure(Exception):
    """Ends the command with this message and exit status 2."""


def is_terminal(stream: IO[Any] | None) -> bool:
    """Whether a person is watching, on something that can redraw."""
    return bool(stream and stream.isatty()) and os.environ.get("TERM") != "dumb"


def style_for(plain: bool) -> Style:
    plain = plain or os.environ.get("TTT_PLAIN", "0").lower() not in ("", "0", "false", "no")
    if plain or not is_terminal(sys.stdout):
        return Style(plain=plain)
    return Style(not os.environ.get("NO_COLOR"), width=os.get_terminal_size().columns)


def encoded(text: str) -> bytes:
    return text.encode(sys.stdout.encoding if sys.stdout else "ascii", "backslashreplace")


def write(text: str | bytes) -> None:
    """Write to standard output, at once."""
    if not sys.stdout:
        raise Failure("cannot write the answer: standard output is closed")
    data = memoryview(encoded(text) if isinstance(text, str) else text)
    try:
        while data:
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"cannot write the answer: {error.strerror}") from None


def note(message: str) -> None:
    """Tell the user something on standard error."""
    if sys.stderr:
        with suppress(OSError):
            print(f"ttt: {escaped(message)}", file=sys.stderr, flush=True)


def abandon_unwritten() -> None:
    """Python tries again at exit to write what could not be written, and complains."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def unwind_when_killed() -> None:
    """Let `finally` blocks run when the process is told to end, as they do after Ctrl-C."""
    import signal

    for name in "SIGTERM", "SIGHUP":
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
