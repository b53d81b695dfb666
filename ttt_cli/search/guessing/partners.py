"""Lets the player use more than one core.

The *leader* is the original player. A *partner* is a copy, which searches the same position in a
thread of its own. They share only the table of estimates (`kernel/wide/values.pxd`), in which each
finds positions that the others have searched already. Chess programmers call this "lazy SMP".
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ttt_cli.search.budget import Budget, OutOfTime
from ttt_cli.search.guessing.player import Player
from ttt_cli.search.stack import started_thread

if TYPE_CHECKING:
    from ttt_cli.search.kernel.wide.searcher import WideSearcher

# Setting up a partner takes about as long as searching 16,000 nodes. So a search gets at most one
# partner for every 16,000 nodes that it may visit. A short search therefore gets no partners, and
# its answer is the same on every run.
_QUOTA_PER_PARTNER = 16_000

# Returns the searcher for the partner with this number, from 0, or None if there are not so many.
Searchers = Callable[[int], "WideSearcher | None"]


class Partners:
    def __init__(self, leader: Player, searchers: Searchers) -> None:
        self.leader, self.searchers = leader, searchers
        self.players: list[Player] = []

    @contextmanager
    def thinking(self, budget: Budget, quota: int) -> Iterator[None]:
        """Keep the partners searching during the block, and then add their nodes to `budget`."""
        self._recruit(quota // _QUOTA_PER_PARTNER, budget)
        is_over = False
        budgets = [Budget(cancelled=lambda: is_over or budget.remaining < 0) for _ in self.players]
        threads = []
        try:
            # If the system allows no more threads, the leader does without the rest.
            with suppress(RuntimeError):
                for number, (partner, own) in enumerate(zip(self.players, budgets, strict=True)):
                    self._follow(partner, number + 1)
                    threads.append(started_thread(_think, partner, own, quota))
                    budget.spend()
            yield
        finally:
            is_over = True
            for thread in threads:
                thread.join()
            budget.nodes += sum(each.nodes for each in budgets)

    def _recruit(self, most: int, budget: Budget) -> None:
        leader, players = self.leader, self.players
        while leader.searcher and len(players) < most and (free := self.searchers(len(players))):
            players.append(Player(leader.position, free, leader.every_move))
            budget.spend()

    def _follow(self, partner: Player, number: int) -> None:
        """Spread the partners' work out.

        If every move is to be valued, each partner starts at a different move. Otherwise every
        second partner searches one round ahead of the leader.
        """
        leader = self.leader
        partner.rejected = leader.rejected
        start = len(leader.order) * number // (len(self.players) + 1) if leader.every_move else 0
        partner.order = leader.order[start:] + leader.order[:start]
        if not leader.every_move:
            partner.depth = max(partner.depth, leader.depth + number % 2)
            partner.value = leader.value


def _think(partner: Player, budget: Budget, quota: int) -> None:
    # The partner is usually stopped long before this quota, when the leader finishes.
    with suppress(OutOfTime):
        partner.think(budget, 16 * quota)
