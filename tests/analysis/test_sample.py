from collections import Counter
from zlib import crc32

import pytest
from oracle import NORMAL, sign
from support import ttt

import ttt_cli
from ttt_cli.search.engine import compiled_prover

PYTHON = {"TTT_PROVER": "python"}


def sample(*args, **options):
    return ttt("sample", "--seed", 1, *args, **options)


def scores_of(board):
    return list(NORMAL.scores(board, "XO"[board.count("X") > board.count("O")]).values())


def test_asked_for_too_many_it_gives_every_class_and_says_so():
    run = sample("-n", 1000)
    assert len({min(NORMAL.images(board)) for board in run.lines}) == len(run.lines) == 627
    assert (run.status, "found only 627 positions" in run.err) == (0, True)


@pytest.mark.parametrize(
    ("filters", "count"),
    [
        ("--outcome win --depth 1", 321),
        ("--depth 3", 51),
        ("--depth 5..", 18),
        ("--outcome draw", 148),
        ("--depth 2", 72),
        ("--outcome loss --depth 3..4", 17),
        ("--ply 2..3", 12 + 38),
    ],
)
def test_the_known_counts(filters, count):
    assert len(sample("-n", 1000, *filters.split()).lines) == count


def test_critical_and_unique_keep_just_what_they_say():
    everything = {min(NORMAL.images(board)) for board in sample("-n", 1000).lines}
    for flag, holds in (
        ("--critical", lambda scores: sign(min(scores)) != sign(max(scores))),
        ("--unique", lambda scores: scores.count(max(scores)) == 1),
    ):
        kept = {min(NORMAL.images(board)) for board in sample("-n", 1000, flag).lines}
        assert kept == {board for board in everything if holds(scores_of(board))}


@pytest.mark.parametrize(
    ("game", "first"),
    [
        ("--critical", "-X---OOXX"),
        ("--size 3x4 --first o --misere --ply 5..7 --outcome win", "-O-X/XO-X/O--O"),
        ("--size 5 -k 4 --ply 12..20 --depth 3..", "XXXO-OOX--O-O-XXOOXO-XX--"),
    ],
)
def test_a_seed_gives_the_same_positions_everywhere(game, first):
    args = "-n", 20, *game.split()
    lines = sample(*args).lines
    assert lines == sample(*args, "--jobs", 1, env=PYTHON).lines != ttt("sample", *args).lines
    assert lines[0] == first


def test_outcomes_get_equal_shares():
    outcomes = [word for each in ("win", "draw", "loss") for word in ("--outcome", each)]
    boards = sample("-n", 61, "--size", 5, "-k", 4, *outcomes).out
    found = [record["outcome"] for record in ttt("best", "-k", 4, "--json", stdin=boards).records]
    assert Counter(found) == {"win": 21, "draw": 20, "loss": 20}
    assert len(set(found[-15:])) == 3


@pytest.mark.parametrize(
    ("filters", "status", "words"),
    [
        ("--size 15 --outcome win --depth 2", 0, "no position meets"),
        ("--size 5 -k 4 --outcome loss --critical", 0, "no position meets"),
        ("--size 5 -k 2 --ply 20", 3, "more matches may exist"),
        ("--ply 5..3", 2, "not a range"),
    ],
)
def test_a_filter_that_nothing_meets_ends_with_a_message(filters, status, words):
    run = sample(*filters.split())
    assert (run.out, run.status, words in run.err) == ("", status, True)


def test_a_candidate_that_is_not_solved_in_time_ends_the_sample():
    filters = "--size", 15, "--ply", 6, "--outcome", "draw"
    run = ttt("sample", "--seed", 1, "-n", 1000, *filters, "--time-limit", 0.02)
    assert (run.out, run.status, "not solved in time" in run.err) == ("", 3, True)


def test_the_api_and_the_other_formats_give_the_same_positions():
    records = sample("-n", 5, "--size", "3x4", "--first", "o", "--depth", "3..5", "--json").records
    positions = ttt_cli.sample(5, seed=1, size="3x4", first="o", depth=(3, 5))
    assert [(each.board, each.turn) for each in positions] == [
        (r["board"], r["turn"]) for r in records
    ]
    with pytest.raises(ValueError, match="whole number"):
        ttt_cli.sample(2.5)
    with pytest.warns(UserWarning, match="only 18"):
        ttt_cli.sample(100, depth=5)


@pytest.mark.skipif(not compiled_prover(), reason="the Python lister needs more memory")
@pytest.mark.parametrize(
    ("game", "memory", "released"),
    [
        ("-n 5 --size 4", "1M", 0x9DA2CD7F),
        ("-n 30000 --size 3x4", "2M", 0xC6594AF6),
        ("-n 3000 --size 3x4 --outcome win --outcome loss", "4M", 0xF704FCB5),
        ("-n 1000", "64K", 0x0CBD797B),
        ("-n 40 --size 5 -k 4 --ply 12.. --outcome win --outcome draw", "1M", 0x3BED26E6),
    ],
)
def test_a_seed_gives_what_it_gave_in_the_release_whatever_the_memory(game, memory, released):
    for limit in memory, "1G":
        assert crc32(sample(*game.split(), "--memory", limit).raw) == released


def test_a_sample_that_cannot_fit_says_so():
    run = sample("-n", 50_000, "--size", 6, "--memory", "100K")
    assert (run.status, "raise --memory, or lower -n" in run.err) == (2, True)


def test_time_that_runs_out_between_positions_ends_the_sample():
    run = ttt("sample", "-n", 2, "--size", 32, "--ply", 1000, "--time-limit", 0.05)
    assert (run.status, "no positions before time ran out" in run.err) == (3, True)
    with pytest.warns(UserWarning, match="time ran out: raise time_limit"):
        assert not ttt_cli.sample(2, size=32, ply=1000, time_limit=0.05)


def test_the_time_limit_is_for_each_position():
    run = ttt("sample", "--seed", 1, "-n", 500, "--size", 5, "--time-limit", 0.01)
    assert (run.status, len(run.lines)) == (0, 500)
