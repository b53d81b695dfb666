"""Times making and checking proofs: `python bench/proofs.py`.

Every time is that of a whole process on one core. The standalone checker checks each proof, in a
Python that can import only its standard library.
"""

import json
import subprocess
import sys
from statistics import median
from time import perf_counter
from typing import NamedTuple

from measure import DATA, ENV, TTT, file_of, output, process, seconds, timed

GAMES = [
    "--as x",
    "--as o",
    "--misere",
    "--size 4 -k 3",
    "--size 4 -k 4 --as o",
    "--size 4 -k 4 --misere --as o",
    "--size 5 -k 4 --as o",
    "--size 5x6 -k 4",
    "--size 6 -k 5 --as o",
    "--size 7 -k 5 --as x",
    "--size 7 -k 5 --as o",
]
WIN_SECONDS = 10
CHECKER = file_of("checker.py", output("verify", "--source").splitlines())


class Measured(NamedTuple):
    positions: int
    size: int
    making: float
    best: float
    checking: float


def measured(*options: object, side: tuple[str, ...] = ()) -> Measured | None:
    """None if the proof was not made in time. A proof that is not accepted raises an error."""
    shared = [*map(str, options), "--jobs", "1"]
    began = perf_counter()
    made = subprocess.run(
        [TTT, "strategy", "--json", *shared, *side], capture_output=True, text=True, env=ENV
    )
    making = perf_counter() - began
    if made.returncode == 3:
        return None
    check = process(sys.executable, "-I", "-S", CHECKER, file_of("proof", [made.stdout]))
    best, checking = timed(process(TTT, "best", *shared), check, rounds=1)
    return Measured(json.loads(made.stdout)["positions"], len(made.stdout), making, best, checking)


def show(what: str, proof: Measured) -> None:
    size = f"{proof.size / 1000:,.1f} kB"
    times = seconds(proof.making), f"{proof.making / proof.best:.1f}x", seconds(proof.checking)
    print("|", " | ".join([what, f"{proof.positions:,}", size, *times]), "|", flush=True)


def main() -> None:
    print("| proof | steps | size | making it | against `best` | checking it |")
    print("|---|--:|--:|--:|--:|--:|")
    for line in GAMES:
        game, _, side = line.partition("--as ")
        proof = measured(
            "empty", *game.split(), "--time-limit", 0, side=("--as", side) * bool(side)
        )
        assert proof
        show(f"`{line}`", proof)
    cases = map(json.loads, (DATA / "gomoku-wins.jsonl").read_text().splitlines())
    limit = "--outcome-only", "--time-limit", WIN_SECONDS
    tries = [measured(case["board"], "--turn", case["turn"], *limit) for case in cases]
    proofs = [each for each in tries if each]
    columns = zip(*proofs, strict=True)
    positions, *rest = map(median, columns)
    show("15×15 wins, the median", Measured(round(positions), *rest))
    show("15×15 wins, the largest", max(proofs))
    print(f"\n{len(proofs)} of the {len(tries)} wins were proven in time, and accepted.")


if __name__ == "__main__":
    main()
