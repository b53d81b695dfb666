import random
from collections import Counter

import pytest
from oracle import OTHER, Game, sign
from support import ttt

import ttt_cli


def test_3x3():
    record = ttt("enumerate", "--symmetry", "--by-ply", "--json").record
    plies = record.pop("plies")
    assert record == {
        "size": "3x3",
        "k": 3,
        "misere": False,
        "orders": 362_880,
        "games": 255_168,
        "x_wins": 131_184,
        "o_wins": 77_904,
        "draws": 46_080,
        "boards": 5478,
        "finished": 958,
        "symmetry": {"boards": 765, "finished": 138, "games": 26_830},
        "proven": True,
    }
    assert [ply["boards"] for ply in plies] == [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]
    assert [ply["classes"] for ply in plies] == [1, 3, 12, 38, 108, 174, 204, 153, 57, 15]
    assert [ply["games"] for ply in plies] == [0] * 5 + [1440, 5328, 47_952, 72_576, 127_872]


def test_larger_games():
    three_by_four = ttt_cli.count(size="3x4", symmetry=True)
    assert (three_by_four.boards, three_by_four.symmetry.boards) == (111_973, 28_275)
    assert three_by_four.games == 151_188_768
    four = ttt_cli.count(size=4, symmetry=True)
    assert (four.boards, four.symmetry.boards, four.symmetry.games) == (9_722_011, 1_217_977, None)
    assert (four.games, four.x_wins) == (15_038_733_958_272, 3_225_291_101_568)
    assert (four.o_wins, four.draws) == (3_106_180_802_304, 8_707_262_054_400)
    five = ttt("enumerate", "--size", 5, "--json").record
    assert (five["boards"], five["games"]) == (158_977_021_146, "12123953291699459229254400")


def test_counts_from_a_start():
    assert ttt_cli.count("----X----").boards == 1837
    assert ttt_cli.count("X--------", symmetry=True).symmetry.boards == 962
    finished = ttt_cli.count("XXXOO----", symmetry=True, values=True)
    assert (finished.boards, finished.games, finished.x_wins, finished.values.x_wins) == (1,) * 4
    assert ttt_cli.count("XOXXOOOXX").draws == 1


@pytest.mark.parametrize("seed", range(40))
def test_the_sweep_and_the_walk_agree_with_playing_every_game(seed):
    chance, start = random.Random(seed), None
    while not start:
        rows, cols = chance.randint(1, 4), chance.randint(2, 4)
        game = Game(rows, cols, chance.randint(1, max(rows, cols)), chance.random() < 0.3)
        start = game.random_position(chance, 8)
    board, turn = start
    reached = game.reachable(board, turn)
    group = [i for i, image in enumerate(game.images(board)) if image == board]

    def winner(board, turn):
        if not game.is_over(board):
            return [None, turn, OTHER[turn]][sign(max(game.scores(board, turn).values()))]
        has_line = game.lines_of(board, OTHER[turn])
        return (turn if game.misere else OTHER[turn]) if has_line else None

    def classes(boards):
        return len({min(game.images(board)[i] for i in group) for board in boards})

    finished = [board for board in reached if game.is_over(board)]
    games = Counter()
    for end in finished:
        games[winner(end, reached[end][0])] += reached[end][1]
    values = Counter(winner(board, turn) for board, (turn, _) in reached.items())
    counts = ttt_cli.count(board, turn=turn, symmetry=True, values=True, **game.options)
    assert (counts.boards, counts.finished) == (len(reached), len(finished))
    assert (counts.x_wins, counts.o_wins, counts.draws) == (games["X"], games["O"], games[None])
    assert (counts.symmetry.boards, counts.symmetry.finished) == (
        classes(reached),
        classes(finished),
    )
    assert list(vars(counts.values).values()) == [values["X"], values["O"], values[None]]


@pytest.mark.parametrize("first", "xo")
@pytest.mark.parametrize("game", [Game(), Game(2, 4, 3)], ids=["3x3", "2x4"])
def test_a_list_reads_back_as_every_position_ply_by_ply(game, first):
    options = "--size", f"{game.rows}x{game.cols}", "-k", game.k
    listed = ttt("enumerate", "--list", "--first", first, *options).out
    records = ttt("winner", "--json", *options, stdin=listed).records
    reached = game.reachable(turn=first.upper())
    assert [r["board"] for r in records] == sorted(reached, key=lambda b: (-b.count("-"), b))
    assert {r["first"] for r in records if r["turn"]} == {first.upper()}


def test_a_list_of_classes_has_the_least_of_each():
    records = ttt("enumerate", "--list", "--symmetry", "--json").records
    assert len(records) == 765
    assert all(record["board"] == record["canonical"] for record in records)


@pytest.mark.parametrize(
    "args",
    [
        ["--size", 6, "--memory", "1M"],
        ["--size", 4, "--values", "--memory", "2M"],
        ["--size", 32, "--memory", "8M"],
        ["--size", 6, "--symmetry"],
    ],
)
def test_a_count_that_is_too_large_is_refused(args):
    run = ttt("enumerate", "--json", *args)
    assert (run.record["error"], run.status) == ("limit", 2)


def test_a_count_cut_short_says_so():
    run = ttt("enumerate", "--size", 6, "--time-limit", 0.05, "--by-ply", "--json")
    assert (run.record["boards"], run.record["plies"], run.status) == (None, None, 3)
    assert "unknown" in ttt("enumerate", "--size", 6, "--time-limit", 0.05).out
    listing = ttt("enumerate", "--size", 4, "--list", "--time-limit", 0.05)
    assert (listing.status, "not complete" in listing.err) == (3, True)
