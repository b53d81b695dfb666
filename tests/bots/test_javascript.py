"""JavaScript bots in the shapes that people write."""

import shlex

import pytest
from support import SCRIPTS, needs, slow, thinned, ttt, ttt_on_stopped_clock

pytestmark = needs("node")

RULES = """
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"];
const won = (cells, mark) => LINES.some((line) => [...line].every((i) => cells[i] === mark));
const free = (cells) => [...cells.keys()].filter((i) => !/^[xo]$/i.test(cells[i]));
"""
# A perfect search that is quick, because it remembers. It needs RULES.
CHOOSE = """
const known = new Map();
function worth(cells, me, you) {
  const key = cells.map((cell) => (cell === me ? 1 : cell === you ? 2 : 0)).join("");
  if (won(cells, you)) return -1 - free(cells).length
  if (!free(cells).length) return 0 // No semicolon, and a comment.
  if (known.has(key)) return known.get(key);
  known.set(key, Math.max(...free(cells).map((i) => after(cells, i, me, you))));
  return known.get(key);
}
const after = (cells, i, me, you) => -worth(Object.assign([...cells], { [i]: me }), you, me);
const top = (cells, me, you) =>
  free(cells).sort((a, b) => after(cells, b, me, you) - after(cells, a, me, you))[0];
"""
BOTH = RULES + CHOOSE
# For each shape: its files, of which the first is audited, a function, and a call that works.
SHAPES = {
    "a page, a closure, a board of indexes": (
        {
            "index.html": f"""<script src="https://example.invalid/jquery.js"></script>
<script type="text/template">not JavaScript</script><script src="js/rules.js?v=2"></script>
<script>$(document).ready(function () {{ "use strict"
  var origBoard; const cells = document.querySelectorAll(".cell");
  {CHOOSE}
  for (let i = 0; i < cells.length; i++) cells[i].style.removeProperty("color");
  while (cells[0].firstChild) cells[0].removeChild(cells[0].firstChild);
  notInThisPage();
  const bestSpot = () => ({{ index: origBoard[top(origBoard, "O", "X")], score: 0 }});
  localStorage.setItem("name", prompt("Name?").trim());
}})</script>""",
            "js/rules.js": RULES,
        },
        "bestSpot",
        "--call 'origBoard = board; bestSpot().index' --board flat --marks X,O,index",
    ),
    "modules, a class, a row and a column": (
        {
            "main.js": """import { top } from "./search.js";
import confetti from "https://example.invalid/confetti";
export default class Player {
  constructor(mark) { this.mark = mark; confetti(); }
  move(board) {
    if (!board[2].every((cell) => ["x", "o", ""].includes(cell))) throw new Error("bad cell");
    const i = top(board.flat(), this.mark, this.mark === "x" ? "o" : "x");
    return { column: i % 3, row: Math.floor(i / 3) };
  }
}""",
            "search.js": BOTH + "export { top };",
        },
        "move",
        "--call 'const m = new Player(turn).move(board); [m.row, m.column]' --marks x,o,",
    ),
    "a constant board, a delay, and a new game after the last move": (
        {
            "game.js": BOTH
            + """document.addEventListener("DOMContentLoaded", () => {
  const board = Array(9).fill(" ");
  let gameOver = false;
  function computerMove() {
    if (gameOver || !board.includes(" ")) return;
    setTimeout(() => {
      board[top(board, "O", "X")] = "O";
      if (won(board, "O")) { gameOver = true; alert("I win"); board.fill(" "); }
    }, 60000);
  }
});"""
        },
        "computerMove",
        "--call 'gameOver = false; computerMove()' --board flat --marks X,O,space",
    ),
    "CommonJS, a method of an object, and a game at the keyboard": (
        {
            "bot.js": """const { top } = require("./search"), ask = require("prompt-sync")();
const ai = { async move(board) { console.log("Hm"); return top(board.flat(), "O", "X"); } };
process.stdout.write("Welcome");
while (true) ask("Your move?");""",
            "search.js": BOTH + "module.exports = { top };",
        },
        "ai.move",
        "",
    ),
    "a p5 sketch whose minimax gives only a score": (
        {
            "sketch.js": BOTH
            + """let board = [["", "", ""], ["", "", ""], ["", "", ""]], w;
function setup() { createCanvas(400, 400); w = width / 3; }
function minimax(board, depth, isMaximizing) { return max(0, worth(board.flat(), "O", "X")); }
function bestMove() {
  const i = top(board.flat(), "O", "X");
  if (board[floor(i / 3)][i % 3] == "") board[floor(i / 3)][i % 3] = "O";
}"""
        },
        "minimax",
        "--call 'bestMove()' --marks X,O,",
    ),
}
FORGETFUL = f"""<!doctype html>
<script>{RULES}(function () {{
  let board = [];
  const minimax = (isMax) => {{
    if (won(board, "O")) return 1;
    if (won(board, "X")) return -1;
    let best = isMax ? -Infinity : Infinity;
    free(board).forEach((i) => {{
      board[i] = isMax ? "O" : "X";
      best = (isMax ? Math.max : Math.min)(best, minimax(!isMax));
      board[i] = null;
    }});
    return best; // This is infinite on a full board.
  }};
  function bestMove() {{
    const scores = free(board).map((i) => {{
      board[i] = "O";
      const score = free(board).length > 5 ? 0 : minimax(false);
      board[i] = null;
      return score;
    }});
    return free(board)[scores.indexOf(Math.max(...scores))];
  }}
}})();</script>"""


@pytest.fixture
def audit(tmp_path):
    def audit(files, *args, run=ttt):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(source, "utf-8")
        return run("audit", *args, "--repeat", 1, cwd=tmp_path)

    return audit


@pytest.mark.parametrize("shape", thinned(SHAPES, 5))
def test_a_perfect_bot_is_found_perfect_in_any_shape(shape, audit):
    files, function, options = SHAPES[shape]
    target = f"{next(iter(files))}:{function}"
    run = audit(files, "--js", target, *shlex.split(options), "--as", "o", "--json")
    assert (run.record["beatable"], run.record["mistakes"], run.status) == (False, [], 0)


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if SHAPES[shape][2]])
@slow
def test_a_call_that_fails_shows_a_command_that_works(shape, audit):
    files, function, _ = SHAPES[shape]
    run = audit(files, "--js", f"{next(iter(files))}:{function}", run=ttt_on_stopped_clock)
    command = (run.out + run.err).partition("so try: ttt audit")[2].splitlines()[0]
    record = audit({}, *shlex.split(command), "--json").record
    assert (record["beatable"], record["mistakes"]) == (False, [])


def test_a_bug_is_located_at_its_line_of_the_page(audit):
    options = "--call", "bestMove()", "--board", "flat", "--as", "o", "--json"
    located = audit({"a.html": FORGETFUL}, "--js", "a.html", *options).record["located"]
    assert (located["function"], located["expected"]) == ("minimax", "draw")
    assert "infinite on a full board" in FORGETFUL.splitlines()[located["line"] - 1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("\nfunction f(board) {", "SyntaxError"),
        (
            "function f(board) {\n  return board.a.b;\n}",
            "at line 2 of bot.js (`return board.a.b;`)",
        ),
        ("function f(board, player) { return 0 }", "it takes the arguments (board, player)"),
        ("start();\nfunction g() {}", "it has: g. Its set-up code failed with ReferenceError"),
    ],
)
def test_a_failure_names_its_cause(source, words, audit):
    run = audit({"bot.js": source}, "--js", "bot.js:f", "--as", "x", "--size", 2, "-k", 2)
    assert words in run.out + run.err


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("--js bot.js --call 'x if y else z'", "is not JavaScript"),
        ("--js bot.js:f --python bot.py:f", "in one way"),
        ("--js bot.js", "index.html:bestMove"),
    ],
)
def test_options_that_do_not_fit_are_refused(args, words, audit):
    run = audit({}, *shlex.split(args))
    assert (run.status, words in run.err) == (2, True)


def test_without_node_the_error_says_how_to_get_it():
    run = ttt("audit", "--js", "bot.js:f", env={"PATH": SCRIPTS})
    assert (run.status, "https://nodejs.org" in run.err) == (2, True)


@slow
def test_a_pattern_gives_a_row_to_each_page(audit):
    files = {
        "a/bot.js": BOTH + "const f = (board) => top(board.flat(), 'O', 'X')",
        "b/bot.js": "const f = (board) => board.flat().indexOf(null)",
    }
    run = audit(files, "--js", "*/bot.js:f", "--as", "o", "--json")
    assert [record["beatable"] for record in run.records] == [False, True]
