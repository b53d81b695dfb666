"""Starts ttt many times without paying for Python's start-up each time.

Run as a program, this imports ttt once and then forks for each request. The child is a fresh
process that runs the real entry point, with its own arguments, folder and standard streams.
"""

import atexit
import gc
import importlib
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

STREAMS = "stdin", "stdout", "stderr"


def run(args, stdin, env, cwd, clock, timeout):
    """Like `subprocess.run` on the `ttt` command. `env` must be the same in every call."""
    server = _server(tuple(env.items()), clock)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in STREAMS]
        files[0].write_bytes(stdin)
        request = [args, folder, os.path.abspath(cwd or "."), timeout]
        print(json.dumps(request), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        assert status != -signal.SIGALRM, f"ttt {args} took over {timeout} s"
        return subprocess.CompletedProcess(args, status, *map(Path.read_bytes, files[1:]))


@cache
def _server(env, clock):
    pipe = subprocess.PIPE
    command = [sys.executable, __file__, clock]
    server = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=dict(env), text=True)
    atexit.register(server.communicate)  # Closing its input tells the server to stop.
    return server


def _import_ttt():
    import ttt_cli

    for module in pkgutil.walk_packages(ttt_cli.__path__, "ttt_cli."):
        # These need a terminal or NumPy, or are programs of their own.
        if not any(part in module.name for part in ("interactive", "api", "arrays", "host")):
            importlib.import_module(module.name)
    for library in "tabulate", "psutil":
        importlib.import_module(library)
    gc.freeze()


def _serve():
    """Answer requests until the input ends. Return only in a child, with its arguments."""
    while request := sys.stdin.readline():
        args, folder, cwd, timeout = json.loads(request)
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
            continue
        for number, name in enumerate(STREAMS):
            mode = os.O_WRONLY | os.O_CREAT | os.O_APPEND if number else os.O_RDONLY
            os.dup2(os.open(Path(folder, name), mode), number)
        os.chdir(cwd)
        signal.alarm(timeout)
        return args
    sys.exit()


if __name__ == "__main__":
    from clock import use

    del sys.path[0]  # The folder of tests.
    if sys.argv[1] != "real":
        use(sys.argv[1])
    _import_ttt()
    from ttt_cli.__main__ import main

    arguments = _serve()
    try:
        main(arguments)
    except SystemExit as done:
        # Taking the interpreter apart would cost a forked child more than most commands do.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(done.code)
