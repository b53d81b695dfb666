"""`enumerate`, `sample` and `strategy` on other boards, against playing every game."""

from collections import Counter

import pytest
from oracle import OtherGame, sign
from other_games import case
from support import thinned, ttt

import ttt_cli
from ttt_cli.bulk import boards
from ttt_cli.game.symmetry import symmetries, symmetries_of
from ttt_cli.search.budget import Budget

SMALL = [
    OtherGame((3, 3), 3, blocked=[1, 7]),
    OtherGame((2, 2, 2), 2, misere=True),
    OtherGame((2, 4), 3, wrap=True),
    OtherGame((3, 3), 3, wrap=True, blocked=[4]),
    OtherGame((2, 3), 3, listed=[(0, 1, 3), (1, 2, 5), (0, 1, 4), (1, 2, 4)]),
]


@pytest.fixture(params=["kernel", "python"])
def _either_engine(request, monkeypatch):
    if request.param == "python":
        for module in "boards", "rows":
            monkeypatch.setattr(f"ttt_cli.bulk.{module}.compiled_game", lambda rules: None)


def least(board, group):
    return min("".join(board[i] for i in way) for way in group)


def starts():
    empty = [(game, game.empty, "X") for game in thinned(SMALL, 5)]
    return empty + [case(seed, 6) for seed in thinned(range(102), 12)]


@pytest.mark.usefixtures("_either_engine")
def test_counts_and_lists():
    for game, board, turn in starts():
        start = ttt_cli.parse(board.replace("#", "-"), turn=turn, **game.options)
        reached, group = game.reachable(board, turn), symmetries_of(start)
        finished = list(filter(game.is_over, reached))
        games, values = Counter(), Counter(game.winner(b, t) for b, (t, _) in reached.items())
        for end in finished:
            games[game.winner(end, reached[end][0])] += reached[end][1]
        in_order = sorted(reached, key=lambda each: (-each.count("-"), each))
        classes = [each for each in in_order if each == least(each, group)]

        counts = ttt_cli.count(start, symmetry=True, values=True, by_ply=True)
        assert (counts.boards, counts.finished) == (len(reached), len(finished)), (game, board)
        assert (counts.x_wins, counts.o_wins, counts.draws) == (games["X"], games["O"], games[None])
        assert list(vars(counts.values).values()) == [values["X"], values["O"], values[None]]
        assert counts.symmetry.finished == len(set(classes).intersection(finished)), (game, board)
        for field, found in ("boards", in_order), ("classes", classes):
            by_ply = Counter(each.count("-") for each in found)
            assert [getattr(ply, field) for ply in counts.plies] == list(by_ply.values()), game
            text = b"".join(boards.listed(start, Budget(), 1 << 26, field == "classes")).decode()
            assert list(map(game.board, text.splitlines())) == found, (game, board)


FILTERS = [
    ({}, lambda scores, depth, ply: True),
    ({"ply": (2, 3)}, lambda scores, depth, ply: 2 <= ply <= 3),
    ({"outcome": "draw"}, lambda scores, depth, ply: max(scores) == 0),
    ({"outcome": ["win", "loss"]}, lambda scores, depth, ply: max(scores) != 0),
    ({"depth": (2, 3)}, lambda scores, depth, ply: max(scores) and 2 <= depth <= 3),
    ({"critical": True}, lambda scores, depth, ply: sign(min(scores)) != sign(max(scores))),
    ({"unique": True}, lambda scores, depth, ply: scores.count(max(scores)) == 1),
]


@pytest.mark.usefixtures("_either_engine")
@pytest.mark.parametrize("game", thinned(SMALL, 5), ids=str)
def test_a_sample_that_is_too_large_has_one_board_from_each_matching_class(game):
    group, facts = symmetries(ttt_cli.parse(**game.options).rules), {}
    for board, (turn, _) in game.reachable(game.empty).items():
        if not game.is_over(board) and board == least(board, group):
            scores = list(game.scores(board, turn).values())
            ply = board.count("X") + board.count("O")
            facts[board] = scores, game.cells + 1 - abs(max(scores)), ply
    for filters, passes in FILTERS:
        with pytest.warns(UserWarning, match="these filters"):
            found = ttt_cli.sample(10_000, seed=1, **filters, **game.options)
        classes = sorted(least(game.board(position.board), group) for position in found)
        assert classes == sorted(board for board in facts if passes(*facts[board])), filters


@pytest.mark.parametrize(
    "game",
    [OtherGame((5, 5), 4, wrap=True, blocked=[0, 6, 12]), OtherGame((3, 3, 3), 3, blocked=[13])],
    ids=str,
)
def test_boards_drawn_at_random_leave_blocked_cells_empty(game):
    found = [game.board(each.board) for each in ttt_cli.sample(60, seed=1, **game.options)]
    group = symmetries(ttt_cli.parse(**game.options).rules)
    assert len({least(board, group) for board in found}) == 60
    assert not any(map(game.is_over, found))
    assert {board[i] for board in found for i in game.blocked} == {"#"}


@pytest.mark.parametrize("more", [[], ["--list"]])
def test_the_limits_hold_on_the_empty_cube(more):
    cube = "enumerate", "--size", "3x3x3", *more
    assert ttt(*cube, "--time-limit", 0.005).status == 3
    run = ttt(*cube, "--memory", "1M")
    assert (run.status, "limit: this needs over 1.0 MiB" in run.err) == (2, True)


@pytest.mark.parametrize(
    "options",
    [
        ["--size", "3x3x3"],
        ["--size", 4, "-k", 3, "--wrap", "--blocked", "0,5", "--zero-based"],
        ["--win-lines", "lines.txt", "--zero-based"],
    ],
    ids=str,
)
def test_a_proof_can_be_piped_to_the_checker(options, tmp_path):
    (tmp_path / "lines.txt").write_text("0 1 2\n0 1 3\n0 4 5\n0 4 6\n")
    proof = ttt("strategy", "--json", *options, cwd=tmp_path).out
    record = ttt("verify", "-", "--json", stdin=proof).record
    assert (record["verified"], record["side"], record["claim"]) == (True, "X", "win")
    assert record.get("blocked", [1, 6]) == [1, 6]
    assert record.get("win_lines", [[1, 2, 3]])[0] == [1, 2, 3]


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (["--size", "3x3x3", "--moves", "5 1 14 2"], "5-14-23 (straight through the layers)"),
        (["--wrap", "--moves", "2 1 6 3"], "(round the edge)"),
    ],
)
def test_an_outline_says_where_a_line_runs(options, line):
    assert line in " ".join(ttt("strategy", *options).out.split())
