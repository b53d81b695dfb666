"""`review --format sgf`: its comments and variations are true, and it reads back as the game."""

import json
import random

import pytest
from oracle import MISERE, NORMAL, OTHER, empty_cells, put, sign
from sgfmill.sgf_grammar import parse_sgf_collection
from support import EVERYTHING, slow, ttt

SGF = "--format", "sgf"


def cell_of(node, cols=3):
    col, row = (letter - ord("a") for letter in (node.get("B") or node["W"])[0])
    return row * cols + col + 1


def steps(tree):
    """Each node of the main line, with the nodes of the variation that replaces it."""
    variation = []
    while True:
        for node in tree.sequence:
            yield node, variation
            variation = []
        if not tree.children:
            return
        tree, other = tree.children
        variation = other.sequence


@pytest.mark.parametrize(
    "game", [NORMAL, pytest.param(MISERE, marks=slow)], ids=["normal", "misere"]
)
def test_marks_and_variations_agree_with_minimax(game):
    chance, games = random.Random(1), []
    for _ in range(200 if EVERYTHING else 10):
        board, cells = "-" * 9, []
        while not game.is_over(board):
            cells.append(chance.choice(empty_cells(board)))
            board = put(board, cells[-1], "OX"[len(cells) % 2])
        games.append(cells)
    run = ttt("review", *SGF, *["--misere"] * game.misere, stdin="\n".join(map(str, games)))
    for cells, tree in zip(games, parse_sgf_collection(run.raw), strict=True):
        board, turn = "-" * 9, "X"
        for cell, (node, variation) in zip(cells, list(steps(tree))[1:], strict=True):
            scores = game.scores(board, turn)
            own, top = scores[cell], max(scores.values())
            grade = "best" if own == top else "inaccuracy" if sign(own) == sign(top) else "blunder"
            assert cell_of(node) == cell and f": {grade} (" in node["C"][0].decode()
            assert ("DO" in node, "BM" in node) == (grade == "inaccuracy", grade == "blunder")
            assert bool(variation) == (grade != "best")
            other, side = board, turn
            for each in map(cell_of, variation):
                assert each == game.best(other, side)
                other, side = put(other, each, side), OTHER[side]
            assert not variation or game.is_over(other)
            board, turn = put(board, cell, turn), OTHER[turn]


@pytest.mark.parametrize(
    "args",
    [
        "--size 3x4 1 12 4 2",
        "--size 4x2 -k 3 1 8 3",
        "--size 4 -k 3 6 1 7 5",
        "--misere 1 5 2 9 3",
        "--first o 5 2 1",
        "--from X-O-X---- 9 6",
        "--from XO------- --turn o 5",
        pytest.param("--size 32 -k 2 1024 1 1023 --outcome-only", marks=slow),
    ],
)
def test_it_reads_back_as_the_same_game(args):
    only = ["--outcome-only"] * ("--outcome-only" in args)
    written = ttt("review", *args.split(), *SGF).out
    again, first = (
        ttt("review", "--json", *only, stdin=written),
        ttt("review", *args.split(), "--json"),
    )
    assert (again.record, again.err) == (first.record, "")


def test_players_and_facts_are_kept_and_a_bad_game_is_left_out():
    name = "Zoë [a]\\ (b"
    games = [{"id": 7, "x": name, "o": "Bo", "moves": [1, 2]}, {"x": "", "o": "", "moves": [1, 1]}]
    run = ttt("review", *SGF, "--field", "player=x,o", stdin="\n".join(map(json.dumps, games)))
    assert (run.status, len(parse_sgf_collection(run.raw))) == (2, 1)
    again = ttt("review", *SGF, stdin=run.out)
    assert again.out == run.out and "GN[7]" in run.out and "RE[" not in run.out
    moves = ttt("review", "--json", "--field", "player=PB,PW", stdin=run.out).record["moves"]
    assert [move["player"] for move in moves] == [name, "Bo"]
    resigned = ttt("review", *SGF, stdin="(;GM[4]SZ[3]RU[renju]RE[W+R];B[aa])").out
    assert "RE[W+R]" in resigned and "RU[renju]" in resigned


def test_an_illegal_move_is_told_in_a_comment():
    written = ttt("review", 5, 5, 2, "--on-illegal", "skip", *SGF).out
    assert "O then tried an illegal move." in written and "Better: 1, which draws." in written
    assert ttt("review", stdin=written).out.split("\t")[2] == "5 2"


def test_a_summary_cannot_be_sgf():
    assert ttt("review", 5, "--summary", *SGF).status == 2


@slow
def test_a_variation_is_not_called_best_play_unless_it_is_proven():
    game = "h8 g8 i8 a1 j8 a15 k8 o1 o15 o2 l8"
    run = ttt("review", game, "--time-limit", 0.001, *SGF)
    assert run.status == 3 and "Better: l8, which wins" in run.out
    assert "Best play follows" not in run.out
