"""The network of `ttt_cli/search/kernel/wide/network.pxd` in PyTorch, which can learn.

That file describes the steps. Here the numbers are floats, and `rounded` converts them.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from ttt_cli.search.guessing.weights import Network

LEVELS, GAPS, MOST_LINES, VIEW, FEATURES = 13, 5, 5, 16, 32
UNIT, WEIGHT_UNIT, SUM_DIVISOR = 256, 1024, 8
# The kernel's neurons cannot overflow while the numbers stay within these limits.
MOST_INPUT, MOST_ROW, MOST_WEIGHT = 31.99, 7.99, 3.99


class Batch(NamedTuple):
    """Some positions. Cells with the same patterns, in whatever directions, are of one *kind*."""

    lines: Tensor  # For each pattern, side (the mover first) and gap: the number of open lines.
    levels: Tensor  # For each pattern and side: the level.
    kinds: Tensor  # For each kind: its four patterns.
    cells: Tensor  # For the empty board, and then for each position: the kind of each cell.
    moves: Tensor  # For each position, the kinds of its sensible moves, the best first, then -1s.
    targets: Tensor  # For each position, the mover's chance of winning.


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # A pair of levels, one for each side, gets the sum of three vectors: `own`, `other` and
        # `pair`. Each further open line adds one entry of `each_line`. Since vectors share parts,
        # rare patterns learn from common patterns.
        self.own = nn.Parameter(0.3 * torch.randn(LEVELS, 1, VIEW))
        self.other = nn.Parameter(0.3 * torch.randn(1, LEVELS, VIEW))
        self.pair = nn.Parameter(torch.zeros(LEVELS, LEVELS, VIEW))
        self.each_line = nn.Parameter(torch.zeros(2 * GAPS, MOST_LINES + 1, VIEW))
        self.first = nn.Linear(FEATURES, FEATURES)
        self.second = nn.Linear(FEATURES, FEATURES)
        self.value = nn.Linear(FEATURES, 1)
        self.rating = nn.Linear(FEATURES, FEATURES)

    def tables(self) -> dict[str, Tensor]:
        levels, lines = self.own + self.other + self.pair, self.each_line.cumsum(1)
        return {"levels": levels.flatten(0, 1), "lines": lines.flatten(0, 1)}

    def rows(self, levels: Tensor, lines: Tensor) -> Tensor:
        """Each pattern's row. Its first half is the mover's view, and its second the opponent's."""
        tables, starts = self.tables(), torch.arange(2 * GAPS) * (MOST_LINES + 1)
        levels, lines = (torch.stack([each, each.flip(1)], 1) for each in (levels, lines))
        rows = looked_up(tables["levels"], levels[..., 0] * LEVELS + levels[..., 1])
        rows = rows + looked_up(tables["lines"], starts + lines.flatten(2)).sum(2)
        return rows.flatten(1).clamp(-MOST_ROW, MOST_ROW)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each position's value, and the rating of each of its moves."""
        rows = self.rows(batch.levels, batch.lines)
        features = looked_up(rows, batch.kinds.T).sum(0).relu()
        sums = looked_up(features, batch.cells).sum(1)
        inputs = ((sums[1:] - sums[0]) / SUM_DIVISOR).clamp(-MOST_INPUT, MOST_INPUT)
        draft = self.first(inputs).clamp(0, MOST_INPUT)
        summary = (draft + self.second(draft).relu()).clamp(max=MOST_INPUT)
        weights = self.rating(summary).clamp(-MOST_ROW, MOST_ROW)
        ratings = (looked_up(features, batch.moves.clamp(min=0)) * weights[:, None]).sum(2)
        return self.value(summary).squeeze(1), ratings.masked_fill(batch.moves < 0, -torch.inf)

    def keep_within_limits(self) -> None:
        for layer in self.children():
            layer.weight.data.clamp_(-MOST_WEIGHT, MOST_WEIGHT)

    def rounded(self) -> Network:
        """The weights as the kernel reads them. A neuron is its weights and then its bias."""
        tables = {name: table * WEIGHT_UNIT for name, table in self.tables().items()}
        for name, layer in self.named_children():
            tables[name] = torch.cat([layer.weight * WEIGHT_UNIT, layer.bias[:, None] * UNIT], 1)
        return {name: table.round().int().tolist() for name, table in tables.items()}


def looked_up(table: Tensor, indexes: Tensor) -> Tensor:
    """Like `table[indexes]`, but its gradient is faster to work out."""
    return table.index_select(0, indexes.flatten().long()).view(*indexes.shape, -1)
