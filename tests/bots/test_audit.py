import runpy
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
from clock import HANGING, HANGING_IN_SH, MISSING_ONE_DEADLINE
from oracle import NORMAL, OTHER, empty_cells, put
from support import needs, slow, thinned, ttt, ttt_on_stopped_clock, unix_only

CLASSIC = Path(__file__).with_name("classic.py")


def audit(name, *args):
    return ttt("audit", "--python", f"{CLASSIC}:{name}", *args)


def answer(name, board):
    cell = runpy.run_path(str(CLASSIC))[name](
        [[board[r + c].strip("-") for c in range(3)] for r in (0, 3, 6)]
    )
    return cell + 1


def test_ttt_itself_never_loses_and_makes_no_mistake():
    for game in [], ["--misere", "--first", "o", "--zero-based"]:
        passed_on = [word for word in game if word not in ("--first", "o")]
        run = ttt("audit", "--strict", "--json", *game, "--", "ttt", "best", "-q", *passed_on)
        assert (run.record["beatable"], run.record["mistakes"], run.record["faults"]) == (
            False,
            [],
            [],
        )
        assert run.status == 0
    assert "never loses" in ttt("audit", "--", "ttt", "best", "-q").out


def test_minimax_without_depth_is_safe_but_slow():
    run = audit("no_depth", "--json", "--strict")
    assert (run.record["beatable"], run.status) == (False, 0)
    assert {mistake["grade"] for mistake in run.record["mistakes"]} == {"inaccuracy"}


@slow
def test_a_missed_win_is_a_fault_only_when_strict():
    assert audit("content_to_draw").status == 0
    strict = audit("content_to_draw", "--strict")
    assert strict.status == 1
    assert "gives up the win" in strict.out


@pytest.mark.parametrize(
    ("name", "lengths"), [("sign_error", {"X": 6, "O": 5}), ("rules_of_thumb", {"O": 7})]
)
@slow
def test_a_losing_game_replayed_against_the_bot_does_lose(name, lengths):
    run = audit(name, "--json")
    games = {
        side: found["losing_game"]
        for side, found in run.record["sides"].items()
        if found["beatable"]
    }
    assert ({side: len(game) for side, game in games.items()}, run.status) == (lengths, 1)
    for side, game in games.items():
        board, turn = "-" * 9, "X"
        for cell in game:
            assert cell == answer(name, board) if turn == side else cell in empty_cells(board)
            board, turn = put(board, cell, turn), OTHER[turn]
        assert NORMAL.lines_of(board, OTHER[side])


def test_the_report_shows_the_game_and_the_move_that_lost_it():
    out = audit("rules_of_thumb").out
    assert out.startswith("The bot can be beaten.")
    assert "[X] .  .    X  .  . " in out
    assert "The bot lost it at ply 4" in out
    assert "--as x" in out
    assert "Ply 2: the bot plays 5." in audit("rules_of_thumb", "--plain").out


@slow
def test_repeating_follows_every_answer_of_a_random_bot():
    once, often = (audit("at_random", "--json", "--repeat", n).record for n in (1, 3))
    assert (once["beatable"], often["beatable"]) == (True, True)
    assert often["positions"] > 2 * once["positions"]
    grades = [mistake["grade"] for mistake in often["mistakes"]]
    assert grades == sorted(grades)


@slow
def test_a_bot_that_plays_one_side_is_told_so():
    run = audit("only_o")
    assert "At --------- as X, it crashed with ValueError: I play O, at line" in run.out
    assert "--as o" in run.out
    assert "never loses" not in run.out
    assert (run.status, audit("only_o", "--as", "o").status) == (1, 0)


@pytest.mark.parametrize(
    ("source", "words"),
    thinned(
        [
            ("def bot(b): return 4", "taken by X"),
            ("def bot(b): return (3, 3)", "add --one-based"),
            ("def bot(b): return None", "returned None"),
            ("def bot(b): return input()", "EOFError"),
            ("def bot(b): import os; os._exit(7)", "exited with status 7"),
            (f"def bot(b):\n    {HANGING}\n    while True: print('flood')", "no answer in 2 s"),
            (f"{HANGING}\nwhile True: pass", "while being imported"),
            ("def bot(b) return 4", "SyntaxError"),
            ("def bot(b): return [0.5] * 9", "chances that sum to 1"),
            ("def bot(b): b[0][0] = 'O'", "put 'O' on the board in the turn of 'X'"),
        ],
        3,
    ),
)
def test_faulty_functions(source, words, tmp_path):
    (tmp_path / "bot.py").write_text(source)
    run = ttt_on_stopped_clock(
        "audit", "--python", "bot.py:bot", "--as", "x", "--timeout", 2, "--json", cwd=tmp_path
    )
    assert words in run.record["faults"][0]["message"]
    assert (run.record["beatable"], run.status) == (None, 1)


def test_a_function_may_import_its_neighbours(tmp_path):
    (tmp_path / "base.py").write_text(CLASSIC.read_text())
    (tmp_path / "bot.py").write_text(
        "from base import no_depth\nif __name__ == '__main__': input()"
    )
    assert ttt("audit", "--python", f"{tmp_path / 'bot.py'}:no_depth").status == 0


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("while read b; do echo 5; done", "taken by X"),
        ("while read b; do echo 0; done", "--zero-based"),
        ("while read b; do echo thinking; echo 5; done", "standard error"),
        ("while read b; do printf '5\\n0.3\\n'; done", "a second line"),
        ("echo 'TypeError: oops' >&2; exit 3", "exited with status 3, saying 'TypeError: oops'"),
        ("kill -9 $$", "signal 9"),
        ("sleep 60 & exit 4", "status 4"),
        (f"{HANGING_IN_SH}; sleep 60", "no answer in 1 s"),
        (f"while read b; do printf 5; {MISSING_ONE_DEADLINE}; done", "flush"),
        ("yes 5 | tr -d '\\n'", "flooded"),
        ("yes", "'y', which is not a move"),
        (": {board}; echo 5; echo 6", "a second line"),
    ],
)
@unix_only
@slow
def test_faulty_commands(script, words, tmp_path):
    # After a legal answer ttt waits briefly for a second line. On a stopped clock that wait ends
    # only if the line comes. These two bots print none, so a wait of any length does for them.
    clock = "real" if words in ("taken by X", "--zero-based") else "stopped"
    options = "--as", "x", "--json", "--timeout", 86_400 if clock == "real" else 1
    run = ttt("audit", *options, "--", "sh", "-c", script, cwd=tmp_path, clock=clock)
    fault = run.record["faults"][0]
    assert (words in fault["message"], fault["turn"], len(fault["board"])) == (True, "X", 9), fault
    assert run.status == 1


def test_a_command_may_take_the_position_in_its_arguments():
    game = "--size", "1x4", "-k", "3"
    run = ttt(
        "audit",
        "--as",
        "o",
        "--repeat",
        1,
        "--json",
        *game,
        "--",
        "ttt",
        "best",
        "-q",
        *game,
        "{board}",
        "{turn}",
    )
    assert (run.record["beatable"], run.record["faults"]) == (False, [])


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "name the bot in one way"),
        (["--", "no-such-bot"], "cannot run"),
        (["--python", "bot.py"], "FILE:FUNCTION"),
        (["--python", "gone.py:f"], "no file"),
        (["--python", f"{CLASSIC}:minimax"], "no_depth"),
    ],
)
def test_a_bot_that_cannot_be_found_is_bad_usage(args, words):
    run = ttt("audit", *args)
    assert (run.status, words in run.err) == (2, True)


def test_a_board_too_large_to_cover_is_never_called_safe(tmp_path):
    (tmp_path / "bot.py").write_text(
        "asked = []\n"
        "def bot(board):\n"
        "    asked.append(board)\n"
        f"    if len(asked) > 200: {HANGING}; __import__('time').sleep(300)\n"
        "    return sum(board, []).index(None)\n"
    )
    options = "--size", 5, "--as", "x", "--time-limit", 1, "--timeout", 86_400
    run = ttt_on_stopped_clock("audit", "--python", "bot.py:bot", *options, cwd=tmp_path)
    assert run.status == 3
    assert "plies of every game" in run.out
    assert "never loses" not in run.out


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGQUIT"])
@needs("ps", "timeout", "setsid")
@unix_only
@pytest.mark.parametrize("wrapper", ["", "timeout 60", "setsid"])
@slow
def test_a_bots_children_end_with_the_audit(how, wrapper, tmp_path):
    note, how = tmp_path / "pid", getattr(signal, how)
    # The bot sends the signal itself, so that it often lands while the bot is being started.
    script = (
        f"{wrapper} sleep 60 & echo $! > {shlex.quote(str(note))}; kill -{int(how)} $PPID; wait"
    )
    assert ttt("audit", "--", "sh", "-c", script).status == 128 + how
    for _ in range(100):
        state = subprocess.run(
            ["ps", "-o", "stat=", "-p", note.read_text().strip()], capture_output=True, check=False
        )
        if state.stdout.strip()[:1] in (b"", b"Z"):
            return
        time.sleep(0.05)
    pytest.fail("the bot's child is still running")


@unix_only
@slow
def test_an_answer_that_comes_too_late_is_not_held_against_the_next_position():
    script = "while read board turn; do sleep 0.4; echo $board | ttt best -q; done"
    # The bot is too slow on any machine, so the real clock cannot change the result.
    options = "--time-limit", 1, "--timeout", 86_400, "--json"
    run = ttt("audit", *options, "--", "sh", "-c", script, clock="real")
    assert (run.record["faults"], run.status) == ([], 3)
