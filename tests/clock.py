"""Fake clocks, so that a test's result cannot depend on the speed of the machine.

`python clock.py NAME ARGUMENTS` runs the real command on the clock with that name.
"""

# These modules wait for real, so they must take the real clock before it is replaced.
import queue  # noqa: F401
import subprocess  # noqa: F401
import sys
import threading  # noqa: F401
import time
from itertools import accumulate, repeat
from pathlib import Path

# Python that a bot runs just before it hangs, and the same for a shell. See `stopped`.
HANGING = "import os; open('hanging', 'w').write(str(os.getpid()))"
HANGING_IN_SH = "echo $$ > hanging"
MISSING_ONE_DEADLINE = ": > late"


def counting():
    """A clock that advances by a millisecond each time it is read.

    A time limit then allows the same amount of work on every machine.
    """
    return accumulate(repeat(0.001)).__next__


def stopped():
    """A clock that stands still, so that no bot is ever too slow.

    A bot that means to hang first writes its process id to the file `hanging`. The clock then
    races until that process is gone, so the bot times out at once. A bot that means to miss just
    one deadline makes the file `late`.
    """
    import psutil

    hanging, late = Path("hanging"), Path("late")
    # Jump twice, since a jump that comes as ttt sets the deadline only postpones that deadline.
    now, jumps_left = 0, 2

    def read():
        nonlocal now, jumps_left
        if jumps_left and late.exists():
            now, jumps_left = now + 1000, jumps_left - 1
        pid = hanging.exists() and hanging.read_text().strip()
        now += 1000 if pid and psutil.pid_exists(int(pid)) else 0
        return now

    return read


def use(name):
    """Call this before ttt is imported. The clock starts at its first reading."""
    clock = None

    def monotonic():
        nonlocal clock
        clock = clock or {"counting": counting, "stopped": stopped}[name]()
        return clock()

    time.monotonic = monotonic


if __name__ == "__main__":
    del sys.path[0]  # The folder of tests.
    use(sys.argv.pop(1))
    from ttt_cli.__main__ import main

    main()
