"""Python bots in the shapes that people write, CS50's functions, and a whole class."""

import csv
import shlex
from pathlib import Path
from unittest.mock import ANY

import pytest
from clock import HANGING
from support import slow, thinned, ttt, ttt_on_stopped_clock

CLASSIC = Path(__file__).with_name("classic.py").read_text()
# Each bot below hands `choose` its own board as a flat list, with its own marks for X and O.
CHOOSE = """
from classic import free, search

def choose(cells, x, o, turn):
    board = "".join({x: "X", o: "O"}.get(cell, "-") for cell in cells)
    return max(free(board), key=lambda i: search(board, i, "X" if turn == x else "O"))
"""
SHAPES = {
    "numbers, and a score": (
        """
def minimax(state, depth, player):
    assert depth == sum(row.count(0) for row in state)
    return [*divmod(choose(sum(state, []), 1, -1, player), 3), 0]
""",
        "minimax",
        "--call 'minimax(board, empty, turn)[:2]' --marks 1,-1,0",
    ),
    "a method, from 1": (
        """
class Player:
    def __init__(self, letter):
        self.letter = letter
    def move(self, board):
        assert " " in board
        return choose(board, "X", "O", self.letter) + 1
""",
        "move",
        "--call 'Player(turn).move(board)' --board flat --marks 'X,O, ' --one-based",
    ),
    "a global dict, moved in place, in a game that starts when loaded": (
        """
board = dict.fromkeys(range(1, 10), "▢")
def computer():
    assert "▢" in board.values()
    board[choose([board[key] for key in range(1, 10)], "X", "O", "O") + 1] = "O"
    if list(board.values()).count("▢") < 2:
        exit()
while True:
    try:
        board[int(input("Your move: "))] = "X"
    except:
        print("Try again")
""",
        "computer",
        "--call 'computer()' --board dict --marks X,O,▢ --as o",
    ),
    "a board in an object": (
        """
class Game:
    def reply(self, player):
        row, col = divmod(choose(sum(self.board, []), "X", "O", player), 3)
        self.board[row][col] = player
        return 0
""",
        "reply",
        "--call 'game = Game(); game.board = board; game.reply(turn)'",
    ),
    "text in and out, defined after a question": (
        """
name = input("Your name? ")
def after(board, mark):
    i = choose(board, "X", "O", mark)
    return board[:i] + mark + board[i + 1:]
""",
        "after",
        "--call 'after(board, turn)' --board text",
    ),
}
ACTIONS = "{(i, j) for i in range(3) for j in range(3) if not board[i][j]}"
CS50 = """
from os import _exit
from classic import has_won, perfect, read

def player(board): return read(board)[1]
def actions(board): return {(i, j) for i in range(3) for j in range(3) if not board[i][j]}
def winner(board): return next((s for s in "XO" if has_won(read(board)[0], s)), None)
def terminal(board): return bool(winner(board)) or not actions(board)
def utility(board): return {"X": 1, "O": -1, None: 0}[winner(board)]
def minimax(board): return None if terminal(board) else divmod(perfect(board), 3)
def result(board, action):
    if min(action) < 0: raise IndexError
    if board[action[0]][action[1]]: raise ValueError
    new = [row[:] for row in board]
    new[action[0]][action[1]] = player(board)
    return new
"""


@pytest.fixture
def write(tmp_path):
    def write(source, name="bot.py"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_name("classic.py").write_text(CLASSIC, "utf-8")
        path.write_text(source, "utf-8")

    return write


@pytest.mark.parametrize("shape", thinned(SHAPES, 2))
def test_a_perfect_bot_is_found_perfect_in_any_shape(shape, write, tmp_path):
    source, _, options = SHAPES[shape]
    write(CHOOSE + source)
    run = ttt("audit", "--python", "bot.py", *shlex.split(options), "--json", cwd=tmp_path)
    assert (run.record["beatable"], run.record["mistakes"], run.status) == (False, [], 0)


@pytest.mark.parametrize("shape", SHAPES)
@slow
def test_a_call_that_fails_shows_a_command_that_works(shape, write, tmp_path):
    source, function, _ = SHAPES[shape]
    write(CHOOSE + source)
    run = ttt_on_stopped_clock("audit", "--python", f"bot.py:{function}", "--as", "o", cwd=tmp_path)
    command = (run.out + run.err).partition("so try: ttt ")[2].splitlines()[0]
    record = ttt(*shlex.split(command), "--json", cwd=tmp_path).record
    assert (record["beatable"], record["mistakes"]) == (False, [])


# Each of these needs a call that the name of its function does not give away.
HIDDEN = {
    "a score, while another function picks the move": """
def minimax(board, depth, alpha, beta, is_maximizing): return 0
def find_best_move(board): return divmod(choose(sum(board, []), "X", "O", "O"), 3)
""",
    "a global list of ten": """
the_board = [" "] * 10
def minimax():
    assert " " in the_board[1:] and len(the_board) == 10
    the_board[choose(the_board[1:], "X", "O", "O") + 1] = "O"
""",
    "NumPy, moved in place": """
import numpy as np
def minimax(board, player):
    assert (board == 0).any()
    board[divmod(choose(board.ravel(), 1, 2, player), 3)] = player
""",
    "blanks that hold their index": """
def minimax(board, player): return {"score": 0, "index": board[choose(board, "X", "O", player)]}
""",
}


@pytest.mark.parametrize("shape", HIDDEN)
@slow
def test_the_hint_finds_a_hidden_call(shape, write, tmp_path):
    write(CHOOSE + HIDDEN[shape])
    run = ttt_on_stopped_clock("audit", "--python", "bot.py:minimax", "--repeat", 1, cwd=tmp_path)
    command = run.out.partition("so try: ttt ")[2].splitlines()[0]
    record = ttt(*shlex.split(command), "--repeat", 1, "--json", cwd=tmp_path).record
    assert (record["beatable"], record["mistakes"]) == (False, [])


@slow
def test_a_weak_bot_gets_a_hint_in_its_own_numbering(write, tmp_path):
    write("def bot(board): return board.index(' ') + 1")
    run = ttt_on_stopped_clock("audit", "--python", "bot.py:bot", "--repeat", 1, cwd=tmp_path)
    assert "gives legal moves when called another way" in run.out
    assert 'bot.py:bot --board flat --marks "X,O, " --one-based\n' in run.out.replace("\r", "")


@pytest.mark.parametrize("target", thinned(["Bot.move", "Needy.still", "bot.move"], 3))
def test_a_method_can_be_named(target, write, tmp_path):
    write("""
from classic import first_empty
class Base:
    def move(self, board): return first_empty(board)
class Bot(Base): pass
class Needy:
    def __init__(self, name): pass
    still = staticmethod(first_empty)
bot = Bot()
""")
    args = "--python", f"bot.py:{target}", "--as", "x", "--repeat", 1, "--json"
    record = ttt("audit", *args, cwd=tmp_path).record
    assert (record["beatable"], record["faults"]) == (True, [])


def test_a_crash_names_the_deepest_line_of_the_bots_own_code(write, tmp_path):
    write("import random\n\ndef pick():\n    return random.choice([])\n", "helper.py")
    write("from helper import pick\ndef bot(board, secret): return pick()\n")
    run = ttt("audit", "--python", "bot.py", "--call", "bot(board, 1)", "--as", "x", cwd=tmp_path)
    assert "at line 4 of helper.py (`return random.choice([])`)" in run.out
    assert ("say how with --call" in run.out, "ttt audit" in run.out) == (True, False)


@slow
def test_a_safe_path_keeps_the_users_own(write, tmp_path):
    write(CLASSIC, "library/far.py")
    (tmp_path / "bot.py").write_text("from far import perfect")
    env = {"PYTHONSAFEPATH": "1", "PYTHONPATH": str(tmp_path / "library")}
    assert ttt("audit", "--python", "bot.py:perfect", env=env, cwd=tmp_path).status == 0


@pytest.mark.parametrize(
    ("right", "wrong", "broken"),
    [
        ("", "", None),
        ("raise ValueError", "pass", ("result", 4519, "X--------", "no exception")),
        ("[row[:] for row in board]", "board[:]", ("result", 4520, "---------", "its argument")),
        ('"O": -1', '"O": 0', ("utility", 316, "XXOXO-O--", "0")),
        ("raise IndexError", "pass", ("result", 2943, "---------", "no exception for (-1, 0)")),
        (ACTIONS, f"[*{ACTIONS}]", ("actions", 4520, "---------", "a list")),
        ("None if terminal(board) else", "0 if terminal(board) else", ("minimax", 958, ANY, "0")),
        # These make the functions that call them go wrong too, but those are not to blame.
        ('for s in "XO"', 'for s in "X"', ("winner", 316, "XXOXO-O--", "None")),
        ("read(board)[1]", '"X"', ("player", 2097, "X--------", "X")),
        (
            "def winner(board): return",
            "def winner(board): return board[2] == ['X', 'O', None] and _exit(9) or",
            ("winner", 1, "------XO-", "it crashed or quit"),
        ),
    ],
)
@slow
def test_cs50s_functions_are_checked_on_every_board(right, wrong, broken, write, tmp_path):
    write(CS50.replace(right, wrong))
    options = "--as", "x", "--repeat", 1, "--json"
    run = ttt("audit", "--python", "bot.py:minimax", *options, cwd=tmp_path)
    if not (broken and "crashed" in broken[3]):
        assert (run.record["beatable"], run.status) == (False, 0)
    found = [(r["function"], r["boards"], r["board"], str(r["got"])) for r in run.record["rules"]]
    assert [(*each[:3], each[3][: len(broken[3])]) for each in found] == [broken] * bool(broken)


@slow
def test_a_cs50_function_that_hangs_is_reported_on_the_board_that_hangs_it(write, tmp_path):
    hangs = f"""
right_utility = utility
def utility(board):
    if board[2] == ["O"] * 3:
        {HANGING}
        while True: pass
    return right_utility(board)
"""
    write(CS50 + hangs)
    args = "audit", "--python", "bot.py:minimax", "--as", "x", "--repeat", 1, "--json"
    (rule,) = ttt_on_stopped_clock(*args, cwd=tmp_path).record["rules"]
    assert (rule["function"], rule["board"][6:]) == ("utility", "OOO")


@slow
def test_a_file_in_which_o_begins_is_audited_that_way(write, tmp_path):
    write(
        CS50
        + CHOOSE
        + """
def player(board): return "X" if str(board).count("O") > str(board).count("X") else "O"
def minimax(board): return choose(sum(board, []), "X", "O", player(board))
"""
    )
    record = ttt("audit", "--python", "bot.py:minimax", "--json", cwd=tmp_path).record
    assert (record["beatable"], record["first"]) == (False, "O")
    assert [rule["function"] for rule in record["rules"]] == ["player", "minimax"]


@slow
def test_a_bot_that_crashes_or_hangs_costs_a_class_only_its_own_row(write, tmp_path):
    students = {
        "=a": "from classic import perfect as minimax",
        "b": "from classic import first_empty as minimax",
        "c": f"def minimax(board):\n    {HANGING}\n    while True: pass",
        "d": "import os; os._exit(3)",
        "e": "def other(board): pass",
    }
    for name, source in students.items():
        write(source, f"{name}/bot.py")
    # One bot at a time, or the others would time out with the one that hangs.
    args = "audit", "--python", "*/bot.py:minimax", "--jobs", 1, "--as", "x"
    run = ttt_on_stopped_clock(*args, "--format", "csv", cwd=tmp_path)
    rows = list(csv.DictReader(run.lines))
    assert [(row["bot"][:3].strip("/\\b"), row["verdict"]) for row in rows] == [
        ("'=a", "never loses"),
        ("", "loses as X"),
        ("c", "too slow"),
        ("d", "failed"),
        ("e", "not found"),
    ]
    assert (rows[1]["diagnosis"], run.status) == ("first-empty", 2)
    text = ttt("audit", "--python", "[=bde]*/bot.py:minimax", cwd=tmp_path).lines
    assert (len(text), "first-empty" in text[3]) == (6, True)
    records = ttt("audit", "--python", "[e]/bot.py:minimax", "--json", cwd=tmp_path).records
    assert [record["error"] for record in records] == ["bot"]


def test_a_slow_bot_is_not_called_a_losing_one(write, tmp_path):
    write(f"import time\ndef bot(board): {HANGING}; time.sleep(300)")
    run = ttt_on_stopped_clock("audit", "--python", "bot.py:bot", "--as", "x", cwd=tmp_path)
    assert (run.lines[0].startswith("No loss was found"), run.status) == (True, 1)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("--python bot.py --call 'f('", "is not Python"),
        ("--python '*.rb:f'", "no file matches"),
        ("--call 'f()' -- ./bot", "only for --python or --js"),
        ("--answer y -- ./bot", "only for --console"),
        ("--console --python bot.py:f", "--console is only for"),
        ("--console --type '{x}' -- ./bot", "{row0}"),
    ],
)
def test_options_that_do_not_fit_are_refused(args, words, tmp_path):
    run = ttt("audit", *shlex.split(args), cwd=tmp_path)
    assert (run.status, words in run.err) == (2, True)
