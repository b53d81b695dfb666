"""What `tree` and `review` show on a large board."""

import subprocess

import pytest
from support import cases, needs, slow, ttt

from ttt_cli.search.engine import compiled_prover

compiled_only = pytest.mark.skipif(not compiled_prover(), reason="the kernel was not built")
NO_LIMIT = "--time-limit", 0
THREE = "--size", 9, "--moves", "39 1 40 9 41 73"  # X has three in a row, with both ends open.


def test_a_tree_shows_the_win_and_counts_the_rest():
    run = ttt("tree", *THREE, *NO_LIMIT)
    assert run.status == 0 and "root  MAX  +79 *  X wins at ply 3" in run.lines
    assert "|   `-- 71 other moves: each loses by ply 3" in run.lines
    assert run.lines[-3].startswith("`-- 74 other moves: none is better")
    assert "71 other moves: each loses by ply 3." in ttt("tree", *THREE, *NO_LIMIT, "--plain").out


@slow
def test_a_tree_shows_a_forced_block_with_no_time_at_all():
    run = ttt("tree", "h8 g8 i8 a1 j8 a15 k8", "--time-limit", 0.0001)
    assert run.status == 3 and "|-- O l8  MIN  ?  not proven" in run.lines
    assert "`-- 217 other moves: each loses by ply 2" in run.lines


@slow
@needs("dot")
def test_graphviz_draws_the_count():
    dot = ttt("tree", *THREE, *NO_LIMIT, "--format", "dot").out
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, text=True, check=True)
    assert ">74 other moves<" in drawn.stdout and "Error" not in drawn.stderr


@compiled_only
def test_every_move_of_a_proven_win_has_a_grade():
    board, options = cases("gomoku-wins.jsonl")[2]["board"], ("--outcome-only", *NO_LIMIT)
    cells = ttt("best", "--pv", "--json", *options, stdin=board).record["pv"]
    review = "review", f"--from={board}", *cells, *options
    grades = [move["grade"] for move in ttt(*review, "--json").record["moves"]]
    assert {"winning"} <= set(grades[::2]) <= {"winning", "best", "inaccuracy"}
    assert set(grades[1::2]) <= {"lost", "best", "inaccuracy"}
    summary = ttt(*review, "--summary", "--json").record
    assert (summary["winning"], summary["unknown"]) == (grades.count("winning"), 0)
    assert "was lost from the start" in ttt(*review).out
