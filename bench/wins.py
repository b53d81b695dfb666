"""Times the proofs of long wins on 15x15: `python bench/wins.py [PATH]`.

The Gomocup engine at PATH is timed on the same positions, until it reports a win as Rapfi does.
Each side has one thread, the same memory and empty tables. Its clock runs from when it is given the
position, with its set-up done, until it first says that it wins.
"""

import json
import re
from contextlib import closing
from pathlib import Path
from statistics import median
from time import monotonic

import click
from engines import MEMORY, SIDE, Engine
from measure import DATA, seconds

import ttt_cli
from ttt_cli.search.budget import Limits
from ttt_cli.search.engine import solver_for

LIMIT = 10
PLIES_BEFORE_THE_END = 19


def warm_up() -> None:
    """Load ttt's modules and the board's geometry. No later search has this one's tables."""
    ttt_cli.best("empty", size=SIDE, time_limit=0.1, memory=MEMORY - 1, jobs=1)


def our_time(case: dict, number: int) -> float | None:
    # Another cap makes another solver, so no position is helped by the tables of the last. It is
    # made before the clock starts, and `best` finds it by the same limits.
    limits = {"memory": MEMORY + number, "jobs": 1}
    solver_for(ttt_cli.parse(size=SIDE).rules, Limits(**limits))
    began = monotonic()
    result = ttt_cli.best(
        case["board"], turn=case["turn"], outcome_only=True, time_limit=LIMIT, **limits
    )
    return monotonic() - began if result.outcome == "win" else None


def peers_time(case: dict, path: str) -> float | None:
    own, other = (
        ["{1},{0}".format(*divmod(i, SIDE)) for i, mark in enumerate(case["board"]) if mark == side]
        for side in (case["turn"], "XO".replace(case["turn"], ""))
    )
    stones = []
    while own or other:  # In turn, ending with the opponent's, since some engines replay them.
        stones += [f"{other.pop()},2"] if other else []
        stones += [f"{own.pop()},1"] if own else []
    # A time of 0 makes Rapfi analyse: on a clock it would stop early when it has only one good
    # move. `YXSHOWINFO` makes it report each depth, or it would search six more before it spoke.
    engine = Engine([path], 0, "YXSHOWINFO")
    with closing(engine), engine.killed_after(LIMIT):
        began = monotonic()
        engine.tell("BOARD", *reversed(stones), "DONE")
        for line in engine.process.stdout:
            if re.search(r"\+M\d+", line):
                return monotonic() - began
            if not line.startswith(("MESSAGE", "DEBUG")):
                break
    return None


def report(name: str, times: list[float | None]) -> None:
    found = [time for time in times if time is not None]
    counts = [sum(time <= limit for time in found) for limit in (0.1, 1, LIMIT)]
    middle = median([LIMIT if time is None else time for time in times])
    print("|", " | ".join([name, *map(str, counts), seconds(middle)]), "|", flush=True)


def late_positions(games: Path) -> list[dict]:
    """From each game that `match.py` printed as won or lost, a position with the winner to move."""
    cases = []
    for line in games.read_text().splitlines():
        result, _, cells = line.partition(":")
        moves = cells.split()[:-PLIES_BEFORE_THE_END]
        if result.startswith(("won", "lost")) and moves:
            position = ttt_cli.parse(size=SIDE, moves=moves)
            cases.append({"board": position.board, "turn": position.turn})
    return cases


@click.command(help=__doc__)
@click.argument("path", required=False)
@click.option(
    "--games",
    type=Path,
    help="Take fresh positions from this output of match.py, and keep those that either side wins.",
)
def main(path: str | None, games: Path | None) -> None:
    if games:
        cases = late_positions(games)
    else:
        cases = list(map(json.loads, (DATA / "gomoku-wins.jsonl").read_text().splitlines()))
    warm_up()
    ours, theirs = [], []
    for number, case in enumerate(cases):  # They take turns, so that both meet the same noise.
        times = our_time(case, number), peers_time(case, path) if path else None
        if any(times) or not games:
            ours.append(times[0])
            theirs.append(times[1])
    print(f"| of {len(ours)} wins | in 0.1 s | in 1 s | in {LIMIT} s | median |")
    print("|---|--:|--:|--:|--:|")
    report("ttt", ours)
    if path:
        report(Path(path).name, theirs)


if __name__ == "__main__":
    main()
