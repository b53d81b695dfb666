"""Describes the lines that pass through an empty cell in one direction.

A line is *open* to a side while the opponent has no mark on it. Its *gap* is its number of empty
cells. A *pattern* is the number of open lines that each side has there, for each gap.

Each side also has a *level* in a pattern, which says how close a mark on the cell comes to making
a line. The level depends only on the side's smallest gap, and on how many lines have that gap. For
example, take a game of five in a row, and a cell on two lines that each have a gap of 3. A mark
there makes an *open three*: three marks with room to grow at both ends, as in `O.XXX..`.

A game has only a few hundred patterns. So each gets a number when it is first seen, and all that
follows from it is worked out then. In a game with no network, patterns that have the same levels
count as one.
"""

from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memset

from ttt_cli.search.kernel.wide.board cimport LISTED_GAPS, Board, gap_of
from ttt_cli.search.kernel.wide.network cimport FEATURES, GAPS, MOST_LINES, Network, find_row

cdef enum:
    # The levels are named after what a mark on the cell would make in five in a row. TWO, THREE,
    # FOUR and FIVE mean that the smallest gap is 4, 3, 2 or 1, and that one line has that gap. Add
    # 1 if two lines have that gap, or 2 if three or more do. So OPEN_THREE is THREE + 1.
    TWO = 1
    OPEN_TWO = 2
    THREE = 4
    OPEN_THREE = 5
    FOUR = 7
    OPEN_FOUR = 8
    FIVE = 10
    NUMBER_BITS = 11
    PATTERNS = 1 << NUMBER_BITS
    NO_LINES = 0  # The number of the pattern with no open lines. Taken cells get this pattern too.

cdef struct Patterns:
    # A hash table, in which a pattern's place is its number.
    int16_t rows[PATTERNS][FEATURES]  # See `network.pxd`.
    uint32_t keys[PATTERNS]  # Three bits for each count of lines: side 0's first, by rising gap.
    uint32_t levels[PATTERNS]  # Side 0's level, plus side 1's shifted up by 16 bits.
    int count


cdef inline int pattern_at(
    Patterns* patterns, Network* network, Board* board, int cell, int direction
) noexcept nogil:
    """The number of an empty cell's pattern. `network` may be NULL."""
    cdef int lines[2][GAPS]
    cdef int levels[2]
    cdef int side, i
    cdef uint32_t key = 0
    for side in range(2):
        count_lines(board, side, cell, direction, lines[side])
        levels[side] = level_of(lines[side])
        for i in range(GAPS):
            key |= lines[side][i] << 3 * (GAPS * side + i)
    cdef uint32_t both = levels[0] | levels[1] << 16
    # Without a network nothing needs the counts, so the key is just the levels. Some of those games
    # have more combinations of counts than would fit in the table.
    key = both if network == NULL else key
    cdef int number = <uint64_t>key * 0x9E3779B97F4A7C15ULL >> 64 - NUMBER_BITS
    while patterns.keys[number] != key and (patterns.keys[number] or number == NO_LINES):
        number = (number + 1) % PATTERNS
    if patterns.keys[number] != key:
        if patterns.count == PATTERNS - 2:  # One place must stay free, to end the loop above.
            return NO_LINES
        patterns.count += 1
        patterns.keys[number], patterns.levels[number] = key, both
        if network != NULL:
            find_row(network, levels, lines, patterns.rows[number])
    return number


cdef inline void count_lines(
    Board* board, int side, int cell, int direction, int* lines
) noexcept nogil:
    """Fill in the number of a side's open lines for each gap, starting with a gap of 1."""
    cdef int i, line, gap
    memset(lines, 0, GAPS * sizeof(int))
    for i in range(board.through_start[cell], board.through_start[cell + 1]):
        line = board.through[i]
        if board.direction[line] == direction and not board.counts[line][1 - side]:
            gap = gap_of(board, line, side)
            if gap <= GAPS:
                lines[gap - 1] = min(lines[gap - 1] + 1, MOST_LINES)


cdef inline int level_of(int* lines) noexcept nogil:
    cdef int i
    for i in range(LISTED_GAPS):
        if lines[i]:
            return FIVE - 1 - 3 * i + min(lines[i], 3)
    return 0
