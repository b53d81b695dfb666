"""Runs a five-in-a-row engine that speaks Gomocup's protocol, on one thread."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from time import sleep

SIDE = 15
MEMORY = 350 << 20  # Gomocup's usual limit.
# Some engines ignore a command that comes just after their move, which would cost them the game.
PAUSE = 0.03


class Engine:
    def __init__(self, command: list[str], seconds: float, *settings: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
        self.seconds = seconds
        self.start()
        self.tell(f"INFO timeout_turn {seconds * 1000:.0f}", "INFO timeout_match 0", "INFO rule 0")
        self.tell("INFO time_left 2147483647", f"INFO max_memory {MEMORY}", "INFO thread_num 1")
        self.tell(*settings)
        # Engines make their tables anew when told their memory, and `INFO` has no reply to wait
        # for. The reply to a second start shows that they are ready.
        self.start()

    def start(self) -> None:
        self.tell(f"START {SIDE}")
        if not any(line.strip() == "OK" for line in self.process.stdout):
            sys.exit(f"{self.process.args[0]} quit before it was ready")

    def tell(self, *lines: str) -> None:
        self.process.stdin.writelines(f"{line}\n" for line in lines)
        self.process.stdin.flush()

    def ask(self, *lines: str) -> str:
        self.tell(*lines)
        for line in self.process.stdout:
            if line.strip() and not line.startswith(("MESSAGE", "DEBUG")):
                return line.strip()
        return "it has quit"

    def move(self, cells: list[int], is_first: bool) -> int:
        """Its answer to a game, or 0 if it has none in time."""
        places = ["{1},{0}".format(*divmod(cell - 1, SIDE)) for cell in cells]
        stones = [f"{place},{1 + (len(places) - i) % 2}" for i, place in enumerate(places)]
        sleep(PAUSE)
        lines = ["BOARD", *stones, "DONE"] if is_first else [f"TURN {places[-1]}"]
        with self.killed_after(2 * self.seconds + 1):
            reply = self.ask(*lines)
        col, _, row = reply.partition(",")
        is_sound = col.isdigit() and row.isdigit() and int(col) < SIDE
        return int(row) * SIDE + int(col) + 1 if is_sound else 0

    @contextmanager
    def killed_after(self, seconds: float) -> Iterator[None]:
        deadline = Timer(seconds, self.process.kill)
        deadline.start()
        try:
            yield
        finally:
            deadline.cancel()

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
