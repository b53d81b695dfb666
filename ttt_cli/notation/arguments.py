"""Boards given as the words of a command line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from ttt_cli.game.errors import BoardError
from ttt_cli.game.position import rows_of
from ttt_cli.notation.boards import is_board, is_turn, read_board, read_parts
from ttt_cli.notation.entries import Entry, entries_of, entry_of
from ttt_cli.notation.marks import has_empty_mark, plain
from ttt_cli.notation.setup import Board, Setup


def read_arguments(words: Sequence[str], setup: Setup, note: Callable[[str], None]) -> list[Entry]:
    """The positions that the words give. `note` is told of a reading that was a guess."""
    if len(words) > 1 and any(word.lower() != "empty" and is_board(word, setup) for word in words):
        return _each_word(words, setup)
    text = " ".join(words)
    try:
        if len(words) == 1:
            entries = entries_of(1, text, setup)
            if len(entries) > 1 or (entries and entries[0].is_readable):
                return entries
        board = _one_board(words, setup, note)
        return [Entry(1, text, setup.position(board))]
    except BoardError as error:
        if len(words) == 1 and text.lstrip().startswith("{"):
            return entries
        if len(words) > 1 and words[0].lower() == "empty" and error.name in ("shape", "syntax"):
            return _each_word(words, setup)
        return [Entry(1, text, error)]


def _each_word(words: Sequence[str], setup: Setup) -> list[Entry]:
    entries: list[Entry] = []
    for number, word in enumerate(words, 1):
        if entries and is_turn(word) and is_board(words[number - 2], setup):
            board = {"board": words[number - 2], "turn": word}
            entries[-1] = entry_of(number - 1, board, setup, f"{words[number - 2]} {word}")
        else:
            entries.append(entry_of(number, word, setup))
    return entries


def _one_board(words: Sequence[str], setup: Setup, note: Callable[[str], None]) -> Board:
    parts = [plain(word) for word in words]
    try:
        return read_parts(parts, setup) if len(words) > 1 else read_board(words[0], setup)
    except BoardError:
        with suppress(BoardError):
            if len(words) > 1 and is_turn(words[-1]):
                return read_parts(parts[:-1], setup)._replace(turn=words[-1].upper())
        # The shell cuts a list at its spaces. Spaces between bare marks were no cells, though.
        text = " ".join(parts)
        with suppress(BoardError):
            if has_empty_mark(text, setup.marks):
                return read_board(text, setup)
        board = _left_off_blanks(text, setup)
        if not board:
            raise
    rows = "/".join(rows_of(board.cells, board.cols))
    note(f"read as {rows}, with the cells left off taken as empty")
    return board


def _left_off_blanks(text: str, setup: Setup) -> Board | None:
    """Xs and Os alone, with any spaces at row ends, are the start of a board."""
    empty, words = setup.empty_board(), text.upper().split()
    cells = "".join(words)
    if setup.marks or cells.strip("XO") or not 0 < len(cells) <= len(empty.cells):
        return None
    if any(len(word) % empty.cols for word in words[:-1]) or text[0] == " ":
        return None
    return empty._replace(cells=cells.ljust(len(empty.cells), "-"))
