"""The player, which estimates how good a move is by looking a few moves ahead.

This is an alpha-beta search (see `textbook.py`) of limited depth. Alpha and beta are the ends of
the range of values that can still affect the choice of move. Where the search stops, it estimates
the position from the patterns of marks on the board (see `estimates.pxd`), and from what the search
has taught it so far (see `lessons.pxd`).

The player skips most moves, so its results are not proofs. It never adds to the table of proven
results.

A *ply* is one move by one side. A *threat* is a line that needs only one more mark, and a *double
threat* is two threats that one move cannot block. A side is *pressed* if its opponent is about to
make a double threat. Side 0 is the side to move where the search starts. Depth is counted in
fractions of a ply: a whole one is `PLY`.
"""

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from ttt_cli.search.kernel.wide.board cimport (
    NO_CELL, SEVERAL, Board, Set, cells_of, contains, empty_cell, first_threat, threatened,
)
from ttt_cli.search.kernel.wide.estimates cimport Estimate, evaluate, rate_moves
from ttt_cli.search.kernel.wide.lessons cimport (
    Occasion, bonus_for, bonus_if_latest, correction_for, judge_estimate, judge_move,
)
from ttt_cli.search.kernel.wide.network cimport within
from ttt_cli.search.kernel.wide.patterns cimport FOUR, OPEN_FOUR, OPEN_TWO
from ttt_cli.search.kernel.wide.runs cimport makes_two_threats, run_of_threats
from ttt_cli.search.kernel.wide.shapes cimport play, undo, worth_of
from ttt_cli.search.kernel.wide.state cimport Move, State, bring_forward, must_stop
from ttt_cli.search.kernel.wide.tuning cimport (
    AFTER_IMPROVING, BEHIND_PER_PLY, BEHIND_PER_REDUCTION, DOUBT_STEP, EXTRA_DEPTH, FEWEST_MOVES,
    FIRST_WINDOW, LEAST_BEHIND, LEAST_MARGIN_BELOW, MARGIN_ABOVE, MARGIN_BELOW, MOST_BEHIND,
    MOST_LEFT, MOST_RANK, MOVES_PER_PLY, PLY, PRESSED_DEPTH, PRESSED_MARGIN, REDUCTION_PER_RANK,
    THREAT_DEPTH, UNSEEN_FROM,
)
from ttt_cli.search.kernel.wide.values cimport AT_LEAST, AT_MOST, Valuation, look_up, remember

cdef enum:
    WIN = 30000  # A win's value is this minus the number of plies that it takes.
    DECIDED = 28000  # A value above this is a win, and a value below its negative is a loss.
    LONGEST_RUN = 20
    HALF_AS_LIKELY = 177  # A move that is rated this much lower is half as likely to be the best.
    SURE = 4096

cdef struct Turn:
    int side
    int ply
    int depth

cdef struct Node:
    # A position whose moves are being searched.
    Turn turn
    Occasion now
    Move* moves
    int count
    int top_rating
    int favourite  # The best move so far, which is tried first.


cdef inline uint64_t key_for(State* state, int side) noexcept nogil:
    return state.board.hash + side * 0x9E3779B97F4A7C15ULL


cdef inline int favourite_move(State* state) noexcept nogil:
    """The best move that the table holds for this position with side 0 to move, or `NO_CELL`."""
    return look_up(state.values, key_for(state, 0)).move


cdef inline int choose(State* state, int depth, int guess, Set* banned, int* choice) noexcept nogil:
    """Find side 0's best move that is not `banned`, and return its value.

    `choice` comes in as the move to try first. It is changed as soon as a better move is found, so
    it is of use even if the search is stopped. `guess` is the value from a shallower search.
    """
    cdef Board* board = &state.board
    cdef Estimate estimate
    cdef Node node = Node(Turn(0, 0, depth), occasion_of(state, 0), NULL, 0, 0, choice[0])
    cdef int i, value, count = 0, margin = FIRST_WINDOW if abs(guess) < DECIDED else 2 * WIN
    if board.open_count[0][1]:
        choice[0] = first_threat(board, 0)
        return WIN - 1
    if board.open_count[1][1] and not contains(banned, first_threat(board, 1)):
        choice[0] = first_threat(board, 1)
        return value_of(state, choice[0], node.turn, depth, -WIN, WIN)
    evaluate(&state.shapes, 0, &estimate)
    list_moves(state, &node, &estimate)
    for i in range(node.count):
        node.moves[count] = node.moves[i]
        count += not contains(banned, node.moves[i].cell)
    if not count:
        node.moves[0], count = Move(choice[0], node.top_rating, 0, 0, 0), 1
    node.count = count
    # A narrow range around the guess is searched faster. It is widened if the value falls outside.
    cdef int alpha = max(guess - margin, -WIN), beta = min(guess + margin, WIN)
    while True:
        value = try_moves(state, &node, alpha, beta)
        choice[0] = node.favourite
        if state.stopped or alpha < value < beta:
            return value
        margin = min(2 * margin, 2 * WIN)
        if value <= alpha:
            alpha = max(value - margin, -WIN)
        else:
            beta = min(value + margin, WIN)


cdef inline int search(State* state, Turn turn, int alpha, int beta) noexcept nogil:
    """The value of the position for the side to move.

    A result at or below alpha is only an upper bound. A result at or above beta is only a lower
    bound.
    """
    cdef Board* board = &state.board
    cdef int move, value, side = turn.side, left = max(turn.depth, 0)
    if must_stop(state):
        return 0
    # 1. A threat leaves at most one sensible move, so playing that move uses up no depth.
    if board.open_count[side][1]:
        return WIN - turn.ply - 1
    cdef int block = threatened(board, 1 - side)
    if block == SEVERAL:
        return turn.ply + 2 - WIN
    if block != NO_CELL:
        return value_of(state, block, turn, turn.depth, alpha, beta)
    if alpha >= WIN - turn.ply - 3:  # No win from here can be quicker than one that is known.
        return alpha

    # 2. Use the stored result for this position, if there is one.
    cdef Valuation stored = Valuation(0, 0, NO_CELL, 0)
    if left:
        stored = look_up(state.values, key_for(state, side))
        value = from_table(stored.value, turn.ply)
        if stored.depth >= left or abs(value) > DECIDED:
            if stored.flags & (AT_LEAST * (value >= beta) | AT_MOST * (value <= alpha)):
                return value

    # 3. Return the estimate if no depth is left, or if it is far above beta or far below alpha.
    # Before returning a low estimate, look for a win made of threats alone (`runs.pxd`). A stored
    # position has had that search already.
    cdef Estimate estimate
    cdef Node node = Node(turn, occasion_of(state, side), NULL, 0, 0, stored.move)
    cdef int guess = evaluate(&state.shapes, side, &estimate)
    guess += correction_for(&state.lessons, &node.now)
    cdef int above = MARGIN_ABOVE * left // PLY + PRESSED_MARGIN * node.now.is_pressed
    cdef int below = MARGIN_BELOW * left // PLY + LEAST_MARGIN_BELOW
    cdef bint is_leaf = turn.depth <= (-EXTRA_DEPTH if node.now.is_pressed else 0)
    cdef bint may_skip = beta - alpha == 1 and abs(beta) < DECIDED
    if guess >= beta and (is_leaf or (may_skip and guess - above >= beta)):
        return guess
    value = 0 if stored.flags else run_of_threats(state, side, LONGEST_RUN, &move, NULL, left > 0)
    if value:
        return WIN - turn.ply - value
    if is_leaf or (may_skip and guess + below <= alpha):
        return guess

    # 4. Search the moves. That is slow if there is no stored move to try first. In that case,
    # search one ply less deep if much depth is left. That still stores a move, which the next
    # *round* (a deeper search, see `guessing/player.py`) tries first.
    if stored.move == NO_CELL and left >= UNSEEN_FROM:
        node.turn.depth -= PLY
    list_moves(state, &node, &estimate)
    if not node.count:
        return 0
    value = try_moves(state, &node, alpha, beta)
    if left and not state.stopped:
        stored.flags = AT_LEAST * (value > alpha) + AT_MOST * (value < beta)
        # Learn from the result only if it shows that the estimate was too low or too high. If the
        # value is only a bound, it may show neither.
        if stored.flags & (AT_LEAST if value > guess else AT_MOST):
            judge_estimate(&state.lessons, &node.now, value - guess, left)
        stored.value, stored.move = from_table(value, -turn.ply), node.favourite
        stored.depth = node.turn.depth
        remember(state.values, key_for(state, side), stored)
    return value


cdef inline int try_moves(State* state, Node* node, int alpha, int beta) noexcept nogil:
    cdef Turn turn = node.turn
    cdef Move* moves = node.moves
    cdef int i, cell, value, depth, reduced, behind, best = -WIN, left = max(turn.depth, 0)
    cdef bint has_favourite = bring_favourite(node)
    cdef int doubt = doubt_in(node) if left else 0
    state.moves += node.count
    for i in range(node.count):
        if i or not has_favourite:
            bring_forward(moves + i, node.count - i)
        cell, behind = moves[i].cell, node.top_rating - moves[i].priority
        # 5. With less depth left, try fewer moves. But keep going while every move so far loses.
        if best > -DECIDED and turn.ply:
            if i >= FEWEST_MOVES + MOVES_PER_PLY * left // PLY:
                break
            if behind > LEAST_BEHIND + BEHIND_PER_PLY * left // PLY:
                break
        depth = turn.depth - doubt - depth_used(state, node, cell)
        # 6. Most later moves are no better than alpha, and a shallow search with a narrow range
        # shows that cheaply. Only a move that passes that test gets a full search.
        if i == 0:
            value = value_of(state, cell, turn, depth, alpha, beta)
        else:
            reduced = depth - reduction_for(i, behind, left)
            value = value_of(state, cell, turn, reduced, alpha, alpha + 1)
            if value > alpha and (reduced < depth or value < beta):
                value = value_of(state, cell, turn, depth, alpha, beta)
        if state.stopped:
            break
        best = max(best, value)
        if value > alpha:
            alpha, node.favourite = value, cell
            if alpha >= beta:
                learn_from(state, node, i)
                break
            # Once one move has beaten alpha, the rest are less likely to.
            turn.depth -= AFTER_IMPROVING if turn.ply and left > 2 * PLY else 0
    state.moves = moves
    return best


cdef inline int depth_used(State* state, Node* node, int cell) noexcept nogil:
    if node.now.is_pressed:
        return PRESSED_DEPTH
    return THREAT_DEPTH if worth_of(&state.shapes, node.turn.side, cell).top >= FOUR else PLY


cdef inline int doubt_in(Node* node) noexcept nogil:
    """How much extra depth each move costs. It grows with the number of moves rated near the best.

    So the search goes deepest along the lines of play in which each move is clear.
    """
    cdef int i, behind, doubt = 0, chances = 0
    for i in range(node.count):
        behind = node.top_rating - node.moves[i].priority + HALF_AS_LIKELY // 2
        chances += SURE >> within(behind // HALF_AS_LIKELY, 0, 16)
    while chances > SURE + SURE // 8:  # This takes a logarithm, in whole numbers.
        chances, doubt = chances * DOUBT_STEP >> 8, doubt + 1
    return doubt


cdef inline void learn_from(State* state, Node* node, int tried) noexcept nogil:
    """Learn that a move reached beta, after `tried` others had failed to."""
    cdef int i, cell
    for i in range(tried + 1):
        cell = node.moves[i].cell
        judge_move(
            &state.lessons, &node.now, cell, state.shapes.shape[cell], node.turn.depth, i == tried
        )


cdef inline bint bring_favourite(Node* node) noexcept nogil:
    """Swap the favourite to the front of the moves. Return whether it is among them."""
    cdef int i
    for i in range(node.count if node.favourite != NO_CELL else 0):
        if node.moves[i].cell == node.favourite:
            node.moves[0], node.moves[i] = node.moves[i], node.moves[0]
            return True
    return False


cdef inline int reduction_for(int rank, int behind, int left) noexcept nogil:
    """How much less deep to search an unlikely move. This shrinks to a third as depth runs out."""
    cdef int most = REDUCTION_PER_RANK * min(rank, MOST_RANK)
    most += within(behind, 0, MOST_BEHIND) // BEHIND_PER_REDUCTION
    return most * (MOST_LEFT + 2 * min(left, MOST_LEFT)) // (3 * MOST_LEFT)


cdef inline int value_of(
    State* state, int cell, Turn turn, int depth, int alpha, int beta
) noexcept nogil:
    play(&state.shapes, &state.board, turn.side, cell)
    cdef int value = -search(state, Turn(1 - turn.side, turn.ply + 1, depth), -beta, -alpha)
    undo(&state.shapes, &state.board)
    return value


cdef inline void list_moves(State* state, Node* node, Estimate* estimate) noexcept nogil:
    """List and rate the cells where either side has at least the level `OPEN_TWO`.

    A side that is pressed must make a threat, or take a cell where the opponent could make one.
    """
    cdef Move* moves = state.moves
    cdef int i, cell, top, count = 0, least = FOUR if node.now.is_pressed else OPEN_TWO
    for i in range(state.board.cells):
        top = max(worth_of(&state.shapes, 0, i).top, worth_of(&state.shapes, 1, i).top)
        moves[count].cell = i
        count += top >= least
    rate_moves(&state.shapes, node.turn.side, estimate, moves, count)
    top = -(1 << 30)
    for i in range(count):
        cell = moves[i].cell
        moves[i].priority += bonus_for(&state.lessons, &node.now, cell, state.shapes.shape[cell])
        top = max(top, moves[i].priority)
        moves[i].priority += bonus_if_latest(&state.lessons, &node.now, cell)
    node.moves, node.count, node.top_rating = moves, count, top


cdef inline Occasion occasion_of(State* state, int side) noexcept nogil:
    cdef int marks = state.board.mark_count
    cdef int last = state.shapes.steps[max(marks - 1, 0)].cell
    cdef int before_last = state.shapes.steps[max(marks - 2, 0)].cell
    cdef bint is_pressed = faces_double_threat(state, side)
    return Occasion(side, is_pressed, marks, last, before_last, state.board.cells)


cdef inline bint faces_double_threat(State* state, int side) noexcept nogil:
    cdef Board* board = &state.board
    cdef int i, j, line, cell
    for i in range(board.open_count[1 - side][2]):
        line = board.open[1 - side][2][i]
        for j in range(board.k):
            cell = cells_of(board, line)[j]
            # The level alone is not enough. In `XX..XX`, a mark on either empty cell makes two
            # threats. But both threats need the other empty cell, so one move blocks them.
            if worth_of(&state.shapes, 1 - side, cell).top >= OPEN_FOUR:
                if makes_two_threats(board, 1 - side, cell, empty_cell(board, line, cell)):
                    return True
    return False


cdef inline int from_table(int value, int ply) noexcept nogil:
    """Convert a value from the table, for a position that is `ply` plies into the search.

    In the table, a win or loss counts its plies from the stored position. In the search, it counts
    them from the starting position. A negative `ply` converts the other way.
    """
    return value - ply if value > DECIDED else value + ply if value < -DECIDED else value
