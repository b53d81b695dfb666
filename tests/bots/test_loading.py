"""Notebooks, games that open a window, and the variables of --call."""

import json

import pytest
from support import slow, thinned, ttt, ttt_on_stopped_clock

# On 2x2, X wins whatever it plays, so an audit asks only a handful of questions.
SMALL = "--size", 2, "--as", "x", "--repeat", 1, "--board", "flat", "--json"
FIRST = "def first(cells): return cells.index(None)\n"
PYGAME = """
from time import sleep
from playsound import playsound
import pygame, sys
from pygame.locals import *
pygame.init()
screen = pygame.display.set_mode((300, 300), RESIZABLE)
width, height = screen.get_size()
font = pygame.font.Font("missing.ttf", width // 10)
pygame.mixer.Sound("missing.wav").play()
class Mark(pygame.sprite.Sprite):
    def __init__(self):
        pygame.sprite.Sprite.__init__(self)
        self.image = pygame.transform.scale(pygame.image.load("x.png"), (int(width / 3), 80))
sleep(1000)
EMPTY = sorted([None])[0]
def move(cells):
    for event in pygame.event.get(): sys.exit()
    screen.blit(Mark().image, (0, 0))
    pygame.time.wait(1000000)
    sleep(1000)
    return cells.index(EMPTY) + LATER
while True:
    try:
        for event in pygame.event.get():
            if event.type == QUIT: sys.exit()
    except:
        pass
LATER = 0
"""
BUTTONS = """
from tkinter import *
from tkinter import messagebox
root = Tk()
level = StringVar(root, "hard")
buttons = [Button(root, text=" ", state=NORMAL) for _ in range(4)]
def move():
    assert level.get() == "hard"
    return [each["text"] for each in buttons].index(None)
root.mainloop()
raise SystemError
"""
SUBCLASS = """
import tkinter as tk
import tkinter.ttk as ttk
class App(tk.Tk):
    def __init__(self):
        super().__init__()
        self.title("Game")
        ttk.Label(self).grid(row=0)
        self.mainloop()
    def move(self, cells): return cells.index(None)
App()
"""
WINDOWS = {
    "pygame": (PYGAME, "move(board)"),
    "a board in buttons": (BUTTONS, "[b.config(text=m) for b, m in zip(buttons, board)]; move()"),
    "a subclass": (SUBCLASS, "App().move(board)"),
    "no events": (
        f"import tkinter\nr = tkinter.Tk()\nwhile 1: r.update()\n{FIRST}",
        "first(board)",
    ),
}


@pytest.fixture
def audit(tmp_path):
    def audit(source, call, *options, command=ttt):
        name = "bot.py" if isinstance(source, str) else "bot.ipynb"
        (tmp_path / name).write_text(source if isinstance(source, str) else notebook(source))
        return command("audit", "--python", name, "--call", call, *SMALL, *options, cwd=tmp_path)

    return audit


def notebook(cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My bot"}, *code]})


def is_clean(run):
    return (run.record["beatable"], run.record["faults"], run.status) == (False, [], 0)


def fault_of(run):
    return run.record["faults"][0]["message"]


@pytest.mark.parametrize("game", thinned(WINDOWS, 4))
def test_a_game_in_a_window_is_set_up_and_stopped_at_its_main_loop(game, audit, tmp_path):
    for library in "pygame", "tkinter":  # The real library must not even be imported.
        (tmp_path / f"{library}.py").write_text("raise SystemError('a window opened')")
    run = audit(*WINDOWS[game])
    assert (is_clean(run), run.record["notes"]) == (True, []), run.out


@slow
def test_set_up_that_fails_is_reported_and_a_stand_in_is_never_a_move(audit):
    run = audit("import pygame\nopen('scores.txt')\ndef move(): return pygame.x", "move()")
    assert "at line 2 of bot.py (`open('scores.txt')`)" in run.record["notes"][0]
    assert "stand-in" in fault_of(run)


@slow
def test_a_script_without_a_window_must_run_without_errors(audit):
    assert "line 2 of bot.py (`1 / 0`)" in fault_of(audit(f"{FIRST}1 / 0", "first(board)"))


def test_a_notebook_runs_past_magics_games_and_failures(audit):
    cells = [
        "!pip install it's\n%matplotlib inline\nfiles = !ls\npip install numpy\nlen?",
        "%%bash\nexit 1",
        "from IPython.display import clear_output\nimport time\ndef move(cells): return 99",
        "while True:\n    try: cell = int(input())\n    except: pass\nprint(cell)",
        "time.sleep(1000)\nexit()",
        "import no_such_package\n%time ZERO = (4\n% 2)",
        "%%time\ndef move(cells):\n    clear_output(); display(cells)\n"
        "    return cells.index(None) + ZERO",
        "def unfinished(:",
    ]
    run = audit(cells, "move(board)")
    assert is_clean(run), run.out
    failure, syntax = run.record["notes"]
    assert "line 1 of bot.ipynb, cell 7 (`import no_such_package`)" in failure
    assert "line 1 of bot.ipynb, cell 9 (`def unfinished(:`)" in syntax


def test_a_crash_in_a_notebook_names_the_cell_and_its_line(audit):
    run = audit(["x = 1", "%who\ndef move(cells):\n    return cells[9]"], "move(board)")
    assert "at line 3 of bot.ipynb, cell 3 (`return cells[9]`)" in fault_of(run)


@slow
def test_an_endless_cell_is_stopped(audit):
    cells = ["while True:\n    try: len('')\n    except: pass", FIRST]
    run = audit(cells, "first(board)", "--timeout", 1, command=ttt_on_stopped_clock)
    assert is_clean(run)
    assert "stopped line 1 of bot.ipynb, cell 2" in run.record["notes"][0]


@pytest.mark.parametrize(
    ("text", "words"),
    thinned(
        [
            (notebook(["def move(board)\n    pass"]), "line 1 of bot.ipynb, cell 2"),
            ("def move(board): pass", "not in Jupyter's format"),
            ('{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "its language is R"),
        ],
        3,
    ),
)
def test_a_notebook_that_cannot_be_used_says_why(text, words, tmp_path):
    (tmp_path / "bot.ipynb").write_text(text)
    run = ttt("audit", "--python", "bot.ipynb:move", cwd=tmp_path)
    assert words in " ".join((run.out + run.err).split())


GLOBALS = f"""{FIRST}
choice, grid, empty, scores = 99, None, None, [0]
def think(cells):
    global choice
    choice = cells.index(empty) + scores[0]
def from_grid(): return first(grid)
def mark_grid():
    global grid
    grid = grid[: first(grid)] + ["X"] + grid[first(grid) + 1 :]
def reset():
    global board
    board = []
"""


@pytest.mark.parametrize(
    "call",
    [
        "think(board); choice",
        "grid = board; from_grid()",
        *thinned(
            [
                "reset(); first = first(board); think(board); scores = [first]; scores[0]",
                "global grid; grid = board; mark_grid()",
                "[think(board) or choice for _ in range(empty)][0]",
                "choice = None; think(board); choice",
            ],
            4,
        ),
    ],
)
def test_a_call_shares_the_bots_globals_and_does_not_spoil_them(call, audit):
    run = audit(GLOBALS, call)
    assert is_clean(run), run.out
