"""Minimax programs with one bug each. ttt must point to a board on which the search is wrong."""

import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from clock import HANGING
from oracle import NORMAL, OTHER
from support import needs, slow, thinned, ttt, ttt_on_stopped_clock

PROGRAMS = Path(__file__).with_name("programs")
OPTIONS = {
    "two_functions.py": "--call 'choose(board)'",
    "global_board.py": "--call 'choose()' --board dict --marks 'X,O, '",
    "negamax.py": "--call 'choose(board, turn)' --board flat --marks 1,-1,0",
    "objects.py": "--call 'choose(board, turn)' --board flat --marks 'X,O, '",
    "cached.py": "--call 'choose(board)' --board text",
    "one_bound.py": "--call 'choose(board)' --board flat",
    "indexes.js": "--call 'minimax(board, turn).index' --board flat --marks X,O,index",
    "page.html": "--call 'squares = board; choose()' --board flat --marks X,O,",
}


class Bug(NamedTuple):
    program: str
    right: str
    wrong: str
    function: str  # The function that must be located.
    line: str  # Text on the line that must be located.
    words: str  # Text that the reason must have.
    name: str = ""  # The only diagnosis that would be true, if there is one.


BUGS = {
    "a diagonal is missing": Bug(
        "two_functions.py",
        ", (2, 4, 6)]",
        "]",
        "_value",
        "return",
        "a line on 3-5-7",
        "missing-line",
    ),
    "a full board is not noticed": Bug(
        "two_functions.py",
        " or not free(rows)",
        "",
        "_value",
        "return lowest",
        "is_over() at line 21 returned False",
    ),
    "a win for O scores 0": Bug(
        "two_functions.py",
        '"O": -1',
        '"O": 0',
        "max_value",
        "return worth",
        "worth() at line 25 returned 0",
        "draw-as-win",
    ),
    "the minimiser maximises": Bug(
        "two_functions.py",
        "math.inf\n    for move in free(rows):\n        lowest = min(",
        "-math.inf\n    for move in free(rows):\n        lowest = max(",
        "min_value",
        "return lowest",
        "take the lowest",
    ),
    "the best starts at 0": Bug(
        "two_functions.py",
        "lowest = math.inf",
        "lowest = 0",
        "min_value",
        "return lowest",
        "take the lowest",
        "shallow",
    ),
    "the return is inside the loop": Bug(
        "two_functions.py",
        "    return highest",
        "        return highest",
        "max_value",
        "return highest",
        "saw no call for",
    ),
    "the turn is not changed": Bug(
        "global_board.py",
        "not is_maximising)",
        "is_maximising)",
        "minimax",
        "return best",
        "but it is O's turn",
    ),
    "the search starts with the wrong turn": Bug(
        "global_board.py",
        "minimax(0, False)",
        "minimax(0, True)",
        "minimax",
        "return best",
        "look first at how choose() at line 33",
    ),
    "the depth outweighs the win": Bug(
        "global_board.py",
        "return depth - 10",
        "return depth - 1",
        "minimax",
        "return depth - 1",
        "has a line on",
        "draw-as-loss",
    ),
    "a move is not taken back": Bug(
        "global_board.py",
        '            board[key] = " "\n            best =',
        "            best =",
        "minimax",
        "return best",
        "taken back",
    ),
    "the search stops early": Bug(
        "global_board.py",
        '" " not in board.values()',
        'depth > 1 or " " not in board.values()',
        "minimax",
        "return 0",
        "without searching",
        "shallow",
    ),
    "a value is not negated": Bug(
        "negamax.py", "value = -negamax", "value = negamax", "negamax", "return", ""
    ),
    "the window is not swapped": Bug(
        "negamax.py", "-b, -a)", "-a, -b)", "negamax", "return best_move", "alpha and beta"
    ),
    "the wrong side's line is looked for": Bug(
        "negamax.py", "-3 * player", "3 * player", "negamax", "return", "has a line on"
    ),
    "a draw scores as a loss": Bug(
        "objects.py",
        '"score": 0.5',
        '"score": 0',
        "search",
        "return",
        "where the game is drawn",
        "draw-as-loss",
    ),
    "a full board is tested before a win": Bug(
        "objects.py",
        "if self.game.winner():",
        "if self.game.winner() and self.game.moves():",
        "search",
        '"score": 0.5',
        "has a line on",
    ),
    "both sides maximise": Bug(
        "objects.py", "else min", "else max", "search", "return pick", "take the lowest"
    ),
    "bounds are cached": Bug(
        "cached.py",
        "if alpha < result < beta:",
        "if True:",
        "value",
        "return known[key]",
        "without searching",
    ),
    "the key forgets the marks": Bug(
        "cached.py",
        "key = text",
        'key = text.replace("O", "X")',
        "value",
        "return known[key]",
        "without searching",
    ),
    "a cell is skipped": Bug(
        "one_bound.py",
        "for i in range(9):\n        if",
        "for i in range(8):\n        if",
        "search",
        "return best",
        "",
    ),
    "the wins are swapped": Bug(
        "indexes.js",
        '"X")) return { score: -10 };\n  if (wins(cells, "O"',
        '"O")) return { score: -10 };\n  if (wins(cells, "X"',
        "minimax",
        "10 }",
        "has a line on",
        "wrong-side",
    ),
    "the marks are compared with 0": Bug(
        "indexes.js",
        'mark === "O" ? b',
        'mark === "0" ? b',
        "minimax",
        "moves[0]",
        "take the highest",
    ),
    "a column is mistyped": Bug(
        "indexes.js", '"147"', '"146"', "minimax", "return", "wins() at line 3"
    ),
    "a draw returns nothing": Bug(
        "page.html", "return 0;", "return;", "search", "return;", "is full"
    ),
    "alpha and beta change sides": Bug(
        "page.html",
        "if (isO) alpha",
        "if (!isO) alpha",
        "search",
        "return best",
        "alpha and beta",
    ),
    "the page starts with the wrong turn": Bug(
        "page.html",
        "0, false",
        "0, true",
        "search",
        "return best",
        "look first at how choose() at line 35",
    ),
}
# Each leaves the search right, and spoils the choice at the top.
WRONG_CHOICES = {
    "two_functions.py": ("return min(free", "return max(free"),
    "global_board.py": ("best_key, best_score = key, score", "best_key = key"),
    "negamax.py": (
        "best_move, best = move, value\n",
        "best = value\n            best_move = move\n",
    ),
    "objects.py": (
        'return pick(tried, key=lambda each: each["score"])',
        'return pick(tried, key=lambda each: each["score"]) | {"square": square}',
    ),
    "cached.py": ("return min(free", "return max(free"),
    "one_bound.py": ("return max(free", "return min(free"),
    "indexes.js": ("return moves[0]", "return { ...moves[0], index: free[0] }"),
    "page.html": ("[i, score]", "[i, top]"),
}


def audit(folder, program, right="", wrong="", *more):
    source = (PROGRAMS / program).read_text()
    assert right in source
    (folder / program).write_text(source.replace(right, wrong, 1))
    language = "--python" if program.endswith(".py") else "--js"
    options = [*shlex.split(OPTIONS[program]), "--as", "o", "--repeat", 1, *more]
    return ttt("audit", language, program, *options, cwd=folder)


def true_result(board, turn):
    if NORMAL.is_over(board):
        return next((side for side in "XO" if NORMAL.lines_of(board, side)), "draw")
    best = max(NORMAL.scores(board, turn).values())
    return turn if best > 0 else OTHER[turn] if best < 0 else "draw"


def each(names, program_of=lambda name: name):
    return [pytest.param(n, marks=needs(*["node"] * (".py" not in program_of(n)))) for n in names]


@pytest.mark.parametrize("name", each(thinned(BUGS, 10), lambda name: BUGS[name].program))
def test_a_bug_is_located_on_a_board_where_the_search_is_wrong(name, tmp_path):
    bug = BUGS[name]
    record = audit(tmp_path, bug.program, bug.right, bug.wrong, "--json").record
    located = record["located"]
    assert located, record["search"]
    assert located["means"] != located["expected"] == true_result(located["board"], located["turn"])
    assert located["function"].endswith(bug.function) and bug.words in located["reason"], located
    assert bug.line in (tmp_path / bug.program).read_text().splitlines()[located["line"] - 1]
    assert {each["name"] for each in record["diagnosis"]} <= {bug.name}


@pytest.mark.parametrize("program", each(thinned(OPTIONS, 8)))
def test_a_sound_program_is_not_accused(program, tmp_path):
    record = audit(tmp_path, program, "", "", "--json").record
    assert (record["beatable"], record["located"], record["search"]) == (False, None, None)


@pytest.mark.parametrize("program", each(thinned(OPTIONS, 8)))
def test_a_right_search_is_not_blamed_for_a_wrong_choice(program, tmp_path):
    record = audit(tmp_path, program, *WRONG_CHOICES[program], "--json").record
    assert (record["beatable"], record["located"]) == (True, None)
    assert record["search"].startswith(
        "The values that the bot's search gave to its moves were right"
    )


@slow
def test_the_report_shows_the_board_the_line_and_the_calls_that_it_made(tmp_path):
    bug = BUGS["both sides maximise"]
    out = audit(tmp_path, bug.program, bug.right, bug.wrong).out
    assert "Its search goes wrong in search(), at line 34 of objects.py (`return pick(" in out
    assert "The call with turn='X' returned {'square': " in out
    assert "With X to move, best play gives a win for X." in out
    assert "its call returned" in out and "ttt reads the score as a win for O" in out


@slow
def test_a_bot_for_one_side_is_not_accused_on_the_other(tmp_path):
    (tmp_path / "bot.py").write_text((PROGRAMS / "cached.py").read_text())
    options = "--call", "choose(board)", "--board", "text", "--repeat", 1, "--json"
    record = ttt("audit", "--python", "bot.py", *options, cwd=tmp_path).record
    assert (record["located"], "add --as o" in record["search"]) == (None, True)


BITS = """
from functools import cache
LINES = [7, 56, 448, 73, 146, 292, 273]
@cache
def worth(mover, other):
    if any(line & other == line for line in LINES):
        return -1
    free = [1 << i for i in range(9) if not (mover | other) >> i & 1]
    return max((-worth(other, mover | move) for move in free), default=0)
def bits(cells, mark):
    return sum(1 << i for i in range(9) if cells[i] == mark)
def value(cells, turn):
    return worth(bits(cells, turn), bits(cells, "X" if turn == "O" else "O"))
def choose(cells):
    free = [i for i in range(9) if not cells[i]]
    return min(free, key=lambda i: value([*cells[:i], "O", *cells[i + 1 :]], "X"))
"""


@slow
def test_value_checks_a_search_that_cannot_be_followed(tmp_path):
    (tmp_path / "bot.py").write_text(BITS)

    def record(*more):
        options = "--board", "flat", "--as", "o", "--repeat", 1, "--json", *more
        return ttt("audit", "--python", "bot.py:choose", *options, cwd=tmp_path).record

    unaided = record()
    assert (unaided["located"], "--value" in unaided["search"]) == (None, True)
    located = record("--value", "value(board, turn)")["located"]
    assert NORMAL.lines_of(located["board"], located["expected"]) == [(2, 4, 6)]
    assert (located["function"], located["line"]) == ("value", 13)
    assert "NameError" in record("--value", "nothing(board)")["search"]


NEGAMAX = """
from functools import lru_cache
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
@lru_cache(None)
def search(cells, window):  # The marks are swapped with each move, so the mover is always 1.
    if any(cells[a] + cells[b] + cells[c] == -3 for a, b, c in LINES):
        return -1
    best = -2 if 0 in cells else 0
    for i in range(9):
        if not cells[i] and best < window[1]:
            best = max(best, -search(after(cells, i), (-window[1], -max(window[0], best))))
    return best
def after(cells, i):
    return tuple(-1 if j == i else -cells[j] for j in range(9))
def choose(cells):
    search.cache_clear()
    free = [i for i in range(9) if not cells[i]]
    return min(free, key=lambda i: search(after(cells, i), (-9, 9)))
"""


@slow
@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("min(free", "max(free", None, "Those values are for X, who moves next"),
        (
            "-search(after(cells, i), (-window[1], -max(window[0], best)))",
            "search(after(cells, i), window)",
            12,
            "negate them",
        ),
        (
            "== -3 for a, b, c in LINES):\n        return -1",
            "== -3 for a, b, c in LINES):\n        return 10**400",
            7,
            "has a line",
        ),
        ("min(free,", "free[-1] if len(free) == 8 else min(free,", None, "without searching"),
        (
            "min(free,",
            "(max if len(free) == 8 else min)(free,",
            None,
            "too large for ttt to follow",
        ),
    ],
)
def test_an_unusual_negamax_is_blamed_only_for_what_it_does(right, wrong, line, words, tmp_path):
    (tmp_path / "bot.py").write_text(NEGAMAX.replace(right, wrong))
    options = "--board", "flat", "--marks=-1,1,0", "--as", "o", "--repeat", 1, "--memory", "8M"
    record = ttt("audit", "--python", "bot.py:choose", *options, "--json", cwd=tmp_path).record
    located = record["located"] or {"line": None, "reason": record["search"]}
    assert (located["line"], words in located["reason"]) == (line, True), located


@slow
def test_a_function_of_a_bot_with_another_board_is_not_held_to_cs50s_rules(tmp_path):
    (tmp_path / "bot.py").write_text(
        "def winner(b): return b[8]\ndef choose(b): return b.index(None)"
    )
    run = ttt_on_stopped_clock(
        "audit", "--python", "bot.py:choose", "--as", "o", "--json", cwd=tmp_path
    )
    assert (run.record["rules"], "--board flat" in run.record["notes"][0]) == (None, True)


@slow
def test_a_search_that_never_gets_as_far_as_calling_itself_is_located(tmp_path):
    change = '" " not in board.values()', "depth <= 0"
    search = audit(tmp_path, "global_board.py", *change, "--json").record["search"]
    assert search.startswith("Look at minimax() at line 17") and "never saw it call" in search


@slow
@needs("node")
def test_call_can_use_the_names_that_a_module_imports(tmp_path):
    (tmp_path / "first.js").write_text("export default (cells) => cells.indexOf(null);")
    (tmp_path / "bot.js").write_text("import pick, { default as other } from './first.js';")
    options = "--board", "flat", "--as", "o", "--repeat", 1, "--json"
    run = ttt(
        "audit", "--js", "bot.js", "--call", "other(board); pick(board)", *options, cwd=tmp_path
    )
    assert (run.record["beatable"], run.record["faults"]) == (True, [])


@slow
def test_a_limit_ends_the_watching_of_an_endless_search(tmp_path):
    """This bot blunders, and its search is endless only while it is being watched."""
    (tmp_path / "bot.py").write_text(
        "import sys\ndef choose(cells):\n"
        f"    while sys.getprofile():\n        {HANGING}\n    return cells.index(None)\n"
    )
    options = "--board", "flat", "--as", "o", "--repeat", 1, "--json"
    run = ttt_on_stopped_clock("audit", "--python", "bot.py:choose", *options, cwd=tmp_path)
    assert (run.record["beatable"], "Time ran out" in run.record["search"]) == (True, True)


@slow
def test_a_search_that_is_given_the_board_without_the_move_is_told_so(tmp_path):
    change = '[*cells[:i], "O", *cells[i + 1 :]], "X"', 'cells, "X"'
    record = audit(tmp_path, "one_bound.py", *change, "--json").record
    assert record["located"] is None and record["search"].startswith("Look at choose() at line 25")


@slow
def test_right_scores_are_not_blamed_when_both_sides_pick_the_wrong_end(tmp_path):
    source = (PROGRAMS / "two_functions.py").read_text()
    for right, wrong in (
        ("max(h", "min(h"),
        ("min(l", "max(l"),
        ("-math.inf", "9"),
        ("math.inf", "-9"),
    ):
        source = source.replace(right, wrong)
    (tmp_path / "bot.py").write_text(source)
    run = ttt(
        "audit", "--python", "bot.py:choose", "--as", "o", "--repeat", 1, "--json", cwd=tmp_path
    )
    assert "which side choose() at line 55 starts the search for" in run.record["located"]["reason"]


@slow
def test_a_call_may_be_given_a_board_and_a_move():
    bot = f"{PROGRAMS.with_name('classic.py')}:forgets_a_diagonal"
    located = ttt("audit", "--python", bot, "--as", "o", "--repeat", 1, "--json").record["located"]
    assert NORMAL.lines_of(located["board"], located["expected"]) == [(2, 4, 6)]


SQUARES = """
from game.parts import LINES
from .parts import Square
def search(squares, turn):
    marks = [square.mark for square in squares]
    if any(marks[a] and marks[a] == marks[b] == marks[c] for a, b, c in LINES) or all(marks):
        return -1
    other = "X" if turn == "O" else "O"
    return max(-search(after(squares, i, turn), other) for i in range(9) if not marks[i])
def after(squares, i, mark):
    return [*squares[:i], Square(i, mark), *squares[i + 1 :]]
def choose(cells):
    squares, free = list(map(Square, range(9), cells)), [i for i in range(9) if not cells[i]]
    if len(free) > 6:
        return free[0]
    return min(free, key=lambda i: search(after(squares, i, "O"), "X"))
"""


@slow
def test_cells_may_be_objects_and_the_bot_part_of_a_package(tmp_path):
    (tmp_path / "game").mkdir()
    square = "class Square:\n    def __init__(self, i, mark): self.i, self.mark = i, mark\n"
    (tmp_path / "game" / "parts.py").write_text(f"LINES = {NORMAL.lines}\n{square}")
    (tmp_path / "game" / "bot.py").write_text(SQUARES)
    options = "--board", "flat", "--as", "o", "--repeat", 1, "--json"
    located = ttt("audit", "--python", "game/bot.py:choose", *options, cwd=tmp_path).record[
        "located"
    ]
    assert (located["line"], located["expected"], "-" in located["board"]) == (7, "draw", False)
