"""Bots with the faults that students write. Each takes rows and gives a cell counted from 0."""

import random
from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}


def read(rows):
    board = "".join(cell or "-" for row in rows for cell in row)
    return board, "O" if board.count("X") > board.count("O") else "X"


def free(board):
    return [i for i in range(9) if board[i] == "-"]


def put(board, i, side):
    return board[:i] + side + board[i + 1 :]


def has_won(board, side):
    return any(all(board[i] == side for i in line) for line in LINES)


@cache
def value(board, i, side):
    after = put(board, i, side)
    if has_won(after, side):
        return 1
    return -max((value(after, j, OTHER[side]) for j in free(after)), default=0)


def no_depth(rows):
    board, side = read(rows)
    print("thinking about", board)
    return divmod(max(free(board), key=lambda i: value(board, i, side)), 3)


def sign_error(rows):
    board, side = read(rows)
    return min(free(board), key=lambda i: value(board, i, side))


def rules_of_thumb(rows):
    board, side = read(rows)
    urgent = [
        i for who in (side, OTHER[side]) for i in free(board) if has_won(put(board, i, who), who)
    ]
    return next(i for i in [*urgent, 4, 0, 2, 6, 8, 1, 3, 5, 7] if board[i] == "-")


def content_to_draw(rows):
    board, side = read(rows)
    return min(
        (i for i in free(board) if value(board, i, side) >= 0), key=lambda i: value(board, i, side)
    )


CHANCE = random.Random(1)


def at_random(rows):
    return CHANCE.choice(free(read(rows)[0]))


def only_o(rows):
    if read(rows)[1] == "X":
        raise ValueError("I play O")
    return no_depth(rows)
