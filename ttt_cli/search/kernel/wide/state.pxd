"""The state that the searches share: the board, the tables, the move lists and the node count.

A *node* is one position that a search visits. The *threat search* is in `threats.pxd`, and the
*player* is in `player.pxd`.
"""

from libc.stdint cimport uint8_t, uint64_t

from ttt_cli.search.kernel.wide.board cimport MAX_CELLS, MAX_LINES, Board
from ttt_cli.search.kernel.wide.facts cimport Facts
from ttt_cli.search.kernel.wide.hints cimport Hints
from ttt_cli.search.kernel.wide.lessons cimport Lessons
from ttt_cli.search.kernel.wide.mirrors cimport Mirrors
from ttt_cli.search.kernel.wide.shapes cimport Shapes
from ttt_cli.search.kernel.wide.values cimport Values

cdef enum:
    NODES_PER_POLL = 512
    # Room for a list of moves at each turn of the longest game.
    MOVE_SLOTS = (MAX_CELLS + 2) * MAX_CELLS
    TRAIL_SLOTS = 2048

cdef struct Move:
    int cell
    int priority  # Moves with a higher priority are tried first.
    # Only the threat search uses the other fields. These two estimate the work needed to prove a
    # win after this move, and the work needed to give up on that win.
    int proof
    int disproof
    int toll  # Added to `proof` when moves are compared, so that an unlikely move stays behind.

cdef struct Trail:
    # What a thorough search for a run of threats (`runs.pxd`) keeps track of.
    uint8_t touched[MAX_LINES]  # For each line, how many of the run's threats were played on it.
    uint64_t seen[TRAIL_SLOTS]  # The hashes of positions that were searched, plus `number`.
    uint64_t number  # It changes for each search, so that `seen` need not be cleared.

cdef struct State:
    Board board
    Shapes shapes
    Facts facts
    Mirrors mirrors
    Trail trail
    Hints numbers  # The threat search's proof and disproof numbers.
    Values* values  # The player's estimates of positions. Its threads share them.
    Lessons lessons
    Move* moves  # The first free slot in a stack of moves. Each node pushes its own list.
    uint64_t nodes
    uint64_t node_limit
    uint64_t next_poll
    # Set when the search is cut short. After that, a result of "no win" proves nothing. But a win
    # that follows from results already proven (`facts`) is still valid.
    bint stopped
    bint (*poll)(void*) noexcept nogil  # Called regularly. Returning True stops the search.
    void* context


cdef inline bint must_stop(State* state) noexcept nogil:
    """Count a node, and return whether the search must stop."""
    state.nodes += 1
    if state.nodes >= state.next_poll:
        state.next_poll = state.nodes + NODES_PER_POLL
        state.stopped |= state.poll(state.context)
    state.stopped |= state.nodes > state.node_limit
    return state.stopped


cdef inline void bring_forward(Move* moves, int count) noexcept nogil:
    """Swap the move with the highest priority to the front.

    Most nodes try only a few moves, so this is cheaper than sorting them all.
    """
    cdef int i, best = 0
    for i in range(1, count):
        if moves[i].priority > moves[best].priority:
            best = i
    moves[0], moves[best] = moves[best], moves[0]
