"""Strategies, in every format, played out against plain minimax."""

import csv
import json
import pickle
import random
from functools import cache
from xml.etree import ElementTree

import pytest
from oracle import MISERE, NORMAL, OTHER, Game, empty_cells, put, sign
from sgfmill.sgf_grammar import parse_sgf_game
from support import EVERYTHING, cases, ttt

import ttt_cli
from ttt_cli.analysis.strategy.outline import outline
from ttt_cli.analysis.strategy.plan import plan_for
from ttt_cli.analysis.strategy.steps import Allowance
from ttt_cli.game.rules import members
from ttt_cli.game.symmetry import image, symmetries
from ttt_cli.search.budget import Budget, Limits

TABLE_BOT = """
import csv
MOVES = {row["board"]: int(row["move"]) - 1 for row in csv.DictReader(open("moves.csv"))}
def move(board):
    return MOVES["".join(cell or "." for row in board for cell in row)]
"""


def result_for(game, board, side):
    """1, 0 or -1 on a finished board."""
    lines = bool(game.lines_of(board, side)) - bool(game.lines_of(board, OTHER[side]))
    return -lines if game.misere else lines


def play_out(game, board, turn, side, moves):
    """Follow a table against every reply. Return the worst result, the most plies, its boards."""
    used = set()

    @cache
    def worst(board, turn):
        if game.is_over(board):
            return result_for(game, board, side), 0
        if turn == side:
            used.add(board)
            assert moves[board] in empty_cells(board)
        cells = [moves[board]] if turn == side else empty_cells(board)
        results, lengths = zip(
            *(worst(put(board, c, turn), OTHER[turn]) for c in cells), strict=True
        )
        return min(results), max(lengths) + 1

    return *worst(board, turn), used


@cache
def samples():
    """Positions on both sides of the nine empty cells up to which every answer is a best move."""
    chance, found = random.Random(3), []
    games = [Game(3, 4, 3), Game(4, 4, 3), Game(4, 4, 4), Game(4, 5, 4), Game(3, 4, 3, True)]
    while len(found) < (60 if EVERYTHING else 10):
        game = games[len(found) % len(games)]
        empty = chance.randint(7, 11 if EVERYTHING and game.cells == 12 else 10)
        if drawn := game.random_position(chance, empty if EVERYTHING else 8):
            found.append((game, *drawn))
    return found


@pytest.mark.parametrize(
    ("game", "side", "first"),
    [
        (NORMAL, "X", "X"),
        (NORMAL, "O", "X"),
        (NORMAL, "X", "O"),
        (MISERE, "X", "X"),
        (MISERE, "O", "X"),
    ],
)
def test_a_table_of_3x3_has_a_best_move_for_just_the_boards_that_arise(game, side, first):
    run = ttt(
        "strategy", "--as", side, "--turn", first, "--format", "csv", *["--misere"] * game.misere
    )
    rows = list(csv.DictReader(run.lines))
    moves = {row["board"].replace(".", "-"): int(row["move"]) for row in rows}
    result, _, used = play_out(game, "-" * 9, first, side, moves)
    assert (result, used, len(rows), run.status) == (0, moves.keys(), len(moves), 0)
    for board, move in moves.items():
        assert game.scores(board, side)[move] == max(game.scores(board, side).values())


@pytest.mark.parametrize("side", "xo")
def test_a_bot_made_of_a_table_passes_a_strict_audit(side, tmp_path):
    (tmp_path / "moves.csv").write_text(ttt("strategy", "--as", side, "--format", "csv").out)
    (tmp_path / "bot.py").write_text(TABLE_BOT)
    run = ttt("audit", "--python", "bot.py:move", "--as", side, "--strict", "--json", cwd=tmp_path)
    assert (run.record["beatable"], run.record["mistakes"], run.status) == (False, [], 0)


@pytest.mark.parametrize("outcome_only", [False, True])
def test_a_strategy_achieves_what_minimax_says_and_its_proof_is_accepted(outcome_only):
    claims = set()
    for game, board, turn in samples():
        best = max(game.scores(board, turn).values())
        for side, score in (turn, best), (OTHER[turn], -best):
            options = {"turn": turn, "side": side, "outcome_only": outcome_only} | game.options
            found = ttt_cli.strategy(board, **options)
            assert found.claim == ["draw", "win", None][sign(score)]
            claims.add(found.claim)
            if found.claim:
                assert ttt_cli.verify(found).verified
                result, plies, _ = play_out(game, board, turn, side, found.table())
                assert result == sign(score)
                assert outcome_only or not score or plies == game.cells + 1 - score
    assert claims == {"win", "draw", None}


@pytest.mark.parametrize("prover", ["", "python"])
def test_a_win_on_a_larger_board_is_a_quickest_one(prover):
    run = ttt("strategy", "--size", "3x4", "--format", "tsv", env={"TTT_PROVER": prover})
    rows = [line.replace(".", "-").replace("/", "").split("\t") for line in run.lines[1:]]
    moves = {board: int(move) for board, move in rows}
    assert play_out(Game(3, 4, 3), "-" * 12, "X", "X", moves)[:2] == (1, 7)


def follow(game, board, side, play, turned, is_our_move=True):
    """Play an outline as its reader would, against every reply. `turned` rotates its cells."""
    other, cells = OTHER[side], [turned(move).bit_length() for move in play.moves]
    for number, cell in enumerate(cells, not is_our_move):
        assert board[cell - 1] == "-"
        if number % 2:  # The outline says that they must block.
            assert game.completes(board, side, cell)
            assert not any(game.completes(board, other, each) for each in empty_cells(board))
        board = put(board, cell, other if number % 2 else side)
    assert not game.lines_of(board, side if game.misere else other)
    sets = [{move.bit_length() for move in members(turned(each))} for each in play.sets]
    safe = [each for each in empty_cells(board) if not game.completes(board, other, each)]
    if play.ending == "fork":
        assert safe == empty_cells(board)
        threats = {cell for line in sets for cell in line if board[cell - 1] != side}
        assert len(threats) > 1 and all(game.completes(board, side, cell) for cell in threats)
        assert threats <= set(safe)
    elif play.ending in ("pairs", "blocked"):
        assert all(board[cell - 1] == "-" for pair in sets for cell in pair)
        assert len(set().union(*sets)) == 2 * len(sets) and not play.is_win
        for line in game.lines:
            is_blocked = side in (board[i] for i in line)
            assert is_blocked or any(pair <= {i + 1 for i in line} for pair in sets)
    elif play.ending == "over":
        assert not safe if play.is_win else len(empty_cells(board)) <= 1
    elif play.ending == "line":
        assert game.lines_of(board, side)
    else:
        assert game.misere or safe == empty_cells(board)
        for cell in safe:
            branch, way = branch_for(game, play, turned, 1 << cell - 1)
            assert branch.play.is_win or not play.is_win
            follow(game, put(board, cell, other), side, branch.play, way(board))


def branch_for(game, play, turned, reply):
    """The branch for a reply, and a function from the board to the symmetry to use below it."""
    for branch in play.branches:
        if reply & turned(branch.replies) or not branch.replies:
            return branch, lambda board: turned
        if reply & turned(branch.mirrored):

            def way(board, branch=branch):
                return next(
                    lambda cells, each=each: image(turned(cells), each)
                    for each in symmetries(ttt_cli.parse(**game.options).rules)
                    if image(turned(branch.replies), each) & reply
                    and all(board[i] == board[j] for i, j in enumerate(each))
                )

            return branch, way
    raise AssertionError("a reply is in no branch")


@pytest.mark.parametrize("outcome_only", [False, True])
def test_a_reader_who_follows_the_outline_gets_its_result(outcome_only):
    starts = [
        (game, "-" * game.cells, "X") for game in (NORMAL, MISERE, Game(3, 4, 3), Game(4, 4, 4))
    ]
    starts += [
        (Game(4, 5, 4), "-" * 20, "X"),
        (Game(5, 6, 4), "-" * 14 + "XO" + "-" * 14, "X"),
    ] * EVERYTHING
    for game, board, turn in starts + samples():
        start, limits = (
            ttt_cli.parse(board, turn=turn, **game.options),
            Limits(outcome_only=outcome_only),
        )
        for side in "XO":
            allowance = Allowance(Budget(), limits.memory, game.cells)
            plan = plan_for(start, side, limits, allowance)
            if plan.outcome != "loss":
                whole = outline(plan, game.cells, allowance)
                assert whole.is_win == (plan.outcome == "win")
                follow(game, board, side, whole, lambda cells: cells, side == turn)


def test_an_outline_names_the_fork_and_keeps_to_its_depth():
    assert ttt("strategy", "XO-------").lines[-1] == (
        "X plays 5. O must block 9, and X plays 7. That is a fork, on 1-4-7 and 3-5-7."
    )
    short = ttt("strategy", "--as", "o", "--depth", "2", "--coords", "chess").lines
    assert "If X plays b2, O plays a3. ..." in short and "raise --depth" in short[-1]
    assert not [line for line in short if line.startswith("  If")]
    assert "Level 1: If O plays 2" in ttt("strategy", "--plain").out
    assert ttt("strategy", "--coords", "chess", "--format", "csv").lines[1] == ".........,5,b2"


@pytest.mark.parametrize("format_name", ["text", "csv", "svg", "sgf", "json"])
def test_a_side_that_is_lost_is_told_so(format_name):
    run = ttt("strategy", "XO-------", "--as", "o", "--format", format_name)
    assert run.status == 1 and "O has no strategy: X wins in 3 moves" in run.out + run.err
    if format_name == "json":
        assert (run.record["claim"], "proof" in run.record) == (None, False)
    else:
        assert bool(run.out) == (format_name == "text")


@pytest.mark.parametrize(
    ("board", "side", "claim"),
    [
        ("XXXOO----", "X", "win"),
        ("XOXXOOOXX", "O", "draw"),
        ("XX-OO----", "X", "win"),
        ("XOXXOOOX-", "X", "draw"),
    ],
)
def test_a_game_that_is_over_or_ends_at_once_needs_no_steps(board, side, claim):
    proof = ttt("strategy", board, "--json").out
    assert (
        ttt("verify", "-", "--json", stdin=proof).record.items()
        >= {"verified": True, "side": side, "claim": claim, "positions": 0}.items()
    )
    assert [
        ttt("strategy", board, "--format", name).status for name in ("text", "csv", "svg", "sgf")
    ] == [0] * 4


def test_when_time_runs_out_nothing_is_written():
    run = ttt("strategy", "--size", 7, "--as", "o", "--json", "--time-limit", 0.3)
    assert (run.status, run.out, "raise --time-limit" in run.err) == (3, "", True)


def test_a_table_past_a_million_rows_is_refused():
    run = ttt("strategy", "--size", 15, "-k", 4, "--outcome-only", "--format", "csv")
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("ttt: limit: the table would have over 1,000,000 rows")


@pytest.mark.parametrize(
    ("game", "board", "side"),
    [(NORMAL, "-" * 9, "O"), (Game(5, 6, 4), "-" * 30, "X"), (Game(15, 15, 5), None, None)],
)
def test_every_variation_in_sgf_is_legal_and_ends_as_promised(game, board, side):
    case = cases("gomoku-wins.jsonl")[6]
    board, side, turn = (board, side, "X") if board else (case["board"], case["turn"], case["turn"])
    size = f"{game.rows}x{game.cols}"
    run = ttt(
        "strategy",
        board,
        "--size",
        size,
        "-k",
        game.k,
        "--as",
        side,
        "--format",
        "sgf",
        *["--outcome-only"] * (game.cells > 99),
    )
    waiting, endings = [(parse_sgf_game(run.raw), board, turn)], set()
    while waiting:
        tree, board, turn = waiting.pop()
        for node in tree.sequence:
            assert "WB"[turn == "O"] not in node
            for col, row in node.get("BW"[turn == "O"], ()):
                cell = (row - 97) * game.cols + col - 96
                assert board[cell - 1] == "-"
                board, turn = put(board, cell, turn), OTHER[turn]
        waiting += [(child, board, turn) for child in tree.children]
        if not tree.children:
            endings.add(result_for(game, board, side))
    assert endings == ({0, 1} if game is NORMAL else {1})


@pytest.mark.parametrize("side", "XO")
def test_the_poster_of_3x3_shows_our_move_after_every_sequence_of_replies(side):
    moves = ttt_cli.strategy(side=side).table()

    def our_moves(board, turn):
        if NORMAL.is_over(board):
            return 0
        cells = [moves[board]] if turn == side else empty_cells(board)
        return sum((turn == side) + our_moves(put(board, c, turn), OTHER[turn]) for c in cells)

    picture = ElementTree.fromstring(ttt("strategy", "--as", side, "--format", "svg").out)
    coloured = [each for each in picture.iter() if each.get("class") == f"stroke-{side}"]
    assert (len(coloured), picture.get("width")) == (our_moves("-" * 9, "X"), "210mm")
    assert "Where the boards end" not in "".join(picture.itertext())


def test_pictures_of_larger_boards_say_what_they_leave_out():
    assert (
        "Where the boards end" in ttt("strategy", "--size", "5x6", "-k", 4, "--format", "svg").out
    )
    sheet = ttt("strategy", "--size", 12, "-k", 4, "--outcome-only", "--format", "svg").out
    assert "Weaker defences are not shown" in "".join(ElementTree.fromstring(sheet).itertext())
    assert ">p1<" in ttt("strategy", "--size", 11, "-k", 11, "--format", "svg").out


def test_a_board_on_which_both_sides_have_a_line_is_refused():
    run = ttt("strategy", "XXXOOO---", "--unchecked")
    assert (run.status, "both-won" in run.err) == (2, True)


def test_an_outline_of_best_moves_does_not_hide_a_threat_behind_a_pair():
    assert "O plays 1. X must block 4" in ttt("strategy", "--X-XOO-X").out


def test_the_api_gives_the_commands_proof(tmp_path):
    found, path = ttt_cli.strategy("XO-------", zero_based=True), tmp_path / "proof.json"
    assert found.to_dict() == ttt("strategy", "XO-------", "--json").record
    assert pickle.loads(pickle.dumps(found)).table()["XO-------"] == 4
    path.write_text(json.dumps(found.to_dict()))
    assert ttt_cli.verify(path).to_dict() == ttt("verify", path, "--json").record
    with pytest.raises(ValueError, match="O is lost"):
        ttt_cli.strategy("XO-------", side="o").table()
    with pytest.raises(TimeoutError, match="time_limit"):
        ttt_cli.strategy(size=15, time_limit=1e-9)
