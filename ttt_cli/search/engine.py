"""Builds the solver, and chooses which prover it uses.

A *prover* is a search that answers "can this side force a win within N moves?". One prover is plain
Python. The other two are *kernels*, compiled from Cython: a fast kernel for boards of up to 64
cells, and a *wide* kernel for boards of any size. The solver is reused from one position to the
next, so that the prover keeps its cached results.
"""

from __future__ import annotations

import os
import sys
from _thread import get_ident  # `threading` would add a millisecond to every start.
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from ttt_cli.game.rules import Rules
from ttt_cli.search.budget import LARGE_BOARD, MAX_JOBS, SMALL_BOARD, Limits
from ttt_cli.search.machine import cores
from ttt_cli.search.solver import Solver

if TYPE_CHECKING:
    from ttt_cli.search.kernel.prover import CompiledProver
    from ttt_cli.search.kernel.wide.searcher import WideSearcher

# The faster kernel keeps a set of cells in one machine word, and has room for this many lines.
WORD_CELLS, WORD_LINES = 64, 256
# When the 64-cell kernel is the prover, the solver's helpers (see `helpers.py`) use the wide
# kernel. The wide kernel then gets this fraction of the memory limit, in addition to the memory for
# the prover's cache.
_HELPERS_MEMORY = 1 / 32
_SPARE_MEMORY = 1 / 16  # The same, for `spare_solver`.
# An extra thread of the player needs about 2 MiB. The tables leave a sixteenth of the limit free.
_MEMORY_PER_PARTNER = 32 << 20
# See `_is_rich`. In such a game the helpers lead for as long as more cells than this are empty.
_RICH_LINES, _OPEN_FROM_IF_RICH = 4, 40


@cache
def compiled_prover() -> type[CompiledProver] | None:
    """The 64-cell kernel, or None if it was not built or `TTT_PROVER=python` turns it off."""
    if os.environ.get("TTT_PROVER") == "python":
        return None
    try:
        from ttt_cli.search.kernel.prover import CompiledProver
    except ImportError:
        return None
    return CompiledProver


def how_to_get_kernels() -> str | None:
    """Advice on how to enable the compiled kernels, or None if they are already enabled."""
    if compiled_prover():
        return None
    if os.environ.get("TTT_PROVER") == "python":
        return "unset TTT_PROVER"
    # Microsoft's compiler cannot build the kernels, so on Windows we suggest a wheel instead.
    return "install a wheel" if sys.platform == "win32" else "reinstall with GCC or Clang"


def fits_a_word(rules: Rules) -> bool:
    """Whether the kernels for boards of up to 64 cells can play this game."""
    is_small = rules.cells <= WORD_CELLS and len(rules.lines) <= WORD_LINES
    return is_small and rules.always_ends and not rules.has_long_rows


def wide_searcher(
    rules: Rules, memory: int, leader: WideSearcher | None = None
) -> WideSearcher | None:
    """The kernel for boards of any size, or None if it was not built or is turned off."""
    try:
        from ttt_cli.search.kernel.wide.searcher import WideSearcher
    except ImportError:
        return None
    from ttt_cli.search.guessing.weights import network_for

    return WideSearcher(rules, memory, network_for(rules), leader) if compiled_prover() else None


def solver_for(rules: Rules, limits: Limits) -> Solver:
    # A solver serves one search at a time, so callers' threads must not share one.
    return _solver(rules, limits.memory, limits.jobs, get_ident())


def spare_solver(rules: Rules, limits: Limits) -> Solver:
    """A second solver, for work that must leave no trace in the first one's cache."""
    return _spare_solver(rules, int(limits.memory * _SPARE_MEMORY), limits.jobs, get_ident())


def _is_rich(rules: Rules) -> bool:
    """Whether a game has so many lines that it is probably won, and by a long series of threats.

    The measure is the number of lines that a side would expect to have if the board were filled at
    random. 4x4x4 has nearly five. The draws that the prover is best at, such as 7x7, have two.
    """
    has_many_lines = len(rules.lines) > _RICH_LINES * 2**rules.k
    return rules.marks_never_hurt and rules.cells > _OPEN_FROM_IF_RICH and has_many_lines


def _partner(
    rules: Rules, leader: WideSearcher, memory: int, jobs: int | None, number: int
) -> WideSearcher | None:
    """The searcher for one of the player's extra threads, which needs no tables of its own."""
    threads = min(jobs or MAX_JOBS, cores(), 1 + memory // _MEMORY_PER_PARTNER)
    try:
        return wide_searcher(rules, 0, leader) if number + 1 < threads else None
    except MemoryError:  # The player can do without.
        return None


def _new_solver(rules: Rules, memory: int, jobs: int | None, thread: int) -> Solver:
    if not rules.always_ends:
        from ttt_cli.search.backwards import Backwards

        return Solver(Backwards())
    compiled = compiled_prover()
    if compiled and fits_a_word(rules):
        helpers_memory, open_from = int(memory * _HELPERS_MEMORY), LARGE_BOARD
        if _is_rich(rules):
            helpers_memory, memory, open_from = memory // 2, memory // 2, _OPEN_FROM_IF_RICH
        when_needed = cache(partial(wide_searcher, rules, helpers_memory))
        # A small board never needs threads, so save the time that counting the cores takes.
        threads = 1 if rules.cells <= SMALL_BOARD else jobs or cores()
        return Solver(compiled(rules, memory, threads), when_needed, open_from)
    if wide := wide_searcher(rules, memory):
        return Solver(
            wide, lambda: wide, partners=cache(partial(_partner, rules, wide, memory, jobs))
        )
    from ttt_cli.search.proving.prover import PythonProver

    return Solver(PythonProver(rules, memory))


# Only the latest solver of each kind is kept. Otherwise input that mixes many games would exceed
# the memory limit.
_solver = lru_cache(maxsize=1)(_new_solver)
_spare_solver = lru_cache(maxsize=1)(_new_solver)
