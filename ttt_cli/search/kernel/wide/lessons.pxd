"""What the player (`player.pxd`) learns while it searches. None of this proves anything.

A move's rating and a position's estimate come from the marks nearby, and miss the tactics of the
game in hand. But a search meets the same tactics again and again, in positions that differ only
somewhere else. So it keeps *scores* that say how each move has done so far, and how far off each
estimate has been. It adds those to the later ratings and estimates. Old lessons fade as new ones
come in. Chess programmers call these "history heuristics".
"""

from libc.stdint cimport int16_t, uint32_t
from libc.stdlib cimport abs

from ttt_cli.search.kernel.wide.board cimport MAX_CELLS
from ttt_cli.search.kernel.wide.network cimport within
from ttt_cli.search.kernel.wide.tuning cimport (
    ANSWER_BONUS, CELL_WEIGHT, CORRECTION_WEIGHT, LEAST_REWARD, MOST_ERROR, MOST_REWARD, PLY,
    REFUTATION_BONUS, REPLY_WEIGHT, REWARD_PER_PLY, SHAPE_WEIGHT,
)

cdef enum:
    SCORE_BITS = 12  # No score is further from 0 than 2 to this power.
    SHAPE_BITS = 16
    # On a board with over 256 cells, some pairs of moves share a score.
    PAIRS = 1 << 17

cdef struct Lessons:
    # A move has three scores: for its cell, for its cell with the shape that it now has (see
    # `shapes.pxd`), and for its cell as a reply to the last move.
    int16_t by_cell[2][2][MAX_CELLS]  # First by side, and by whether that side is pressed.
    int16_t by_shape[1 << SHAPE_BITS]
    int16_t by_reply[PAIRS]
    int16_t corrections[PAIRS]  # For estimates, by the last two moves.
    # A move *succeeds* if its value reaches beta. `refutations[N]` is the latest move to succeed
    # with N marks on the board. `answers[side][M]` is that side's latest to succeed in reply to M.
    int refutations[MAX_CELLS + 1]
    int answers[2][MAX_CELLS]

cdef struct Occasion:
    # The facts about a position that the lessons are indexed by.
    int side
    bint is_pressed
    int marks
    int last  # The cell of the last move. Where the search starts, it may be any mark's cell.
    int before_last
    int cells  # The size of the board.


cdef inline int bonus_for(Lessons* lessons, Occasion* now, int cell, uint32_t shape) noexcept nogil:
    """What to add to the rating of a move, for its scores."""
    cdef int total = lessons.by_cell[now.side][now.is_pressed][cell] * CELL_WEIGHT
    total += lessons.by_shape[shape_slot(now, cell, shape)] * SHAPE_WEIGHT
    total += lessons.by_reply[pair_slot(now, cell)] * REPLY_WEIGHT
    return total >> SCORE_BITS


cdef inline int bonus_if_latest(Lessons* lessons, Occasion* now, int cell) noexcept nogil:
    """A further bonus if the move is the one in `refutations` or `answers` for this position."""
    cdef int bonus = REFUTATION_BONUS * (cell == lessons.refutations[now.marks])
    return bonus + ANSWER_BONUS * (cell == lessons.answers[now.side][now.last])


cdef inline void judge_move(
    Lessons* lessons, Occasion* now, int cell, uint32_t shape, int depth, bint has_succeeded
) noexcept nogil:
    """Raise the scores of a move that has succeeded, or lower those of one tried before it."""
    cdef int reward = min(LEAST_REWARD + REWARD_PER_PLY * depth // PLY, MOST_REWARD)
    if has_succeeded:
        lessons.refutations[now.marks] = lessons.answers[now.side][now.last] = cell
    if depth > 0:
        reward = reward if has_succeeded else -reward
        nudge(&lessons.by_cell[now.side][now.is_pressed][cell], reward)
        nudge(&lessons.by_shape[shape_slot(now, cell, shape)], reward)
        nudge(&lessons.by_reply[pair_slot(now, cell)], reward)


cdef inline int correction_for(Lessons* lessons, Occasion* now) noexcept nogil:
    return lessons.corrections[pair_slot(now, now.before_last)] * CORRECTION_WEIGHT >> SCORE_BITS


cdef inline void judge_estimate(
    Lessons* lessons, Occasion* now, int error, int depth
) noexcept nogil:
    """Learn from `error`, a search's value minus the estimate. A deeper search counts for more."""
    error = within(error, -MOST_ERROR, MOST_ERROR) * min(PLY + depth, 8 * PLY) // (4 * PLY)
    nudge(&lessons.corrections[pair_slot(now, now.before_last)], error)


cdef inline void nudge(int16_t* score, int change) noexcept nogil:
    """Add `change`, and shrink what was there in proportion, so that the score stays in range."""
    score[0] += change - score[0] * abs(change) // (1 << SCORE_BITS)


cdef inline int shape_slot(Occasion* now, int cell, uint32_t shape) noexcept nogil:
    shape += <uint32_t>(2 * cell + now.side) * <uint32_t>0x3779B1
    return <uint32_t>(shape * <uint32_t>0x9E3779B1) >> 32 - SHAPE_BITS


cdef inline int pair_slot(Occasion* now, int cell) noexcept nogil:
    return (2 * now.last + now.side) * now.cells + cell & PAIRS - 1
