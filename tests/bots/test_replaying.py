"""A losing game is shown only if the restarted bot loses it, and faults do not hide chance."""

import pytest
from clock import HANGING
from support import slow, thinned, ttt_on_stopped_clock

# The board is one row of five cells, and three in a row win. Every line needs the middle cell.
PRELUDE = """
import random
calls, chance = [], random.Random(1)
def free(board): return [i for i, mark in enumerate(board) if not mark]
def safe(board):
    after = [3] * bool(board[2] and board[1]) + [1] * bool(board[2] and board[3])
    return next(i for i in (2, *after, 1, 3, 0, 4) if i in free(board))
def careless(board): return next(i for i in (0, 4, 1, 3, 2) if i in free(board))
"""


@pytest.fixture
def audit(tmp_path):
    def audit(body, *options):
        source = f"{PRELUDE}def bot(board):\n    calls.append(1)\n    {body}\n"
        (tmp_path / "bot.py").write_text(source)
        words = "--python", "bot.py:bot", "--board", "flat", "--as", "o", "--size", "1x5", "-k", 3
        return ttt_on_stopped_clock("audit", *words, *options, cwd=tmp_path)

    return audit


# A real game asks this bot two questions, and it answers both well.
TIRES = "return safe(board) if len(calls) <= 2 else careless(board)"


def test_a_loss_that_no_real_game_gives_is_not_reported(audit):
    run = audit(TIRES, "--json")
    side = run.record["sides"]["O"]
    assert (side["replay"], side["erratic"], side["losing_game"]) == ("different", True, None)
    assert (run.record["beatable"], run.record["proven"], run.status) == (None, False, 3)
    assert (side["odds"], run.record["diagnosis"]) == (None, [])


@slow
def test_the_report_says_that_the_game_did_not_replay(audit):
    out = audit(TIRES).out
    assert out.startswith("Not proven")
    assert "played differently when a losing game was replayed" in out
    assert not any(words in out for words in ("losing game, with", "never loses", "at random"))


@slow
@pytest.mark.parametrize(
    ("body", "replay"),
    [("return careless(board)", "same"), ("return chance.choice(free(board))", "chance")],
)
def test_a_real_loss_stands(body, replay, audit):
    run = audit(body, "--json")
    assert (run.record["sides"]["O"]["replay"], run.record["beatable"]) == (replay, True)


@slow
def test_another_game_is_tried_if_the_shortest_does_not_replay(audit):
    body = "return safe(board) if len(calls) == 2 and board[0] and board[1] else careless(board)"
    side = audit(body, "--json", "--repeat", 1).record["sides"]["O"]
    assert (side["beatable"], side["erratic"]) == (True, True)
    assert side["losing_game"][:3] != [1, 5, 2]


@slow
def test_a_loss_that_there_was_no_time_to_replay_is_not_reported(audit):
    hangs = f"{HANGING}; __import__('time').sleep(300)"
    body = (
        "import os\n"
        f"    if len(calls) == 1 and os.path.exists('ran'): {hangs}\n"
        "    open('ran', 'w').close(); return careless(board)"
    )
    side = audit(body, "--json").record["sides"]["O"]
    assert (side["replay"], side["beatable"]) == ("unfinished", None)


FAULTS = {
    "an error": "assert not board[4] or any(board[:4]); return chance.choice(free(board))",
    "illegal moves by chance": "return chance.randrange(5)",
    "errors by chance": "assert chance.random() < 0.9; return safe(board)",
    "a timeout": f"if board[4] == 'X': {HANGING}; __import__('time').sleep(300)\n"
    "    return chance.choice(free(board))",
}


@pytest.mark.parametrize("fault", thinned(FAULTS, 4))
def test_chance_is_noticed_despite_faults(fault, audit):
    record = audit(FAULTS[fault], "--json").record
    assert (bool(record["faults"]), record["random"]) == (True, True)


@slow
def test_a_fault_alone_is_not_taken_for_chance(audit):
    record = audit("assert not board[4]; return safe(board)", "--json").record
    assert (bool(record["faults"]), record["random"]) == (True, False)
