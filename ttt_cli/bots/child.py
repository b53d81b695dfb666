"""A child process that may crash, hang or flood, and must not outlive its audit."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic
from typing import IO

from ttt_cli.game.errors import quoted

LONGEST_LINE = 4096

_MOST_UNREAD = 1000
_POLL_SECONDS = 0.1


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off the signals that unwind Python. A signal mask would not do: children inherit it."""
    caught: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in signal.Signals
        if callable(signal.getsignal(number))
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


class Child:
    """Threads drain its pipes, since only Unix can wait on a pipe with a timeout."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self.lines: SimpleQueue[str | None] = SimpleQueue()
        self.complaints = b""
        Thread(target=self._read_output, args=[self.process.stdout], daemon=True).start()
        self.listener = Thread(target=self._read_errors, args=[self.process.stderr], daemon=True)
        self.listener.start()

    def write(self, line: str) -> None:
        assert self.process.stdin
        with suppress(OSError):  # If it has gone, reading will say so.
            self.process.stdin.write(line.encode() + b"\n")
            self.process.stdin.flush()

    def end_input(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    def read(self, seconds: float) -> str | None:
        """The next line that is not blank, or None once it has exited. Raises TimeoutError."""
        deadline, exited = monotonic() + seconds, False
        while True:
            try:
                return self.lines.get(timeout=min(max(deadline - monotonic(), 0), _POLL_SECONDS))
            except Empty:
                # A process that it started may hold the pipe open, so that no end ever comes.
                if exited:
                    return None
                exited = self.process.poll() is not None
                if not exited and monotonic() >= deadline:
                    raise TimeoutError from None

    def epitaph(self) -> str:
        """How it ended, with the last thing that it wrote on standard error."""
        try:
            status = self.process.wait(1)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self.listener.join(_POLL_SECONDS)
        how = f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
        said = self.complaints.decode(errors="replace").strip().splitlines()
        errors = [line for line in said if "Error" in line] or said
        return f"{how}, saying {quoted(errors[-1].strip(), 200)}" if said else how

    def close(self) -> None:
        """End it, and every process that it started."""
        with suppress(OSError):
            if sys.platform == "win32":  # pragma: no cover
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], check=False)
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.end_input()

    def _read_output(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self.lines.qsize() < _MOST_UNREAD and (line := pipe.readline(LONGEST_LINE)):
                if line.strip():
                    self.lines.put(line.decode(errors="replace").strip())
        self.lines.put(None)

    def _read_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(LONGEST_LINE):
                self.complaints = (self.complaints + line)[-LONGEST_LINE:]
