"""Looks into a bot's variables: finds those that could be the board, and makes values plain."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from types import CodeType, ModuleType
from typing import Any

from . import calling

_DEEPEST_ATTRIBUTE = 2  # A board is looked for as far down as `self.game.board`.


class BoardFinder:
    """Finds possible boards: values visible to a function that have one item for each cell."""

    def __init__(self, cells: int) -> None:
        self.cells = cells
        # The places found at a function's first call. Each place is a tuple: (whether the variable
        # is global, its name, the attributes to follow from it).
        self.places: dict[CodeType, list[tuple[bool, str, tuple[str, ...]]]] = {}

    def boards(self, code: CodeType, own: Any, outer: Any) -> dict[str, list[object]]:
        """The cells in each place. `own` and `outer` are the local and the global variables."""
        if code not in self.places:
            self.places[code] = [
                (variables is outer, name, attributes)
                for variables in (outer, own)
                for name, value in list(variables.items())
                if not name.startswith("__")
                for attributes in self._paths(value, ())
            ]
        found: dict[str, list[object]] = {}
        for is_global, name, attributes in self.places[code]:
            value = (outer if is_global else own).get(name)
            for attribute in attributes:
                value = getattr(value, attribute, None)
            place = "global " * is_global + ".".join([name, *attributes])
            found.update(_readings(place, self._cells(value) or []))
        return found

    def _paths(self, value: object, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """Each chain of attributes that leads from `value` to a possible board."""
        is_code = callable(value) or isinstance(value, ModuleType)
        if self._cells(value):
            yield path
        elif len(path) < _DEEPEST_ATTRIBUTE and not is_code:
            for name, inner in _attributes(value).items():
                yield from self._paths(inner, (*path, name))

    def _cells(self, value: Any) -> list[object] | None:
        if type(value).__module__ == "numpy" and getattr(value, "size", 0) == self.cells:
            value = value.tolist()
        if not isinstance(value, (list, tuple, str, dict)) or len(value) > self.cells + 1:
            return None
        # Many programs leave item 0 unused, so that the cells can be numbered from 1.
        cells = calling.flat(value)
        return cells[-self.cells :] if len(cells) - self.cells in (0, 1) else None


def is_scalar(value: object) -> bool:
    is_numpy_number = type(value).__module__ == "numpy" and getattr(value, "shape", None) == ()
    return value is None or isinstance(value, (str, int, float, Enum)) or is_numpy_number


def plain_arguments(values: dict[str, object]) -> dict[str, object]:
    """The arguments that are plain values. A pair is split, since it may be alpha and beta."""
    found = {}
    for name, value in values.items():
        if is_scalar(value):
            found[name] = described(value)
        elif isinstance(value, (list, tuple)) and len(value) == 2 and all(map(is_scalar, value)):
            found.update({f"{name}[{i}]": described(each) for i, each in enumerate(value)})
    return found


def described(value: object) -> object:
    """A returned value as plain data. An object of the bot's own class becomes a dict."""
    if type(value) is int and abs(value) > sys.maxsize:
        return float("inf") if value > 0 else float("-inf")
    if value is None or type(value) in (bool, int):
        return value
    is_plain = is_scalar(value) or isinstance(value, (list, tuple, dict))
    return calling.plain(value if is_plain else _scalar_attributes(value) or value)


def _readings(place: str, cells: list[object]) -> dict[str, list[object]]:
    """The cells as plain data. Objects give a reading per attribute, as any may hold the mark."""
    if any(map(is_scalar, cells)):
        return {place: list(map(_cell, cells))}
    every = list(map(_scalar_attributes, cells))
    return {
        f"{place}[].{name}": [calling.plain(each.get(name)) for each in every]
        for name in (every[0] if every else ())
    }


def _cell(value: object) -> object:
    """A cell may hold an object, such as a player. Copies of one object must look the same."""
    return calling.plain(value) if is_scalar(value) else repr(_scalar_attributes(value))


def _scalar_attributes(value: object) -> dict[str, object]:
    return {name: each for name, each in _attributes(value).items() if is_scalar(each)}


def _attributes(value: object) -> dict[str, object]:
    with suppress(Exception):  # Reading an attribute of a bot's object can run any code.
        slots = {name: getattr(value, name, None) for name in getattr(type(value), "__slots__", ())}
        return dict(getattr(value, "__dict__", slots))
    return {}
