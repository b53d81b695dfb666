"""Runs the solver's two helpers on one position, and divides each quota between them.

A *quota* is a limit on the number of positions (*nodes*) that a search may visit.

The first helper is the *threat search*. It proves wins by trying mostly moves that force a reply,
and each win tightens the bounds on the score. The second helper is the *player*. It proves nothing,
but suggests a move and estimates who is ahead.

The two work together. When a move is proven bad, the player drops that move. When the player thinks
that one side is ahead, the threat search spends more time looking for that side's win.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ttt_cli.game.position import Position
from ttt_cli.game.rules import members
from ttt_cli.search.budget import LARGE_BOARD, Budget
from ttt_cli.search.guessing.partners import Partners, Searchers
from ttt_cli.search.guessing.player import Player
from ttt_cli.search.proving.score import OpenScore

if TYPE_CHECKING:
    from ttt_cli.search.kernel.wide.searcher import WideSearcher
    from ttt_cli.search.proving.prover import Prover

# The fraction of a quota spent looking for one side's win. Each side gets `_LEAST_SHARE`. The side
# that is ahead gets `_SHARE_OF_LEADER` more, times its lead to the power `_STEEPNESS`. A modest
# lead is seldom a provable win, and the time does more good in the player.
_LEAST_SHARE = 0.03
_SHARE_OF_LEADER, _STEEPNESS = 0.85, 4
_SHARE_WHEN_LOST = 0.25  # The player's, which then only looks for the longest defence.
# A small board on which the helpers lead is so rich in lines that the side that began probably has
# a win. The player's estimate says little there, so that side's and the other's shares are fixed.
_RICH_SHARES = 0.65, 0.25
# Where the solver's main search (the prover) will probably finish, the helpers get only this
# fraction of each quota.
_SMALL_BOARD_SHARE = 1 / 128


class Helpers:
    def __init__(
        self,
        position: Position,
        prover: Prover,
        searcher: WideSearcher | None,
        partners: Searchers,
        every_move: bool,
        leads: bool,
    ) -> None:
        """`leads` is true if the prover is unlikely to finish, so the helpers get whole quotas."""
        self.position, self.prover = position, prover
        self.threats = searcher if position.rules.threats_force else None
        self.player = Player(position, searcher, every_move)
        self.partners = Partners(self.player, partners)
        self.scale = 1 if leads else _SMALL_BOARD_SHARE
        self.is_rich = leads and position.rules.cells <= LARGE_BOARD
        self.tried: dict[int, OpenScore] = {}  # The bounds on each move that the player has chosen.

    def help_position(self, root: OpenScore, budget: Budget, quota: int) -> None:
        """Spend about `quota` nodes on the position's score and best move. Raises OutOfTime."""
        with self.partners.thinking(budget, self._nodes(quota)):
            self._share_out(root, budget, quota)

    def _share_out(self, root: OpenScore, budget: Budget, quota: int) -> None:
        lead = 0 if self.player.value is None else self.player.estimate()
        extra = _SHARE_OF_LEADER * abs(lead) ** _STEEPNESS
        to_win, to_lose = (_LEAST_SHARE + extra * is_ahead for is_ahead in (lead > 0, lead < 0))
        if self.is_rich:
            has_begun = self.position.first == self.position.turn
            to_win, to_lose = _RICH_SHARES if has_begun else _RICH_SHARES[::-1]
        if self.threats and not root.has_outcome:
            half = self._nodes(quota * to_win / 2)
            root.seek_win(True, self.threats, budget, half)
            # The player often knows the winning move long before the threat search would try it.
            choice = self._score_of(self.player.choice)
            if root.low <= 0:
                choice.seek_win(True, self.threats, budget, half)
            if choice.low > max(root.low, 0):
                root.low, root.witness = choice.low, (choice.move, choice.low)
        if root.low > 0:
            return
        if not self.player.every_move:
            share = 1 - to_win - to_lose if root.high >= 0 else _SHARE_WHEN_LOST
            self.player.think(budget, self._nodes(quota * share))
        if self.threats and not root.has_outcome:
            root.seek_win(False, self.threats, budget, self._nodes(quota * to_lose / 2))
        if not self.player.every_move:
            self._check_choice(root, budget, self._nodes(quota * to_lose / 2))

    def help_move(self, score: OpenScore, budget: Budget, quota: int) -> None:
        for for_mover in False, True:
            if self.threats and not score.has_outcome:
                score.seek_win(for_mover, self.threats, budget, self._nodes(quota / 2))

    def think(self, budget: Budget, quota: int) -> None:
        with self.partners.thinking(budget, self._nodes(quota)):
            self.player.think(budget, self._nodes(quota))

    def guess(self, root: OpenScore) -> tuple[int, int]:
        """Return the move to play when no better move is proven, and a lower bound on its score."""
        if root.obvious:
            return self.position.rules.first_preferred(root.obvious), root.low
        score = self._score_of(self.longest_defence() if root.high < 0 else self.player.choice)
        return score.move, score.low

    def longest_defence(self) -> int:
        """The move to play in a lost position.

        If the opponent is about to win with a line, block that line. Otherwise, of the moves with
        a known loss, take the move that loses most slowly. If no move has a known loss, take the
        player's choice.
        """
        position = self.position
        if blocks := position.threats & position.legal_moves:
            return position.rules.first_preferred(blocks)
        losses = []
        for move in members(position.empty) if self.threats else ():
            assert self.threats
            movers, opponents = position.sides
            if win := self.threats.known_win(opponents, movers | move, True):
                losses.append((win.plies, move))
        return max(losses)[1] if losses else self.player.choice

    def _check_choice(self, root: OpenScore, budget: Budget, quota: int) -> None:
        """Test the player's chosen move, and reject it if it is proven to lose or not to be best.

        Then test the player's next choice, and so on, until a move passes or the nodes run out.
        """
        end = budget.nodes + 2 * quota
        while len(self.player.order) > 1 and root.high >= 0:
            score = self._score_of(self.player.choice)
            if self.threats:
                score.seek_win(False, self.threats, budget, quota)
            score.reaches(root.low, self.prover, budget, quota // 4 + 1)
            if score.high >= max(root.low, 0):
                return
            self.player.reject(score.move)
            if budget.nodes > end:
                return

    def _score_of(self, move: int) -> OpenScore:
        if move not in self.tried:
            self.tried[move] = OpenScore(self.position, move)
        return self.tried[move]

    def _nodes(self, quota: float) -> int:
        return int(quota * self.scale) + 1
