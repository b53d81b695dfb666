"""A small neural network, which estimates a position of five in a row and rates its moves.

Its input is the *pattern* of open lines through each empty cell, in each of four directions (see
`patterns.pxd`). There are three steps.

1. Each pattern has a vector, called its *row*. This is a sum of learned vectors: one for the
   pattern's two levels, and one for each of its counts of lines. A cell's *features* are the sum of
   its four patterns' rows, with negative numbers raised to 0. Half of the features describe the
   cell from side 0's point of view, and half from side 1's.
2. The features of all the cells are added up, less their sum on the empty board. A move changes few
   cells, so this is updated move by move. Two layers of neurons turn the sum into a *summary* of
   the position.
3. From the summary come the position's value, and a weight for each feature. A move's rating is
   the weighted sum of its cell's features.

All of it is in whole numbers, so that every machine gives the same results. Features, values and
ratings are in units of 1/256, and the stored weights are in units of 1/1024. A value is the
logarithm of the odds of winning. `training/model.py` is the same network in PyTorch.
"""

from libc.stdint cimport int16_t, int32_t

cdef enum:
    LEVELS = 13
    GAPS = 5
    MOST_LINES = 5  # Through a cell, in one direction.
    VIEW = 16  # The number of features for one side.
    FEATURES = 2 * VIEW
    SUMMARY = FEATURES  # The same size, so that one kind of neuron serves every layer.
    WEIGHT_BITS = 10
    SUM_BITS = 3  # A sum of features is divided by 8, to be about as large as a single feature.
    # With these limits, and those on the weights in `training/model.py`, no neuron overflows.
    MOST_ROW = 2047
    MOST_INPUT = 8191
    MOST_FEATURE_WEIGHT = 2047

cdef struct Neuron:
    int16_t weights[FEATURES]
    int32_t bias

cdef struct Network:
    # The learned vectors that add up to one side's half of a row. `levels` is indexed by that
    # side's level, then its opponent's. `lines[0]` is for its lines, and `lines[1]` for its
    # opponent's.
    int16_t levels[LEVELS][LEVELS][VIEW]
    int16_t lines[2][GAPS][MOST_LINES + 1][VIEW]
    Neuron first[SUMMARY]
    Neuron second[SUMMARY]
    Neuron value
    Neuron rating[FEATURES]


cdef inline void find_row(
    Network* network, int* levels, int[2][GAPS] lines, int16_t* row
) noexcept nogil:
    """Fill in a pattern's row, from each side's level and counts of lines."""
    cdef int side, i, gap, total
    for side in range(2):
        for i in range(VIEW):
            total = network.levels[levels[side]][levels[1 - side]][i]
            for gap in range(GAPS):
                total += network.lines[0][gap][lines[side][gap]][i]
                total += network.lines[1][gap][lines[1 - side][gap]][i]
            # Convert from units of 1/1024 to 1/256 after adding, so that there is only one
            # rounding.
            row[side * VIEW + i] = within(total + 2 >> 2, -MOST_ROW, MOST_ROW)


cdef inline int16_t at_least_zero(int16_t number) noexcept nogil:
    return number if number > 0 else 0


cdef inline void add_change(int16_t** rows, int16_t* new, int16_t* change) noexcept nogil:
    """Add to `change` what a cell's features gain when `new` replaces the first of its four rows.

    Sixteen bits are fast, and ample for one move's changes. Overflow would only spoil estimates.
    """
    cdef int16_t others
    cdef int i
    for i in range(FEATURES):
        others = rows[1][i] + rows[2][i] + rows[3][i]
        change[i] += at_least_zero(others + new[i]) - at_least_zero(others + rows[0][i])


cdef inline int weighted_sum(int16_t* weights, int16_t* inputs) noexcept nogil:
    cdef int i, total = 0
    for i in range(FEATURES):
        total += weights[i] * inputs[i]
    return total


cdef inline int output_of(Neuron* neuron, int16_t* inputs) noexcept nogil:
    return (weighted_sum(neuron.weights, inputs) >> WEIGHT_BITS) + neuron.bias


cdef inline int summarise(
    Network* network, int32_t* sums, int side, int16_t* summary
) noexcept nogil:
    """Fill in the summary of a position, and return its value for `side`, which is to move."""
    cdef int16_t inputs[FEATURES]
    cdef int16_t draft[SUMMARY]
    cdef int32_t* own = sums + side * VIEW
    cdef int32_t* other = sums + (1 - side) * VIEW
    cdef int i
    for i in range(VIEW):
        inputs[i] = within(own[i] >> SUM_BITS, -MOST_INPUT, MOST_INPUT)
        inputs[VIEW + i] = within(other[i] >> SUM_BITS, -MOST_INPUT, MOST_INPUT)
    for i in range(SUMMARY):
        draft[i] = within(output_of(network.first + i, inputs), 0, MOST_INPUT)
    # The second layer adds a correction to the first. That is easier to learn than a replacement.
    for i in range(SUMMARY):
        summary[i] = min(draft[i] + max(output_of(network.second + i, draft), 0), MOST_INPUT)
    return output_of(&network.value, summary)


cdef inline void weigh_features(
    Network* network, int16_t* summary, int side, int16_t* weights
) noexcept nogil:
    """Fill in how much each feature of a cell counts towards the rating of `side`'s move there."""
    cdef int i
    # The neurons list the mover's half first, but a cell's features list side 0's half first. So
    # the halves are swapped for side 1.
    for i in range(FEATURES):
        weights[i ^ side * VIEW] = within(
            output_of(network.rating + i, summary), -MOST_FEATURE_WEIGHT, MOST_FEATURE_WEIGHT
        )


cdef inline int rating_of(int16_t** rows, int16_t* weights) noexcept nogil:
    """The rating of a move on the cell that has these four rows."""
    cdef int16_t features[FEATURES]
    cdef int i
    for i in range(FEATURES):
        features[i] = at_least_zero(rows[0][i] + rows[1][i] + rows[2][i] + rows[3][i])
    return weighted_sum(weights, features) >> 8


cdef inline int within(int number, int least, int most) noexcept nogil:
    return max(min(number, most), least)
