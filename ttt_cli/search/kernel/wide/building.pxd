"""Sets up the state of the searches (`state.pxd`) for a game, and frees it afterwards."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from ttt_cli.search.kernel.bits cimport scramble
from ttt_cli.search.kernel.wide.board cimport BLOCKED, DIRECTIONS, NOBODY, Board, enlist
from ttt_cli.search.kernel.wide.facts cimport fact_bytes
from ttt_cli.search.kernel.wide.hints cimport Bucket
from ttt_cli.search.kernel.wide.mirrors cimport Mirrors
from ttt_cli.search.kernel.wide.network cimport (
    FEATURES, GAPS, LEVELS, MOST_LINES, SUMMARY, Network, Neuron, find_row,
)
from ttt_cli.search.kernel.wide.patterns cimport FOUR, NO_LINES, OPEN_FOUR
from ttt_cli.search.kernel.wide.shapes cimport (
    HALF_SHAPES, Change, Neighbour, Shapes, Worth, begin_shapes,
)
from ttt_cli.search.kernel.wide.state cimport State
from ttt_cli.search.kernel.wide.values cimport Values

cdef enum:
    FIRST_BUCKETS = 1024
    FIRST_VALUES = 8192
    # The bytes that the hash index needs for each fact. This is the peak, which is reached while
    # the index is being doubled.
    CHAIN_BYTES = 12
    # However low the memory limit is, the table must have room for every position along the longest
    # sequence of moves in a proof.
    FEWEST_FACTS = 2048


cdef inline void* allocate(size_t count, size_t size) except NULL:
    cdef void* block = calloc(max(count, 1), size)
    if block == NULL:
        raise MemoryError
    return block


cdef inline void* allocate_up_to(uint64_t* count, uint64_t fewest, size_t size) except NULL:
    """Allocate `count` items, halving it while the machine has less memory than that."""
    cdef void* block = calloc(count[0], size)
    while block == NULL and count[0] > fewest:
        count[0] //= 2
        block = calloc(count[0], size)
    return block if block != NULL else allocate(count[0], size)


cdef inline void release(State* state) noexcept:
    free(state.board.line_cells)
    free(state.board.through)
    free(state.board.beyond)
    free(state.shapes.around)
    free(state.shapes.network)
    free(state.mirrors.targets)
    free(state.mirrors.salts)
    free(state.facts.store)
    free(state.facts.chains)
    free(state.numbers.buckets)
    free(state)


cdef inline set_lines(Board* board, rules, directions):
    cdef int line, cell, side, i
    board.cells, board.k, board.lines = rules.cells, rules.k, len(rules.lines)
    board.playable, board.words = len(rules.from_the_middle), (board.cells + 63) // 64
    board.line_cells = <uint16_t*>allocate(board.lines * board.k, sizeof(uint16_t))
    through = [[] for _ in range(board.cells)]
    for line, (marks, path) in enumerate(rules.paths.items()):
        for i, cell in enumerate(sorted(path, reverse=True)):
            board.line_cells[line * board.k + i] = cell
            through[cell].append(line)
        board.direction[line] = directions[marks]
        for side in range(2):
            enlist(board, side, board.k, line)
    board.through = flattened(through, board.through_start)
    for cell in range(board.cells):
        board.holder[cell] = BLOCKED
        for side in range(2):
            board.salt[side][cell] = scramble(cell + 1, side + 1)
    for i, move in enumerate(rules.from_the_middle):
        board.central[i] = cell = move.bit_length() - 1
        board.holder[cell] = NOBODY


cdef inline set_ends(Board* board, rules, members):
    board.marks_never_hurt = rules.marks_never_hurt
    beyond = [[] for _ in range(board.cells)]
    for line, marks in enumerate(rules.lines if rules.ends else ()):
        for end in members(rules.ends.get(marks, 0)):
            beyond[end.bit_length() - 1].append(line)
    board.beyond = flattened(beyond, board.beyond_start)


cdef inline uint16_t* flattened(lists, int* starts) except NULL:
    """Put the lists one after another in new memory, and fill in where each one starts."""
    cdef uint16_t* items = <uint16_t*>allocate(sum(map(len, lists)), sizeof(uint16_t))
    cdef int i, count = 0
    for i, each in enumerate(lists):
        for item in each:
            items[count] = item
            count += 1
        starts[i + 1] = count
    return items


cdef inline set_mirrors(Mirrors* mirrors, Board* board, group):
    cdef int s, cell, side, target, count = len(group)
    mirrors.count = count
    mirrors.targets = <uint16_t*>allocate(board.cells * count, sizeof(uint16_t))
    mirrors.salts = <uint64_t*>allocate(2 * board.cells * count, sizeof(uint64_t))
    for s, symmetry in enumerate(group):
        for cell, target in enumerate(symmetry):
            mirrors.targets[cell * count + s] = target
            for side in range(2):
                mirrors.salts[(2 * cell + side) * count + s] = board.salt[side][target]


cdef inline Change* set_shapes(Shapes* shapes, Board* board) except NULL:
    """Return the memory for the stack of changes, which the caller must free."""
    # Enough even if no two lines overlap: each line's cells and two ends have k neighbours on it.
    room = board.lines * board.k * (board.k + 2)
    shapes.around = <Neighbour*>allocate(room, sizeof(Neighbour))
    begin_shapes(shapes, board)
    # A cell holds one mark at a time, which changes each of its neighbours at most once.
    shapes.changes = <Change*>allocate(shapes.around_start[board.cells] + 1, sizeof(Change))
    return shapes.changes


cdef inline set_worths(Shapes* shapes, urgencies):
    """Work out the urgency of every pattern of marks, as `guessing/weights.py` describes."""
    cdef int alone[LEVELS]
    cdef int crossing[LEVELS]
    cdef int shape, level, direction, top, fours, total, crossed
    alone = urgencies[0]
    crossing = urgencies[1]
    for shape in range(HALF_SHAPES):
        top = fours = total = crossed = 0
        for direction in range(DIRECTIONS):
            level = min(shape >> 4 * direction & 15, LEVELS - 1)
            top, fours = max(top, level), fours + (level >= FOUR)
            total += alone[level] + crossed * crossing[level] // 16
            crossed += crossing[level]
        shapes.worths[shape] = Worth(total, max(top, OPEN_FOUR) if fours > 1 else top)


cdef inline set_network(Shapes* shapes, weights):
    cdef Network* network = <Network*>allocate(1, sizeof(Network))
    cdef int no_levels[2]
    cdef int no_lines[2][GAPS]
    cdef int i
    shapes.network = network
    network.levels = grouped(weights["levels"], LEVELS)
    network.lines = grouped(grouped(weights["lines"], MOST_LINES + 1), GAPS)
    # `pattern_at` fills in a row when it numbers a pattern. This one has its number from the start.
    no_levels, no_lines = [0, 0], grouped(bytes(2 * GAPS), GAPS)
    find_row(network, no_levels, no_lines, shapes.patterns.rows[NO_LINES])
    for i in range(SUMMARY):
        set_neuron(network.first + i, weights["first"][i])
        set_neuron(network.second + i, weights["second"][i])
    set_neuron(&network.value, weights["value"][0])
    for i in range(FEATURES):
        set_neuron(network.rating + i, weights["rating"][i])


cdef inline grouped(items, size):
    return [items[start : start + size] for start in range(0, len(items), size)]


cdef inline set_neuron(Neuron* neuron, numbers):
    neuron.weights = numbers[:FEATURES]
    neuron.bias = numbers[FEATURES]


cdef inline set_tables(State* state, Values* values, memory):
    """Divide the memory between the tables.

    Facts get half. The other two get less than the other half, because the table of hints briefly
    needs 1.5 times its new size while it grows.
    """
    state.numbers.most = power_of_two(memory // 4 // sizeof(Bucket), FIRST_BUCKETS)
    state.numbers.count = FIRST_BUCKETS
    state.numbers.buckets = <Bucket*>allocate(FIRST_BUCKETS, sizeof(Bucket))
    state.facts.stride = fact_bytes(&state.board)
    state.facts.chain_count = FIRST_BUCKETS
    state.facts.chains = <uint32_t*>allocate(FIRST_BUCKETS, sizeof(uint32_t))
    affordable = memory // 2 // (state.facts.stride + CHAIN_BYTES)
    cdef uint64_t capacity = min(max(affordable, FEWEST_FACTS), 1 << 30)
    state.facts.store = <char*>allocate_up_to(&capacity, FEWEST_FACTS, state.facts.stride)
    state.facts.capacity = capacity
    values.count = FIRST_VALUES
    values.most = power_of_two(memory // 16 // sizeof(uint64_t), FIRST_VALUES)
    values.entries = <uint64_t*>allocate_up_to(&values.most, FIRST_VALUES, sizeof(uint64_t))


cdef inline power_of_two(most, fewest):
    """The largest power of two up to `most`, or up to `fewest` if that is larger."""
    return 1 << max(most, fewest).bit_length() - 1
