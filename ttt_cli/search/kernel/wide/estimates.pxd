"""Estimates a position's value, and rates its moves, without looking ahead.

The network (`network.pxd`) does both, if the game has one. Otherwise both come from a fixed table
that scores how much each empty cell matters, its *urgency*. `guessing/weights.py` has that table,
and says which games have the network. None of this proves anything.
"""

from libc.stdint cimport int16_t

from ttt_cli.search.kernel.wide.board cimport DIRECTIONS
from ttt_cli.search.kernel.wide.network cimport (
    FEATURES, SUMMARY, rating_of, summarise, weigh_features, within,
)
from ttt_cli.search.kernel.wide.shapes cimport Shapes, find_rows, worth_of
from ttt_cli.search.kernel.wide.state cimport Move
from ttt_cli.search.kernel.wide.tuning cimport TEMPO

cdef enum:
    MOST_VALUE = 8000

cdef struct Estimate:
    int16_t summary[SUMMARY]  # The network's summary of the position, kept for `rate_moves`.


cdef inline int evaluate(Shapes* shapes, int side, Estimate* estimate) noexcept nogil:
    """How far ahead `side` is, if it is to move. This also fills in `estimate`."""
    cdef int value, own = shapes.totals.urgency[side], other = shapes.totals.urgency[1 - side]
    if shapes.network == NULL:
        # Having the move is worth nothing until there are patterns to build on.
        value = own - other + within(own + other, 0, TEMPO)
    else:
        value = summarise(shapes.network, shapes.totals.features, side, estimate.summary)
    return within(value, -MOST_VALUE, MOST_VALUE)


cdef inline void rate_moves(
    Shapes* shapes, int side, Estimate* estimate, Move* moves, int count
) noexcept nogil:
    """Set the priority of each of `side`'s moves. `estimate` must be of this position."""
    cdef int16_t weights[FEATURES]
    cdef int16_t* rows[DIRECTIONS]
    cdef int i, own
    if shapes.network == NULL:
        for i in range(count):
            own = worth_of(shapes, side, moves[i].cell).urgency
            own += own // 8  # Favour attack.
            moves[i].priority = own + worth_of(shapes, 1 - side, moves[i].cell).urgency
        return
    weigh_features(shapes.network, estimate.summary, side, weights)
    for i in range(count):
        find_rows(shapes, moves[i].cell, 0, rows)
        moves[i].priority = rating_of(rows, weights)
