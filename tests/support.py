"""Runs the real command, and finds the data that tests read."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from itertools import pairwise
from pathlib import Path

import forking
import pytest

ROOT = Path(__file__).parent.parent
SCRIPTS = sysconfig.get_path("scripts")
TTT = shutil.which("ttt", path=SCRIPTS)
ENV = {
    name: value
    for name, value in os.environ.items()
    if name not in ("NO_COLOR", "TTT_PLAIN", "COLUMNS", "TMUX")
    # The second of these would have each of a thousand runs compile ttt afresh.
    and name not in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
} | {
    "PATH": SCRIPTS + os.pathsep + os.environ["PATH"],
    "PYTHONIOENCODING": "utf-8",
    "TERM": "xterm",
}

IS_WINDOWS = sys.platform == "win32"
unix_only = pytest.mark.skipif(IS_WINDOWS, reason="this needs Unix's shell, signals or terminals")

EVERYTHING = bool(os.environ.get("TTT_TEST_EVERYTHING"))  # `.ci/run` sets it.

# Forking saves Python's start-up, which is most of a test's time. `.ci/run` starts the installed
# command every time, and so do other systems, where forking is missing or unsafe.
MAY_FORK = sys.platform == "linux" and not EVERYTHING

# Hundreds of runs of a program, or thousands of questions.
slow = pytest.mark.skipif(not EVERYTHING, reason="slow: set TTT_TEST_EVERYTHING=1 to run it")


def thinned(cases, step):
    """All the cases of a long sweep under `.ci/run`, and otherwise one in `step`."""
    return list(cases)[:: 1 if EVERYTHING else step]


class Run:
    def __init__(self, done):
        self.status, self.raw = done.returncode, done.stdout
        self.out, self.err = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
        self.lines = self.out.splitlines()
        assert "Traceback" not in self.err, self.err

    @property
    def records(self):
        return [json.loads(line) for line in self.lines]

    @property
    def record(self):
        (record,) = self.records
        return record


def ttt(*args, stdin="", env=None, cwd=None, clock=None):
    """Run the command. `clock` names one in `clock.py`; with a time limit, it is `counting`."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    words = list(map(str, args))
    clock = clock or clock_for(words)
    if MAY_FORK and not env:
        return Run(forking.run(words, data, ENV, cwd, clock, timeout=90))
    command, env = [*launcher(clock), *words], ENV | (env or {})
    return Run(
        subprocess.run(command, input=data, capture_output=True, env=env, cwd=cwd, timeout=90)
    )


ttt_on_stopped_clock = partial(ttt, clock="stopped")


def clock_for(words):
    limits = [value for option, value in pairwise(words) if option == "--time-limit"]
    return "counting" if limits not in ([], ["0"]) else "real"


def launcher(clock):
    return [TTT] if clock == "real" else [sys.executable, str(ROOT / "tests" / "clock.py"), clock]


def shell(script, program="bash", cwd=None):
    if IS_WINDOWS:
        pytest.skip("this needs a Unix shell")
    command = [program, "-c", script]
    return Run(
        subprocess.run(command, input=b"", capture_output=True, env=ENV, cwd=cwd, timeout=90)
    )


def start(*args, **pipes):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | pipes
    return subprocess.Popen([TTT, *args], env=ENV, **pipes)


def cases(name):
    text = (ROOT / "tests" / "data" / name).read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def outside_data(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"{name} is outside data, and ../shared/data does not have it")
    return path


def needs(*programs):
    """Skips where a program is missing, except in CI, which installs them all."""
    missing = [program for program in programs if not shutil.which(program)]
    skip = bool(missing) and not EVERYTHING
    return pytest.mark.skipif(skip, reason=f"not installed: {', '.join(missing)}")


def contains(got, want):
    """Whether `got` has all of `want`, at any depth. "..." in `want` stands for any value."""
    if isinstance(want, dict):
        return isinstance(got, dict) and all(k in got and contains(got[k], want[k]) for k in want)
    if isinstance(want, list):
        return isinstance(got, list) and len(got) == len(want) and all(map(contains, got, want))
    return want == "..." or (got == want and type(got) is type(want))
