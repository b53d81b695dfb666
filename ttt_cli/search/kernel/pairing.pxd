"""Pairing strategies.

If disjoint pairs of empty cells can be found so that every line contains a pair, the defender
answers one cell of a pair with the other, and no line is ever completed. One pair may serve
several lines along a row, column or diagonal, which makes a pairing far easier to find.
"""

from ttt_cli.search.kernel.bits cimport Cells, count, index, lowest, several
from ttt_cli.search.kernel.lines cimport MAX_LINES, Lines

cdef struct Matching:
    Cells choices[64]  # For each cell taken, the cells that its taker would accept.
    Cells taken
    Cells seen


cdef inline bint claim(Matching* matching, Cells choices) noexcept nogil:
    """Take one of `choices`, moving earlier takers along if need be: an augmenting path."""
    cdef Cells cell = lowest(choices & ~matching.taken)
    cdef Cells rest = choices & ~matching.seen
    matching.seen |= choices
    while rest and not cell:
        if claim(matching, matching.choices[index(rest)]):
            cell = lowest(rest)
        rest &= rest - 1
    if cell:
        matching.taken |= cell
        matching.choices[index(cell)] = choices
    return cell != 0


cdef inline int shortfall(
    Lines* attack, Cells empty, Cells blocked, int enough, Cells* paired
) noexcept nogil:
    """How many cells a pairing lacks, counted up to `enough`, once `blocked` is the defender's.

    At 0 there is a pairing, and `paired` holds its cells.
    """
    cdef Cells groups[MAX_LINES]  # For each run of lines that one pair can serve, where it may lie.
    cdef Cells gap
    cdef int i, size = 0, lacking = 0
    for i in range(attack.size):
        gap = attack.whole[i] & empty
        if gap & blocked:
            continue
        if size and several(groups[size - 1] & gap):
            groups[size - 1] &= gap
        else:
            groups[size] = gap
            size += 1
    if 2 * size - count(attack.cells & empty) >= enough:
        return enough
    cdef Matching matching
    matching.taken = matching.seen = 0
    for i in range(2 * size):
        # Cells that led nowhere stay seen: they will lead nowhere until the matching changes.
        if claim(&matching, groups[i >> 1]):
            matching.seen = 0
        else:
            lacking += 1
            if lacking == enough:
                break
    paired[0] = matching.taken
    return lacking


cdef inline bint has_pairing(Lines* attack, Cells empty, Cells* paired) noexcept nogil:
    return shortfall(attack, empty, 0, 1, paired) == 0
