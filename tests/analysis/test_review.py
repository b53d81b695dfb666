import csv
import random

import pytest
from oracle import NORMAL, OTHER, empty_cells, put, sign
from support import ttt

import ttt_cli


def test_it_says_where_the_game_was_lost():
    out = ttt("review", 1, 5, 9, 3, 7, 4, 8).out
    assert "O lost the game at ply 4" in out
    assert "any edge (2, 4, 6 or 8) would have drawn" in out


@pytest.mark.parametrize(
    ("args", "sentence"),
    [
        (["5 2 8"], "X gave up the win at ply 3"),
        (["5 2"], "any corner (1, 3, 7 or 9) would have drawn"),
        (["5 1"], "Nobody blundered."),
        (["--from", "OX--O----", "9"], "X was lost from the start"),
        (["--size", "15", "--time-limit", "0.01", "113"], "Not proven"),
    ],
)
def test_other_stories(args, sentence):
    assert sentence in ttt("review", *args).out


def test_every_way_to_write_a_game():
    games = [
        "5 1 9",
        "5,1,9",
        "5, 1, 9",
        "519",
        "5-1-9",
        "[5, 1, 9]",
        '["5", "1", "9"]',
        "(5, 1, 9)",
    ]
    games += ["2,2 1,1 3,3", "(2,2) (1,1) (3,3)", "[[2,2],[1,1],[3,3]]", "[(2, 2), (1, 1), (3, 3)]"]
    games += ["2,2; 1,1; 3,3", '{"id": 1, "moves": [5, 1, 9]}', '{"Moves": "5 1 9"}']
    records = ttt("review", "--json", stdin="# games\n\n" + "\n".join(games)).records
    assert [record.get("board") for record in records] == ["O---X---X"] * len(games)
    assert ttt("review", "--json", "--zero-based", "408").record["board"] == "O---X---X"


@pytest.mark.parametrize(
    ("game", "name", "words"),
    [
        ("5 1 5", "move", "ply 3"),
        ("5 10", "move", "ply 2"),
        ("1 4 2 5 3 6", "move", "ply 6"),
        ("2,2 4,1", "move", "ply 2"),
        ("1,2", "syntax", "(1,2)"),
        ("2,2 1", "syntax", "(1,2)"),
        ("(2,2) 1", "syntax", "5 1 9"),
        ("1. 5 7 2. 9 3", "syntax", "number its moves"),
        ("0 4 8", "move", "--zero-based"),
        ("centre corner", "syntax", "5 1 9"),
        ("h8 z40", "shape", "--size"),
        ('{"board": "x"}', "syntax", "moves"),
        ("5 " * 2000, "limit", "longer"),
    ],
)
def test_bad_games(game, name, words):
    run = ttt("review", "--json", game)
    assert (run.record["error"], run.status) == (name, 2)
    assert words in run.err


def test_two_numbers_are_read_the_only_way_that_is_legal():
    assert ttt("review", stdin="2,2\n5,1\n(1,2)\n[1,2]\n").lines == [
        "----X----\tnone\t5\tnone",
        "O---X----\tnone\t5 1\tnone",
        "-X-------\tnone\t2\tnone",
        "XO-------\tnone\t1 2\t2",
    ]


def test_random_games_against_minimax():
    chance, games = random.Random(5), []
    for _ in range(300):
        board, turn, moves = "-" * 9, "X", []
        while not NORMAL.is_over(board):
            cell, scores = chance.choice(empty_cells(board)), NORMAL.scores(board, turn)
            top = max(scores.values())
            best = [each for each in scores if scores[each] == top]
            moves.append((cell, scores[cell], best, sign(scores[cell]) < sign(top)))
            board, turn = put(board, cell, turn), OTHER[turn]
        games.append(moves)
    stdin = "".join(" ".join(str(move[0]) for move in game) + "\n" for game in games)
    for game, record in zip(games, ttt("review", "--json", stdin=stdin).records, strict=True):
        moves = [
            (m["move"], m["score"], m["best"], m["grade"] == "blunder") for m in record["moves"]
        ]
        assert moves == game
        blunders = [ply for ply, move in enumerate(game, 1) if move[-1]]
        assert record["decided_at"] == max(blunders, default=None)


def test_a_table_has_a_row_to_a_move():
    rows = list(csv.DictReader(ttt("review", "--format", "csv", stdin="5 2\n5 5\n").lines))
    assert [(r["ply"], r["turn"], r["best"], r["error"]) for r in rows] == [
        ("1", "X", "1 2 3 4 5 6 7 8 9", ""),
        ("2", "O", "1 3 7 9", ""),
        ("", "", "", "move"),
    ]


def test_a_record_gives_its_game():
    stdin = '{"moves": [1, 4, 2, 5, 3], "misere": true}\n{"moves": [16], "size": 4, "first": "O"}'
    misere, larger = ttt("review", "--json", stdin=stdin).records
    assert (misere["winner"], larger["board"]) == ("O", "-" * 15 + "O")


def test_a_bad_start_gets_a_record():
    assert ttt("review", "--json", "--from", "XX-------", 5).record["error"] == "counts"


@pytest.mark.parametrize("rules", [[], ["--misere"], ["--size", "2x4", "-k", "3"]])
def test_the_short_ways_on_small_boards_agree_with_the_search(rules, monkeypatch):
    chance, games = random.Random(0), []
    options = {"misere": "--misere" in rules} | ({"size": "2x4", "k": 3} if "-k" in rules else {})
    for _ in range(200):
        position, cells = ttt_cli.parse(**options), []
        while position.moves:
            cells.append(chance.choice(position.moves))
            position = position.play(cells[-1])
        games.append(cells)
    stdin = "".join(" ".join(map(str, cells)) + "\n" for cells in games)
    monkeypatch.setattr("ttt_cli.analysis.review.exact_values", lambda *_: None)
    searched = [ttt_cli.review(cells, time_limit=99, **options) for cells in games]
    assert ttt("review", "--json", *rules, stdin=stdin).records == [r.to_dict() for r in searched]
    decided = [str(review.decided_at or "none") for review in searched]
    assert ttt("review", "-q", *rules, stdin=stdin).lines == decided
    log, grades = "id,board,move\n", []
    for cells, review in zip(games, searched, strict=True):
        log += f"{len(grades)},{ttt_cli.parse(moves=cells[:4], **options).board},{cells[4]}\n"
        grades.append(review.moves[4].grade)
    assert ttt("score", "-q", *rules, stdin=log).lines == grades
