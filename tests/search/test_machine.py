import platform
import subprocess
import sys

import pytest
from support import IS_WINDOWS, needs

from ttt_cli.search import machine

ODD = "c" if IS_WINDOWS else "c:d"  # A group's name may have a colon, as containerd's do.


def version_1(cpu_folder, memory_folder, cpu_path, memory_path):
    lines = f"5:memory:{memory_path}", f"4:cpu,cpuacct:{cpu_path}", "3:cpuset:/other", "0::/"
    return {
        "membership": "\n".join(lines),
        "memory/memory.limit_in_bytes": "9223372036854771712",  # How version 1 says "none".
        f"{cpu_folder}/cpu.cfs_quota_us": "150000",
        f"{cpu_folder}/cpu.cfs_period_us": "100000",
        f"{memory_folder}/memory.limit_in_bytes": "536870912",
    }


@pytest.mark.parametrize(
    ("files", "cores", "memory"),
    [
        ({"cpu.max": "max 100000", "memory.max": "max"}, 8, 1 << 30),
        ({"job/step/cpu.max": "250000 100000", "job/memory.max": "268435456"}, 3, 128 << 20),
        (
            {
                "cpu/cpu.cfs_quota_us": "50000",
                "cpu/cpu.cfs_period_us": "100000",
                "memory/memory.limit_in_bytes": "536870912",
            },
            1,
            256 << 20,
        ),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8, 1 << 30),
        # Version 1 on a host, where each controller has a path of its own.
        (version_1("cpu,cpuacct/a/b", f"memory/{ODD}", "/a/b", f"/{ODD}"), 2, 256 << 20),
        # The limit is on a group above ours.
        (version_1("cpu/a", "memory/a", "/a/b", "/a/b") | {"cpu/a/b/tasks": ""}, 2, 256 << 20),
        # A container that sees only its own branch of the tree, and then a group inside that
        # branch.
        (version_1("cpu", "memory", "/docker/1f", "/docker/1f"), 2, 256 << 20),
        (version_1("cpu/b", "memory/b", "/docker/1f/b", "/docker/1f/b"), 2, 256 << 20),
        # Groups that are not ours, though `cpuset` names one of them.
        (version_1("cpu/other", "memory/other", "/a", "/a"), 8, 1 << 30),
    ],
)
def test_a_containers_limits_set_the_defaults(files, cores, memory, tmp_path, monkeypatch):
    for name, text in ({"membership": "0::/job/step\n"} | files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(machine, "_GROUPS", str(tmp_path))
    monkeypatch.setattr(machine, "_MEMBERSHIP", str(tmp_path / "membership"))
    monkeypatch.setattr(machine.os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert (machine.cores.__wrapped__(), machine.default_memory.__wrapped__()) == (cores, memory)


def run_python(script, *emulator):
    return subprocess.check_output([*emulator, sys.executable, "-c", script], text=True).strip()


def test_threads_search_even_where_their_stacks_would_be_small():
    script = (
        "import threading, ttt_cli; threading.stack_size(128 << 10);"
        "import ttt_cli.search.budget as b, itertools; b.monotonic = itertools.count().__next__;"
        "result = ttt_cli.best('empty', size=8, jobs=2, time_limit=500);"
        "print(result.proven, threading.stack_size())"
    )
    assert run_python(script) == f"False {128 << 10}"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="only x86-64 has this choice")
@needs("qemu-x86_64")
def test_a_processor_without_popcnt():
    script = "import ttt_cli; print(ttt_cli.best('empty', size='3x4').score)"
    assert run_python(script, "qemu-x86_64", "-cpu", "qemu64") == "6"
