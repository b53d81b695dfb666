"""Blocked cells, winning lines and vanishing marks as input, and ttt's own answers read back."""

import json

import pytest
from support import ttt

import ttt_cli

LINES = [[1, 2, 4], [5, 6, 9]]
VANISH = "--vanish", "after"
RULES = "board", "size", "k", "turn", "wrap", "blocked", "win_lines", "vanish", "order"


def game_in(record):
    return {name: record.get(name) for name in RULES}


@pytest.mark.parametrize(
    "data",
    [
        b"# corners\n1-2-4\n\n5, 6, 9  # last\n4 2 1",
        b"(1;2;4)\r\n[5\t6\t9]\r\n",
        json.dumps(LINES, indent=1).encode("utf-16"),
    ],
)
def test_a_file_of_winning_lines(tmp_path, data):
    (path := tmp_path / "lines").write_bytes(data)
    assert ttt("winner", "--win-lines", path, "empty", "--json").record["win_lines"] == LINES
    assert ttt_cli.winner("XX-XOO---", win_lines=path).winner == "X"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3\n\n4 5 10", "line 3: there is no cell 10"),
        ("0 1 2", "line 1: there is no cell 0 on a 3x3 board: use 1 to 9; if the cells count from"),
        ("1 2 3\n4 5", "line 2: its length is 2, but that of line 1 is 3"),
        ("1 2 2", "line 1: cell 2 is repeated"),
        ("1 2 3\n4 five 6", "line 2: 'five' is not a cell number"),
        ("1-2-3 4-5-6", "line 1: there are several sets"),
        (" ".join(map(str, range(1, 34))), "line 1: a winning line may have up to 32"),
        ("\n".join(f"{i // 99 + 1} {i % 99 + 100}" for i in range(4097)), "line 4097: ttt holds"),
        ("# nothing", "line 1: there are no winning lines"),
        (None, "cannot read 'lines'"),
    ],
    ids=range(10),
)
def test_a_wrong_file_gets_one_error(tmp_path, text, message):
    if text:
        (tmp_path / "lines").write_text(text)
    run = ttt("best", "--size", 3, "--win-lines", "lines", stdin="empty\nempty\n", cwd=tmp_path)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert message in run.err and "'lines'" in run.err


def test_blocked_cells():
    assert ttt_cli.winner("empty", blocked="[5, 1]").blocked == (1, 5)
    assert ttt_cli.parse("empty", blocked=[0], zero_based=True).moves == tuple(range(1, 9))
    assert "add --zero-based" in ttt("winner", "empty", "--blocked", "0").err
    assert "'1-3' is not a cell number" in ttt("winner", "empty", "--blocked", "1-3").err
    with pytest.raises(ttt_cli.BoardError, match="not valid for wrap"):
        ttt_cli.parse(wrap="maybe")


def test_a_hash_beside_other_empty_cells_names_blocked():
    grid = " # | 2 | X\n---+---+---\n 4 | # | 6\n---+---+---\n 7 | 8 | 9\n"
    run = ttt("winner", "--json", stdin=grid)
    assert run.record["board"] == "--X------" and "add --blocked 1,5" in run.err
    assert ttt("winner", "--blocked", "1,5", stdin=grid).err == ""
    assert ttt("winner", "X#O######").err == ""


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize(
    "options",
    [
        ("--wrap", "--size", "2x2x3", "--moves", "1"),
        ("--blocked", "4", "--win-lines", "lines", "--zero-based", "--moves", "0"),
        ("--vanish", "before", "--zero-based", "--moves", "0 4 8 2 6 3 1"),
    ],
)
def test_ttt_reads_its_own_answers_as_the_same_game(tmp_path, options, form):
    (tmp_path / "lines").write_text("0 1 3\n5 7 8")
    first = ttt("winner", *options, "--json", cwd=tmp_path)
    text = (
        first.out if form == "json" else ttt("winner", *options, "--format", form, cwd=tmp_path).out
    )
    numbering = [option for option in options if option == "--zero-based"]
    again = ttt("winner", "--json", *numbering, stdin=text)
    assert game_in(again.record) == game_in(first.record)


def test_a_review_reads_back_in_either_numbering():
    moves = "0 4 8"
    first = ttt("review", "--blocked", "5", "--zero-based", "--json", moves)
    again = ttt("review", "--json", stdin=first.out).record
    assert again["board"] == first.record["board"]
    assert [move["move"] - 1 for move in again["moves"]] == list(map(int, moves.split()))


def test_tables_have_only_the_columns_in_force():
    run = ttt("winner", *VANISH, "X3O5X7", "--format", "csv")
    assert ",canonical,vanish,order_x,order_o,lines," in run.lines[0] and ",3 7,5," in run.out
    assert run.err == ""
    run = ttt("winner", "--format", "csv", stdin=run.out)
    assert "add vanish,order_x,order_o to --columns" in run.err
    run = ttt("best", "--size", "2x2x2", "empty", "--format", "csv", "--columns", "move,layer")
    assert run.lines == ["move,layer", "1,1"]


def test_fields_that_mean_something_else_are_ignored():
    run = ttt("winner", "--json", stdin="board,blocked,order,wrap\nX-O-X----,1,2,soft\n")
    assert (run.record.keys() & {"blocked", "order", "wrap"}, run.err) == (set(), "")
    kept = ttt("winner", "--keep", "blocked", "--format", "csv", stdin="board,blocked\nempty,1\n")
    assert "blocked" not in ttt("winner", "--json", stdin=kept.out).record
    record = {"moves": [1, 2], "blocked": [5], "wrap": True}
    assert ttt_cli.winner(record).blocked == (5,)
    assert ttt_cli.winner(record, blocked=[9]).blocked == (9,)


def test_marks_from_oldest_to_newest():
    text = "---------\nX3O5X7O2X8O6\nx3, o5, x7 o\nO1\nX3,X5\nX3O3\nX3O5 O\n"
    records = ttt("winner", *VANISH, "--json", stdin=text).records
    assert [record.get("order") or record["error"] for record in records] == [
        {"X": [], "O": []},
        {"X": [3, 7, 8], "O": [5, 2, 6]},
        {"X": [3, 7], "O": [5]},
        {"X": [], "O": [1]},
        *["order"] * 3,
    ]
    assert ttt("winner", *VANISH, "--json", "X7", "O5", "X3").record["order"]["X"] == [7, 3]


def test_a_game_goes_on_from_marks_in_order():
    run = ttt("review", *VANISH, "--from", "X7O5X3O2X8O6", "--json", "1")
    assert run.record["order"] == {"X": [3, 8, 1], "O": [5, 2, 6]}
    for board, moves in ("X7O5X3", [5, 3]), ("X9O3X7O4X2O6", [1, 5, 9, 3, 7, 4, 2, 6]):
        record = json.dumps({"board": board, "moves": moves})
        run = ttt("winner", *VANISH, "--field", "moves=moves", "--json", stdin=record)
        assert ttt_cli.parse(run.record).text == board
    assert ttt_cli.parse(vanish="before", moves="3 5 7 2 8 6 " * 200).text == "X3O5X7O2X8O6"


def with_fields(**fields):
    return ttt("winner", "--json", stdin=json.dumps({"board": "empty", **fields}))


@pytest.mark.parametrize("command", ["tree", "enumerate"])
def test_a_command_of_one_position_reads_a_pipe_only_with_a_dash(command):
    record = ttt("winner", "--wrap", "XOXOO----", "--json").out
    assert ttt(command, "-", "--json", stdin=record).record["wrap"]
    assert "wrap" not in ttt(command, "--json", stdin=record).record


def test_lists_of_strings_are_read():
    assert with_fields(blocked=["3", "5"]).record["blocked"] == [3, 5]
    for lines in ["1 2 4", "5,6,9"], ["1-2-4", "5-6-9"], [["1", "2", "4"], ["5", "6", "9"]]:
        assert with_fields(win_lines=lines).record["win_lines"] == LINES
    for lines in ["1", "2", "4"], [[[1, 2], [1, 3]]]:
        assert "give a list for each line" in with_fields(win_lines=lines).record["message"]


@pytest.mark.parametrize("value", ["5", 5, "5,6", "5 6", ["b2"], [{"row": 2, "col": 3}]])
def test_ignored_cells_get_one_note(value):
    run = ttt(
        "winner", "--json", stdin=2 * (json.dumps({"board": "empty", "blocked": value}) + "\n")
    )
    assert "blocked" not in run.records[0] and run.err.count("or give --blocked") == 1


def test_a_flag_gets_no_note():
    for value in True, "no", 0, "1", "", None, []:
        assert with_fields(blocked=value, win_lines=value).err == ""


@pytest.mark.parametrize("cells", ["(2,1,3)", "(2, 3)", "2,2,2", "2,2", "[[2,3]]", "1,2 3,4"])
def test_blocked_refuses_coordinates(cells):
    run = ttt("winner", "--size", "3x3x3", "empty", "--blocked", cells)
    assert run.status == 2 and "list the cells by number" in run.err


@pytest.mark.parametrize("cells", [[[2, 3]], ["2,3"], "(2,3)", [2, 2]])
def test_a_record_refuses_blocked_coordinates(cells):
    assert "list the cells by number" in with_fields(blocked=cells).record["message"]


def test_a_tuple_in_python_lists_cells():
    assert ttt_cli.winner("empty", blocked=(2, 3)).blocked == (2, 3)
    assert ttt_cli.winner({"board": "empty", "blocked": (2, 3)}).blocked == (2, 3)


def test_blocked_may_be_repeated():
    run = ttt("winner", "empty", "--json", "--blocked", "1", "--blocked", "5", "--blocked", "5,9")
    assert run.record["blocked"] == [1, 5, 9]


@pytest.mark.parametrize("words", ["X3O5X7O2X8O6", "X3 O5 X7"])
def test_marks_by_age_name_vanish(words):
    assert "add --vanish after" in ttt("winner", *words.split()).err


@pytest.mark.parametrize(
    "command",
    [
        ("sample", "-n", "2", "--ply", "6", "--seed", "1"),
        ("sample", "-n", "2", "--ply", "1", "--seed", "1", "--zero-based"),
        ("enumerate", "--list", "--moves", "2 5 1 4 3"),
    ],
)
def test_a_list_of_vanishing_positions_reads_back(command):
    table = ttt(*command, *VANISH, "--format", "csv")
    header = table.lines[0].split(",")
    assert len(set(header)) == len(header) and "order" not in header
    numbering = [word for word in command if word == "--zero-based"]
    again = ttt("winner", "--json", *numbering, stdin=table.out).records
    assert list(map(game_in, again)) == list(map(game_in, ttt(*command, *VANISH, "--json").records))
