"""Any position, in any notation, reads back; and any text at all is answered or refused by name."""

import io
import json
from itertools import product
from math import isqrt

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from reading import argued, positions, streamed

import ttt_cli
from ttt_cli.notation.source import Lines
from ttt_cli.report.board import draw
from ttt_cli.report.style import Style

NAMES = {"syntax", "shape", "limit", "counts", "both-won", "played-on", "first", "turn"}


def ruled(rows, rule):
    return f"\n{rule}\n".join(rows)


def barred(row):
    return "|".join(f" {cell} " for cell in row)


def boxed(grid):
    def rule(left, middle, right):
        return left + middle.join(["───"] * len(grid[0])) + right

    rows = ["│" + barred(row).replace("|", "│") + "│" for row in grid]
    return "\n".join([rule(*"┌┬┐"), ruled(rows, rule(*"├┼┤")), rule(*"└┴┘")])


def tall(grid):
    bars = "|".join(["     "] * len(grid[0]))
    rows = [f"{bars}\n" + "|".join(cell.center(5) for cell in row) for row in grid]
    return ruled(rows, bars.replace(" ", "_")) + f"\n{bars}"


def markdown(grid, header):
    rows = [f"|{barred(row)}|" for row in ([[" "] * len(grid[0])] if header else []) + grid]
    return "\n".join([rows[0], "|" + "---|" * len(grid[0]), *rows[1:]])


# Shapes that take any marks, a blank for empty included.
DELIMITED = {
    "slashes": lambda grid: "/".join(map("".join, grid)),
    "commas and slashes": lambda grid: "/".join(map(",".join, grid)),
    "json": lambda grid: json.dumps(grid, ensure_ascii=False),
    "indented json": lambda grid: json.dumps(grid, indent=1),
    "json rows": lambda grid: json.dumps(list(map("".join, grid))),
    "python": repr,
    "tuples": lambda grid: repr(tuple(map(tuple, grid))),
    "a list to a line": lambda grid: "\n".join(map(repr, grid)),
    "numpy": lambda grid: repr(grid).replace("], [", "]\n [").replace(", ", " "),
    "array": lambda grid: f"array({grid!r}, dtype='<U1')".replace("], [", "],\n       ["),
    "csv rows": lambda grid: "\n".join(map(",".join, grid)),
    "ascii": lambda grid: ruled(map(barred, grid), "+".join(["---"] * len(grid[0]))),
    "trimmed": lambda grid: ruled(
        (" | ".join(r).rstrip() for r in grid), "-" * (4 * len(grid[0]) - 3)
    ),
    "compact": lambda grid: ruled(map("|".join, grid), "+".join("-" * len(grid[0]))),
    "box": boxed,
    "tall": tall,
    "cells in brackets": lambda grid: "\n".join("".join(f"[{c}]" for c in row) for row in grid),
}
# Shapes that need a mark for empty, or in which a rectangle could be read in two ways.
MARKED = {
    "lines": lambda grid: "\n".join(map("".join, grid)),
    "words": lambda grid: "\n".join(map(" ".join, grid)),
    "rows as words": lambda grid: " ".join(map("".join, grid)),
    "spaced slashes": lambda grid: " / ".join(map(" ".join, grid)),
    "tabs": lambda grid: "\n".join(map("\t".join, grid)),
}
SQUARE = {
    "flat": lambda grid: "".join(map("".join, grid)),
    "flat commas": lambda grid: ",".join(map(",".join, grid)),
    "flat list": lambda grid: repr([cell for row in grid for cell in row]),
    "markdown": lambda grid: markdown(grid, header=False),
    "markdown with a header": lambda grid: markdown(grid, header=True),
}
MARKS = ["XO-", "xo.", "XO_", "XO ", "xob", "×○·", "❌⭕⬜", "XO#", "XO*", "XO–", "120", "XO?"]


@given(positions(), st.sampled_from(MARKS))
def test_any_position_reads_back_from_any_notation(position, marks):
    rules = position.rules
    grid = [[marks["XO-".index(cell)] for cell in row] for row in position.rows]
    is_square = rules.shape.rows == rules.shape.cols
    shapes = DELIMITED | (MARKED if marks[2] != " " else {}) | (SQUARE if is_square else {})
    for name, write in shapes.items():
        text = write(grid)
        assert argued(text) == [position.text], name
        sized = streamed(f"{text}\n\n{text}\n", size=(rules.shape.rows, rules.shape.cols))
        assert sized == [position.text] * 2, name
        if is_square:
            assert streamed(f"{text}\n\n{text}\n") == [position.text] * 2, name


@given(positions(), st.booleans())
def test_the_drawn_board_reads_back(position, zero_based):
    position = ttt_cli.parse(position.text, zero_based=zero_based)
    for marked in 0, 1, position.rules.full:
        text = draw(position, Style(), marked)
        assert argued(text) == streamed(text, size=position.rules.shape.sides) == [position.text]


@pytest.mark.parametrize("side", [9, 15, 16, 32])
def test_a_large_drawn_board_reads_back(side):
    position = ttt_cli.parse(size=side).play(side + 2)
    text = draw(position, Style(), marked=1)
    assert argued(text) == streamed(text) == [position.text]


B = "X-O-X----"


@pytest.mark.parametrize(
    "text",
    [
        "X-O/-X-/---/",
        "|X-O|-X-|---|",
        "X - O | - X - | - - -",
        "X,-,O -,X,- -,-,-",
        "X, , O, , X, , , , ",
        "x,-,o,-,x,-,-,-,-,",
        "X O| X |   ",
        "X O /  X  /    ",
        '"X-O-X----"',
        "X-O-X…-",
        "X\xa0O\xa0X\xa0\xa0\xa0\xa0",
        "❌\ufe0f⬜⭕\ufe0f⬜❌⬜⬜⬜⬜",
        "[“X”, “”, “O”, “”, “X”, “”, “”, “”, “”]",
        "[X,,O,,X,,,,EMPTY]",
        "[1 0 2; 0 1 0; 0 0 0]",
        "[np.int64(1), 0, -1, 0, 1, 0, 0, 0, 0]",
        "tensor([[ 1.,  0., -1.], [-0.,  1.,  0.], [ 0.,  0.,  0.]])",
        '["X", NaN, "O", NaN, "X", NaN, NaN, NaN, NaN]',
        "1.0 0.0 -1.0 0.0 1.0 0.0 0.0 0.0 0.0",
        "X20-X----".replace("2", "-"),
        "X204X6789",
        "{'board': 'X-O-X----', 'turn': 'O'}",
        '{"board": 102010000, "turn": 2}',
        "X-O-X----,O",
        "X | - | O | - | X | - | - | - | -",
        "---------\n| X   O |\n|   X   |\n|       |\n---------",
        ruled(["", "| X | - | O |", "| - | X | - |", "| - | - | - |", ""], "-" * 13).strip(),
        "  +---+---+---+\n  | X |   | O |\n  |   | X |   |\n  |   |   |   |\n  +---+---+---+",
        "| X |   | O |\n|:-:|:-:|:-:|\n|   | X |   |\n|   |   |   |",
        "| X | - | O |\n| - | - | - |\n| - | X | - |\n| - | - | - |",
        ruled([f"   |   |\n{barred(row)}" for row in ("X O", " X ", "   ")], "___|___|___"),
        "_X_|___|_O_\n___|_X_|___\n   |   |   ",
        tall(["X-O", "-X-", "---"]),
        "X - O\n---------\n- X -\n---------\n- - -",
        "X - O\n-----\n- X -\n-----\n- - -",
        "X||-||O\n-||X||-\n-||-||-",
        "|| X || - || O ||\n|| - || X || - ||\n|| - || - || - ||",
        "X||O\n-|-|-\n|X|\n-|-|-\n||",
        "X,-,O,\n-,X,-,\n-,-,-,",
        "```\nX . O\n. X .\n. . .\n```",
        "X O\r\n X \r\n   ",
    ],
)
def test_neighbouring_styles(text):
    assert argued(text) == streamed(text) == [B]


@pytest.mark.parametrize("rule", ["", "-", "="])
@pytest.mark.parametrize(("edge", "bar"), [("", "||"), ("|", "||"), ("||", "|"), ("||", "||")])
def test_a_doubled_bar_is_one_bar(edge, bar, rule):
    boards = B, "XOXOXO---", "-" * 9, "X-OO-XX-O", "XO-X-O--X--O----"
    for board, cell, empty in product(boards, ["{}", " {} "], " -."):
        side = isqrt(len(board))
        cells = [cell.format(mark.replace("-", empty)) for mark in board]
        rows = [edge + bar.join(cells[i : i + side]) + edge for i in range(0, len(cells), side)]
        text = (f"\n{rule * len(rows[0])}\n" if rule else "\n").join(rows)
        assert argued(text) == streamed(text) == [board], text


def test_a_doubled_bar_may_stand_beside_a_cell_that_is_left_out():
    text = "X||||O\n||X||\n||||"
    assert argued(text) == streamed(text) == argued("||X||||O||\n||||X||||\n||||||||") == [B]
    assert argued("X||O||X\n||||\nO||||\n||||\n||O||X") == ["X-O-X-----O-----------O-X"]


def test_bars_with_nothing_between_them_may_still_hold_an_empty_cell():
    assert streamed("|X||O||X||O|\n||X||O||X||") == ["-X-O-X-O-", "--X-O-X--"]
    assert argued("X|O||X\nO|X||O\nO|X||O\nX|O||X") == ["XO-XOX-OOX-OXO-X"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["XOX", "OXO", "X"], ["XOXOXOX--"]),
        (["xo"], ["XO-------"]),
        (["XOX OXO X"], ["XOX-OXO-X"]),  # Nine characters, so the spaces are cells.
        (["XO", "XO"], ["shape"]),
        (["XOXOXOXOXO"], ["shape"]),
        (["X O", " X ", "   "], [B]),
        (["X-O", "-X-", "---", "O"], [B]),
        (["X-O", "-X-", "---", "X"], ["turn"]),
        (["X-O", "/", "-X-", "/", "---"], [B]),
        (["[1,", "0,", "-1,", "0,", "1,", "0,", "0,", "0,", "0]"], [B]),
        (["X", "EMPTY", "O", "EMPTY", "X", *["EMPTY"] * 4], [B]),
        (["empty", B], ["---------", B]),
        (["empty", "empty"], ["---------"] * 2),
        (["empty", "O"], ["---------"]),
        ([f"{B} {B}"], [B, B]),
        ([f"{B}\n{B} O"], [B, B]),
        ([json.dumps([B, "X-O", B])], [B, "shape", B]),
        ([B, "O", "O"], [B, "shape"]),
        (['{"board": "X-O"}'], ["shape"]),
        (["[]"], ["shape"]),
        (["1,0,2,0,-1,0,0,0,0"], ["syntax"]),
        (["10-1010000"], ["syntax"]),
        (["X2O-X6789"], ["syntax"]),
        (["[[X, -, O], -, X]"], ["shape"]),
        (["-" * 33 * 33], ["limit"]),
        (["/".join(["---"] * 33)], ["limit"]),
        (["[" * 65 + "]" * 65], ["limit"]),
    ],
)
def test_arguments(words, expected):
    assert argued(*words) == expected


@pytest.mark.parametrize(
    ("text", "settled_by", "expected"),
    [
        ("X—O/O—X/X—O", (3, 4), "X--O/O--X/X--O"),
        ("X   O\n  X  \n     ", (3, 3), B),
        (f"{B}/---------/---------", (3, 9), f"{B}/---------/---------"),
        (markdown([[*"X   O"], [*"  X  "], [*"     "]], True), (3, 5), "X---O/--X--/-----"),
    ],
)
def test_two_readings_are_refused_with_the_option_that_settles_them(text, settled_by, expected):
    with pytest.raises(ttt_cli.BoardError, match='size="{}x{}"'.format(*settled_by)):
        ttt_cli.parse(text)
    assert argued(text, size=settled_by) == [expected]


def test_stated_marks():
    for text, marks in (
        ("A.B.a....", "A,B,."),
        ("-1 0 1 0 -1 0 0 0 0", "-1,1,0"),
        ("p q p    ", "p,q, "),
    ):
        assert ttt_cli.parse(text, marks=marks).board == B
    assert ttt_cli.parse([1, None, 0, None, 1, *[None] * 4], marks=(1, 0, "")).board == B
    with pytest.raises(ttt_cli.BoardError, match="marks= allows"):
        ttt_cli.parse(B, marks="1,0,2")


CELLS = "x,b,o,b,x,b,b,b,b"
HEADER = "a1,a2,a3,b1,b2,b3,c1,c2,c3"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{B}\nX-O\n-X-\n---\n{B}\n", [B, "shape", "shape", "shape", B]),
        (f"X-O\n-X-\n---\n{B}\n# note\n   \n{B}", [B, B, B]),
        ("X-O\n-X-\n---\n" * 50, ["limit"]),
        (" X  O  X \n O  X  O \n O  X  O \n", ["XOXOXOOXO"]),
        ("___|_X_|___\nX__|___|___\n", ["----X----", "X--------"]),
        ("X O X    \nX   O X  \n", [B, "X---O-X--"]),
        (f"| A | B | C |\n|---|---|---|\n{B}\n", ["syntax", B]),
        ("X-O\n-X-\n---\nX\nX-O\n-X-\n---\no\n", ["turn", B]),
        ("   \n X \n   \n", ["----X----"]),
        ("   \nX-O\n-X-\n---\n   \nX-O\n-X-\n---\n", [B, B]),
        ("# 1\nX-O\n-X-\n---\n# 2\nX-O\n-X-\n---\n", [B, B]),
        (f"{B} {B}\n{B},{B}\n", [B] * 4),
        (f"{B}\tO\t9\t0\tdraw\n{B},positive\n{B},9\n", [B, B, "shape"]),
        (f'{{"board": "X-O\n{{"board": "{B}"}}\n', ["syntax", B]),
        ('["X", "O"\n["X-O", "-X-", "---"]\n', ["syntax", B]),
        (f'{{\n "board": "{B}"\n}}\n{{\n "board": "{B}"\n}}\n', [B, B]),
        (f'[\n{{"board": "{B}"}},\n{{"board": 10}},\n{{"x": 1}}\n]', [B, "shape", "syntax"]),
        ("[]\n", []),
        ("[\n" * 66, ["limit", "syntax"]),
        (f'{{"board":\n{B}\n{B}\n', ["syntax", B, B]),
        (f"(see notes\nid,board\n1,{B}\n{B}\n", ["syntax", B, "shape"]),
        (f'[\n{{"board": "{B}"}},\n{{"board": "X-', ["syntax", B, "syntax"]),
        (f'{{"board": "{B} X", "turn": "O"}}', ["turn"]),
        (f"sep=;\nid;board\n1;{B}\n;\nid;board\n# note\n2;{B};\n", [B, B]),
        (f'board,note\n{B},"two\nlines"\n{B},"a ""b""\n\nc"\n{B},\n', [B, B, B]),
        (f'board,note\n{B},"never closed\n{B},x\n', ["syntax", B]),
        (f"board,move\n{B},2,2\n", ["shape"]),
        (f"board,board\n{B},{B}\n", ["syntax"]),
        (f"board\n{CELLS}\n", [B]),
        (f"state,board\nongoing,{B}\n", [B]),
        (
            f"board,size,k,misere,first\n{B},3,3.0,FALSE,x\n{B},big,,,\n{B},,z,,\n{B},,,2,\n",
            [B, *["syntax"] * 3],
        ),
        (f"id,{HEADER},best_move\n1,{CELLS},9\n,,,,,,,,,,\n2,{CELLS},9\n", [B, B]),
        (f"{HEADER},foo\n{CELLS},yes\n{CELLS},x\n", [B, "shape"]),
        (f"{HEADER}\n,,,,,,,,\nx,b,o,b,x,b,b,b,z\nx,b,o\n", ["---------", "syntax", "shape"]),
        (f"{CELLS},z,b,b,b,b,b,b,positive\n", ["syntax"]),
        (",".join(f"cell_{i}_value" for i in range(9)) + f",value\n{CELLS},1\n", [B]),
        ("1,2,3,4,5,6,7,8,9\n", ["---------"]),
        (f"1,2,3,4,5,6,7,8,9,class\n{CELLS},x\n", [B]),
    ],
)
def test_streams(text, expected):
    assert streamed(text) == expected


def test_a_very_long_line_is_json_or_too_large():
    assert streamed(json.dumps([B] * 10_000) + "\n" + "X," * 50_000) == [B] * 10_000 + ["limit"]
    assert streamed("id,board\n" + "X," * 200_000) == ["limit"]
    assert streamed(json.dumps([1] * 50_000)) == ["limit"]
    assert streamed(f"{B}\n" + json.dumps({"board": B, "prompt": "?" * 100_000})) == [B, B]


def test_a_grid_ends_at_the_last_row_of_the_size():
    assert streamed("X-O\n-X-\n---\n" * 50, size=(3, 3)) == [B] * 50
    assert streamed("X-O\n-X-\n---\nX\n" * 2, size=(3, 3)) == ["turn"] * 2
    assert streamed("X\nO\nX\n" * 2, size=(3, 1), k=3) == ["X/O/X"] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_however_the_bytes_arrive(encoding, end):
    stream = io.BytesIO(f"×–O·×––––{end}{end}é{end}".encode(encoding))
    lines = Lines(lambda _: stream.read(1))
    assert list(iter(lambda: lines.take() if lines.has() else None, None)) == ["×–O·×––––", "", "é"]


PIECES = [
    *"XXOO--- ,,/|;\t\n\n[]{}()\"'012#+=:.—",
    "board",
    "empty",
    "---",
    "X-O",
    B,
    "-1",
    "id",
    "null",
]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
@example("\0")
@example("5 1, ¹")
def test_any_text_gives_an_answer_or_a_named_error(text):
    for found in (
        argued(text),
        argued(*text.split(" ")),
        streamed(text),
        streamed(text, size=(3, 3)),
    ):
        assert all(outcome in NAMES or not outcome.strip("XO-/") for outcome in found)
