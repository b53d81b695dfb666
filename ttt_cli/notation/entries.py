"""What a reader hands on: a position or an error, with whatever came along with it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ttt_cli.game.errors import BoardError, quoted
from ttt_cli.game.position import Position
from ttt_cli.game.rules import MAX_SIDE
from ttt_cli.notation.boards import LONGEST_TEXT, is_board, read_board
from ttt_cli.notation.marks import decode, plain, read_side
from ttt_cli.notation.setup import Setup, read_size, whole_number

BOARD_FIELDS = "board", "position", "state"
FIELDS = *BOARD_FIELDS, "turn", "move", "id", "size", "k", "misere", "first"


class Entry(NamedTuple):
    line: int
    input: object
    position: Position | BoardError
    fields: Mapping[str, object] = {}  # A record's `id` and `move`, or a game's `moves`.

    @property
    def is_readable(self) -> bool:
        """Whether a whole board was found, possible or not."""
        error = self.position
        return not (isinstance(error, BoardError) and error.name in ("syntax", "shape", "limit"))


def entry_of(line: int, value: object, setup: Setup, source: object = None) -> Entry:
    """The entry for one board or record. `source` is its text, if that is not `value` itself."""
    source = value if source is None else source
    fields: dict[str, object] = {}
    try:
        if isinstance(value, str) and value.lstrip().startswith("{"):
            from ttt_cli.notation.literals import read_literal

            value = read_literal(value)
        if not isinstance(value, dict):
            return Entry(line, source, setup.position(read_board(value, setup)))
        record = {str(name).strip().lower(): item for name, item in value.items()}
        fields = {name: record[name] for name in ("id", "move") if name in record}
        return Entry(line, source, _position_of(record, setup), fields)
    except BoardError as error:
        return Entry(line, source, error, fields)


def entries_of(line: int, text: str, setup: Setup) -> list[Entry]:
    """The entries for a text that may hold several boards or records."""
    entry = entry_of(line, text, setup)
    items = None if entry.is_readable else _several(text, setup)
    return [entry] if items is None else [entry_of(line, item, setup) for item in items]


def only_position(entries: Sequence[Entry]) -> Position:
    """The position, where exactly one is wanted. Raises BoardError."""
    if len(entries) != 1:
        found = "several boards" if entries else "no board"
        raise BoardError(
            "shape", f"found {found} where one is wanted, as in X-O-X----: or add --size"
        )
    if isinstance(entries[0].position, BoardError):
        raise entries[0].position
    return entries[0].position


def is_filler(line: str, setup: Setup) -> bool:
    """Whether a line that is no board is blank, a comment, or the fence round pasted code."""
    bare = plain(line).strip()
    if not bare.startswith("# "):
        return bare in ("", "#") or bare.startswith("```")
    try:
        return len(decode(bare.replace("|", " ").split(), setup.marks)) < 3
    except BoardError:
        return True


def game_of(record: Mapping[str, object], setup: Setup) -> Setup:
    """`setup`, with what it leaves open taken from a record."""
    readers: dict[str, Callable[[object], object]] = {
        "size": read_size,
        "k": read_k,
        "misere": read_truth,
        "first": lambda value: read_side(value, setup.marks),
    }
    given = {
        name: read(record[name])
        for name, read in readers.items()
        if getattr(setup, name) is None and _is_given(record.get(name))
    }
    return setup._replace(**given) if given else setup  # type: ignore[arg-type]


def read_k(value: object) -> int:
    k = whole_number(value)
    if k is None:
        raise BoardError("syntax", f"{quoted(value)} is no value for k: write a number, such as 4")
    return k


def _position_of(record: Mapping[str, object], setup: Setup) -> Position:
    name = next((name for name in BOARD_FIELDS if name in record), None)
    if not name:
        raise BoardError(
            "syntax", 'this record has no board, position or state: write {"board": "X-O-X----"}'
        )
    if record[name] in ("", None):
        raise BoardError("shape", f"the field {name} has 0 cells: write a board, as in X-O-X----")
    setup = game_of(record, setup)
    board = read_board(record[name], setup)
    if _is_given(record.get("turn")):
        turn = read_side(record["turn"], setup.marks)
        if board.turn not in (None, turn):
            raise BoardError("turn", "the board and the field turn name different sides: keep one")
        board = board._replace(turn=turn)
    return setup.position(board)


def _several(text: str, setup: Setup) -> list[object] | None:
    from ttt_cli.notation.grids import is_literal

    if is_literal(text):
        from ttt_cli.notation.literals import read_literal

        with suppress(BoardError):
            items = read_literal(text)
            if isinstance(items, list):
                # A list that is one board has no more items than the largest board has cells.
                first = items[: MAX_SIDE**2]
                if not items or any(isinstance(x, dict) or _is_whole(x, setup) for x in first):
                    return items
    if len(text) > 2 * LONGEST_TEXT:
        return None
    for separator in "\n", None, ",", ";", "|", "/":
        parts: list[object] = [part for part in plain(text).split(separator) if part.strip()]
        # Three rows or more between slashes is how ttt itself writes a board such as 4x9.
        most = 2 if separator == "/" else len(parts)
        if 1 < len(parts) <= most and all(_is_whole(part, setup) for part in parts):
            return parts
    return None


def _is_whole(item: object, setup: Setup) -> bool:
    """As `is_board`, but in a list the word EMPTY is more likely a cell."""
    return item != "EMPTY" and item != "empty" and is_board(item, setup)


def _is_given(value: object) -> bool:
    return value is not None and str(value).strip().lower() not in ("", "-", "none", "null", "nan")


def read_truth(value: object) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "1", "1.0", "false", "no", "0", "0.0"):
        raise BoardError("syntax", f"{quoted(value)} is no value for misere: write true or false")
    return word[0] in "ty1"
