"""Fits the network to the examples, by gradient descent."""

import random
from functools import cache

import numpy as np
import torch
from torch import nn

from training.games import RULES, Example
from training.model import GAPS, Batch, Model
from ttt_cli.search.kernel.wide.searcher import WideSearcher

# A batch this large has about 10,000 kinds of cell (see `Batch`). An `int16` can index 32,768.
BATCH_SIZE = 256
LEARNING_RATE = 0.008
# How much an error in the moves' ratings counts, beside an error in the position's value.
RATING_SHARE = 0.1
# The levels of the kernel's `patterns.pxd`.
OPEN_TWO, FOUR, OPEN_FOUR = 2, 7, 8
# The ratings learn from at most this many moves: the best, and others picked at random.
MOST_MOVES = 64


def batches_of(examples: list[Example], seed: int) -> list[Batch]:
    examples = random.Random(seed).sample(examples, len(examples))
    starts = range(0, len(examples), BATCH_SIZE)
    return [batch_of(examples[i : i + BATCH_SIZE], seed + i) for i in starts]


def batch_of(examples: list[Example], seed: int) -> Batch:
    count, searcher = len(examples), _searcher()
    positions = [(0, 0), *((each.mover, each.opponent) for each in examples)]
    cells = np.frombuffer(b"".join(searcher.patterns(*each) for each in positions), np.uint16)
    # Treat a cell's four pattern numbers as one 64-bit number, so `unique` compares whole cells.
    fours, kind_at = np.unique(np.sort(cells.reshape(-1, 4)).view(np.uint64), return_inverse=True)
    numbers, kinds = np.unique(fours.view(np.uint16), return_inverse=True)
    kind_at, kinds = kind_at.reshape(count + 1, -1), kinds.reshape(-1, 4)
    keys, both = (np.frombuffer(table, np.int32)[numbers] for table in searcher.pattern_tables())
    lines = (keys[:, None] >> 3 * np.arange(2 * GAPS) & 7).reshape(-1, 2, GAPS)
    levels = np.stack([both & 0xFFFF, both >> 16], 1)

    # As in the kernel's `list_moves`: if the opponent is about to make two threats, only a threat
    # or a block is sensible. This code checks only each cell's level. So, unlike the kernel, it
    # counts two threats even if one move blocks both. Such a position is still used for
    # training, but with fewer candidate moves.
    other = levels[kinds, 1]
    is_double = (other.max(1) >= OPEN_FOUR) | ((other >= FOUR).sum(1) > 1)
    least = np.where(is_double[kind_at[1:]].any(1), FOUR, OPEN_TWO)
    is_sensible = levels.max(1)[kinds].max(1)[kind_at[1:]] >= least[:, None]
    rank = is_sensible * (1 + np.random.default_rng(seed).random(is_sensible.shape))
    rank[np.arange(count), [each.cell for each in examples]] = 3
    order = np.argsort(-rank)[:, :MOST_MOVES]
    moves = np.take_along_axis(np.where(rank > 0, kind_at[1:], -1), order, 1)

    return Batch(
        lines=torch.tensor(lines, dtype=torch.int16),
        levels=torch.tensor(levels, dtype=torch.int16),
        kinds=torch.tensor(kinds, dtype=torch.int16),
        cells=torch.tensor(kind_at, dtype=torch.int16),
        moves=torch.tensor(moves, dtype=torch.int16),
        targets=torch.tensor([each.target for each in examples], dtype=torch.float32),
    )


@cache
def _searcher() -> WideSearcher:
    """A searcher records patterns in full only if it has a network. An untrained one will do."""
    return WideSearcher(RULES, 0, Model().rounded())


def errors(model: Model, batch: Batch) -> torch.Tensor:
    """The cross-entropy of the values, and that of the ratings."""
    values, ratings = model(batch)
    of_values = nn.functional.binary_cross_entropy_with_logits(values, batch.targets)
    # In a lost position every move is as bad as the next, so the one chosen teaches little.
    of_ratings = -(ratings.log_softmax(1)[:, 0] * (batch.targets > 0.01)).mean()
    return torch.stack([of_values, of_ratings])


def fit(model: Model, batches: list[Batch], steps: int, seed: int) -> None:
    chance = random.Random(seed)
    optimiser = torch.optim.AdamW(model.parameters(), LEARNING_RATE, weight_decay=0.01)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for _ in range(steps):
        of_values, of_ratings = errors(model, chance.choice(batches))
        optimiser.zero_grad()
        (of_values + RATING_SHARE * of_ratings).backward()
        optimiser.step()
        schedule.step()
        model.keep_within_limits()
