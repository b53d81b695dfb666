"""Plain minimax on strings. It shares no code with ttt, and prunes nothing."""

from functools import cache
from itertools import product
from math import prod
from zlib import crc32

OTHER = {"X": "O", "O": "X"}


class Game:
    def __init__(self, rows=3, cols=3, k=3, misere=False, lines=()):
        self.rows, self.cols, self.k, self.misere = rows, cols, k, misere
        self.cells = rows * cols
        self.lines = sorted(
            lines
            or {
                tuple(sorted((r + dr * i) * cols + c + dc * i for i in range(k)))
                for r in range(rows)
                for c in range(cols)
                for dr, dc in [(0, 1), (1, 0), (1, 1), (1, -1)]
                if 0 <= r + dr * (k - 1) < rows and 0 <= c + dc * (k - 1) < cols
            }
        )
        self.through = [[line for line in self.lines if i in line] for i in range(self.cells)]
        self.scores = cache(self._scores)

    @property
    def options(self):
        return {"size": (self.rows, self.cols), "k": self.k, "misere": self.misere}

    def lines_of(self, board, side):
        marks = {i for i, mark in enumerate(board) if mark == side}
        return list(filter(marks.issuperset, self.lines))

    def is_over(self, board):
        return "-" not in board or bool(self.lines_of(board, "X") or self.lines_of(board, "O"))

    def completes(self, board, side, cell):
        marks = {i for i, mark in enumerate(board) if mark == side} | {cell - 1}
        return list(filter(marks.issuperset, self.through[cell - 1]))

    def _scores(self, board, turn):
        """Each cell's score for `turn`, on a board that is not finished."""
        scores = {}
        for cell in empty_cells(board):
            after = put(board, cell, turn)
            if self.completes(board, turn, cell):
                scores[cell] = -self.cells if self.misere else self.cells
            elif "-" not in after:
                scores[cell] = 0
            else:
                reply = max(self.scores(after, OTHER[turn]).values())
                scores[cell] = -reply + (reply > 0) - (reply < 0)
        return scores

    def best(self, board, turn):
        scores = self.scores(board, turn)
        return max(scores, key=lambda cell: (scores[cell], len(self.through[cell - 1]), -cell))

    def reachable(self, board=None, turn="X"):
        """For each board that can follow: its turn, and the number of games that reach it."""
        found, layer = {}, {board or "-" * self.cells: 1}
        while layer:
            following = {}
            for board, games in layer.items():
                found[board] = turn, games
                for cell in [] if self.is_over(board) else empty_cells(board):
                    after = put(board, cell, turn)
                    following[after] = following.get(after, 0) + games
            layer, turn = following, OTHER[turn]
        return found

    def ongoing(self):
        """Every unfinished position, whoever began."""
        return [
            (board, turn)
            for first in "XO"
            for board, (turn, _) in self.reachable(turn=first).items()
            if not self.is_over(board)
        ]

    def images(self, board):
        grid = [board[i : i + self.cols] for i in range(0, self.cells, self.cols)]
        grids = [grid, grid[::-1]]
        grids += [[row[::-1] for row in grid] for grid in grids]
        if self.rows == self.cols:
            grids += [["".join(col) for col in zip(*grid, strict=True)] for grid in grids]
        return ["".join(grid) for grid in grids]

    def random_position(self, chance, empty):
        """An unfinished position with so many empty cells, or None if the play ran out of luck."""
        board, turn = "-" * self.cells, chance.choice("XO")
        while board.count("-") > empty:
            quiet = [cell for cell in empty_cells(board) if not self.completes(board, turn, cell)]
            if not quiet:
                return None
            # Blocking threats leaves positions that take a search to decide.
            blocks = [cell for cell in quiet if self.completes(board, OTHER[turn], cell)]
            board, turn = put(board, chance.choice(blocks or quiet), turn), OTHER[turn]
        return board, turn


class StandardGame(Game):
    """A row longer than k does not win."""

    @property
    def options(self):
        return super().options | {"rule": "standard"}

    def lines_of(self, board, side):
        return [line for line in super().lines_of(board, side) if self._is_whole(board, line, side)]

    def completes(self, board, side, cell):
        lines = super().completes(board, side, cell)
        return [line for line in lines if self._is_whole(board, line, side)]

    def _is_whole(self, board, line, side):
        """Whether the row of marks stops at both ends of this line."""
        places = [divmod(index, self.cols) for index in line]
        for (row, col), (next_row, next_col) in places[:2], places[:-3:-1]:
            row, col = 2 * row - next_row, 2 * col - next_col
            if (
                0 <= row < self.rows
                and 0 <= col < self.cols
                and board[row * self.cols + col] == side
            ):
                return False
        return True


class OtherGame(Game):
    """A box, a torus, or a board with blocked cells or listed lines. Cells are indexed from 0.

    A blocked cell holds `#` here, and `text` writes it as ttt does.
    """

    def __init__(self, sides, k, misere=False, wrap=False, blocked=(), listed=()):
        self.sides, self.k, self.misere, self.wrap = sides, k, misere, wrap
        self.blocked, self.listed, self.cells = sorted(blocked), sorted(listed), prod(sides)
        lines = self.listed or straight_lines(sides, k, wrap)
        self.lines = [line for line in lines if not set(line).intersection(blocked)]
        self.through = [[line for line in self.lines if i in line] for i in range(self.cells)]
        self.empty = "".join("#" if i in blocked else "-" for i in range(self.cells))
        self.scores = cache(self._scores)

    def __repr__(self):
        return repr(self.options)

    @property
    def options(self):
        return {
            "size": "x".join(map(str, self.sides)),
            "k": self.k,
            "misere": self.misere,
            "wrap": self.wrap or None,
            "blocked": [i + 1 for i in self.blocked] or None,
            "win_lines": [[i + 1 for i in line] for line in self.listed] or None,
        }

    def arguments(self, folder):
        """The same options for the command. Any listed lines are saved in `folder`."""
        options = self.options
        words = ["--size", options["size"], "-k", str(self.k)]
        words += ["--misere"] * self.misere + ["--wrap"] * self.wrap
        if self.blocked:
            words += ["--blocked", ",".join(map(str, options["blocked"]))]
        if self.listed:
            rows = [" ".join(map(str, line)) + "\n" for line in options["win_lines"]]
            # A process reads each such file once, so other lines need another name.
            file = folder / f"lines-{crc32(''.join(rows).encode())}.txt"
            file.write_text("".join(rows))
            words += ["--win-lines", str(file)]
        return words

    def text(self, board):
        board, length = board.replace("#", "-"), self.cells // self.sides[0]
        parts = [board[i : i + length] for i in range(0, self.cells, length)]
        return ("" if len(parts) == length else "/").join(parts)

    def board(self, text):
        marks = zip(self.empty, text.split()[0].replace("/", "").replace(".", "-"), strict=True)
        return "".join(own if mark == "-" else mark for own, mark in marks)

    def winner(self, board, turn):
        """Who wins with best play, or None."""
        if not self.is_over(board):
            return [None, turn, OTHER[turn]][sign(max(self.scores(board, turn).values()))]
        has_line = self.lines_of(board, OTHER[turn])
        return (turn if self.misere else OTHER[turn]) if has_line else None


@cache
def straight_lines(sides, k, wrap):
    index = {place: i for i, place in enumerate(product(*map(range, sides)))}
    lines = set()
    for start, way in product(index, product((-1, 0, 1), repeat=len(sides))):
        places = {
            tuple(
                (at + i * step) % side if wrap else at + i * step
                for at, step, side in zip(start, way, sides, strict=True)
            )
            for i in range(k)
        }
        if len(places) == k and places <= index.keys():
            lines.add(tuple(sorted(map(index.get, places))))
    return sorted(lines)


class Vanishing:
    """The game in which a side keeps three marks, solved by repeating minimax until it settles.

    A state is the cells of the side to move and those of its opponent, each from the oldest.
    """

    START = (), ()

    def __init__(self, rule):
        self.rule, self.lines = rule, {frozenset(i + 1 for i in line) for line in NORMAL.lines}
        self.following, self.routes, waiting = {}, {self.START: ()}, [self.START]
        for state in waiting:
            self.following[state] = moves = {} if self.is_over(state) else self.moves(state)
            for cell, after in moves.items():
                if after not in self.routes:
                    self.routes[after] = (*self.routes[state], cell)
                    waiting.append(after)
        # States go by number here, since a number is quicker to look up.
        numbers = {state: number for number, state in enumerate(waiting)}
        replies = [list(map(numbers.get, moves.values())) for moves in self.following.values()]
        values, earlier = [0 if each else -100 for each in replies], None
        # After N rounds, every win or loss of up to N plies has its final value.
        while values != earlier:
            earlier = values.copy()
            for number, value in enumerate(earlier):
                if not value and (reply := min(map(earlier.__getitem__, replies[number]))):
                    values[number] = sign(reply) - reply
        self.values = dict(zip(waiting, values, strict=True))

    def is_over(self, state):
        return frozenset(state[1]) in self.lines

    def moves(self, state):
        own, other = state
        kept = own[-2:]
        taken = other + (kept if self.rule == "before" else own)
        return {cell: (other, (*kept, cell)) for cell in range(1, 10) if cell not in taken}

    def scores(self, state):
        replies = {cell: self.values[after] for cell, after in self.following[state].items()}
        return {cell: sign(reply) - reply for cell, reply in replies.items()}

    def wins_at_once(self, state):
        return {cell for cell, after in self.moves(state).items() if self.is_over(after)}

    def played(self, cells, state=START):
        for cell in cells:
            state = self.following[state][cell]
        return state

    def reachable(self, state=START, turn="X"):
        """Each state that can follow, with each side that can be to move in it."""
        waiting = [(state, turn)]
        found = set(waiting)
        for state, turn in waiting:
            for after in self.following[state].values():
                if (after, OTHER[turn]) not in found:
                    found.add((after, OTHER[turn]))
                    waiting.append((after, OTHER[turn]))
        return found


vanishing = cache(Vanishing)


def tense_position(game, chance, empty):
    """A board with no threat on it, on which one side has far more marks, and so many lines.

    Play cannot reach such boards, but they are where a proof leans hardest on its zones.
    """
    board, (strong, weak) = "-" * game.cells, chance.sample("XO", 2)
    for cell in chance.sample(range(1, game.cells + 1), game.cells):
        for side in (strong, weak) if chance.random() < 0.8 else (weak, strong):
            after = put(board, cell, side)
            lines = ("".join(after[i] for i in line) for line in game.through[cell - 1])
            if board.count("-") > empty and all(
                line.count(side) < game.k - 1 or OTHER[side] in line for line in lines
            ):
                board = after
                break
    return board


def empty_cells(board):
    return [i + 1 for i, mark in enumerate(board) if mark == "-"]


def put(board, cell, side):
    return board[: cell - 1] + side + board[cell:]


def sign(score):
    return (score > 0) - (score < 0)


NORMAL, MISERE = Game(), Game(misere=True)
