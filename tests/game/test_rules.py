import pickle
import random

import pytest
from oracle import Game

import ttt_cli


@pytest.mark.parametrize("seed", range(40))
def test_lines_winner_and_canonical_form_on_any_board(seed):
    chance = random.Random(seed)
    rows, cols = chance.randint(1, 8), chance.randint(1, 8)
    game = Game(rows, cols, chance.randint(1, max(rows, cols)))
    for _ in range(20):
        board = "".join(chance.choices("XXO-", k=game.cells))
        result = ttt_cli.winner(board, unchecked=True, **game.options)
        lines = {side: game.lines_of(board, side) for side in "XO"}
        assert result.lines == tuple(tuple(i + 1 for i in run) for run in lines["X"] + lines["O"])
        winners = "".join(side for side in "XO" if lines[side])
        assert result.winner == {"": None, "XO": "both"}.get(winners, winners)
        assert result.canonical == min(game.images(board))


@pytest.mark.parametrize(("size", "k"), [(3, 3), ("3x7", 3), (4, 4), (15, 5), ("2x9", 2)])
def test_the_default_k(size, k):
    assert ttt_cli.winner("empty", size=size).k == k


def test_a_longer_row_wins_too():
    assert ttt_cli.winner("XXXX/OO--/O---", k=3).lines == ((1, 2, 3), (2, 3, 4))


def test_a_position_is_immutable_and_plays_on():
    start = ttt_cli.parse("X-O-X----")
    after = start.play(9)
    assert (start.moves, after.moves) == ((2, 4, 6, 7, 8, 9), (2, 4, 6, 7, 8))
    assert pickle.loads(pickle.dumps(after)) == after
    assert repr(after) == "<Position X-O-X---O 3x3 k=3 turn=X>"
    with pytest.raises(AttributeError):
        start.turn = "X"


@pytest.mark.parametrize(
    ("board", "cell", "cause"),
    [
        ("X-O-X----", 1, "taken by X"),
        ("X-O-X----", 10, "1 to 9"),
        ("XXXOO----", 9, "over"),
        ("empty", (1, 1), "1 to 9"),
    ],
)
def test_illegal_moves(board, cell, cause):
    with pytest.raises(ttt_cli.BoardError, match=cause):
        ttt_cli.parse(board).play(cell)
