"""On a board too large to solve, ttt still answers in time and says what is not proven."""

import pytest
from support import thinned, ttt

import ttt_cli
from ttt_cli.search.budget import Budget
from ttt_cli.search.proving.prover import PythonProver
from ttt_cli.search.solver import Solver

CORNERS = [(1, 1), (1, 15), (15, 1), (15, 15)]


def board(side, xs, os):
    marks = dict.fromkeys(xs, "X") | dict.fromkeys(os, "O")
    return "".join(marks.get((r, c), "-") for r in range(1, side + 1) for c in range(1, side + 1))


@pytest.mark.parametrize("side", [8, 15, 32])
def test_a_win_is_taken_and_a_loss_blocked_however_short_the_time(side):
    four = [(4, 3), (4, 4), (4, 5), (4, 6)]
    limit = "--time-limit", "0.001", "--json"
    win = ttt("best", board(side, four, [(4, 2), (1, 1), (1, 8), (8, 1)]), *limit)
    assert (win.record["col"], win.record["depth"], win.status) == (7, 1, 0)
    block = ttt("best", board(side, four, [(4, 2), (1, 1), (1, 8)]), *limit)
    assert (block.record["row"], block.record["col"], block.record["tags"]) == (4, 7, ["block"])


def test_a_short_forced_win_is_found_on_15x15():
    record = ttt("best", board(15, [(8, 7), (8, 8), (6, 9), (7, 9)], CORNERS), "--json").record
    assert (record["row"], record["col"], record["depth"], record["proven"]) == (8, 9, 5, True)


def test_an_unproven_answer_says_so():
    run = ttt("best", "--size", 15, "empty", "--time-limit", 0.3, "--all", "--pv", "--json")
    unknown = dict.fromkeys(["score", "outcome", "depth", "best", "pv"])
    assert run.record.items() >= (unknown | {"proven": False, "row": 8, "col": 8}).items()
    assert run.status == 3
    text = ttt("best", "--size", 15, "empty", "--time-limit", 0.3).out
    assert "Not proven" in text
    assert "X has no win within" in text
    brief = ttt("score", "--size", 15, "empty", "--time-limit", 0.3, "-q")
    assert (brief.out, brief.status) == ("unknown\n", 3)
    assert "--time-limit" in brief.err


def test_score_gives_what_it_knows():
    four = [(4, 3), (4, 4), (4, 5), (4, 6)]
    position = board(15, four, [(4, 2), (1, 1), (1, 8)])
    run = ttt("score", position, "--time-limit", 0.001, "--move", 225)
    assert "(-224)" in run.lines[0]
    assert "X replies 52, which completes 48-49-50-51-52" in run.lines[0]
    assert run.status == 3


def test_a_textbook_search_obeys_the_time_limit_on_the_largest_board():
    run = ttt(
        "best", "--size", 32, "-k", 32, "empty", "--algorithm", "minimax", "--time-limit", 0.5
    )
    assert run.status == 3


def test_bad_input_outranks_an_unproven_answer():
    assert ttt("best", "--time-limit", 0.1, "-" * 225, "XX-------").status == 2


def test_without_the_kernel_a_long_search_gets_one_note():
    env = {"TTT_PROVER": "python"}
    run = ttt("best", "--size", 8, "empty", "--time-limit", 1.3, "--stats", "--json", env=env)
    assert run.record["stats"]["engine"] == "python"
    assert run.err.count("using the slow Python prover") == 1
    assert "python prover" in ttt("--version", env=env).out


def test_the_guess_on_an_empty_board_is_the_centre_wherever_the_search_stops():
    start = ttt_cli.parse(size=15)
    for patience in thinned([10, 1000, 4000, 12_000], 2):
        left = iter(range(patience))
        budget = Budget(cancelled=lambda left=left: next(left, None) is None)
        move, _ = Solver(PythonProver(start.rules, 1 << 28)).best(start, budget)
        assert start.names.place(move) == (8, 8)
