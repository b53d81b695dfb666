"""Plays ttt against the Gomocup engine at PATH, on 15x15: `python bench/match.py PATH`.

Each opening is played twice, with each engine as X. Each engine gets one thread and the same time
for a move. The engines think in turn, and both finish setting up before any move is timed. An
engine that makes an illegal move, or takes twice its time and a second more, forfeits. The pair of
games is then left out of the score.

To judge a change, install a copy of ttt that lacks it. Give that copy's `pbrain-ttt` as PATH, and
add --sequential.
"""

from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import fmean

import click
from engines import SIDE, Engine
from measure import TTT
from odds import FEWEST_PAIRS, is_stronger, margin
from openings import level_openings

import ttt_cli

POINTS = {"won": 1, "drawn": 0.5, "lost": 0}


def play(path: str, ours: str, opening: list[int], seconds: float) -> tuple[str, list[int]]:
    """Play one game with ttt as the side `ours`. Return ttt's result, and the game's moves."""
    engines = {side: Engine([TTT, "engine"] if side == ours else [path], seconds) for side in "XO"}
    cells, position = list(opening), ttt_cli.parse(size=SIDE, moves=opening)
    try:
        while not position.finished:
            cell = engines[position.turn].move(cells, len(cells) - len(opening) < 2)
            if cell not in position.moves:
                return f"forfeited by {'ttt' if position.turn == ours else 'the other'}", cells
            cells.append(cell)
            position = position.play(cell)
        return {ours: "won", None: "drawn"}.get(position.winner, "lost"), cells
    finally:
        for engine in engines.values():
            engine.close()


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("path", type=click.Path(exists=True, dir_okay=False, resolve_path=True))
@click.option("--seconds", default=0.5, help="The time for each move.")
@click.option("--openings", default=50, type=click.IntRange(1), help="The most openings to play.")
@click.option("--seed", default=0, help="Chooses the openings. Save 0 for a final test.")
@click.option(
    "--sequential",
    type=click.FloatRange(0, min_open=True),
    metavar="ELO",
    help="Stop once it is clear whether ttt is this much stronger, or no stronger.",
)
def match(path: str, seconds: float, openings: int, seed: int, sequential: float | None) -> None:
    results: Counter[str] = Counter()
    pairs: list[float] = []
    forfeits: Counter[str] = Counter()
    verdict = None
    for opening in islice(level_openings(seed), openings):
        pair = []
        for ours in "XO":
            result, cells = play(path, ours, opening, seconds)
            pair.append(result)
            print(result, f"as {ours}:", *cells, flush=True)
        forfeits.update(result for result in pair if result not in POINTS)
        if all(result in POINTS for result in pair):
            results.update(pair)
            pairs.append(fmean(POINTS[result] for result in pair))
        if sequential and (verdict := is_stronger(pairs, sequential)) is not None:
            break
    counts = [f"{results[result]} {result}" for result in POINTS]
    counts += [f"{count} {result}" for result, count in forfeits.items()] or ["no forfeits"]
    print(f"Against {Path(path).name}: {', '.join(counts)}.")
    if pairs:
        doubt = f"give or take {margin(pairs):.1%}" if len(pairs) >= FEWEST_PAIRS else "so far"
        print(f"The score is {fmean(pairs):.1%}, {doubt}.")
    if sequential and forfeits["forfeited by ttt"]:
        print("There is no verdict, since ttt forfeited: mend that first.")
    elif sequential:
        words = {True: "ttt is stronger.", False: f"ttt is not {sequential:g} Elo stronger."}
        print(words.get(verdict, "That is too few games to tell: raise --openings."))


if __name__ == "__main__":
    match()
