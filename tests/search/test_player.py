"""The player, which proves nothing, and so needs tests of its own. They count nodes, not time."""

import os
import random
import threading

import pytest
from support import EVERYTHING, cases, slow, thinned, ttt

import ttt_cli
from ttt_cli.game.rules import members
from ttt_cli.interactive.gomocup import Brain
from ttt_cli.search import engine
from ttt_cli.search.budget import Budget, Limits, OutOfTime
from ttt_cli.search.engine import compiled_prover, solver_for, wide_searcher
from ttt_cli.search.guessing import partners
from ttt_cli.search.guessing.player import Player
from ttt_cli.search.guessing.weights import NETWORK_FILE, network_for

pytestmark = pytest.mark.skipif(not compiled_prover(), reason="the kernel was not built")
MEMORY = 1 << 24
SEES_A_WIN = 28_000  # Must equal `DECIDED` in `player.pxd`.


class Nodes(Budget):
    """A budget that runs out after some nodes, however long they take."""

    def __init__(self, most):
        super().__init__(outcome_only=True)
        self.most = most

    def spend(self, nodes=0):
        self.nodes += nodes
        if self.nodes > self.most:
            self.ran_out = True
            raise OutOfTime


def thought_about(position, nodes, searcher=None, every_move=False):
    player = Player(position, searcher or wide_searcher(position.rules, MEMORY), every_move)
    player.think(Budget(), nodes)
    return player


def won_positions(step):
    wins = thinned(cases("gomoku-wins.jsonl"), step)
    return [ttt_cli.parse(case["board"], turn=case["turn"]) for case in wins]


def opening(chance, size=15, **options):
    middle = range(size // 2 - 3, size // 2 + 3)
    cells = chance.sample([row * size + col + 1 for row in middle for col in middle], 4)
    return ttt_cli.parse(size=size, moves=cells, **options)


def score_of(choose, other, openings):
    """The share of the points that `choose` takes, with each opening played from both sides."""
    points = []
    for start in openings:
        for side in "XO":
            position = start
            while not position.finished:
                position = position.after((choose if position.turn == side else other)(position))
            points.append({side: 1, None: 0.5}.get(position.winner, 0))
    return sum(points) / len(points)


def playing(searcher, nodes):
    return lambda position: thought_about(position, nodes, searcher).choice


@pytest.mark.parametrize("game", [{}, {"size": 12, "k": 5, "rule": "standard"}], ids=str)
def test_it_beats_its_own_shallow_self(game):
    chance = random.Random(1)
    openings = [opening(chance, **game) for _ in range(20 if EVERYTHING else 8)]
    deep, shallow = (wide_searcher(openings[0].rules, MEMORY) for _ in range(2))
    assert score_of(playing(deep, 5000), playing(shallow, 50), openings) > 0.7


def test_the_network_beats_the_fixed_table():
    chance = random.Random(2)
    openings = [opening(chance) for _ in range(20 if EVERYTHING else 8)]
    trained = wide_searcher(openings[0].rules, MEMORY)
    plain = type(trained)(openings[0].rules, MEMORY)
    assert score_of(playing(trained, 2000), playing(plain, 2000), openings) > 0.7


@pytest.mark.parametrize("every_move", [False, True])
def test_its_estimate_favours_the_winner_whoever_is_to_move(every_move):
    positions, rights = won_positions(6), 0
    for position in positions:
        winning = ttt_cli.best(position, outcome_only=True, time_limit=0, jobs=1).move
        winner = thought_about(position, 30_000, every_move=every_move).estimate()
        loser = thought_about(position.play(winning), 30_000, every_move=every_move).estimate()
        rights += loser < 0 < winner
    assert rights >= 0.9 * len(positions)


@pytest.mark.parametrize(("size", "k"), [(15, 5), (15, 6)], ids=["network", "table"])
def test_the_command_says_that_marks_in_the_middle_beat_marks_in_the_corners(size, k):
    for moves, sign in ("h8 a1 i9 o1 i8 a15 h9", -1), ("h8 a1 i9 o1 i8 a15", 1):
        words = "--size", size, "-k", k, "--moves", moves, "--time-limit", 0.01, "--json"
        answer = ttt("best", *words).record
        assert sign * answer.get("estimate", {"win": 1, "loss": -1}.get(answer["outcome"])) > 0


def test_two_threats_that_one_move_blocks_do_not_stop_a_quiet_win():
    """X has XX..XX along the top. O can ignore that, and win by making two open threes."""
    position = ttt_cli.parse("c15 f8 d15 g8 g15 h6 h15 h7 a1")
    player = thought_about(position, 2000)
    assert player.value > SEES_A_WIN
    assert ttt_cli.best(position.after(player.choice), outcome_only=True).outcome == "loss"


def test_two_threats_that_one_move_blocks_do_not_make_a_false_win():
    """From a match. X has XX..XX in the tenth row, and O goes on to win by ignoring it."""
    game = (
        "63 95 47 77 65 64 50 109 93 81 67 79 94 80 78 123 137 48 96 110 125 155 139 153 111 83 "
        "82 97 140 138 168 154 152 156 157 129 113 69 144 114 84 101 128 160 143 158 170 55 41 85 "
        "53 117 133"
    )
    position = ttt_cli.parse(size=15, moves=game)
    assert ttt_cli.best(position, outcome_only=True).outcome == "win"
    assert thought_about(position, 20_000).value > 0


@pytest.mark.parametrize("game", [{}, {"rule": "standard"}], ids=str)
def test_the_wins_that_it_sees_in_its_games_can_be_proven(game):
    chance, seen = random.Random(8), 0
    for _ in range(30 if EVERYTHING else 5):
        position = opening(chance, **game)
        searcher, judge = (wide_searcher(position.rules, MEMORY) for _ in range(2))
        while not position.finished:
            player = thought_about(position, 1000, searcher)
            if (player.value or 0) > SEES_A_WIN:
                assert judge.proves(*position.sides, True, Budget(), 1_000_000)
                seen += 1
                break
            position = position.after(player.choice)
    assert seen >= 3


@slow
def test_the_solver_finds_quiet_wins_that_it_has_not_proven():
    """A quiet move forces no reply. It is judged afterwards, by a far longer search for a proof."""
    found, first_sight = 0, 0
    for position in won_positions(1):
        rules, (mover, opponent) = position.rules, position.sides
        solver, judge = engine._new_solver(rules, MEMORY, 1, 0), wide_searcher(rules, 1 << 26)
        move, bounds = solver.best(position, Nodes(20_000))
        if bounds.low > 0 or judge.short_run(mover | move, opponent, 3):
            continue
        glance = thought_about(position, 0).choice
        found += bool(judge.proves(mover | move, opponent, False, Budget(), 300_000))
        first_sight += bool(judge.proves(mover | glance, opponent, False, Budget(), 300_000))
    assert found > first_sight
    assert found >= 3


@pytest.mark.parametrize(
    "game", [{}, {"rule": "standard"}, {"size": 9, "wrap": True}, {"size": 8, "k": 4}], ids=str
)
def test_updating_move_by_move_gives_what_a_fresh_start_gives(game):
    """Also for a turned board, which would show up a level cached under the wrong surroundings."""
    chance, rules = random.Random(3), ttt_cli.parse(**{"size": 15, "k": 5} | game).rules
    used, cells = wide_searcher(rules, MEMORY), list(members(rules.full))
    marks = chance.sample(cells, 40)

    def turned(cells):
        return int(f"{cells:0{rules.cells}b}"[::-1], 2)

    for _ in range(100 if EVERYTHING else 15):
        marks[chance.randrange(40)] = chance.choice([each for each in cells if each not in marks])
        count = chance.randint(2, 40)
        sides = sum(marks[:count:2]), sum(marks[1:count:2])
        value, ratings = wide_searcher(rules, 0, used).first_look(*map(turned, sides))
        assert used.first_look(*sides) == (value, {turned(m): r for m, r in ratings.items()})


def test_what_it_learns_in_one_position_helps_in_a_similar_one():
    """Marks in two corners change no tactics, but hide the positions from the table of values."""
    chance, taught, fresh = random.Random(7), 0, 0
    for position in [opening(chance) for _ in range(40)]:
        similar = position._replace(x=position.x | 1, o=position.o | 1 << 224)
        deep = thought_about(position, 10_000)
        taught += thought_about(similar, 500, deep.searcher).choice == deep.choice
        fresh += thought_about(similar, 500).choice == deep.choice
    assert taught > fresh


@pytest.mark.parametrize("game", [{}, {"rule": "standard"}, {"size": 9, "wrap": True}], ids=str)
def test_there_is_room_to_number_every_pattern(game):
    chance, rules = random.Random(6), ttt_cli.parse(**{"size": 15, "k": 5} | game).rules
    searcher, cells = wide_searcher(rules, MEMORY), list(members(rules.full))
    for _ in range(2000 if EVERYTHING else 200):
        marks = chance.sample(cells, chance.randrange(len(cells) // 2))
        cut = chance.randint(0, len(marks))
        searcher.patterns(sum(marks[:cut]), sum(marks[cut:]))
    keys = memoryview(searcher.pattern_tables()[0]).cast("I")
    assert 100 < sum(map(bool, keys)) < 0.75 * len(keys)


def test_the_weights_are_small_and_only_for_five_in_a_row():
    assert os.path.getsize(NETWORK_FILE) < 1 << 20
    assert network_for(ttt_cli.parse(size=15).rules)
    for game in {}, {"size": 8, "k": 5}, {"size": 15, "k": 4}, {"size": 15, "misere": True}:
        assert network_for(ttt_cli.parse(**game).rules) is None


def test_weights_that_are_nonsense_change_no_result():
    chance, rules = random.Random(4), ttt_cli.parse(size=15).rules
    nonsense = {
        name: [[chance.randint(-2047, 2047) for _ in row] for row in table]
        for name, table in network_for(rules).items()
    }
    sound, wins = wide_searcher(rules, 1 << 26), 0
    misled = type(sound)(rules, 1 << 26, nonsense)
    for position in won_positions(6):
        mover, opponent = position.sides
        thought_about(position, 2000, misled)
        assert not misled.proves(opponent, mover, False, Budget(), 5000)
        if win := misled.proves(mover, opponent, True, Budget(), 100_000):
            wins += 1
            assert sound.proves(mover | win.move, opponent, False, Budget(), 1 << 40)
    assert wins


@pytest.mark.parametrize("every_move", [False, True])
@pytest.mark.parametrize("jobs", [1, 3])
def test_each_job_is_a_thread_that_searches_and_then_ends(jobs, every_move, monkeypatch):
    monkeypatch.setattr(engine, "cores", lambda: 8)
    position, running = ttt_cli.parse("h8 i8 j7 i9"), threading.active_count()
    solver, searched = engine._new_solver(position.rules, 1 << 27, jobs, 0), set()
    think = partners._think

    def watched(partner, budget, quota):
        budget.cancelled = None  # So that it searches even if the leader's thread ends first.
        think(partner, budget, 1000)
        searched.update([partner] if budget.nodes else [])

    monkeypatch.setattr(partners, "_think", watched)
    (solver.move_values if every_move else solver.best)(position, Nodes(500_000))
    assert (len(searched), threading.active_count()) == (jobs - 1, running)


def test_a_partners_work_saves_the_leader_its_own():
    chance, alone, helped = random.Random(5), Budget(), Budget()
    for position in [opening(chance) for _ in range(6)]:
        leader = wide_searcher(position.rules, 1 << 26)
        thought_about(ttt_cli.parse("h8 h9 c3 m12"), 30_000, leader)  # This grows the table.
        partner = thought_about(position, 30_000, wide_searcher(position.rules, 0, leader))
        for searcher, budget in (leader, helped), (wide_searcher(position.rules, 1 << 26), alone):
            player = Player(position, searcher, every_move=False)
            player.deepest = partner.depth
            player.think(budget, 1 << 40)
    assert helped.nodes < 0.75 * alone.nodes


@pytest.mark.parametrize(
    ("jobs", "info", "threads"), [(None, 0, 1), (None, 3, 3), (2, 0, 2), (2, 3, 2), (4, 1, 1)]
)
def test_the_engine_uses_one_thread_unless_asked(jobs, info, threads, monkeypatch):
    asked = []

    def watched(rules, limits):
        asked.append(limits.jobs)
        return solver_for(rules, limits)

    monkeypatch.setattr("ttt_cli.interactive.gomocup.solver_for", watched)
    brain = Brain("1", Limits(0.01, jobs=jobs), True)
    for line in f"INFO thread_num {info}", "START 15", "TURN 7,7":
        brain.obey(line)
    assert set(asked) == {threads}


def test_no_side_is_said_to_lead_where_there_is_nothing_to_judge_by():
    assert ttt_cli.best("empty", size=15, k=7, time_limit=0.05).estimate == 0


def test_the_player_does_without_a_partner_that_there_is_no_memory_for(monkeypatch):
    position = ttt_cli.parse("h8 i8 j7 i9")
    solver = engine._new_solver(position.rules, 1 << 27, 2, 0)

    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(engine, "cores", lambda: 2)
    monkeypatch.setattr(engine, "wide_searcher", exhausted)
    assert solver.best(position, Nodes(200_000))[0] & position.empty
