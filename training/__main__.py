"""Trains the network from nothing: `python -m training`.

Training goes in *generations*. In each, ttt plays itself with the latest network, and then the
network is fitted to the recent games. The first generation has no network yet, so it plays with
the fixed weights in `guessing/weights.py`. Everything random is seeded.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import click
import torch

from training.fitting import batches_of, errors, fit
from training.games import Example, play_games
from training.model import Batch, Model
from ttt_cli.search.guessing.weights import NETWORK_FILE, Network


class Generation(NamedTuple):
    games: int
    nodes: int  # For each move.
    steps: int  # Of gradient descent.


PLAN = [
    Generation(games=2_000, nodes=500, steps=3_000),
    Generation(games=5_000, nodes=1_000, steps=6_000),
    Generation(games=10_000, nodes=3_000, steps=9_000),
    Generation(games=12_000, nodes=3_000, steps=12_000),
    Generation(games=17_000, nodes=3_000, steps=42_000),
]
REMEMBERED = 3  # The network is fitted to the games of this many generations.
GAMES_PER_TASK = 100


@click.command(help=__doc__)
@click.option("--output", type=Path, default=NETWORK_FILE, help="Where to write the weights.")
@click.option("--effort", default=1.0, help="Multiply the numbers of games and steps by this.")
def train(output: Path, effort: float) -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)  # The sums then come out the same whatever the number of cores.
    model, network = Model(), None
    recent: list[list[Batch]] = []
    for number, (games, nodes, steps) in enumerate(PLAN):
        examples = play_generation(network, number, round(games * effort), nodes)
        unseen, *batches = batches_of(examples, number)
        recent = [*recent, batches][-REMEMBERED:]
        fit(model, [batch for each in recent for batch in each], round(steps * effort), number)
        network = model.rounded()
        of_values, of_ratings = errors(model, unseen).tolist()
        click.echo(
            f"Generation {number + 1} of {len(PLAN)}: {len(examples):,} examples; "
            f"error {of_values:.3f} in values, {of_ratings:.3f} in ratings"
        )
    output.write_text(as_text(model.rounded()))


def play_generation(network: Network | None, number: int, games: int, nodes: int) -> list[Example]:
    play = partial(play_games, network, games=GAMES_PER_TASK, nodes=nodes)
    seeds = range(number << 32, (number << 32) + games, GAMES_PER_TASK)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return [example for examples in pool.map(play, seeds) for example in examples]


def as_text(network: Network) -> str:
    """JSON with a line for each row of numbers."""
    tables = (
        f'"{name}": [\n' + ",\n".join(map(json.dumps, rows)) + "\n]"
        for name, rows in network.items()
    )
    return "{\n" + ",\n".join(tables) + "\n}\n"


if __name__ == "__main__":
    train()
