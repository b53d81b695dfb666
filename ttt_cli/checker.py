"""Checks a proof that `ttt strategy --json` wrote. Run it as: python checker.py FILE

It does no search, uses only the standard library, and shares no code with the solver. So to believe
a result, you need only believe this file. It exits with 0 if the proof is right, 1 if the proof
fails, and 2 if FILE is not a proof. `docs/proofs.md` in ttt's manual defines the format.

A proof claims that one side (*we*) can force a win, or at least a draw, whatever the other side
(*they*) does. It is a list of *steps*. Each step is a board on which they are to move, and the
reason why the claim holds there. A step may rely only on later steps, so they are checked from last
to first.

Checking a step also gives its *zone*, which says where they could have extra marks without spoiling
the claim. A zone is a list of k sets of cells. Extra marks are *harmless* if, for every i, at most
i of them are in `zone[i]`. Zones let one step stand for many boards.

A set of cells is an integer with one bit for each cell. A *line* is a set of cells that wins, and a
line's *gap* is the set of its empty cells.
"""

import json
import re
import sys
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import IO, Any, NamedTuple

MOST_BYTES, MOST_CELLS = 1 << 28, 1024
GAME_FIELDS = {"size", "k", "misere", "wrap", "blocked", "win_lines", "rule"}
CLAIM_FIELDS = {"board", "turn", "side", "claim"}
PROOF_FIELDS = {"proof", "positions", "opening", "symmetries", "steps"}
# These describe the board for a reader. Nothing that is proven depends on them.
IGNORED_FIELDS = {"first", "status", "winner", "canonical", "stated_rule"}

Fields = dict[str, Any]


class NotAProof(Exception):
    """The file is not in the format of a proof."""


class TooLarge(NotAProof):
    """The file is too large to read."""


class Fails(Exception):
    """The file is in the right format, but does not prove its claim."""


class Proven(NamedTuple):
    """A step that has been checked."""

    ours: int
    theirs: int
    zone: list[int]


def expect(is_right: object, fault: str) -> None:
    if not is_right:
        raise NotAProof(fault)


def require(is_true: object, fault: str) -> None:
    if not is_true:
        raise Fails(fault)


def as_object(value: Any, what: str, names: set[str]) -> Fields:
    expect(isinstance(value, dict), f"{what} must be a JSON object")
    for name in value:  # An unknown field might change the rules, so it cannot be skipped.
        expect(name in names, f"{what} has the unknown field {name!a:.40}")
    return dict(value)


def as_list(value: Any, what: str) -> list[Any]:
    expect(type(value) is list, f"{what} must be a list")
    return list(value)


def as_number(value: Any, what: str, most: int) -> int:
    expect(type(value) is int and 1 <= value <= most, f"{what} must be a number from 1 to {most}")
    return int(value)


def as_flag(value: Any, what: str) -> bool:
    expect(type(value) is bool, f"{what} must be true or false")
    return bool(value)


def moved(cells: int, symmetry: list[int]) -> int:
    """Where a symmetry takes a set of cells."""
    image = 0
    while cells:
        index = cells.bit_length() - 1
        image, cells = image | symmetry[index], cells ^ 1 << index
    return image


def straight_lines(sides: list[int], k: int, wrap: bool) -> set[int]:
    """Every k cells in a row on a rectangle or in a box: along an axis, or diagonally."""
    places = list(product(*map(range, sides)))
    cell_at = {place: 1 << index for index, place in enumerate(places)}
    lines = set()
    for start, way in product(places, product((-1, 0, 1), repeat=len(sides))):
        line = 0
        for distance in range(k):
            place = [each + distance * step for each, step in zip(start, way, strict=True)]
            if wrap:
                place = [each % side for each, side in zip(place, sides, strict=True)]
            cell = cell_at.get(tuple(place), 0)
            if not cell or cell & line:  # It ran off the board, or came back to where it began.
                break
            line |= cell
        else:
            lines.add(line)
    return lines


class Game:
    """The cells and lines of the game that a proof states."""

    def __init__(self, proof: Fields) -> None:
        size = proof.get("size")
        is_size = type(size) is str and re.fullmatch("[1-9][0-9]?(x[1-9][0-9]?){1,2}", size)
        expect(is_size, "size must be like 3x4 or 4x4x4")
        sides = [int(side) for side in str(size).split("x")]
        self.count = prod(sides)
        expect(self.count <= MOST_CELLS, f"a board may have at most {MOST_CELLS} cells")
        self.k = as_number(proof.get("k"), "k", self.count if "win_lines" in proof else max(sides))
        self.misere = as_flag(proof.get("misere"), "misere")
        wrap = as_flag(proof.get("wrap", False), "wrap")
        if "win_lines" in proof:
            lines = {self.cells(line) for line in as_list(proof["win_lines"], "win_lines")}
            expect(all(line.bit_count() == self.k for line in lines), "a line must have k cells")
        else:
            lines = straight_lines(sides, self.k, wrap)
        blocked = self.cells(proof.get("blocked", []))
        self.playable = (1 << self.count) - 1 - blocked
        # Maps each line to the cells just beyond its ends. A side's own mark there makes its row
        # too long.
        self.lines = {line: 0 for line in lines if not line & blocked}
        self.is_standard = proof.get("rule") == "standard"
        is_plain = not (wrap or "win_lines" in proof) and (self.k > 1 or self.count == 1)
        expect("rule" not in proof or (self.is_standard and is_plain), "this rule is not known")
        for row in straight_lines(sides, self.k + 1, False) if self.is_standard else ():
            for end in row & -row, 1 << row.bit_length() - 1:
                if row ^ end in self.lines:
                    self.lines[row ^ end] |= end

    def cell(self, number: Any) -> int:
        return 1 << (as_number(number, "a cell", self.count) - 1)

    def cells(self, numbers: Any) -> int:
        return sum({self.cell(number) for number in as_list(numbers, "a set of cells")})

    def marks(self, board: Any, side: str) -> tuple[int, int]:
        """The cells that `side` holds on a board, and the cells that its opponent holds."""
        is_board = type(board) is str and len(board) == self.count and not board.strip("XO-")
        expect(is_board, f"a board must be {self.count} characters, each X, O or -")
        x = int(board[::-1].translate(str.maketrans("XO-", "100")), 2)
        o = int(board[::-1].translate(str.maketrans("XO-", "010")), 2)
        expect(not (x | o) & ~self.playable, "a blocked cell has a mark")
        return (x, o) if side == "X" else (o, x)

    def gaps(self, own: int, other: int) -> list[int]:
        """The gap of each line that the side with the marks `own` could still complete."""
        return [line & ~own for line, ends in self.lines.items() if not line & other | ends & own]

    def symmetry(self, numbers: Any) -> list[int]:
        """Read the cell that each cell moves to, and check that the game stays the same."""
        symmetry = [self.cell(number) for number in as_list(numbers, "a symmetry")]
        is_shuffle = len(symmetry) == len(set(symmetry)) == self.count
        expect(is_shuffle, "a symmetry must name every cell once")
        expect(moved(self.playable, symmetry) == self.playable, "a symmetry moves a blocked cell")
        lines = {moved(line, symmetry): moved(ends, symmetry) for line, ends in self.lines.items()}
        expect(lines == self.lines, "a symmetry changes the lines")
        return symmetry


class Checker:
    """Checks one proof. Anything wrong raises NotAProof or Fails."""

    def __init__(self, proof: Any) -> None:
        expect(isinstance(proof, dict) and "proof" in proof, 'it has no field "proof"')
        is_known = type(proof["proof"]) is int and proof["proof"] == 1
        expect(is_known, "this checker reads only version 1 of the format")
        names = GAME_FIELDS | CLAIM_FIELDS | PROOF_FIELDS | IGNORED_FIELDS
        self.proof = as_object(proof, "the proof", names)
        self.side, self.claim = proof.get("side"), proof.get("claim")
        expect(self.side in ("X", "O"), "side must be X or O")
        expect(self.claim in ("win", "draw"), "claim must be win or draw")
        self.steps = as_list(proof.get("steps"), "steps")
        is_counted = type(proof.get("positions")) is int and proof["positions"] == len(self.steps)
        expect(is_counted, "positions must be the number of steps")
        self.game = Game(proof)
        self.start = self.game.marks(proof.get("board"), self.side)
        is_over = self.result(*self.start) and proof.get("turn", "") is None
        expect(is_over or proof.get("turn") in ("X", "O"), "turn must be X or O")
        self.symmetries: list[list[int]] = []
        self.proven: dict[int, Proven] = {}

    def checks(self) -> Iterator[None]:
        """Check the whole proof, pausing after each step so that the caller can watch the time."""
        for symmetry in as_list(self.proof.get("symmetries"), "symmetries"):
            self.symmetries.append(self.game.symmetry(symmetry))
            yield
        for number in range(len(self.steps), -1, -1):
            fields = self.proof
            try:
                if number:
                    names = {"board", "pairs", "answers"}
                    fields = as_object(self.steps[number - 1], "a step", names)
                    self.proven[number] = self.check_step(fields)
                else:
                    self.check_start()
            except (Fails, NotAProof) as fault:
                place = f"step {number}" if number else "the start"
                board = f" (board {fields['board']})" if type(fault) is Fails else ""
                raise type(fault)(f"at {place}{board}, {fault}") from None
            yield

    def check_start(self) -> None:
        """Check that the stated board leads to step 1, or to a game that ended well for us."""
        game, (ours, theirs) = self.game, self.start
        if self.proof["turn"] == self.side and not self.result(ours, theirs):
            opening = game.cell(self.proof.get("opening"))
            require(opening & game.playable & ~ours & ~theirs, "the opening cell is not free")
            ours |= opening
        if result := self.result(ours, theirs):
            require(result in ("win", self.claim), f"the game is over, and is no {self.claim}")
        else:
            is_first = self.steps and self.proven[1][:2] == (ours, theirs)
            require(is_first, "step 1 is not the board that the opponent faces first")

    def result(self, ours: int, theirs: int) -> str | None:
        """How the game has ended for us, or None if it goes on."""
        we_have_line = 0 in self.game.gaps(ours, theirs)
        they_have_line = 0 in self.game.gaps(theirs, ours)
        if we_have_line and they_have_line:
            return "unknown"
        if we_have_line or they_have_line:
            return "win" if we_have_line != self.game.misere else "loss"
        return "draw" if ours | theirs == self.game.playable else None

    def check_step(self, step: Fields) -> Proven:
        game = self.game
        ours, theirs = game.marks(step.get("board"), self.side)
        empty = game.playable & ~ours & ~theirs
        our_gaps, their_gaps = game.gaps(ours, theirs), game.gaps(theirs, ours)
        require(0 not in our_gaps and 0 not in their_gaps, "the game is already over")
        zone = [0] * game.k
        if "pairs" in step:
            zone[0] = self.check_pairs(step["pairs"], empty, their_gaps)
            return Proven(ours, theirs, zone)

        unanswered = empty
        if game.misere:
            zone[0] = empty  # Any extra mark can change who runs out of safe moves first.
            # Some replies need no answer: one that completes their line loses at once, and one that
            # fills the board cannot be a loss for us.
            unanswered &= ~last_cells(their_gaps)
            if self.claim == "draw" and empty.bit_count() == 1:
                unanswered = 0
        elif threats := last_cells(our_gaps):
            # We win with our next move, unless they win first or block our only threat.
            require(not last_cells(their_gaps), "the opponent can complete a line")
            unanswered = threats if threats.bit_count() == 1 else 0
            zone[0] = threats
            for gap in their_gaps:  # Extra marks must leave two cells of each line empty.
                zone[gap.bit_count() - 2] |= gap

        answers = as_list(step.get("answers", []), "answers")
        expect(len(answers) <= game.count, "there are more answers than cells")
        for answer in answers:
            fields = as_object(answer, "an answer", {"reply", "move", "step", "symmetry"})
            unanswered &= ~self.check_answer(fields, Proven(ours, theirs, zone))
        require(not unanswered, f"the reply {unanswered.bit_length()} has no answer")
        # `zone[0]` is empty only if the board is full.
        require(zone[0] or self.claim == "draw", "the board is full, and nobody has won")
        return Proven(ours, theirs, [cells & empty for cells in zone])

    def check_pairs(self, pairs: Any, empty: int, their_gaps: list[int]) -> int:
        """Check a pairing, and return its cells.

        Whenever they take one cell of a pair, we take the other. If each of their lines contains a
        pair, they can never complete one.
        """
        require(self.claim == "draw", "a pairing cannot prove a win")
        require(not self.game.misere, "a pairing proves nothing in misere")
        used = 0
        for pair in map(self.game.cells, as_list(pairs, "pairs")):
            require(pair.bit_count() == 2, "a pair does not have two cells")
            require(pair & empty == pair, "a pair has a cell that is not free")
            require(not pair & used, "two pairs share a cell")
            used |= pair
            their_gaps = [gap for gap in their_gaps if gap & pair != pair]
        require(not their_gaps, "a line of the opponent's contains no pair")
        return used

    def check_answer(self, answer: Fields, step: Proven) -> int:
        """Check one of a step's answers, add to the step's zone, and return the replies answered.

        After their reply and our move, the board must be as good for us as a later step's board,
        apart from harmless marks. An answer with no `reply` field covers every reply for which this
        holds.
        """
        game = self.game
        empty = game.playable & ~step.ours & ~step.theirs
        is_general = "reply" not in answer
        reply = 0 if is_general else game.cell(answer["reply"])
        move = game.cell(answer.get("move"))
        require(move & empty & ~reply, f"the move {move.bit_length()} is not to a free cell")
        ours, theirs, later = step.ours | move, step.theirs | reply, self.later_step(answer)

        # If marks never hurt, we may have more marks than the later step shows, and they fewer.
        fault = f"the move {move.bit_length()} does not lead to step {answer['step']}"
        require(not game.misere or (ours, theirs) == later[:2], fault)
        require(not (game.is_standard and ours & ~later.ours | later.theirs & ~theirs), fault)
        require(not later.ours & ~ours, fault)
        extra, answered = theirs & ~later.theirs, empty & ~move if is_general else reply
        step.zone[0] |= move
        for allowed, cells in enumerate(later.zone):
            spare = allowed - (extra & cells).bit_count()
            require(spare >= 0, fault)
            if is_general and spare:
                spare -= 1  # The reply may be one more extra mark in this set, so allow one fewer.
            elif is_general:
                answered &= ~cells  # There is no room for a reply here.
            step.zone[spare] |= cells
        return answered

    def later_step(self, answer: Fields) -> Proven:
        """The step that an answer relies on, rotated or reflected as the answer says."""
        number = as_number(answer.get("step"), "an answer's step", len(self.steps))
        require(number in self.proven, f"the argument is circular: step {number} is not later")
        ours, theirs, zone = self.proven[number]
        if "symmetry" not in answer:
            return Proven(ours, theirs, zone)
        way = self.symmetries[as_number(answer["symmetry"], "symmetry", len(self.symmetries)) - 1]
        return Proven(moved(ours, way), moved(theirs, way), [moved(cells, way) for cells in zone])

    def conclusion(self) -> str:
        """What the proof shows, once it has been checked."""
        proof, game = self.proof, self.game
        what = "can force a win" if self.claim == "win" else "can always avoid losing"
        kind = f"a row of exactly {game.k}" if game.is_standard else f"a row of {game.k} or more"
        if "win_lines" in proof:
            kind = f"completing any of the file's {len(proof['win_lines'])} win_lines"
        rules = [f"{proof['size']}, where {kind} {'loses' if game.misere else 'wins'}"]
        if proof.get("wrap") and "win_lines" not in proof:
            rules.append("lines wrap round the edges")
        if proof.get("blocked"):
            rules.append(f"the cells {sorted(set(proof['blocked']))} are blocked")
        if "stated_rule" in proof:
            rules.append("the file's stated_rule does not apply")
        turn = "the game is over" if self.result(*self.start) else f"{proof['turn']} is to move"
        return (
            f"Verified: {self.side} {what}.\nGame: {', and '.join(rules)}.\n"
            f"Board: {proof['board']} ({turn}).\nPositions checked: {len(self.steps):,}."
        )


def last_cells(gaps: list[int]) -> int:
    """The cells where one more mark would complete a line."""
    return sum({gap for gap in gaps if gap.bit_count() == 1})


def load(file: IO[bytes], most_bytes: int = MOST_BYTES) -> Any:
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise TooLarge(f"the file has more than {most_bytes:,} bytes")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise NotAProof(f"it cannot be read as JSON ({error})") from None


def main(arguments: list[str]) -> int:
    try:
        is_file = len(arguments) == 1 and arguments[0] not in ("-h", "--help")
        expect(is_file, "give one file, as in: python checker.py proof.json")
        with sys.stdin.buffer if arguments[0] == "-" else open(arguments[0], "rb") as file:
            checker = Checker(load(file))
        for _ in checker.checks():
            pass
    except (NotAProof, OSError) as fault:
        print(f"Not a proof: {fault}.", file=sys.stderr)
        return 2
    except Fails as fault:
        print(f"The proof fails {fault}.")
        return 1
    print(checker.conclusion())
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
