"""Run as `python3 function_host.py FILE FUNCTION`: calls the function for each board it is sent.

Boards come in and replies go out as lines of JSON. This runs in the user's own Python, which may
be older than ttt's and does not have ttt, so it uses the standard library alone.
"""

from __future__ import annotations

import sys

if __name__ == "__main__":
    del sys.path[0]  # This folder's modules must not hide the standard library's, or the bot's.

import json
import operator
import os
import traceback
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import FunctionType, ModuleType
from typing import Any


def main(file: str, name: str) -> None:
    # Keep the pipes for ourselves. The bot finds nothing to read, and prints into the void.
    questions, replies = open(os.dup(0)), open(os.dup(1), "w")  # noqa: SIM115
    void = os.open(os.devnull, os.O_RDWR)
    os.dup2(void, 0)
    os.dup2(void, 1)

    def reply(**fields: object) -> None:
        print(json.dumps(fields), file=replies, flush=True)

    path = os.path.abspath(file)
    try:
        module = load(path)
    except BaseException as error:
        return reply(error=describe(error, path))
    function = getattr(module, name, None)
    if not callable(function):
        return reply(functions=[k for k, v in vars(module).items() if type(v) is FunctionType][:20])
    reply()
    for line in questions:
        try:
            reply(move=as_move(function(json.loads(line))))
        except BaseException as error:
            reply(error=describe(error, path))
    return None


def load(path: str) -> ModuleType:
    sys.path.insert(0, os.path.dirname(path))
    sys.argv[:] = [path]
    sys.dont_write_bytecode = True
    name = os.path.splitext(os.path.basename(path))[0]
    loader = SourceFileLoader(name, path)
    spec = spec_from_loader(name, loader)
    assert spec
    module = module_from_spec(spec)
    sys.modules.setdefault(name, module)
    loader.exec_module(module)
    return module


def as_move(answer: Any) -> object:
    """A number or a pair, NumPy's included. Anything else goes as text, to be judged there."""
    with suppress(TypeError):
        if not isinstance(answer, bool) and operator.index(answer).bit_length() < 64:
            return operator.index(answer)
    with suppress(TypeError, ValueError):
        if not isinstance(answer, (set, dict)):
            row, col = answer
            return [operator.index(row), operator.index(col)]
    return str(answer)[:100]


def describe(error: BaseException, path: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == path]
    place = f", at line {lines[-1]} of {os.path.basename(path)}" if lines else ""
    return f"{type(error).__name__}: {str(error)[:200]}{place}"


if __name__ == "__main__":
    main(*sys.argv[1:])
