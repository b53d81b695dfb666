"""Plays ttt against itself, and keeps the positions as examples for the network to learn from."""

import random
from math import exp
from typing import NamedTuple

from ttt_cli.game.rules import rules_for
from ttt_cli.game.shape import Shape
from ttt_cli.search.budget import Budget
from ttt_cli.search.guessing.weights import SCALE, Network
from ttt_cli.search.kernel.wide.searcher import WideSearcher

SIDE = 15
RULES = rules_for(Shape(SIDE, SIDE), 5)
MEMORY = 64 << 20
DEEPEST = 30
LONGEST_GAME = 130  # By then nearly every game is a draw, and has little more to teach.
# An opening is played out only if its value is closer to 0 than this, so that games are contests.
LOPSIDED = 450
# The threat search looks for a proof once the player's value is above this.
PROMISING = 600
# A move is sometimes drawn from the best-rated few, so that the network also sees poor play.
WANDERING, WANDERING_AMONG = 0.03, 8
# An example's target is the chance of winning that the search gave, mixed with the targets of the
# positions that followed. The later positions make up this fraction of the mix.
HINDSIGHT = 0.7


class Example(NamedTuple):
    mover: int  # The set of cells of the side to move.
    opponent: int
    cell: int  # The best move.
    target: float  # The chance that the side to move wins, with a draw as half a win.


# A pair: the example (None if the move was forced), and whether the best move was played.
Turn = tuple[Example | None, bool]


def play_games(network: Network | None, seed: int, games: int, nodes: int) -> list[Example]:
    """Play with about `nodes` nodes for each move. With no `network`, play by the fixed table."""
    chance, searcher = random.Random(seed), WideSearcher(RULES, MEMORY, network)
    return [each for _ in range(games) for each in play_game(searcher, chance, nodes)]


def play_game(searcher: WideSearcher, chance: random.Random, nodes: int) -> list[Example]:
    mover, opponent = draw_opening(searcher, chance, nodes)
    turns: list[Turn] = []
    result = 0.5  # For the side to move.
    while (mover | opponent).bit_count() < LONGEST_GAME:
        # Keep no example of a forced move or a short run of threats. Those need no network.
        if searcher.short_run(mover, opponent, 5):
            result = 1
            break
        if blocks := RULES.finishers(opponent) & ~(mover | opponent):
            move = blocks & -blocks
            turns.append((None, True))
        else:
            best, value = best_move(searcher, mover, opponent, nodes)
            move, winning = best, chance_of(value)
            if value > PROMISING and (
                win := searcher.proves(mover, opponent, True, Budget(), nodes)
            ):
                # The player's move stays if it wins too, since it is usually the quicker win.
                move = best = best if winning == 1 else win.move
                winning = 1
            elif chance.random() < WANDERING:
                _, ratings = searcher.first_look(mover, opponent)
                likely = sorted(ratings, key=ratings.__getitem__)[-WANDERING_AMONG:]
                move = chance.choice(likely or [best])
            turns.append((Example(mover, opponent, best.bit_length() - 1, winning), move == best))
        mover, opponent = opponent, mover | move
    return with_hindsight(turns, result)


def with_hindsight(turns: list[Turn], result: float) -> list[Example]:
    examples, later = [], result
    for example, was_best in reversed(turns):
        later = 1 - later
        if example:
            # What followed a random move says nothing about the position before it.
            share = HINDSIGHT if was_best else 0
            later = share * later + (1 - share) * example.target
            examples.append(example._replace(target=later))
    return examples


def draw_opening(searcher: WideSearcher, chance: random.Random, nodes: int) -> tuple[int, int]:
    """A few marks at random in a square, which may be anywhere on the board."""
    while True:
        width = chance.randint(4, 9)
        top, left = (chance.randint(0, SIDE - width) for _ in range(2))
        square = [(top + i // width) * SIDE + left + i % width for i in range(width * width)]
        mover = opponent = 0
        for cell in chance.sample(square, chance.randint(1, 8)):
            mover, opponent = opponent, mover | 1 << cell
        if abs(best_move(searcher, mover, opponent, nodes // 4)[1]) < LOPSIDED:
            return mover, opponent


def best_move(searcher: WideSearcher, mover: int, opponent: int, nodes: int) -> tuple[int, int]:
    """The player's move and its value.

    Each round searches one ply deeper. A round is cut short only if it takes over twice `nodes`.
    """
    empty = ~(mover | opponent)
    move, value, budget = empty & -empty, 0, Budget()
    for depth in range(1, DEEPEST):
        found = searcher.best_value(mover, opponent, move, 0, depth, value, budget, 2 * nodes)
        move, value = searcher.choice, value if found is None else found
        if budget.nodes > nodes // 2 or chance_of(value) in (0, 1):
            break
    return move, value


def chance_of(value: int) -> float:
    """The chance of winning. It is exactly 0 or 1 only where the player sees a forced win."""
    return round(1 / (1 + exp(-2 * value / SCALE)), 15)
