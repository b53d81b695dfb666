"""The moves that the threat search (`threats.pxd`) tries, and how promising each looks.

Leaving out a move of the attacker's can miss a win, but never invent one. The defender tries every
move that could spoil the win. Those moves are the win's *zone* (see `zones.pxd`).
"""

from ttt_cli.search.kernel.wide.board cimport (
    ATTACKER, DEFENDER, NO_CELL, NOBODY, SEVERAL, Board, contains, marks_in, threatened,
)
from ttt_cli.search.kernel.wide.estimates cimport Estimate, evaluate, rate_moves
from ttt_cli.search.kernel.wide.patterns cimport FOUR, OPEN_THREE, OPEN_TWO, THREE
from ttt_cli.search.kernel.wide.player cimport favourite_move
from ttt_cli.search.kernel.wide.shapes cimport Worth, worth_of
from ttt_cli.search.kernel.wide.state cimport Move, State, bring_forward
from ttt_cli.search.kernel.wide.tuning cimport (
    BEHIND_PER_STEP, BEHIND_PER_TOLL, CLEAR_LEAD, GUESS_FOR_FAVOURITE, GUESS_FOR_OPEN_THREE,
    GUESS_FOR_QUIET_MOVE, GUESS_FOR_RATED_MOVE, GUESS_FOR_THREE, LACK_PER_STEP, MOST_ATTACKS,
    MOST_STEPS_ADDED, OPENING_MARKS, OPENING_TOLL_PER_RANK, OTHER_AT_2, OTHER_AT_3, OWN_AT_2,
    OWN_AT_3, OWN_FURTHER, RATED_TOLL, TOLL, TOLL_FOR_LONE_THREAT, TOLL_PER_RANK, VALUE_PER_STEP,
    WINNING_VALUE,
)
from ttt_cli.search.kernel.wide.zones cimport Zone


cdef inline int attacks(State* state, Move* moves, bint quiet) noexcept nogil:
    """List the attacker's moves, best first, each with a first guess at its proof number."""
    cdef Board* board = &state.board
    cdef int i, cell, count = 0, block = threatened(board, DEFENDER)
    cdef Worth* own
    cdef Worth* other
    cdef bint is_useful
    # The attacker must block the defender's threat. It cannot block two, so then list no moves.
    if block != NO_CELL:
        moves[0] = Move(block, 0, 1, 1, 0)
        return block != SEVERAL
    for i in range(board.playable):
        cell = board.central[i]
        own = worth_of(&state.shapes, ATTACKER, cell)
        other = worth_of(&state.shapes, DEFENDER, cell)
        # A quiet move is useful if it prepares a threat, or takes a cell where the defender could
        # make a threat.
        is_useful = own.top >= THREE or (quiet and (own.top >= OPEN_TWO or other.top >= FOUR))
        if is_useful and board.holder[cell] == NOBODY:
            moves[count] = Move(cell, own.urgency + other.urgency // 4, 1, 1, 0)
            if not state.shapes.fits:
                moves[count].priority = worth_by_lines(board, cell)
            count += 1
    # With no useful move, play nearest the middle.
    for i in range(board.playable if quiet and not count else 0):
        if board.holder[board.central[i]] == NOBODY:
            moves[0] = Move(board.central[i], 0, 1, 1, 0)
            return 1
    if state.shapes.network != NULL:
        guess_by_network(state, moves, count)
    else:
        guess_by_kind(state, moves, count)
    return min(count, MOST_ATTACKS)


cdef inline void guess_by_network(State* state, Move* moves, int count) noexcept nogil:
    """Put the best attacks first, and give each its toll and a guess at its proof number."""
    cdef Estimate estimate
    cdef int i, behind, favourite = favourite_move(state)
    cdef int lacking = max(WINNING_VALUE - evaluate(&state.shapes, ATTACKER, &estimate), 0)
    rate_moves(&state.shapes, ATTACKER, &estimate, moves, count)
    for i in range(min(count, MOST_ATTACKS)):
        bring_forward(moves + i, count - i)
        moves[i].proof, moves[i].toll = 1 + lacking // LACK_PER_STEP, RATED_TOLL
        if moves[i].cell != favourite:
            behind = moves[0].priority - moves[i].priority
            moves[i].proof += GUESS_FOR_RATED_MOVE + behind // BEHIND_PER_STEP
            if worth_of(&state.shapes, ATTACKER, moves[i].cell).top < OPEN_THREE:
                moves[i].proof += GUESS_FOR_QUIET_MOVE
            moves[i].toll += behind // BEHIND_PER_TOLL + i * TOLL_PER_RANK


cdef inline void guess_by_kind(State* state, Move* moves, int count) noexcept nogil:
    """Like `guess_by_network`, for a game with no network. The moves' priorities must be set."""
    cdef Estimate estimate
    cdef int i, level, favourite = favourite_move(state)
    cdef int lacking = (CLEAR_LEAD - evaluate(&state.shapes, ATTACKER, &estimate)) // VALUE_PER_STEP
    lacking = max(min(lacking, MOST_STEPS_ADDED), 0)
    for i in range(min(count, MOST_ATTACKS)):
        bring_forward(moves + i, count - i)
        if moves[i].cell == favourite:
            moves[i].proof, moves[i].toll = lacking + GUESS_FOR_FAVOURITE, TOLL
        else:
            level = worth_of(&state.shapes, ATTACKER, moves[i].cell).top
            moves[i].proof = lacking + guess_for(level) + i // 2
            moves[i].toll = toll_for(state, i, level)


cdef inline int worth_by_lines(Board* board, int cell) noexcept nogil:
    """Rate a cell for the attacker by the open lines through it, whatever their directions.

    The usual rating (`shapes.pxd`) assumes four directions. On a board with more, such as a cube,
    it can rate symmetric cells differently. This function rates them the same, so the search makes
    matching choices in symmetric positions, and can share its proofs between them.
    """
    cdef int i, own, other, gap, total = 0
    for i in range(board.through_start[cell], board.through_start[cell + 1]):
        own = board.counts[board.through[i]][ATTACKER]
        other = board.counts[board.through[i]][DEFENDER]
        gap = board.k - marks_in(own) - marks_in(other)
        if not other:
            total += OWN_AT_2 if gap <= 2 else OWN_AT_3 if gap == 3 else OWN_FURTHER
        elif not own:
            total += OTHER_AT_2 if gap <= 2 else OTHER_AT_3 if gap == 3 else 0
    return total


cdef inline int toll_for(State* state, int rank, int level) noexcept nogil:
    cdef bint is_opening = state.board.mark_count < OPENING_MARKS
    cdef int toll = TOLL + rank * (OPENING_TOLL_PER_RANK if is_opening else TOLL_PER_RANK)
    return toll + (TOLL_FOR_LONE_THREAT if level >= FOUR and not state.shapes.fits else 0)


cdef inline int guess_for(int level) noexcept nogil:
    if level >= OPEN_THREE:
        return GUESS_FOR_OPEN_THREE
    return GUESS_FOR_THREE if level >= THREE else GUESS_FOR_QUIET_MOVE


cdef inline int defences(State* state, Move* moves, Zone* zone) noexcept nogil:
    """List the empty cells in a zone's first set, the most promising defence first."""
    cdef Board* board = &state.board
    cdef int i, cell, urgency, count = 0
    for cell in range(board.cells):
        if contains(&zone.sets[0], cell) and board.holder[cell] == NOBODY:
            urgency = worth_of(&state.shapes, ATTACKER, cell).urgency
            urgency += worth_of(&state.shapes, DEFENDER, cell).urgency // 2
            moves[count] = Move(cell, urgency, 1, 1, 0)
            count += 1
    for i in range(count):
        bring_forward(moves + i, count - i)
    return count
