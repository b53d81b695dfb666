"""Room for searches that recurse once a ply."""

import sys

_USUAL_LIMIT = 1000


def make_room(cells: int) -> None:
    """A game on 32x32 can last longer than Python lets a function recurse by default."""
    if cells > _USUAL_LIMIT // 4:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _USUAL_LIMIT + 2 * cells))
