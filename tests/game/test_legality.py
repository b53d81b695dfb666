from itertools import product

import pytest
from oracle import NORMAL, Game
from support import thinned

import ttt_cli


def accepted(boards, **options):
    found = {}
    for board in boards:
        try:
            found[board] = ttt_cli.parse(board, **options)
        except ttt_cli.BoardError as error:
            assert error.name in ("counts", "both-won", "played-on", "first")
    return found


@pytest.mark.parametrize(("game", "totals"), [(NORMAL, (8533, 5478)), (Game(2, 4, 2), None)])
def test_a_filling_is_accepted_exactly_when_play_can_reach_it(game, totals):
    fillings = set(thinned(map("".join, product("XO-", repeat=game.cells)), 5))
    by_x, by_o = game.reachable(turn="X"), game.reachable(turn="O")
    either = by_x.keys() | by_o.keys()
    assert accepted(fillings, **game.options).keys() == either & fillings
    for first, reachable in ("x", by_x), ("o", by_o):
        turns = {board: turn for board, (turn, _) in reachable.items() if board in fillings}
        found = accepted(fillings, first=first, **game.options)
        assert {board: position.turn for board, position in found.items()} == turns
    assert totals in (None, (len(either), len(by_x)))


@pytest.mark.parametrize(
    ("board", "options", "name"),
    [
        ("XX-------", {}, "counts"),
        ("OOO---XXX", {}, "both-won"),
        ("XXXOO-OO-", {}, "played-on"),
        ("XXX-/OO-O/XXX-/OO--", {"k": 3}, "played-on"),
        ("O-OXXX-O-", {"first": "x"}, "first"),
        ("X-O-X----", {"turn": "x"}, "turn"),
        ("X---O----", {"first": "o", "turn": "x"}, "turn"),
        ("X---O---- O", {"turn": "x"}, "turn"),
    ],
)
def test_impossible_boards_are_refused_by_name(board, options, name):
    with pytest.raises(ttt_cli.BoardError, match="unchecked=True") as caught:
        ttt_cli.winner(board, **options)
    assert caught.value.name == name


def test_a_turn_on_a_finished_board_is_ignored():
    assert ttt_cli.winner("XXXOO----", turn="x") == ttt_cli.winner("XXXOO----")


def test_unchecked_boards():
    assert ttt_cli.winner("OOO---XXX", unchecked=True).winner == "both"
    assert ttt_cli.best("OOO---XXX", unchecked=True).score is None
    assert ttt_cli.winner("XX-------", unchecked=True).status == "ongoing"
    assert ttt_cli.best("XX-------", unchecked=True, turn="x").move == 3
    with pytest.raises(ttt_cli.BoardError, match="turn="):
        ttt_cli.best("XX-------", unchecked=True)
