"""The numbers by which the compiled searches estimate positions and put moves in order.

They are only guesses, and no proof depends on them. Five in a row on a large, flat board has a
trained network (see `kernel/wide/network.pxd`). Every other game uses the table `URGENCY`. In all
games, the threat search orders the defender's moves by that table.

Both look at what a mark on each empty cell would make. In each of the four directions,
the cell has a *level* from 0 to 12, which says how close that mark would come to completing a line.
`kernel/wide/patterns.pxd` defines the levels.
"""

from functools import cache
from os.path import dirname, join

from ttt_cli.game.rules import Rules
from ttt_cli.search.budget import LARGE_BOARD

Network = dict[str, list[list[int]]]

NETWORK_FILE = join(dirname(__file__), "network.json")  # `python -m training` writes it.

# A cell's *urgency* for one side is the sum of two parts, one from each row of the table below. For
# the first part, look up the cell's four levels in the first row, and add the results. The second
# part is a bonus, because threats that cross are worth more than separate threats. For each pair of
# directions, the bonus is the product of their entries in the second row, divided by 16. These
# numbers were chosen, not trained.
# fmt: off
#    none,      twos       ,     threes      ,      fours      ,      fives
URGENCY = (
    (   0,    2,   10,   14,   12,   50,   60,   40,  400,  400, 2000, 2000, 2000),
    (   0,    2,   16,   18,   14,   40,   44,   44,   60,   60,    0,    0,    0),
)
# fmt: on

SCALE = 512  # `tanh(value / SCALE)` turns a value into an estimate from -1 to 1.


def network_for(rules: Rules) -> Network | None:
    """The network's weights, if the game is like the one that it was trained on."""
    is_five_in_a_row = rules.k == 5 and rules.threats_force and not rules.win_lines
    is_large_and_flat = rules.cells > LARGE_BOARD and not rules.shape.layers
    return _network() if is_five_in_a_row and is_large_and_flat else None


@cache
def _network() -> Network:
    import json

    with open(NETWORK_FILE, "rb") as file:
        weights: Network = json.load(file)
    return weights
