"""Tracks what a mark on each empty cell would make. This guides the searches, and proves nothing.

In each direction, a cell has a *pattern*, and each side has a *level* in it (see `patterns.pxd`).
A cell's *shape* is its levels in all four directions, for both sides.

A rectangle has four directions. On any other board, `guessing/directions.py` assigns each line to
one of four, so two lines that cross may get the same one. That can only make an estimate worse.

A pattern depends only on the lines and marks nearby, and the same surroundings come up again and
again. So each cell keeps a hash of its surroundings in each direction, and patterns are cached by
it.
"""

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from ttt_cli.search.kernel.bits cimport scramble
from ttt_cli.search.kernel.wide.board cimport (
    DIRECTIONS, MAX_CELLS, NOBODY, Board, Set, add_member, cells_of, contains, place, take_back,
)
from ttt_cli.search.kernel.wide.network cimport FEATURES, Network, add_change
from ttt_cli.search.kernel.wide.patterns cimport NUMBER_BITS, PATTERNS, Patterns, pattern_at

cdef enum:
    # A shape has 32 bits. The low 16 hold side 0's four levels, in four bits each, and the high 16
    # hold side 1's. This mask picks out both sides' levels in the first direction.
    BOTH_LEVELS = 0x000F000F
    HALF_SHAPES = 1 << 4 * DIRECTIONS
    CACHE_BITS = 16

cdef struct Worth:
    # What one side's half of a shape is worth.
    int16_t urgency  # See `guessing/weights.py`.
    uint8_t top  # The highest of the four levels. FOUR in two directions counts as OPEN_FOUR.

cdef struct Neighbour:
    # One of the cells whose shapes a mark changes.
    uint16_t cell
    uint8_t direction

cdef struct Change:
    # A new pattern for a cell in one direction. Once the change is made, `pattern` and `shape`
    # hold the old values, for `undo`.
    uint16_t cell
    uint16_t direction
    uint16_t pattern
    uint32_t shape

cdef struct Totals:
    # Sums over the empty cells. The first is kept if there is a network, and the second if not.
    int32_t features[FEATURES]
    int urgency[2]

cdef struct Step:
    # A mark that was played, and what `undo` needs to take it back.
    int cell
    Change* changes
    Totals totals

cdef struct Shapes:
    Patterns patterns
    # These never change.
    Worth worths[HALF_SHAPES]
    Network* network  # NULL in a game that the network was not trained for.
    bint fits  # Whether lines that cross always have different directions.
    Neighbour* around  # A cell's neighbours, itself included, begin at `around_start[cell]`.
    int around_start[MAX_CELLS + 1]
    # Random-looking numbers for the hashes in `surroundings`. A mark on cell M changes the hash of
    # cell C by `salt[side][MAX_CELLS + M - C]`.
    uint64_t salt[2][2 * MAX_CELLS]
    # The position.
    uint16_t pattern[MAX_CELLS][DIRECTIONS]
    uint32_t shape[MAX_CELLS]  # 0 for a cell that is not empty.
    uint64_t surroundings[MAX_CELLS][DIRECTIONS]
    Totals totals
    Step steps[MAX_CELLS]  # One for each mark, in the order that they were put on this board.
    Change* changes  # The first free slot in a stack of the changes that the steps made.
    # A pattern's number in the low bits, and part of the hash in the other bits.
    uint32_t cache[1 << CACHE_BITS]


cdef inline Worth* worth_in(Shapes* shapes, int side, uint32_t shape) noexcept nogil:
    return shapes.worths + (shape >> 16 * side & 0xFFFF)


cdef inline Worth* worth_of(Shapes* shapes, int side, int cell) noexcept nogil:
    return worth_in(shapes, side, shapes.shape[cell])


cdef inline void find_rows(Shapes* shapes, int cell, int first, int16_t** rows) noexcept nogil:
    """Point to the rows of a cell's patterns, starting with the direction `first`."""
    cdef int i
    for i in range(DIRECTIONS):
        rows[i] = shapes.patterns.rows[shapes.pattern[cell][i ^ first]]


cdef inline int pattern_now(Shapes* shapes, Board* board, int cell, int direction) noexcept nogil:
    # A taken cell gets the hash 0. That gives pattern number 0, `NO_LINES`, even from a slot of the
    # cache that was never written.
    cdef uint64_t key = shapes.surroundings[cell][direction] * (board.holder[cell] == NOBODY)
    cdef uint32_t* cached = shapes.cache + (key >> 64 - CACHE_BITS)
    cdef uint32_t check = <uint32_t>key << NUMBER_BITS, number = cached[0] ^ check
    if number >= PATTERNS:
        number = key and pattern_at(&shapes.patterns, shapes.network, board, cell, direction)
        cached[0] = check | number
    return number


cdef inline void play(Shapes* shapes, Board* board, int side, int cell) noexcept nogil:
    """Like `place`, but also updates the shapes."""
    cdef Change* change = shapes.changes
    cdef uint64_t* salt = shapes.salt[side] + MAX_CELLS + cell
    cdef int i, near, direction, new
    shapes.steps[board.mark_count] = Step(cell, change, shapes.totals)
    place(board, side, cell)
    for i in range(shapes.around_start[cell], shapes.around_start[cell + 1]):
        near, direction = shapes.around[i].cell, shapes.around[i].direction
        shapes.surroundings[near][direction] ^= salt[-near]
        new = pattern_now(shapes, board, near, direction)
        # Writing every change, and keeping only the real ones, is faster than a branch.
        change.cell, change.direction, change.pattern = near, direction, new
        change += new != shapes.pattern[near][direction]
    make_changes(shapes, shapes.changes, change - shapes.changes)
    shapes.changes = change


cdef inline void make_changes(Shapes* shapes, Change* changes, int count) noexcept nogil:
    cdef int16_t features[FEATURES]
    cdef int16_t* rows[DIRECTIONS]
    cdef int i, side, cell, direction, new
    memset(features, 0, sizeof(features))
    for i in range(count):
        cell, direction, new = changes[i].cell, changes[i].direction, changes[i].pattern
        changes[i].pattern, changes[i].shape = shapes.pattern[cell][direction], shapes.shape[cell]
        shapes.shape[cell] &= ~(<uint32_t>BOTH_LEVELS << 4 * direction)
        shapes.shape[cell] |= shapes.patterns.levels[new] << 4 * direction
        if shapes.network == NULL:
            for side in range(2):
                shapes.totals.urgency[side] += worth_of(shapes, side, cell).urgency
                shapes.totals.urgency[side] -= worth_in(shapes, side, changes[i].shape).urgency
        else:
            find_rows(shapes, cell, direction, rows)
            add_change(rows, shapes.patterns.rows[new], features)
        shapes.pattern[cell][direction] = new
    for i in range(FEATURES):
        shapes.totals.features[i] += features[i]


cdef inline void undo(Shapes* shapes, Board* board) noexcept nogil:
    """Take back the latest mark that `play` made."""
    cdef Step* step = shapes.steps + board.mark_count - 1
    cdef uint64_t* salt = shapes.salt[board.holder[step.cell]] + MAX_CELLS + step.cell
    cdef Change* change = shapes.changes
    cdef int i, near
    take_back(board, step.cell)
    for i in range(shapes.around_start[step.cell], shapes.around_start[step.cell + 1]):
        near = shapes.around[i].cell
        shapes.surroundings[near][shapes.around[i].direction] ^= salt[-near]
    while change != step.changes:
        change -= 1
        shapes.pattern[change.cell][change.direction] = change.pattern
        shapes.shape[change.cell] = change.shape
    shapes.changes, shapes.totals = change, step.totals


cdef inline void begin_shapes(Shapes* shapes, Board* board) noexcept nogil:
    """Fill in `salt` and `around`, and work out the shapes of the empty board."""
    cdef int cell, direction, i, side
    cdef Set listed
    cdef Change change
    for side in range(2):
        for i in range(2 * MAX_CELLS):
            shapes.salt[side][i] = scramble(i + 1, side + 3)
    for cell in range(board.cells):
        shapes.around_start[cell + 1] = shapes.around_start[cell]
        for direction in range(DIRECTIONS):
            memset(&listed, 0, sizeof(Set))
            for i in range(board.through_start[cell], board.through_start[cell + 1]):
                if board.direction[board.through[i]] == direction:
                    list_around(shapes, board, cell, board.through[i], &listed)
                    shapes.surroundings[cell][direction] += line_hash(board, board.through[i], cell)
            for i in range(board.beyond_start[cell], board.beyond_start[cell + 1]):
                if board.direction[board.beyond[i]] == direction:
                    list_around(shapes, board, cell, board.beyond[i], &listed)
            change = Change(cell, direction, pattern_now(shapes, board, cell, direction), 0)
            make_changes(shapes, &change, 1)
    memset(shapes.totals.features, 0, sizeof(shapes.totals.features))


cdef inline uint64_t line_hash(Board* board, int line, int cell) noexcept nogil:
    """A hash of where a line lies, as seen from one of its cells."""
    cdef uint64_t mixed = 1
    cdef int i
    for i in range(board.k):
        mixed = scramble(mixed, cells_of(board, line)[i] - cell)
    return mixed


cdef inline void list_around(
    Shapes* shapes, Board* board, int cell, int line, Set* listed
) noexcept nogil:
    """Add a line's cells to the neighbours of `cell`, unless they are `listed` already."""
    cdef uint16_t* cells = cells_of(board, line)
    cdef int i
    for i in range(board.k):
        if not contains(listed, cells[i]):
            add_member(listed, cells[i])
            shapes.around[shapes.around_start[cell + 1]] = Neighbour(
                cells[i], board.direction[line]
            )
            shapes.around_start[cell + 1] += 1
