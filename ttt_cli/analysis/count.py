"""How many games, boards and symmetric classes are there?"""

from __future__ import annotations

from contextlib import suppress
from math import factorial
from typing import Any

from ttt_cli.analysis.result import Result, Stats, stats_of
from ttt_cli.game.errors import BoardError
from ttt_cli.game.position import OTHER, Position
from ttt_cli.search.budget import Budget, Limits, OutOfTime
from ttt_cli.search.sweep import Layer, boards_by_ply, classes_by_ply, games_by_ply
from ttt_cli.search.walk import Walk

_CLASS_CELLS = 25
_DISTINCT_GAME_CELLS = 12


class Classes(Result):
    boards: int
    finished: int
    games: int | None


class Ply(Result):
    ply: int  # Counted from the start, which is ply 0.
    boards: int
    games: int
    classes: int | None = None


class Values(Result):
    x_wins: int
    o_wins: int
    draws: int


class Counts(Result):
    """What can follow from a position, itself included. None is what time did not allow."""

    size: str
    k: int
    misere: bool
    orders: int
    games: int | None
    x_wins: int | None
    o_wins: int | None
    draws: int | None
    boards: int | None
    finished: int | None
    symmetry: Classes | None = None
    plies: tuple[Ply, ...] | None = None
    values: Values | None = None
    stats: Stats | None = None
    proven: bool


def count(
    start: Position,
    limits: Limits,
    *,
    symmetry: bool = False,
    by_ply: bool = False,
    values: bool = False,
    stats: bool = False,
) -> Counts:
    rules, empty = start.rules, start.empty.bit_count()
    if symmetry and empty > _CLASS_CELLS:
        raise BoardError(
            "limit",
            f"classes are counted for up to {_CLASS_CELLS} empty cells, and this board has"
            f" {empty}: leave out --symmetry",
        )
    fields: dict[str, Any] = {"size": rules.size, "k": rules.k, "misere": rules.misere}
    fields["orders"] = factorial(empty)
    fields |= dict.fromkeys(["games", "x_wins", "o_wins", "draws", "boards", "finished"])
    asked = {"symmetry": symmetry, "plies": by_ply, "values": values}
    fields |= {name: None for name, wanted in asked.items() if wanted}

    budget = limits.start()
    with suppress(OutOfTime):
        boards = boards_by_ply(start, budget, limits.memory)
        games = games_by_ply(boards)
        fields |= _outcomes(start, games) | _totals(boards)
        classes = classes_by_ply(start, budget, limits.memory) if symmetry else None
        if by_ply:
            fields["plies"] = _plies(boards, games, classes)
        if classes:
            distinct = _distinct_games(start, budget, limits.memory)
            fields["symmetry"] = Classes(**_totals(classes), games=distinct)
        if values:
            winners = Walk(start, budget, limits.memory).values()
            fields["values"] = Values(x_wins=winners["X"], o_wins=winners["O"], draws=winners[None])
    if stats:
        fields["stats"] = stats_of("sweep", budget)
    return Counts(**fields, proven=not budget.ran_out)


def _outcomes(start: Position, games: list[Layer]) -> dict[str, int]:
    wins = {"X": 0, "O": 0}
    if start.winner in wins:
        wins[start.winner] = 1
    for ply, layer in enumerate(games[1:], 1):
        wins[start.turn if ply % 2 != start.rules.misere else OTHER[start.turn]] += layer.won
    total = sum(layer.won for layer in games) + games[-1].clear
    return {"games": total, "x_wins": wins["X"], "o_wins": wins["O"], "draws": games[-1].clear}


def _totals(layers: list[Layer]) -> dict[str, int]:
    won = sum(layer.won for layer in layers)
    return {"boards": sum(map(sum, layers)), "finished": won + layers[-1].clear}


def _plies(boards: list[Layer], games: list[Layer], classes: list[Layer] | None) -> tuple[Ply, ...]:
    return tuple(
        Ply(
            ply=ply,
            boards=sum(layer),
            games=sum(games[ply]) if ply == len(boards) - 1 else games[ply].won,
            **({"classes": sum(classes[ply])} if classes else {}),
        )
        for ply, layer in enumerate(boards)
        if any(layer)
    )


def _distinct_games(start: Position, budget: Budget, memory: int) -> int | None:
    if start.rules.cells > _DISTINCT_GAME_CELLS:
        return None
    return Walk(start, budget, memory).distinct_games()
