"""Compares each prover, with all its pruning, against a minimax that prunes nothing."""

import random
from functools import cache
from itertools import product

import pytest
from oracle import MISERE, NORMAL, Game, tense_position
from support import cases, thinned

import ttt_cli
from ttt_cli.game.rules import members
from ttt_cli.search.budget import Budget
from ttt_cli.search.engine import compiled_prover, wide_searcher
from ttt_cli.search.proving.prover import PythonProver
from ttt_cli.search.solver import Solver

compiled_only = pytest.mark.skipif(not compiled_prover(), reason="the kernel was not built")
PROVERS = [
    pytest.param(("python", 1 << 24, 1), id="python"),
    pytest.param(("python", 4096, 1), id="python-overflowing"),
    pytest.param(("compiled", 1 << 24, 1), id="compiled", marks=compiled_only),
    pytest.param(("compiled", 256, 2), id="compiled-overflowing", marks=compiled_only),
    pytest.param(("wide", 1 << 24, 1), id="wide", marks=compiled_only),
    pytest.param(("wide", 1, 1), id="wide-overflowing", marks=compiled_only),
]


def solver_of(prover, rules):
    name, memory, jobs = prover
    if name == "python":
        return Solver(PythonProver(rules, memory))
    if name == "wide":
        return Solver(wide_searcher(rules, memory))
    return Solver(compiled_prover()(rules, memory, jobs, nodes_alone=0))


def scores_of(solver, position):
    values = solver.move_values(position, Budget())
    return {position.names.cell(move): bounds.score for move, bounds in values.items()}


def check(solver, game, board, turn):
    position = ttt_cli.parse(board, turn=turn, **game.options)
    expected = game.scores(board, turn)
    move, value = solver.best(position, Budget())
    assert (position.names.cell(move), value.score) == (
        game.best(board, turn),
        max(expected.values()),
    )
    assert scores_of(solver, position) == expected, position


@pytest.mark.parametrize("prover", PROVERS[::2])
@pytest.mark.parametrize("game", [NORMAL, MISERE], ids=["normal", "misere"])
def test_every_move_of_every_3x3_position(prover, game):
    solver = solver_of(prover, ttt_cli.parse(misere=game.misere).rules)
    positions = game.ongoing()
    assert len(positions) == 2 * 4520
    for board, turn in thinned(positions, 17):
        check(solver, game, board, turn)


@cache
def random_games():
    chance, found = random.Random(1), []
    while len(found) < 120:
        rows, cols = chance.randint(1, 8), chance.randint(3, 8)
        k = min(chance.choice([2, 3, 3, 4, 4, 4, 5, 5]), max(rows, cols))
        game = Game(rows, cols, k, misere=chance.random() < 0.25)
        position = game.random_position(chance, empty=chance.randint(5, 9))
        if position:
            found.append((game, *position))
    return found


@pytest.mark.parametrize("prover", PROVERS)
def test_random_games(prover):
    for game, board, turn in thinned(random_games(), 3):
        check(solver_of(prover, ttt_cli.parse(**game.options).rules), game, board, turn)


@pytest.mark.parametrize("prover", [PROVERS[0], *PROVERS[2:]])
def test_the_positions_scored_by_unpruned_search(prover):
    for case in cases("positions.jsonl"):
        options = {name: case[name] for name in ("size", "k", "misere", "turn")}
        position = ttt_cli.parse(case["board"], **options)
        # Misère allows little pruning, so its larger cases need the kernel and a full-size table.
        is_large = case["misere"] and case["board"].count("-") > 10
        if not is_large or prover == ("compiled", 1 << 24, 1):
            scores = scores_of(solver_of(prover, position.rules), position)
            assert scores == {int(cell): score for cell, score in case["scores"].items()}, position


@compiled_only
@pytest.mark.parametrize("shape", [(4, 5, 4), (5, 5, 4), (4, 6, 4), (5, 6, 5), (3, 7, 3)])
def test_the_kernels_own_cuts_change_no_score(shape):
    """Compare the kernel with the Python prover, which has no zones, dominance or blocking game.

    One solver is used for all the positions, so a wrong table entry left by one position can show
    up in another.
    """
    game, chance = Game(*shape), random.Random(2)
    rules = ttt_cli.parse(**game.options).rules
    plain = solver_of(("python", 1 << 27, 1), rules)
    compiled = solver_of(("compiled", 1 << 22, 1), rules)
    for _ in thinned(range(150), 3):
        board, turn = tense_position(game, chance, chance.randint(10, 14)), chance.choice("XO")
        position = ttt_cli.parse(board, turn=turn, unchecked=True, **game.options)
        assert scores_of(compiled, position) == scores_of(plain, position), position


@compiled_only
@pytest.mark.parametrize("shape", [(4, 5, 4), (5, 5, 4), (4, 7, 4), (6, 6, 5), (3, 6, 3)])
def test_an_extra_mark_outside_a_zone_changes_no_verdict(shape):
    """A wrong zone seldom changes the final score, so this checks each zone directly."""
    game, chance = Game(*shape), random.Random(6)
    rules = ttt_cli.parse(**game.options).rules
    prover, checker = (compiled_prover()(rules, 1 << 22, 1) for _ in range(2))
    checked = 0
    for _ in range(600):
        board = tense_position(game, chance, chance.randint(10, 22))
        position = ttt_cli.parse(board, turn="x", unchecked=True, **game.options)
        x, o = position.x, position.o
        for (mine, theirs), attacking, plies in product(
            [(x, o), (o, x)], [True, False], [99, 9, 7]
        ):
            question = attacking, plies, Budget(), 1 << 40
            wins = prover.wins(mine, theirs, *question)
            for extra in members(position.empty & ~prover.zone):
                sides = (mine, theirs | extra) if wins else (mine | extra, theirs)
                assert checker.wins(*sides, *question) == wins, (position, question, extra)
                checked += 1
    assert checked > 1000


@compiled_only
@pytest.mark.parametrize(
    "game",
    thinned([{"size": 4, "k": 3, "misere": True}, {"size": "5x6", "k": 4}, {"size": 7, "k": 5}], 3),
)
def test_threads_and_a_small_table_change_no_answer(game):
    """These searches are long enough for the threads to start, and for the table to overflow."""
    alone = ttt_cli.score("empty", jobs=1, pv=True, **game)
    assert alone.proven
    assert ttt_cli.score("empty", jobs=2, pv=True, **game) == alone
    assert ttt_cli.score("empty", jobs=4, memory=1 << 18, pv=True, **game) == alone


@pytest.mark.parametrize(
    ("game", "scores"),
    [
        ({"misere": True}, [-1, -1, -1, -1, 0, -1, -1, -1, -1]),
        ({"size": "3x4"}, [4, 6, 6, 4, -3, 6, 6, -3, 4, 6, 6, 4]),
        ({"size": 4, "k": 3}, [6, 10, 10, 6, 10, 12, 12, 10, 10, 12, 12, 10, 6, 10, 10, 6]),
        ({"size": 4}, [0] * 16),
    ],
)
def test_known_openings(game, scores):
    assert [move.score for move in ttt_cli.score("empty", **game).moves] == scores


@compiled_only
@pytest.mark.parametrize(
    ("size", "k", "score"),
    [("5x5", 4, 0), ("5x6", 4, 20), ("6x6", 5, 0), ("7x7", 5, 0), ("4x8", 4, 0)],
)
def test_known_games(size, k, score):
    result = ttt_cli.best("empty", size=size, k=k, time_limit=0)
    assert (result.score, result.proven) == (score, True)


@pytest.mark.parametrize("prover", PROVERS[::2])
@pytest.mark.parametrize("game", [Game(3, 4, 3), Game(3, 4, 3, True)], ids=["normal", "misere"])
def test_bounds_stay_true_wherever_a_search_is_cut_short(prover, game):
    chance = random.Random(3)
    for patience in thinned(range(60), 3):
        board, turn = game.random_position(chance, 8)
        position, expected = (
            ttt_cli.parse(board, turn=turn, **game.options),
            game.scores(board, turn),
        )

        def budget(calls=patience):
            left = iter(range(calls))
            return Budget(cancelled=lambda: next(left, None) is None)

        for move, (low, high) in (
            solver_of(prover, position.rules).move_values(position, budget()).items()
        ):
            assert low <= expected[position.names.cell(move)] <= high
        move, (low, high) = solver_of(prover, position.rules).best(position, budget())
        assert low <= expected[position.names.cell(move)] <= max(expected.values()) <= high


@pytest.mark.parametrize(
    ("board", "algorithm", "nodes"),
    [
        ("empty", "alphabeta", 20_866),
        ("X-O-X----", "minimax", 933),
        ("X-O-X----", "alphabeta", 428),
    ],
)
def test_textbook_node_counts(board, algorithm, nodes):
    assert ttt_cli.best(board, algorithm=algorithm, stats=True).stats.nodes == nodes


def test_textbook_minimax_visits_the_whole_game_and_keeps_the_first_best_move():
    result = ttt_cli.best("empty", algorithm="minimax", stats=True, time_limit=0)
    assert (result.stats.nodes, result.move, result.score) == (549_946, 1, 0)


@pytest.mark.parametrize("game", [NORMAL, MISERE], ids=["normal", "misere"])
def test_alphabeta_agrees_with_minimax(game):
    for board, turn in random.Random(4).sample(game.ongoing(), 300):
        scores = game.scores(board, turn)
        result = ttt_cli.best(board, turn=turn, misere=game.misere, algorithm="alphabeta")
        assert (result.move, result.score) == max(scores.items(), key=lambda item: item[1])
