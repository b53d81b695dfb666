"""The table in which the player (`player.pxd`) remembers its estimates of positions.

All of the player's threads share it without locks. That is safe because an entry is one machine
word, which is read and written whole. An entry stores only part of the hash, so a look-up may
return another position's entry. That can cost a good move, but no proof relies on this table.
"""

from libc.stdint cimport int16_t, uint64_t

from ttt_cli.search.kernel.bits cimport load, store
from ttt_cli.search.kernel.wide.board cimport NO_CELL
from ttt_cli.search.kernel.wide.tuning cimport WORTH_KEEPING

cdef enum:
    # Whether the true value is at least the stored one, or at most. An exact value has both flags.
    AT_LEAST = 1
    AT_MOST = 2
    # An entry holds, from its lowest bit: the value, the flags, the move plus 1, the depth, and the
    # highest bits of the hash.
    FLAGS_SHIFT = 16
    MOVE_SHIFT = 18
    DEPTH_SHIFT = 29
    HASH_SHIFT = 39
    MOST_DEPTH = (1 << HASH_SHIFT - DEPTH_SHIFT) - 1

cdef struct Valuation:
    int value
    int flags  # 0 if the position is not in the table.
    int move
    int depth

cdef struct Values:
    uint64_t* entries
    uint64_t count  # How many are in use, a power of two. Each position has two possible slots.
    uint64_t most
    uint64_t nodes  # The number of positions that all threads have visited. It decides `count`.


cdef inline uint64_t* pair_for(Values* table, uint64_t key) noexcept nogil:
    return table.entries + (key & load(&table.count) - 2)


cdef inline int depth_in(uint64_t entry) noexcept nogil:
    return entry >> DEPTH_SHIFT & MOST_DEPTH


cdef inline Valuation look_up(Values* table, uint64_t key) noexcept nogil:
    cdef uint64_t* pair = pair_for(table, key)
    cdef uint64_t entry = load(pair)
    if (entry ^ key) >> HASH_SHIFT:
        entry = load(pair + 1)
    if (entry ^ key) >> HASH_SHIFT:
        return Valuation(0, 0, NO_CELL, 0)
    cdef int move = <int>((entry & (1 << DEPTH_SHIFT) - 1) >> MOVE_SHIFT) - 1
    return Valuation(<int16_t>entry, entry >> FLAGS_SHIFT & 3, move, depth_in(entry))


cdef inline void remember(Values* table, uint64_t key, Valuation found) noexcept nogil:
    """Store a result, unless the position already has a far deeper one.

    A position that has no entry yet replaces the shallower of the entries in its two slots.
    """
    cdef uint64_t* pair = pair_for(table, key)
    cdef uint64_t first = load(pair), second = load(pair + 1)
    if (first ^ key) >> HASH_SHIFT:
        pair += not (second ^ key) >> HASH_SHIFT or depth_in(second) < depth_in(first)
    cdef uint64_t old = load(pair)
    if not (old ^ key) >> HASH_SHIFT and depth_in(old) > found.depth + WORTH_KEEPING:
        return
    cdef uint64_t entry = key >> HASH_SHIFT << HASH_SHIFT | found.value & 0xFFFF
    entry |= found.flags << FLAGS_SHIFT | (found.move + 1) << MOVE_SHIFT
    store(pair, entry | <uint64_t>min(found.depth, MOST_DEPTH) << DEPTH_SHIFT)


cdef inline void make_room(Values* table, uint64_t wanted) noexcept nogil:
    """Double the table until it has `wanted` entries, or no more fit. Only one thread may do this.

    The table starts small because the first use of each page of memory is slow. Doubling copies
    every entry into the new half, so that it is found whichever half its hash now picks.
    """
    cdef uint64_t i
    while table.count < min(wanted, table.most):
        for i in range(table.count):
            store(table.entries + table.count + i, load(table.entries + i))
        store(&table.count, 2 * table.count)
