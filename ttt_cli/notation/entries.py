"""The last step of reading: turns each block into a position or an error, plus its extra data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from ttt_cli.game.errors import BoardError, IllegalMove
from ttt_cli.game.position import Position
from ttt_cli.notation.setup import Board, Setup

if TYPE_CHECKING:
    from ttt_cli.game.replay import Attempt, Game, Reply
    from ttt_cli.notation.blocks import Block, Record


class Entry(NamedTuple):
    line: int
    input: object
    position: Position | BoardError  # For a command that wants a game, this is where it starts.
    fields: Mapping[str, object] = {}  # Any of a record's `id`, `kept`, `player` and `game_info`.
    notes: Sequence[str] = ()
    # If the command wants a game, the moves played from `position`. Else those that led to it.
    game: Game | None = None
    reply: Reply | None = None  # The move to judge.
    stated_rule: str | None = None  # The rule that the record states, if ttt does not support it.


def read_arguments(words: Sequence[str], setup: Setup) -> list[Entry]:
    # Start-up takes most of a call's time, so a single clean board avoids importing the splitters.
    if len(words) == 1 and (board := setup.clean(words[0])):
        return [_entry(1, words[0], board, setup)]
    # The word `empty` avoids them too, unless --marks could spell it or moves could set the size.
    is_plain = setup.wants != "game" and setup.moves is None and not setup.marks
    if is_plain and list(words) == ["empty"]:
        return [_entry(1, words[0], setup.empty_board(), setup)]
    from ttt_cli.notation.splitters.arguments import split_words

    return entries_of(split_words(words, setup), setup)


def entries_of(blocks: Iterable[Block], setup: Setup) -> list[Entry]:
    entries = []
    for block in blocks:
        entry = _entry(block.line, block.text, block.value, setup)
        if not (block.is_optional and _is_unreadable(entry.position)):
            entries.append(entry)
    return entries


def position_and_rule(entries: Sequence[Entry]) -> tuple[Position, str | None]:
    """Return the only entry's position and `stated_rule`. Raises BoardError."""
    if len(entries) != 1:
        found = "several boards" if entries else "no board"
        raise BoardError(
            "shape", f"found {found}: give exactly one, as in X-O-X----, or add --size"
        )
    if isinstance(entries[0].position, BoardError):
        raise entries[0].position
    return entries[0].position, entries[0].stated_rule


def _entry(line: int, text: object, value: Board | Record | BoardError, setup: Setup) -> Entry:
    fields: dict[str, object] = {}
    # This is a list, empty if there is no move to judge, because a record's move may be null.
    to_judge: list[object] = [] if setup.move is None else [setup.move]
    rule = game = record = None
    try:
        if isinstance(value, BoardError):
            from ttt_cli.notation.advice import with_likeliest_cause

            raise with_likeliest_cause(value, text, setup)
        if isinstance(value, Board):
            position, moves = setup.position(value), value.moves
            notes = [value.note] if value.note else []
        else:
            from ttt_cli.notation.records import RecordReader

            record = RecordReader(value, setup)
            fields, notes = record.fields_to_copy(), record.notes
            position, moves = record.position()
            rule = record.stated_rule
            to_judge += record.move() if setup.wants == "move" else []
        if setup.wants == "game":
            game = _played(position, [] if moves is None else moves, setup, rule, notes)
            position = game.steps[0].position if game.steps else position
        else:
            for each in moves, setup.moves:
                if each is not None:
                    more = _played(position, each, setup, rule, notes)
                    game = more._replace(steps=game.steps + more.steps) if game else more
                    position = game.final
    except BoardError as error:
        return Entry(line, text, error, fields)
    reply = None
    if to_judge:
        from ttt_cli.notation.replies import read_reply

        reply = read_reply(to_judge[0], position.names, setup.move_pattern, position.turn)
        if record and record.setup.box and setup.move is None:
            reply = record.checked_against_layer(reply, position.names)
        if isinstance(reply.move, IllegalMove) or reply.move == 0:
            notes += _notes_on(reply.move, position)
    return Entry(line, text, position, fields, notes, game, reply, rule)


def _played(
    start: Position, moves: object, setup: Setup, rule: str | None, notes: list[str]
) -> Game:
    """Play the moves and append any notes. `rule` is the record's rule. Raises BoardError."""
    from ttt_cli.notation.games import play

    game = play(start, moves, setup, rule)
    if setup.on_illegal == "error":
        return game
    illegal = [step for step in game.steps if isinstance(step.move, IllegalMove)]
    if illegal and setup.wants != "game":
        notes.append("a game has an illegal move, which was not played: ttt review lists it")
    notes += [note for step in illegal for note in _notes_on(step.move, step.position)]
    return game


def _notes_on(attempt: Attempt, position: Position) -> list[str]:
    """Return notes on a move that may be illegal only because ttt misread it."""
    from ttt_cli.game.replay import checked

    move = checked(position, attempt)
    if isinstance(move, IllegalMove) and move.if_zero_based & position.empty:
        return ["a move with a 0 in it is off the board: if moves count from 0, add --zero-based"]
    if isinstance(move, IllegalMove) and move.is_unread:
        return [
            "a reply that ttt cannot read gets the grade illegal, even if its move is legal:"
            " --summary counts these separately, and --move-pattern tells ttt where the move is"
        ]
    return []


def _is_unreadable(position: Position | BoardError) -> bool:
    return isinstance(position, BoardError) and position.name in ("syntax", "shape", "limit")
