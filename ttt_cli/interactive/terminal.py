"""Finds the terminal for the full screen, which may not be standard output."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.output import Output, create_output


@contextmanager
def terminal() -> Iterator[tuple[Input, Output]]:
    """Raises OSError if there is none."""
    with ExitStack() as stack:
        screen = next((s for s in (sys.stdout, sys.stderr) if s and s.isatty()), None)
        if not screen:
            screen = stack.enter_context(
                open("CONOUT$" if sys.platform == "win32" else "/dev/tty", "w")
            )
        yield create_input(always_prefer_tty=True), create_output(screen)
