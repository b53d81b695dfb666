"""What an answer claims when its search is cut short, and what is done once time has run out."""

import gc
import os
import random
import re
import sys
from functools import cache
from itertools import pairwise

import pytest
from oracle import OTHER, Game, put, sign
from support import ENV, needs, thinned, ttt
from terminal import Terminal

import ttt_cli
from ttt_cli.analysis import review as reviewing
from ttt_cli.analysis.key_moves import key_tree
from ttt_cli.bots import child
from ttt_cli.cli.app import run
from ttt_cli.game.replay import replay
from ttt_cli.interactive import gomocup
from ttt_cli.search import budget as budgets
from ttt_cli.search import engine, solver
from ttt_cli.search.budget import Budget, Limits, OutOfTime
from ttt_cli.search.proving.prover import PythonProver
from ttt_cli.search.solver import Solver

NO_LIMIT = "--time-limit", 0
compiled_only = pytest.mark.skipif(not engine.compiled_prover(), reason="the kernel was not built")


@pytest.fixture(params=["python", pytest.param("wide", marks=compiled_only)])
def stop_after(request, monkeypatch):
    """Returns a function that makes later searches stop after N nodes.

    Those searches start with empty tables, and use the solver's helper searches from the start.
    """
    monkeypatch.setattr(solver, "_HELP_FROM", 0)
    # Stop the clock too, since it limits the extra time allowed for listing a proven win.
    monkeypatch.setattr(budgets, "monotonic", lambda: 0)

    @cache
    def fresh(rules, *_):
        if request.param == "python":
            prover, wide = PythonProver(rules, 1 << 24), None
            prover.pace = 4
        else:
            slow = type("Slow", (type(engine.wide_searcher(rules, 1)),), {"pace": 64})
            prover = wide = slow(rules, 1 << 20)
        return Solver(prover, lambda: wide)

    monkeypatch.setattr(engine, "_solver", fresh)

    def prepare(nodes):
        def start(limits):
            budget = Budget(outcome_only=limits.outcome_only)
            budget.cancelled = lambda: budget.nodes >= nodes
            return budget

        monkeypatch.setattr(Limits, "start", start)
        fresh.cache_clear()
        reviewing._known_moves.cache_clear()

    yield prepare
    reviewing._known_moves.cache_clear()


@cache
@cache  # The games remember their exact scores, which are slow to work out.
def samples():
    chance, found = random.Random(5), []
    games = [Game(3, 4, 3), Game(4, 4, 3), Game(4, 5, 4), Game(3, 4, 3, misere=True)]
    while len(found) < 150:
        game = chance.choice(games)
        if drawn := game.random_position(chance, chance.randint(7, 9)):
            found.append((game, *drawn, chance.choice([0, 3, 10, 30, 60, 120, 300])))
    return found


def check_worth(result, exact, cells):
    assert result.score in (None, exact)
    assert result.outcome in (None, ["draw", "win", "loss"][sign(exact)])
    assert (result.estimate is None) == (result.outcome is not None)
    assert (result.within is not None) == (result.score is None and result.outcome is not None)
    if result.within:
        assert cells + 1 - abs(exact) <= result.within
    if result.estimate is not None:
        assert -1 < result.estimate < 1


def check_sentence(text, turn, exact, cells):
    """Check each claim in `established` against the position's exact score."""
    wins_in = {turn: cells + 1 - exact if exact > 0 else None}
    wins_in[OTHER[turn]] = cells + 1 + exact if exact < 0 else None
    claims = re.findall(
        r"([XO]) (wins in|wins within|has no win within|cannot force a win) ?(\d*)", text
    )
    assert claims or text == "The game is not over."
    for side, claim, plies in claims:
        truth, plies = wins_in[side] or 999, int(plies or 998)
        holds = {"wins in": truth == plies, "wins within": truth <= plies}.get(claim, truth > plies)
        assert holds, text
    return len(claims)


def check_line(game, board, turn, answer):
    """Check that `pv` is a legal game with the answer's first move, outcome and length."""
    line, loser = answer["pv"], None
    assert line[0] == answer["move"]
    for cell in line:
        assert board[cell - 1] == "-" and not loser
        if game.completes(board, turn, cell):
            loser = turn if game.misere else OTHER[turn]
        board, turn = put(board, cell, turn), OTHER[turn]
    assert loser or "-" not in board
    outcomes = {None: "draw", answer["perspective"]: "loss"}
    assert answer["outcome"] == outcomes.get(loser, "win")
    if loser:
        assert len(line) == answer["depth"] if answer["depth"] else len(line) <= answer["within"]


def check_grade(move, scores):
    own, best = scores[move.move], max(scores.values())
    allowed = "best" if own == best else "inaccuracy" if sign(own) == sign(best) else "blunder"
    partial = "winning" if own > 0 else "lost" if best < 0 else None
    assert move.grade in (None, allowed, partial, "mistake" if own < best else None)
    assert move.grade or move.outcome != "win"
    assert all(scores[cell] > own for cell in move.better or ())


def test_best_claims_nothing_false_and_its_move_keeps_what_it_claims(stop_after):
    claims = promises = 0
    for game, board, turn, nodes in samples():
        stop_after(nodes)
        result, scores = (
            ttt_cli.best(board, turn=turn, pv=True, **game.options),
            game.scores(board, turn),
        )
        check_worth(result, max(scores.values()), game.cells)
        check_worth(result, scores[result.move], game.cells)
        if not result.proven:
            claims += check_sentence(result.established, turn, max(scores.values()), game.cells)
            # What the opponent cannot do must hold after the move that is given, too.
            for claim in re.findall(rf"{OTHER[turn]} (?:has no|cannot)[^,]*", result.established):
                check_sentence(claim, turn, scores[result.move], game.cells)
            promises += result.outcome == "win" or f"{OTHER[turn]} cannot" in result.established
        if result.pv:
            check_line(game, board, turn, vars(result))
    assert claims > 50 and promises > 0


def test_score_claims_nothing_false(stop_after):
    grades = set()
    for game, board, turn, nodes in samples():
        stop_after(nodes)
        scores = game.scores(board, turn)
        result = ttt_cli.score(board, turn=turn, move=min(scores), **game.options)
        check_worth(result, max(scores.values()), game.cells)
        if not result.proven:
            check_sentence(result.established, turn, max(scores.values()), game.cells)
        for move in *result.moves, result.played:
            check_worth(move, scores[move.move], game.cells)
            check_grade(move, scores)
            grades.add(move.grade)
    assert grades >= {None, "best", "mistake", "blunder"}


@pytest.mark.parametrize("outcome_only", [False, True])
def test_a_review_claims_nothing_false(stop_after, outcome_only):
    chance = random.Random(6)
    for game, board, turn, nodes in thinned(samples()[:60], 2 if outcome_only else 1):
        stop_after(nodes)
        start = position = ttt_cli.parse(board, turn=turn, **game.options)
        cells = []
        while position.moves:
            cells.append(chance.choice(position.moves))
            position = position.play(cells[-1])
        played = replay(start, cells)
        moves = reviewing.review(played, Limits(outcome_only=outcome_only)).moves
        for step, move in zip(played.steps, moves, strict=True):
            scores = game.scores(step.position.board, step.position.turn)
            check_worth(move, scores[move.move], game.cells)
            check_grade(move, scores)
            assert move.best_outcome in (None, ["draw", "win", "loss"][sign(max(scores.values()))])
            assert move.wins_with is None or scores[move.wins_with] > 0
            if move.best_outcome == "win" and move.outcome != "win":
                assert move.best or move.wins_with
        # A move's outcome is the outcome of the next position, so both are known or neither is.
        for move, reply in pairwise(moves):
            assert {"win": "loss", "loss": "win"}.get(move.outcome) in (None, reply.best_outcome)


def test_a_tree_of_key_moves_claims_nothing_false(stop_after):
    def check(node, board, turn, ply):
        if game.is_over(board):
            return
        scores = game.scores(board, turn)
        top = max(scores.values())
        exact = (top - sign(top) * ply) * (-1) ** ply
        assert node.score in (None, exact)
        assert node.outcome in (None, ["draw", "win", "loss"][sign(exact)])
        assert not node.within or game.cells + 1 - abs(exact) <= node.within
        shown = [cell for each in node.children for cell in (each.move, *each.same)]
        others = [scores[cell] for cell in scores if cell not in shown]
        if rest := node.rest:
            assert rest.moves == len(others)
            assert rest.wins <= sum(score > 0 for score in others)
            assert rest.draws <= others.count(0)
            ends = [ply + game.cells + 1 + score for score in others if score < 0]
            assert rest.losses <= sum(end <= (rest.lost_by or 0) for end in ends)
            assert not rest.none_better or max(map(scores.get, shown)) == top
        else:
            assert not (shown and others)
        for each in node.children:
            assert not each.best or scores[each.move] == top
            check(each, put(board, each.move, turn), OTHER[turn], ply + 1)

    for game, board, turn, nodes in thinned(samples(), 5):
        stop_after(nodes * 8)
        position = ttt_cli.parse(board, turn=turn, **game.options)
        check(key_tree(position, Limits(), 3, fold=nodes > 30).root, board, turn, 0)


def test_outcome_only_gives_the_outcome_and_a_move_that_keeps_it(stop_after):
    for game, board, turn, _ in samples():
        stop_after(1 << 40)
        result = ttt_cli.best(board, turn=turn, outcome_only=True, pv=True, **game.options)
        scores = game.scores(board, turn)
        assert result.proven and result.outcome
        check_worth(result, max(scores.values()), game.cells)
        assert sign(scores[result.move]) == sign(max(scores.values()))
        check_line(game, board, turn, vars(result))


@pytest.mark.parametrize(
    ("game", "options"),
    thinned(
        [
            (Game(), "--outcome-only"),
            (Game(), "--outcome-only --for o"),
            (Game(misere=True), "--outcome-only --misere"),
            (Game(4, 4, 3), "--outcome-only -k 3"),
            (Game(6, 6, 4), "--outcome-only -k 4"),
            (Game(9, 9, 4), "--outcome-only -k 4"),
        ],
        2,
    ),
)
def test_a_line_starts_with_its_move_and_ends_as_its_answer_says(game, options):
    rules = "--size", game.rows, "-k", game.k, *["--misere"] * game.misere
    count, plies = {3: (1000, "0.."), 4: (200, "4..")}.get(game.rows, (12, "10..16"))
    boards = ttt("sample", *rules, "-n", count, "--ply", plies, "--seed", 1).out
    lines = 0
    for command in ("best", "score") if game.rows < 5 else ("best",):
        for record in ttt(
            command, "--pv", "--json", *options.split(), *NO_LIMIT, stdin=boards
        ).records:
            for answer in record.get("moves", [record]):
                if answer["pv"]:
                    check_line(game, record["board"], record["turn"], record | answer)
                    lines += 1
    assert lines


FOUR = "h8 g8 i8 a1 j8 a15 k8"  # X has four, and O must block at l8.


def test_an_ignored_four_is_graded_with_no_time_at_all():
    def with_no_time(*args):
        return ttt(*args, "--time-limit", 0.0001)

    played = with_no_time("score", FOUR, "--move", "o1", "--json").record["played"]
    assert (played["grade"], played["missed"], played["better"]) == ("mistake", "block", [117])
    assert with_no_time("score", FOUR, "--move", "l8", "-q").lines == ["best"]
    text = with_no_time("review", f"{FOUR} o1 o15 o2 l8").out
    assert "O failed to block at l8 at ply 8." in text
    assert "X passed over a proven win at ply 9, with l8." in text
    assert "O was provably lost from ply 10, when O played o2." in text


def test_an_ignored_four_is_told_even_where_the_game_was_already_lost():
    text = ttt("review", f"{FOUR} o1 o15 o2 l8", "--time-limit", 0.1).out
    assert "O failed to block at l8 at ply 8." in text
    assert "X passed over a proven win at ply 9, with l8." in text


def test_a_forced_move_comes_at_once_where_only_the_move_is_wanted():
    run = ttt("best", "-q", FOUR, "--time-limit", 0)
    assert (run.lines, run.status) == (["l8"], 0)


@compiled_only
@pytest.mark.parametrize("size", [8, 15])
def test_a_search_that_was_interrupted_does_not_keep_its_prover_alive(size):
    rules = ttt_cli.parse(size=size).rules
    prover = (
        engine.compiled_prover()(rules, 1 << 20, 1)
        if size == 8
        else engine.wide_searcher(rules, 1 << 20)
    )

    def interrupted(prover):
        budget = Budget()
        budget.cancelled = lambda: budget.nodes > 1000
        with pytest.raises(OutOfTime):
            prover.wins(0, 0, True, 99, budget, 1 << 40)

    references = sys.getrefcount(prover)
    interrupted(prover)
    assert sys.getrefcount(prover) == references


@compiled_only
@pytest.mark.parametrize(
    ("command", "items"),
    [
        ("best --size 32 empty --pv --all", 1024),
        ("score --size 32 empty --pv", 1024),
        (f"score --size 32 --pv {FOUR}", 1024),
        ("score --size 8 --misere empty --pv", 64),
        ("tree --size 15 empty --json", 225),
        ("tree --size 15 empty --algorithm alphabeta", 225),
        (f"review {FOUR}", 7 * 225),
        ("enumerate --size 7 -k 4 --by-ply", 49),
        ("audit --size 7 --python bot.py:bot --board flat", 49),
        ("play --size 32 --as o", 1024),
        ("engine", 1024),
    ],
)
def test_little_is_done_after_the_deadline(command, items, monkeypatch, tmp_path):
    """The clock is a count of how often it is read, and work is a count of calls and nodes."""
    work, made = [0], []
    start = Budget.__init__

    def count(*_):
        work[0] += 1

    def spend(budget, nodes=0, spend=Budget.spend):
        try:
            spend(budget, nodes)
        except OutOfTime:
            sys.setprofile(count)
            raise

    def init(budget, *args, **keywords):
        start(budget, *args, **keywords)
        made.extend([budget] if work[0] else [])

    (tmp_path / "input").write_text("START 32\nBEGIN\n" if command == "engine" else "")
    (tmp_path / "bot.py").write_text("def bot(cells): return cells.index(None)")
    monkeypatch.chdir(tmp_path)
    # These two also read the clock. For them it stands still, so no bot is ever too slow.
    monkeypatch.setattr(child, "monotonic", lambda: 0)
    monkeypatch.setattr(gomocup, "monotonic", lambda: 0)
    monkeypatch.setattr(Budget, "spend", spend)
    monkeypatch.setattr(Budget, "__init__", init)
    monkeypatch.setenv("PATH", ENV["PATH"])
    name, *words = command.split()
    with open(tmp_path / "input") as input, open(os.devnull, "w") as void:
        monkeypatch.setattr(sys, "stdin", input)
        monkeypatch.setattr(sys, "stdout", void)
        try:
            status = run([name, "--time-limit", "0.02", *words])
        finally:
            sys.setprofile(None)
            gc.unfreeze()
    assert status in {"play": [0], "engine": [0], "audit": [1, 3]}.get(name, [3])
    assert work[0]
    # Each cell or node of the answer must still be written, and modules may have to be loaded.
    assert work[0] + sum(budget.nodes for budget in made) < 400 * items + 300_000


def test_a_win_that_is_found_without_its_depth_is_bounded_by_its_proof():
    record = ttt("best", "h8 a1 i8 a15 j8", "--outcome-only", "--json", *NO_LIMIT).record
    assert (record["outcome"], (record["depth"] or record["within"]) < 60) == ("loss", True)


def test_a_zero_may_pad_a_name():
    assert ttt("winner", "h08 i09", "--json").record == ttt("winner", "h8 i9", "--json").record


def test_a_lettered_move_in_a_dialogue_brings_the_names_of_chess():
    out = ttt("play", "--plain", "--two-player", "--size", 9, stdin="a1\n41\n").out
    assert ("X plays a1." in out, "O plays e5." in out) == (True, True)


@needs("tmux")
def test_a_saved_game_gets_its_whole_review_at_a_terminal(tmp_path):
    (tmp_path / "game.txt").write_text("1 5 9 3 7 4 8\n")
    with Terminal(folder=tmp_path) as terminal:
        assert "ply 4" in terminal.run("ttt review -f game.txt", "O lost the game")
    assert len(ttt("review", "-f", "game.txt", cwd=tmp_path).lines) == 1
