"""Compares the game whose marks vanish with a plain value iteration."""

import csv
import pickle
import random
import re
from collections import Counter

import pytest
from oracle import NORMAL, OTHER, sign, vanishing
from support import EVERYTHING, slow, thinned, ttt

import ttt_cli

both_rules = pytest.mark.parametrize("rule", ["after", "before"])
TURNS = [list(map(int, image)) for image in NORMAL.images("123456789")]


def state_of(text):
    """The state, and the side to move, for a text such as X5O1X9."""
    marks = re.findall(r"([XO])(\d)", text)
    turn = OTHER[marks[-1][0]] if marks else "X"
    sides = (tuple(int(c) for mark, c in marks if mark == side) for side in (turn, OTHER[turn]))
    return tuple(sides), turn


def least(state):
    return min(tuple(tuple(way[c - 1] for c in side) for side in state) for way in TURNS)


def some_states(game, count):
    ongoing = [state for state, moves in game.following.items() if moves]
    return thinned(ongoing[:40] + random.Random(1).sample(ongoing, count), 12)


def position_at(game, state):
    return ttt_cli.parse(moves=list(game.routes[state]) or None, vanish=game.rule)


def threats(game, state):
    """The cells where the side that just moved would make a line, once old marks have gone."""
    own, other = (set(side[-2:]) for side in state)
    return {c for c in range(1, 10) if c not in own and frozenset({*other, c}) in game.lines}


@both_rules
def test_scores_tags_traps_and_best_play(rule):
    game = vanishing(rule)
    for state in some_states(game, 600):
        scores = game.scores(state)
        moves = ttt_cli.score(position_at(game, state), pv=True).moves
        assert {move.move: move.score for move in moves} == scores, state
        for move in moves:
            after = game.following[state][move.move]
            replies = list(map(sign, game.scores(after).values()))
            assert (move.replies, move.traps) == (
                len(replies),
                sum(reply < max(replies) for reply in replies),
            )
            tags = ("block",) * (move.move in threats(game, state))
            tags += ("threat",) * len(threats(game, after))
            assert move.tags == (("win",) if game.is_over(after) else tags), (state, move)
            assert move.pv[0] == move.move
            for cell in move.pv[1:]:
                assert game.scores(after)[cell] == game.values[after]
                after = game.following[after][cell]
            assert game.is_over(after) == bool(move.score)
            assert len(move.pv) == move.depth or not move.score


@slow
@both_rules
def test_the_score_of_every_position(rule):
    from ttt_cli.search.backwards import exact_score

    game = vanishing(rule)
    positions = {game.START: ttt_cli.parse(vanish=rule)}
    for state, moves in game.following.items():
        assert exact_score(positions[state]) == game.values[state], state
        positions.update({after: positions[state].after(1 << c - 1) for c, after in moves.items()})
    assert min(value for value in game.values.values() if value > 0) == (
        100 - 17 if rule == "after" else 99
    )


@both_rules
def test_a_review_of_a_long_game_with_repeats(rule):
    game, chance, cells = vanishing(rule), random.Random(3), []
    states = [game.START]
    while len(cells) < 60 or len(set(states)) == len(states):
        following = game.following[states[-1]]
        # Mostly, neither side wins or loses at once when it could.
        going = [c for c, after in following.items() if not game.is_over(after)]
        safe = [c for c in going if not game.wins_at_once(following[c])]
        cells.append(chance.choice(safe if safe and chance.random() < 0.8 else going))
        states.append(following[cells[-1]])
    review = ttt_cli.review(cells, vanish=rule)
    for state, cell, move in zip(states[:-1], cells, review.moves, strict=True):
        scores, wins = game.scores(state), game.wins_at_once(state)
        best = max(scores.values())
        assert (move.move, move.score) == (cell, scores[cell])
        assert list(move.best) == [each for each in scores if scores[each] == best]
        worse = "blunder" if sign(scores[cell]) < sign(best) else "inaccuracy"
        assert move.grade == ("best" if scores[cell] == best else worse)
        could_block = scores[cell] == -98 < best
        assert move.missed == ("win" if wins else "block" if could_block else None), state
    assert {move.missed for move in review.moves} == {"win", "block", None}


@both_rules
def test_a_tree(rule):
    game, cells = vanishing(rule), "1 4 3 9 8 6 7"
    tree = ttt("tree", "--vanish", rule, "--moves", cells, "--depth", 4, "--json").record

    def check(node, state, side):
        assert sign(node["score"]) == side * sign(game.values[state])
        assert node["finished"] == game.is_over(state)
        moves = [cell for child in node["children"] for cell in (child["move"], *child["same"])]
        assert sorted(moves) in ([], list(game.following[state]))
        following = game.following[state]
        return 1 + sum(check(each, following[each["move"]], -side) for each in node["children"])

    start = game.played(map(int, cells.split()))
    assert check(tree["root"], start, 1) == tree["nodes"] > 40
    assert {c["move"]: c["score"] for c in tree["root"]["children"]} == game.scores(start)


@pytest.mark.parametrize("rule", thinned(["after", "before"], 2))
def test_the_counts(rule):
    counts = ttt_cli.count(vanish=rule, symmetry=True, values=True)
    assert (counts.boards, counts.symmetry.boards, counts.proven) == (128_170, 16_030, True)
    assert {counts.orders, counts.games, counts.x_wins, counts.o_wins, counts.draws} == {None}
    if EVERYTHING:
        game = vanishing(rule)
        reached = game.reachable()
        finished = [(state, turn) for state, turn in reached if game.is_over(state)]
        values = Counter(sign(game.values[s]) * (1 if t == "X" else -1) for s, t in reached)
        assert (len(reached), len(finished)) == (counts.boards, counts.finished)
        assert len({(least(s), t) for s, t in finished}) == counts.symmetry.finished
        assert list(vars(counts.values).values()) == [values[1], values[-1], values[0]]


@slow
@pytest.mark.parametrize("cells", [[], [5], [1, 4, 3, 9, 8, 6, 7], [1, 4, 2, 5, 3]])
def test_a_list_has_every_position_once(cells):
    game, moves = vanishing("after"), ["--moves", " ".join(map(str, cells))] * bool(cells)
    lines = ttt("enumerate", "--vanish", "after", "--list", *moves).lines
    reached = game.reachable(game.played(cells), "XO"[len(cells) % 2])
    assert (len(lines), set(map(state_of, lines))) == (len(reached), reached)


def test_a_count_says_why_it_has_no_games():
    run = ttt("enumerate", "--vanish", "after", "--moves", "1 4 2 5 3")
    assert "play can go on for ever" in " ".join(run.out.split())
    assert "unknown" not in run.out


def test_tables_give_the_ages_of_the_marks():
    for listed in [], ["--list"]:
        run = ttt(
            "enumerate", "--vanish", "after", "--moves", "2 5 1 4 3", "--format", "csv", *listed
        )
        (row,) = csv.DictReader(run.lines)
        assert (row["vanish"], row["order_x"], row["order_o"]) == ("after", "2 1 3", "5 4")


def test_a_count_keeps_its_limits():
    run = ttt("enumerate", "--vanish", "after", "--time-limit", 0.01, "--json")
    assert (run.record["boards"], run.status) == (None, 3)
    run = ttt("enumerate", "--vanish", "after", "--memory", "256K", "--json")
    assert (run.record["error"], run.status) == ("limit", 2)


@pytest.mark.parametrize(
    "args",
    [["enumerate", "--by-ply"], *(["strategy", "--format", f] for f in ("json", "svg", "sgf"))],
)
def test_what_cannot_be_done_is_refused_by_name(args):
    run = ttt(*args, "--vanish", "after")
    assert (run.status, " ".join(args[1:]) in run.err, "--vanish" in run.err) == (2, True, True)


@pytest.mark.parametrize(
    ("filters", "passes"),
    thinned(
        [
            ({"ply": 6, "depth": (9, 17)}, lambda s, marks: marks == 6 and 83 <= abs(max(s)) <= 91),
            ({"ply": (3, 4)}, lambda s, marks: 3 <= marks <= 4),
            ({"outcome": "loss", "unique": True}, lambda s, _: sorted(s)[-2] < max(s) < 0),
            ({"critical": True}, lambda s, _: sign(min(s)) < sign(max(s))),
        ],
        4,
    ),
)
@slow
def test_a_sample(filters, passes):
    game = vanishing("after")
    found = [state_of(each.text) for each in ttt_cli.sample(40, seed=1, vanish="after", **filters)]
    assert len({(least(state), turn) for state, turn in found}) == 40
    assert any(state != least(state) for state, _ in found)
    for state, _ in found:
        assert passes(list(game.scores(state).values()), len(state[0] + state[1])), state


@pytest.mark.parametrize(
    ("rule", "side", "claim"),
    thinned([("after", "X", "win"), ("before", "O", "draw"), ("before", "X", "draw")], 2),
)
def test_a_table_has_a_best_move_for_whatever_can_arise(rule, side, claim):
    game, made = vanishing(rule), ttt_cli.strategy(vanish=rule, side=side)
    assert (made.side, made.claim, made.proof, made.steps) == (side, claim, None, None)
    table = {state_of(text)[0]: cell for text, cell in made.table().items()}
    asked = {game.START} if side == "X" else set(game.following[game.START].values())
    for state, cell in table.items():
        assert game.scores(state)[cell] == game.values[state] >= 0
        asked.update(game.following[game.following[state][cell]].values())
    assert asked == table.keys()


def test_a_table_is_the_same_in_csv_and_is_not_a_proof():
    made = pickle.loads(pickle.dumps(ttt_cli.strategy(vanish="after")))
    rows = csv.DictReader(ttt("strategy", "--vanish", "after", "--format", "csv").lines)
    assert {row["board"].replace(".", "-"): int(row["move"]) for row in rows} == made.table()
    assert ttt_cli.strategy(vanish="after", side="o").claim is None
    with pytest.raises(ttt_cli.BoardError, match="cannot hold marks that vanish"):
        ttt_cli.verify(made)


def test_the_outline_of_the_win_answers_every_reply():
    game, replies = vanishing("after"), []
    text = " ".join(ttt("strategy", "--vanish", "after").out.split())
    assert text.startswith("X wins in 7 moves, whatever O does.")
    for play, cell in re.findall(r"If O plays (.*?) That threatens .*? mark on (\d)", text):
        cells = [2, *map(int, re.findall(r"\d", play))]
        replies.append(cells[1])
        for ply in range(3, len(cells), 2):
            assert threats(game, game.played(cells[:ply])) == {cells[ply]}
        end = game.played(cells)
        assert (game.values[end], end[0][0], threats(game, end)) == (-98, int(cell), {int(cell)})
    assert replies == [1, 3, 4, 5, 6, 7, 8, 9]


def test_the_outline_of_a_draw_stops_at_the_depth():
    lines = ttt("strategy", "--vanish", "before", "--as", "o", "--depth", 2).lines
    assert "If X plays 5, O plays 1. ..." in lines


def test_a_mark_that_is_newer_than_the_winning_line_is_refused():
    run = ttt("winner", "--vanish", "after", "X1O4X2O5X3O7", "--json")
    assert (run.record["error"], run.status) == ("played-on", 2)
    assert "O moved after X's line" in run.record["message"]


def test_a_review_that_began_in_mid_game_reads_back_whole():
    first = ttt("review", "--vanish", "after", "--from", "X1O2", "3 5 7 4 6 9", "--json")
    assert first.record["start"] == "X1O2"
    assert ttt("review", "--json", stdin=first.out).record == first.record
