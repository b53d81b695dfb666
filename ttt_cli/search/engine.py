"""Chooses the prover, and keeps its memo from one position to the next."""

from __future__ import annotations

import os
from _thread import get_ident  # `threading` would add a millisecond to every start.
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ttt_cli.game.rules import Rules
from ttt_cli.search.budget import Limits
from ttt_cli.search.solver import Solver

if TYPE_CHECKING:
    from ttt_cli.search.kernel.prover import CompiledProver

COMPILED_CELLS = 64


@cache
def compiled_prover() -> type[CompiledProver] | None:
    """The compiled prover, unless it was not built or `TTT_PROVER=python` turns it off."""
    if os.environ.get("TTT_PROVER") == "python":
        return None
    try:
        from ttt_cli.search.kernel.prover import CompiledProver
    except ImportError:
        return None
    return CompiledProver


def solver_for(rules: Rules, limits: Limits) -> Solver:
    # A solver serves one search at a time, so callers' threads must not share one.
    return _solver(rules, limits.memory, limits.jobs, get_ident())


@lru_cache(maxsize=1)  # Only the latest is kept, or a stream of many games would pass the cap.
def _solver(rules: Rules, memory: int, jobs: int | None, thread: int) -> Solver:
    compiled = compiled_prover()
    if compiled and rules.cells <= COMPILED_CELLS:
        return Solver(compiled(rules, memory, jobs or _cores()))
    from ttt_cli.search.prover import PythonProver

    return Solver(PythonProver(rules, memory))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
