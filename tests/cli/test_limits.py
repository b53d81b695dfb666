"""Every command keeps to `--time-limit` and `--memory`.

A busy machine stretches the time on the clock, and hardly the processor time that a process uses.
So each job is held to that, and to its peak memory, in comparison with the same command on 3x3.
Without the limits, each would take far more.
"""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from select import select
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from oracle import NORMAL
from support import ENV, TTT, thinned, ttt, unix_only

from ttt_cli.cli.app import COMMANDS, group

SECONDS, MEGABYTES = 0.15, 2
SPARE_STARTS = 6  # For setting up a large board and writing its answer, in times the idle job's.
SPARE_MEGABYTES = 14  # For the lines of a large board, and for the answer.

# A child's peak memory includes its parent's, so the parent must be smaller than pytest is.
METER = """
import json, os, resource, sys
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
_, status, used = os.wait4(os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ), 0)
megabytes = used.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
with open(sys.argv[1], "w") as file:
    json.dump([os.waitstatus_to_exitcode(status), used.ru_utime + used.ru_stime, megabytes], file)
"""
BOT = "def first(board):\n    return sum(board, []).index(None)\n"
AUDIT = "--python bot.py:first"
OPENINGS = "".join(f"X{'-' * gap}O{'-' * (62 - gap)}\n" for gap in range(10))
# Logs of 3x3 with more different answers than a small cache can hold.
BOARDS = [(board, turn) for board, turn in NORMAL.ongoing() if board.count("-") > 2]
MOVES = "board,turn,move\n" + "".join(f"{b},{turn},{b.index('-') + 1}\n" for b, turn in BOARDS)
GAMES = "".join(f"{' '.join(Random(seed).sample('123456789', 8))}\n" for seed in range(5000))


def proof_with_steps(count):
    """A true proof, in which X has a fork on 32x32, with the same step many times."""
    board = "-XXXX".ljust(1024, "-")
    game = {"proof": 1, "size": "32x32", "k": 5, "misere": False, "board": board, "turn": "O"}
    steps = {"positions": count, "symmetries": [], "steps": [{"board": board}] * count}
    return json.dumps(game | {"side": "X", "claim": "win"} | steps)


class Job(NamedTuple):
    """A limit of None is left out, since the other would end the job before that one mattered."""

    words: str
    status: int = 3
    searches: int = 1  # Each may take the time limit.
    stdin: str = ""
    seconds: float | None = SECONDS
    megabytes: int | None = MEGABYTES
    prover: str = ""


# For each command: a job with nothing to do, and then those that would overrun.
JOBS = {
    "best": [
        Job("empty", 0),
        Job("--size 2x32 -k 4 --misere empty --pv", seconds=0.5),
        Job("--size 32 -k 16 --misere empty --all", prover="python"),
        Job("--size 32 empty --algorithm alphabeta"),
        Job("", searches=10, stdin=OPENINGS, seconds=0.01),
        Job("--size 4x4x4 empty", seconds=0.5),
    ],
    "score": [
        Job("empty", 0),
        Job("--size 2x32 -k 4 --misere empty", seconds=0.5),
        Job("--size 32 -k 16 --misere empty --pv"),
        Job("--size 32 --moves 1,40 empty", prover="python"),
        Job("--json", 0, stdin=MOVES, seconds=None),
    ],
    "strategy": [
        Job("", 0),
        Job("--size 7 --as o --json", megabytes=None),
        Job("--size 7 --as o --json", 2, seconds=None),
        Job("--size 5 -k 4 --as o --format csv", 2, seconds=None, megabytes=16),
        Job("--size 5 -k 4 --as o --format sgf", 2, seconds=None, megabytes=16),
        Job("--size 5 -k 4 --as o --depth 25", 2, seconds=None, megabytes=16),
        Job("--size 32 -k 16 --misere"),
        Job("--size 4 --wrap --misere", 2, seconds=None, megabytes=16),
    ],
    "verify": [
        Job("-", 0, stdin=proof_with_steps(1)),
        Job("-", stdin=proof_with_steps(5000), megabytes=None),
        Job("-", 2, stdin="[" + "[]," * 2_000_000, seconds=None),
    ],
    "enumerate": [
        Job("", 0),
        Job("--size 3x6 --values", megabytes=None),
        Job("--size 5 --values", 2, seconds=None),
        Job("--size 6 -k 4 --by-ply", 2, seconds=None),
        Job("--size 32 --list --json", megabytes=None),
        Job("--size 32 --list --symmetry", 2, seconds=None),
    ],
    "sample": [
        Job("", 0),
        Job("--size 32 -n 2 --ply 1000", searches=2),
        Job("--size 4 -n 5", 0, seconds=None),
        Job("--size 8 -n 5 --ply 4", 0, seconds=None),
        Job("--size 4 -n 1", prover="python", megabytes=None),
        Job("--size 5 -k 4 -n 2 --depth 21 --seed 1", searches=2),
        Job("--size 32 -n 50000 --ply 4", 2, seconds=None),
    ],
    "play": [
        Job("", 0),
        Job("--size 2x32 -k 4 --misere --as o", 0, seconds=0.5),
        Job("--size 32 -k 16 --misere", 0, searches=3, stdin="1\nhint\nscores\n"),
    ],
    "edit": [
        Job("", 0),
        Job("--size 2x32 -k 4 --misere", 0, seconds=0.5),
        Job("--size 32 -k 16 --misere", 0),
    ],
    "review": [
        Job("1 5", 0),
        Job("--size 2x32 -k 4 --misere 1 40 9", searches=3),
        Job("--size 32 1 40 90", searches=3, prover="python"),
        Job("--json", 2, stdin=GAMES, seconds=None),  # Some of the games go on after a win.
        Job("--size 15 h8 a1 i8 --format sgf", searches=3),
    ],
    "audit": [
        Job(f"{AUDIT} --size 2", 1),
        Job(f"{AUDIT} --size 32 -k 16 --misere", megabytes=None),
        Job(f"{AUDIT} --size 15", 2, seconds=None),
    ],
    "tree": [
        Job("", 0),
        Job("--size 17 empty", megabytes=None),
        Job("--size 15 empty --json"),
        Job("--size 32 empty --depth 40 --format dot"),
        Job("--size 16 --depth 1 --format dot --algorithm minimax --cutoff 1", 0, seconds=None),
        Job("--depth 6", 2, seconds=None),
    ],
    "engine": [
        Job("", 0, stdin="START 5\n"),
        Job("", 0, stdin="START 32\nINFO timeout_turn 60000\nTURN 9,9\n"),
        Job("", 0, stdin="START 8\nBEGIN\n", seconds=1.5),
    ],
}
WITHOUT_SEARCH = "winner", "completion"


class Used(NamedTuple):
    status: int
    seconds: float
    megabytes: float


def options_of(name):
    return {option for param in group.get_command(None, name).params for option in param.opts}


@cache
def used_by(name, job):
    words = [name, *shlex.split(job.words)]
    words += ["--time-limit", str(job.seconds)] if job.seconds else []
    words += ["--memory", f"{job.megabytes}M"] if job.megabytes else []
    words += ["--jobs", "1"] if "--jobs" in options_of(name) else []
    # The time that coverage takes to trace a process is not ttt's.
    env = {key: value for key, value in ENV.items() if not key.startswith("COV")}
    env |= {"TTT_PROVER": job.prover} if job.prover else {}
    command = [sys.executable, "-S", "-c", METER, "used", TTT, *words]
    with TemporaryDirectory() as folder:
        Path(folder, "bot.py").write_text(BOT)
        if name == "edit":
            run_until_analysed(command, env, folder)
        else:
            stdin, void = job.stdin.encode(), subprocess.DEVNULL
            subprocess.run(command, input=stdin, stdout=void, env=env, cwd=folder, check=True)
        return Used(*json.loads(Path(folder, "used").read_text()))


def run_until_analysed(command, env, folder):
    """Runs a full screen, and leaves it once it has drawn a verdict."""
    ours, theirs = os.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    with subprocess.Popen(command, env=env, cwd=folder, **streams), open(ours, "r+b", 0) as screen:
        os.close(theirs)
        drawn, has_left = b"", False
        with suppress(OSError):  # Linux's word for the end of a terminal.
            while select([screen], [], [], 90)[0] and (more := screen.read(1 << 16)):
                drawn += more
                if not has_left and (b"proven" in drawn or b"Best" in drawn):
                    has_left = screen.write(b"q")
        if not has_left:
            screen.write(b"q")
    assert has_left, drawn


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_both_limits_and_jobs_here_or_does_not_search(name):
    limits = options_of(name) & {"--time-limit", "--memory"}
    if name in WITHOUT_SEARCH:
        assert not limits
    else:
        assert len(limits) == 2
        assert any(job.seconds for job in JOBS[name][1:])
        assert any(job.megabytes for job in JOBS[name][1:])


@unix_only
@pytest.mark.parametrize(
    ("name", "job"),
    [(name, job) for name, (_, *jobs) in JOBS.items() for job in thinned(jobs, 10)],
    ids=lambda value: (value.words or value.stdin[:8]) if isinstance(value, Job) else None,
)
def test_a_command_keeps_to_its_limits(name, job):
    if job.status == 0 and not job.seconds and "python prover" in ttt("--version").out:
        pytest.skip("only the kernels can finish this job in so little memory")
    idle = used_by(name, JOBS[name][0]._replace(seconds=None))
    used = used_by(name, job)
    if job.seconds:
        assert used.seconds < job.searches * job.seconds + SPARE_STARTS * idle.seconds
    if job.megabytes:
        assert used.megabytes < idle.megabytes + job.megabytes + SPARE_MEGABYTES
    assert (idle.status, used.status) == (JOBS[name][0].status, job.status)
