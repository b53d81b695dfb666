"""A game's winning lines, and the test for whether a board can arise in play.

This is a compiled copy of logic in `game/`. The Python version there defines what is correct.
"""

from libc.stdint cimport uint8_t

from ttt_cli.search.kernel.bits cimport Cells

cdef enum:
    MAX_CELLS = 64
    MAX_LINES = 256

cdef struct Geometry:
    # How a board's text is divided, as in `Shape.parts`. For a box, `rows` counts the layers.
    int rows
    int cols
    int cells
    int lines
    int score_base  # As in `Rules`.
    bint misere
    Cells full  # Every cell that is not blocked.
    Cells line[MAX_LINES]
    # The cells' indexes, in the order used to choose between equally good moves.
    uint8_t preference[MAX_CELLS]


cdef inline bint has_line(Geometry* game, Cells marks) noexcept nogil:
    cdef int i
    for i in range(game.lines):
        if not game.line[i] & ~marks:
            return True
    return False


cdef inline int score_after_line(Geometry* game) noexcept nogil:
    """The score of a game that a line has just ended, for the side that did not complete it."""
    return game.score_base if game.misere else -game.score_base


cdef inline bint is_reachable(
    Geometry* game, Cells last_mover, Cells other, Cells fixed
) noexcept nogil:
    """Whether play can reach this board, judging by its completed lines.

    The first line ends the game, so the last move must have completed every line on the board. That
    move cannot be in `fixed`, which holds the marks of the start position.

    The caller must already have checked the numbers of marks.
    """
    cdef Cells shared = ~fixed
    cdef int i
    for i in range(game.lines):
        if not game.line[i] & ~other:
            return False
        if not game.line[i] & ~last_mover:
            shared &= game.line[i]
    return shared != 0
