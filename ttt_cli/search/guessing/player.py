"""The player, which chooses a move and estimates who is ahead when nothing is proven.

The player uses *iterative deepening*: each round searches the likely moves one *ply* (one move by
one side) deeper than the round before. It pauses when it has used up its *quota*, which is a limit
on the number of positions (*nodes*) to visit.

The search itself is compiled code, in `kernel/wide/player.pxd`. If that code is not available, or
the game is misère (completing a line loses), the player does not search. It uses the quick guesses
in `promise.py` instead.
"""

from __future__ import annotations

from functools import cached_property
from math import tanh
from typing import TYPE_CHECKING

from ttt_cli.game.position import Position
from ttt_cli.search.budget import Budget
from ttt_cli.search.guessing.promise import Balance, by_promise
from ttt_cli.search.guessing.weights import SCALE

if TYPE_CHECKING:
    from ttt_cli.search.kernel.wide.searcher import WideSearcher

_DEEPEST = 100
_MAX_ESTIMATE = 0.99  # An estimate of 1 would look like a proof.
_QUICK_VALUE_NODES = 2000


class Player:
    """The player's search of one unfinished position.

    With `every_move` it finds a value for each move. Otherwise it only looks for the best move.
    """

    def __init__(self, position: Position, searcher: WideSearcher | None, every_move: bool) -> None:
        self.position, self.sides, self.every_move = position, position.sides, every_move
        self.searcher = searcher if position.rules.threats_force else None
        # On an empty board, search only one round. A deeper search would only lead the player away
        # from the middle.
        self.deepest = _DEEPEST if position.x | position.o else 1
        self.order = self._first_order()  # The moves, with the best so far first.
        self.rejected = 0  # The set of moves that are proven bad.
        self.depth = 0  # The number of rounds that are complete.
        self.value: int | None = None  # The position's value in the last complete round.
        self.values: dict[int, int] = {}  # Likewise each move's value, with `every_move`.
        self.deeper: dict[int, int] = {}  # The values found so far in the current round.

    @property
    def choice(self) -> int:
        return self.order[0]

    @cached_property
    def _balance(self) -> Balance:
        return Balance(self.position)

    def reject(self, move: int) -> None:
        """Drop a move that is proven bad, unless it is the only move left to play."""
        if len(self.order) > 1:
            self.order.remove(move)
            self.rejected |= move
            self.value = None
            self.depth = max(self.depth - 2, 0)

    def estimate(self, move: int = 0) -> float:
        """How good `move` looks for the side to move, from -1 to 1.

        With no `move`, estimate the position as a whole.
        """
        move = move or self.choice
        value = self.value if move == self.choice else self.values.get(move)
        if value is None and self.searcher:
            value = self.searcher.value(*self.sides, move, 0, Budget(), _QUICK_VALUE_NODES)
        guess = self._balance.after(move) if value is None else tanh(value / SCALE)
        return round(max(min(guess, _MAX_ESTIMATE), -_MAX_ESTIMATE), 3)

    def think(self, budget: Budget, quota: int) -> None:
        """Resume the search for about `quota` more nodes. Raises OutOfTime."""
        end = budget.nodes + quota
        search = self._value_each_move if self.every_move else self._find_best_move
        while self.searcher and self.depth < self.deepest and budget.nodes < end:
            if not search(self.searcher, budget, end):
                return
            self.depth += 1

    def _find_best_move(self, searcher: WideSearcher, budget: Budget, end: int) -> bool:
        """Search one round. Return False if the quota ran out first."""
        question = self.choice, self.rejected, self.depth + 1, self.value or 0
        try:
            value = searcher.best_value(*self.sides, *question, budget, end - budget.nodes)
        finally:  # Even part of a round can show that another move is better.
            # After Ctrl-C, `choice` may be left over from an earlier position.
            if searcher.choice in self.order:
                self.order.remove(searcher.choice)
                self.order.insert(0, searcher.choice)
        self.value = self.value if value is None else value
        return value is not None

    def _value_each_move(self, searcher: WideSearcher, budget: Budget, end: int) -> bool:
        """Search one round. Return False if the quota ran out first."""
        for move in self.order:
            if move not in self.deeper:
                quota = max(end - budget.nodes, 0)
                value = searcher.value(*self.sides, move, self.depth, budget, quota)
                if value is None:
                    return False
                self.deeper[move] = value
        # Values are replaced only after a whole round, since values from different depths are not
        # comparable.
        self.values, self.deeper = self.deeper, {}
        self.order.sort(key=self.values.__getitem__, reverse=True)
        self.value = self.values[self.choice]
        return True

    def _first_order(self) -> list[int]:
        ratings = self.searcher.first_look(*self.sides)[1] if self.searcher else {}
        empty = self.position.empty
        if not self.searcher or (not ratings and empty != self.position.rules.full):
            # Either there is no compiled search, or it has nothing to work with: it sees only lines
            # that are nearly complete, and this board has none.
            self.searcher = None
            return by_promise(self.position)
        unrated = empty ^ sum(ratings)
        rest = [move for move in self.position.rules.from_the_middle if move & unrated]
        return sorted(ratings, key=ratings.__getitem__, reverse=True) + rest
