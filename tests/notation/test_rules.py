"""What a record states about its game: its rule, its players and its character set."""

import json

import pytest
from support import ttt

import ttt_cli

# Black's sixth stone joins a row of six, and then play goes on.
SIX = [
    (1, 1),
    (1, 6),
    (2, 1),
    (2, 6),
    (3, 1),
    (3, 6),
    (4, 1),
    (4, 6),
    (6, 1),
    (9, 9),
    (5, 1),
    (8, 8),
]


def sgf(root, moves):
    nodes = (
        f";{'BW'[i % 2]}[{chr(96 + col)}{chr(96 + row)}]" for i, (col, row) in enumerate(moves)
    )
    return f"(;{root}{''.join(nodes)})"


def psq(tail, moves, began=0):
    lines = "".join(f"{col},{row},0\n" for col, row in moves)
    return f"Piskvorky 15x15, 11:11, {began}\n{lines}{tail}\n"


def record(rule, moves):
    return json.dumps({"size": 15, "rule": rule, "moves": [[row, col] for col, row in moves]})


STATED = [
    (sgf, "GM[4]RU[Renju]", "renju"),
    (sgf, "GM[4];RU[4]", "renju"),
    (sgf, "RU[Yamaguchi]", "Yamaguchi"),
    (psq, "a.zip\nb.zip\n-1\n0,15x15Caro", "caro"),
    (record, "RENJU", "renju"),
]


@pytest.mark.parametrize(("write", "stated", "rule"), STATED)
def test_another_rule_is_named_and_its_long_row_is_refused(write, stated, rule):
    run = ttt("winner", "--json", stdin=write(stated, SIX[:4]))
    assert (run.record["stated_rule"], run.status, rule in run.err) == (rule, 0, True)
    assert ttt("winner", "--json", stdin=run.out).record == run.record
    assert ttt("review", "--json", stdin=write(stated, SIX)).record["error"] == "rule"
    run = ttt("winner", "--json", "--rule", "freestyle", stdin=write(stated, SIX[:-1]))
    assert (run.record["winner"], "stated_rule" in run.record, run.err) == ("X", False, "")


@pytest.mark.parametrize(
    ("write", "stated"),
    [(sgf, "GM[4]RU[0]"), (psq, "a\nb\n-1\n1,Freestyle15_1"), (psq, "0"), (record, "Free-style")],
)
def test_freestyle_needs_no_note(write, stated):
    run = ttt("winner", "-q", stdin=write(stated, SIX[:-1]))
    assert (run.lines, run.err) == (["X"], "")


@pytest.mark.parametrize(
    ("write", "stated"),
    [(sgf, "GM[4]RU[1]"), (psq, "a.zip\nb.zip\n-1\n1,Standard1"), (record, "Standard")],
)
def test_a_standard_game_goes_on_after_a_row_of_six(write, stated):
    run = ttt("winner", "--json", stdin=write(stated, SIX))
    assert (run.record["rule"], run.record["status"], run.err) == ("standard", "ongoing", "")
    assert ttt("winner", "--json", stdin=run.out).record == run.record
    run = ttt("review", "--json", "--time-limit", 0.01, stdin=write(stated, SIX))
    assert len(run.record["moves"]) == len(SIX)
    run = ttt("winner", "--json", "--rule", "freestyle", stdin=write(stated, SIX[:-1]))
    assert (run.record["winner"], "rule" in run.record) == ("X", False)


def test_a_board_with_a_rule_in_every_command_and_the_api():
    board = {"board": "X-O-X----", "rule": "renju"}
    for command in "best", "score", "tree", "enumerate":
        assert ttt(command, "--json", json.dumps(board)).record["stated_rule"] == "renju"
    for function in ttt_cli.winner, ttt_cli.best, ttt_cli.score, ttt_cli.count:
        assert function(board).stated_rule == "renju"
        assert function(board, rule="freestyle").stated_rule is None
    with pytest.warns(UserWarning, match='rule="freestyle"'):
        ttt_cli.parse(board)
    with pytest.raises(ttt_cli.BoardError, match="longer than 3"):
        ttt_cli.winner({"board": "XXXX/OOO-/----", "rule": "caro"})
    assert ttt_cli.winner({"board": "XXXOO----", "rule": "misère"}).winner == "O"


@pytest.mark.parametrize(
    ("root", "answer", "note"),
    [
        ("GM[11]", "rule", "Hex"),
        ("GM[six]", "rule", "another game"),
        ("GM[1]", "19x19", "marked as Go"),
        ("KM[6.5]SZ[9]", "9x9", "marked as Go"),
    ],
)
def test_an_sgf_of_another_game(root, answer, note):
    run = ttt("winner", "--json", stdin=sgf(root, SIX[:2]))
    assert (run.record.get("error") or run.record["size"], note in run.err) == (answer, True)


@pytest.mark.parametrize(
    ("moves", "answer"),
    [
        (";B[aa];W[];B[tt];W[bb]", "X---O----"),
        (";B[aa];W[resign];B[cc]", "X--------"),
        (";B[aa];W[];B[bb]", "move"),
    ],
)
def test_passes_and_resignation(moves, answer):
    run = ttt("winner", "--json", stdin=f"(;SZ[3]{moves})")
    assert (run.record.get("error") or run.record["board"]) == answer
    assert ("O passes" in run.err) == (answer == "move")


# In the first three names, the last character's second byte is a backslash or a bracket.
@pytest.mark.parametrize(
    ("charset", "name"),
    [("Shift_JIS", "木ソ"), ("Big5", "許功"), ("GBK", "乚"), ("KOI8-R", "Иван")],
)
def test_names_are_in_the_character_set_that_the_sgf_states(charset, name):
    for saved_as in charset, "utf-8":
        text = f"(;CA[{charset}]SZ[3]\nPB[{name}]PW[b];B[aa])\n(;SZ[3];B[bb])\n".encode(saved_as)
        first, second = ttt("winner", "--json", "--keep", "PB", stdin=text).records
        assert (first["kept"]["PB"], second["board"]) == (name, "----X----")


@pytest.mark.parametrize(("began", "players"), [(0, ["2048", "b.zip"]), (1, ["b.zip", "2048"])])
def test_the_players_of_a_psq(began, players):
    text = psq("2048\nb.zip\n-1\n1,Fastgame", SIX[:2], began)
    args = "--field", "player=PB,PW", "--time-limit", "0.01"
    assert [
        move["player"] for move in ttt("review", "--json", *args, stdin=text).record["moves"]
    ] == players
