"""A writer to each format. Each turns answers and errors into text, and prints nothing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping

from ttt_cli.analysis.result import Result
from ttt_cli.game.errors import BoardError
from ttt_cli.game.position import Position
from ttt_cli.report.style import Style
from ttt_cli.report.view import View

Fields = Mapping[str, object]  # What came with a position. Its `id`, if any, is echoed.

_LARGEST_EXACT = 2**53
_LONGEST_ECHO = 2000


class Writer(ABC):
    head = ""

    @abstractmethod
    def answer(self, position: Position, result: Result, fields: Fields) -> str: ...

    @abstractmethod
    def error(self, line: int, text: object, error: BoardError, fields: Fields) -> str:
        """The record that keeps a bad position's place."""


class Lines(Writer):
    def __init__(self, view: View) -> None:
        self.view = view

    def answer(self, position: Position, result: Result, fields: Fields) -> str:
        return "\t".join(map(str, self.view.line(position, result))) + "\n"

    def error(self, line: int, text: object, error: BoardError, fields: Fields) -> str:
        return f"error\t{error.name}\n"


class Brief(Lines):
    def answer(self, position: Position, result: Result, fields: Fields) -> str:
        return self.view.brief(result) + "\n"

    def error(self, line: int, text: object, error: BoardError, fields: Fields) -> str:
        return "error\n"


class Page(Lines):
    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style = view, style

    def answer(self, position: Position, result: Result, fields: Fields) -> str:
        return self.view.page(position, result, self.style) + "\n"


class JsonLines(Writer):
    def __init__(self) -> None:
        from json import JSONEncoder

        self.encode = JSONEncoder(default=vars, check_circular=False).encode

    def answer(self, position: Position, result: Result, fields: Fields) -> str:
        return self._record(vars(result), fields)

    def error(self, line: int, text: object, error: BoardError, fields: Fields) -> str:
        shown = (text if isinstance(text, str) else self.encode(text))[:_LONGEST_ECHO]
        record = {"line": line, "input": shown, "error": error.name, "message": error.message}
        return self._record(record, fields)

    def _record(self, record: Fields, fields: Fields) -> str:
        if "id" in fields:
            record = {**record, "id": fields["id"]}
        return self.encode(record) + "\n"


def without_large_numbers(value: object) -> object:
    """Most readers of JSON, and all spreadsheets, round past 2^53, so such counts go as text."""
    if isinstance(value, Result):
        return {name: without_large_numbers(item) for name, item in vars(value).items()}
    if isinstance(value, tuple):
        return [without_large_numbers(item) for item in value]
    return str(value) if isinstance(value, int) and value > _LARGEST_EXACT else value
